"""The functions of `os` that all of Python's file handling is written with, on files in memory."""

import errno
import io
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from autograder.sandbox import limits
from autograder.sandbox.portable.inside.tree import AnyPath, File, Folder, Null, Tree, failure


@dataclass
class _Opened:
    file: File
    appends: bool = False
    position: int = 0

    def content(self) -> io.BytesIO:
        content = self.file.content
        content.seek(self.position)
        return content


class _Entry(Path):
    """What `os.scandir` lists. A path has nearly all that it needs."""

    def __init__(self, *parts: str) -> None:
        super().__init__(*parts)
        self.path = os.path.join(*parts)


class _Listing(Iterator[_Entry]):
    def __init__(self, entries: list[_Entry]) -> None:
        self._entries = iter(entries)

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


class Disk:
    """Each public method takes the place of its namesake in `os`."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._opened = {descriptor: _Opened(Null()) for descriptor in range(3)}
        self._descriptors = count(3)
        self._clock = count()

    def _get(self, descriptor: int) -> _Opened:
        if descriptor not in self._opened:
            raise failure(errno.EBADF)
        return self._opened[descriptor]

    def open(self, path: AnyPath, flags: int, mode: int = 0) -> int:
        folder, name = self._tree.place(path)
        if flags & os.O_CREAT:
            if flags & os.O_EXCL and name in folder:
                raise failure(errno.EEXIST, path)
            folder.setdefault(name, File())
        file = self._tree.file(path)
        if flags & os.O_TRUNC:
            file.content.truncate(0)
        descriptor = next(self._descriptors)
        self._opened[descriptor] = _Opened(file, appends=bool(flags & os.O_APPEND))
        return descriptor

    def close(self, descriptor: int) -> None:
        self._get(descriptor)
        del self._opened[descriptor]

    def read(self, descriptor: int, size: int) -> bytes:
        opened = self._get(descriptor)
        data = opened.content().read(size)
        opened.position += len(data)
        return data

    def readinto(self, descriptor: int, buffer: memoryview) -> int:
        opened = self._get(descriptor)
        size = opened.content().readinto(buffer)
        opened.position += size
        return size

    def write(self, descriptor: int, data: bytes) -> int:
        opened = self._get(descriptor)
        if opened.appends:
            opened.position = opened.file.size
        if opened.position + len(data) > limits.FILE_SIZE:
            raise failure(errno.EFBIG)
        size = opened.content().write(data)
        opened.position = min(opened.position + size, opened.file.size)
        return size

    def lseek(self, descriptor: int, offset: int, whence: int) -> int:
        opened = self._get(descriptor)
        start = {os.SEEK_SET: 0, os.SEEK_CUR: opened.position, os.SEEK_END: opened.file.size}[whence]
        if start + offset < 0:
            raise failure(errno.EINVAL)
        opened.position = start + offset
        return opened.position

    def ftruncate(self, descriptor: int, size: int) -> None:
        if size > limits.FILE_SIZE:
            raise failure(errno.EFBIG)
        file = self._get(descriptor).file
        padding = bytes(max(0, size - file.size))
        file.content.seek(0, os.SEEK_END)
        file.content.write(padding)
        file.content.truncate(size)

    def stat(self, path: AnyPath | int, **options: object) -> os.stat_result:
        node = self._get(path).file if isinstance(path, int) else self._tree.find(path)
        kind, size = (stat.S_IFDIR, 0) if isinstance(node, Folder) else (stat.S_IFREG, node.size)
        moment = next(self._clock)  # Always another, so that `import` never trusts an old listing.
        times = {f"st_{which}time_ns": moment * 10**9 for which in "amc"}
        return os.stat_result((kind | 0o700, id(node), 0, 1, 0, 0, size, moment, moment, moment), times)

    fstat = lstat = stat

    def access(self, path: AnyPath, mode: int, **options: object) -> bool:
        return os.path.exists(path)

    def chmod(self, path: AnyPath | int, *arguments: object, **options: object) -> None:
        """There is nothing to change, but the file must exist."""
        self.stat(path)

    fsync = set_inheritable = utime = chmod

    def isatty(self, descriptor: int) -> bool:
        return False

    def getcwd(self) -> str:
        return self._tree.cwd

    def chdir(self, path: AnyPath) -> None:
        self._tree.folder(path)
        self._tree.cwd = os.path.abspath(os.fsdecode(path))

    def listdir(self, path: AnyPath = ".") -> list[str]:
        return sorted(self._tree.folder(path))

    def scandir(self, path: AnyPath = ".") -> _Listing:
        return _Listing([_Entry(os.fsdecode(path), name) for name in self.listdir(path)])

    def mkdir(self, path: AnyPath, mode: int = 0) -> None:
        folder, name = self._tree.place(path)
        if name in folder:
            raise failure(errno.EEXIST, path)
        folder[name] = Folder()

    def rmdir(self, path: AnyPath, dir_fd: None = None) -> None:
        if self._tree.folder(path):
            raise failure(errno.ENOTEMPTY, path)
        folder, name = self._tree.place(path)
        del folder[name]

    def unlink(self, path: AnyPath, dir_fd: None = None) -> None:
        self._tree.file(path)
        folder, name = self._tree.place(path)
        del folder[name]

    remove = unlink

    def rename(self, source: AnyPath, target: AnyPath) -> None:
        self._tree.find(source)
        old_folder, old_name = self._tree.place(source)
        new_folder, new_name = self._tree.place(target)
        new_folder[new_name] = old_folder.pop(old_name)

    replace = rename
