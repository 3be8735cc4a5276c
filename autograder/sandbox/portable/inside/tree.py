"""The guest's files and folders, which exist only in its own memory."""

import errno
import io
import json
import os
from base64 import b64decode
from collections.abc import Callable
from functools import cached_property, partial

HOME = "/werk"
LIBRARY = "/0"  # where componentize-py shows the modules that are built in
STANDARD_LIBRARY = "python"  # its folder among the build's sources, and in a guest's tracebacks

AnyPath = str | bytes | os.PathLike[str]


def failure(code: int, path: object = None) -> OSError:
    return OSError(code, os.strerror(code), path)


class File:
    def __init__(self, fetch: Callable[[], bytes] = bytes) -> None:
        self._fetch = fetch

    @cached_property
    def content(self) -> io.BytesIO:
        return io.BytesIO(self._fetch())

    @property
    def size(self) -> int:
        return self.content.seek(0, os.SEEK_END)


class Null(File):
    @property
    def content(self) -> io.BytesIO:
        return io.BytesIO()


class Folder(dict[str, "File | Folder"]):
    pass


class Tree:
    """The files that a guest starts with are fetched when they are first used, which most guests never do."""

    def __init__(self, list_files: Callable[[], str], read_file: Callable[[str], str]) -> None:
        self._list_files = list_files
        self._read_file = read_file
        self.cwd = HOME

    def _fetch(self, path: str) -> bytes:
        return b64decode(self._read_file(path))

    @cached_property
    def _root(self) -> Folder:
        files: dict[str, File | Folder] = {HOME: Folder(), "/tmp": Folder(), os.devnull: Null()}
        for path in json.loads(self._list_files()):
            files[path] = File(partial(self._fetch, path))
        root = Folder()
        for path, node in files.items():
            *parents, name = self._parts(path)
            folder = root
            for parent in parents:
                folder = folder.setdefault(parent, Folder())  # type: ignore[assignment]
            folder[name] = node
        return root

    def _parts(self, path: AnyPath) -> list[str]:
        whole = os.path.normpath(os.path.join(self.cwd, os.fsdecode(path)))
        return [part for part in whole.split("/") if part]

    def place(self, path: AnyPath) -> tuple[Folder, str]:
        """The folder and the name of something that need not exist."""
        parts = self._parts(path)
        if not parts:
            return Folder({"/": self._root}), "/"
        folder = self._root
        for part in parts[:-1]:
            child = folder.get(part)
            if not isinstance(child, Folder):
                raise failure(errno.ENOENT if child is None else errno.ENOTDIR, path)
            folder = child
        return folder, parts[-1]

    def find(self, path: AnyPath) -> File | Folder:
        folder, name = self.place(path)
        if name not in folder or not os.fspath(path):
            raise failure(errno.ENOENT, path)
        return folder[name]

    def file(self, path: AnyPath) -> File:
        node = self.find(path)
        if isinstance(node, Folder):
            raise failure(errno.EISDIR, path)
        return node

    def folder(self, path: AnyPath) -> Folder:
        node = self.find(path)
        if isinstance(node, File):
            raise failure(errno.ENOTDIR, path)
        return node
