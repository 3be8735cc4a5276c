"""The files in a folder or zip, unread. Nothing is unpacked by its own path, and no link is followed."""

import os
import re
import stat
import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path

from autograder.course.markers import is_results_folder
from autograder.flaws import Flaw, Unreadable
from autograder.intake import archives, limits
from autograder.intake.archives import InZip, OnDisk, Place
from autograder.notes import Note, note
from autograder.storage import clean

_LITTER = re.compile(r"\..*|__macosx|__pycache__|thumbs\.db|desktop\.ini|~\$.*|venv", re.IGNORECASE)
_COURSE = re.compile(r"leshulp|leesmij\.md|requirements\.txt", re.IGNORECASE)
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800  # a zip member's flags


class Ignored(StrEnum):
    """Why a file need not be read."""

    LITTER = auto()
    OF_THE_COURSE = auto()
    RESULTS_FOLDER = auto()
    EMPTY_FOLDER = auto()
    OUTSIDE_ZIP = auto()
    OUTSIDE_SUBMITTED = auto()
    RECEIPT = auto()
    STORED_IGNORED = auto()  # with the `text` that format 1 kept


IGNORED = frozenset(Ignored)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]  # its path; that of an empty folder ends in ""
    content: Place | Note  # or why it is not read: a Flaw, or Ignored
    size: int = 0
    checksum: int | None = None  # a zip knows it without unpacking
    saved: float = 0.0  # when it was last written, which says nothing about when it was handed in

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_ignored(self) -> bool:
        return isinstance(self.content, Note) and self.content.code in IGNORED

    @property
    def is_loose(self) -> bool:
        """Whether it is a file that lies in no folder."""
        return len(self.parts) == 1

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip") and not self.is_ignored

    def read(self) -> bytes:
        if isinstance(self.content, Note):
            raise Unreadable(self.content.code, **self.content.values)
        return self.content.read()

    def below(self) -> "Entry":
        return replace(self, parts=self.parts[1:])

    def set_aside(self, reason: Flaw | Ignored, **values: object) -> "Entry":
        return replace(self, content=note(reason, **values))


def _unwanted(parts: tuple[str, ...]) -> Entry | None:
    """Litter is named once, by its topmost folder."""
    for end, part in enumerate(parts, 1):
        # Moodle puts the learner's name first, and that may start with a dot.
        if _LITTER.fullmatch(part) and "_assignsubmission_" not in part:
            return Entry(parts[:end], note(Ignored.LITTER))
        if _COURSE.fullmatch(part):
            return Entry(parts[:end], note(Ignored.OF_THE_COURSE))
    return None


def _within_limit(entry: Entry) -> Entry:
    if entry.size > limits.FILE_MB * limits.MB:
        return entry.set_aside(Flaw.TOO_LARGE, limit=limits.FILE_MB)
    return entry


def of_file(path: Path, parts: tuple[str, ...]) -> Entry:
    status = path.lstat()
    if not stat.S_ISREG(status.st_mode):
        return Entry(parts, note(Flaw.LINK))
    return _within_limit(Entry(parts, OnDisk(path, status.st_mtime_ns), status.st_size, saved=status.st_mtime))


def of_folder(folder: Path) -> Iterator[Entry]:
    pending: list[tuple[Path, tuple[str, ...]]] = [(folder, ())]
    for _ in range(limits.ENTRIES):
        if not pending:
            return
        path, parts = pending.pop()
        if unwanted := _unwanted(parts):
            yield unwanted
        elif parts and (path.is_symlink() or not path.is_dir()):
            yield of_file(path, parts)
        elif parts and is_results_folder(path):
            yield Entry(parts, note(Ignored.RESULTS_FOLDER))
        else:
            try:
                names = sorted(os.listdir(path), reverse=True)  # noqa: PTH208
            except OSError:
                yield Entry((*parts, "*"), note(Flaw.CANNOT_OPEN))
                continue
            pending += [(path / name, (*parts, clean(name))) for name in names]
            if parts and not names:
                yield Entry((*parts, ""), note(Ignored.EMPTY_FOLDER))
    raise Unreadable(Flaw.TOO_MANY_ENTRIES, limit=limits.ENTRIES)


def _as_dos(byte: re.Match[str]) -> str:
    return byte[0].encode(errors="surrogateescape").decode("cp437")


def _name_of(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _IS_UTF8 or member.filename != member.orig_filename:
        return clean(member.filename)
    # macOS writes UTF-8 without saying so.
    as_utf8 = member.filename.encode("cp437").decode(errors="surrogateescape")
    return clean(re.sub("[\udc80-\udcff]", _as_dos, as_utf8))


def _of_member(member: zipfile.ZipInfo, place: InZip) -> Entry:
    name = _name_of(member)
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".")) or ("_",)
    if ".." in parts:
        return Entry((name,), note(Ignored.OUTSIDE_ZIP))
    if unwanted := _unwanted(parts):
        return unwanted
    if name.endswith(("/", "\\")):
        return Entry((*parts, ""), note(Ignored.EMPTY_FOLDER))

    entry = Entry(parts, place, member.file_size, member.CRC, time.mktime((*member.date_time, 0, 0, -1)))
    if stat.S_ISLNK(member.external_attr >> 16):
        return entry.set_aside(Flaw.LINK)
    if member.flag_bits & _IS_ENCRYPTED:
        return entry.set_aside(Flaw.PASSWORD)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return entry.set_aside(Flaw.ODD_COMPRESSION)  # whose output cannot be bounded
    return _within_limit(entry)


def _without_filled_folders(entries: list[Entry]) -> list[Entry]:
    """A zip may list a folder whether or not it is empty."""
    filled: set[tuple[str, ...]] = set()
    for entry in entries:
        path = entry.parts if entry.parts[-1] else entry.parts[:-1]
        filled.update((*path[:end], "") for end in range(1, len(path)))
    return [entry for entry in entries if entry.parts not in filled]


def of_zip(place: Place) -> list[Entry]:
    members = archives.opened(place).infolist()
    if len(members) > limits.ENTRIES:
        raise Unreadable(Flaw.TOO_MANY_ENTRIES, limit=limits.ENTRIES)
    if sum(member.file_size for member in members) > limits.UNPACKED_GB * 1000 * limits.MB:
        raise Unreadable(Flaw.TOO_LARGE_UNPACKED, limit=limits.UNPACKED_GB)

    entries = [_of_member(member, InZip(place, index)) for index, member in enumerate(members)]
    litter = {entry.parts: entry for entry in entries if entry.is_ignored}
    return _without_filled_folders([*(entry for entry in entries if not entry.is_ignored), *litter.values()])


def by_top(entries: list[Entry]) -> dict[str, list[Entry]]:
    """The entries per top-level name."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.parts[0], []).append(entry)
    return groups


def inside(group: list[Entry]) -> list[Entry]:
    """What one top-level folder or zip holds. Nothing for another file, or a zip that cannot be read."""
    first = group[0]
    if not first.is_loose:
        return [entry.below() for entry in group if not entry.is_loose and entry.parts[1]]
    if not first.is_zip or isinstance(first.content, Note):
        return []
    try:
        return of_zip(first.content)
    except Unreadable:
        return []  # It is reported when the learner's files are read.
