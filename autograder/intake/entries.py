"""The files in a folder or zip, unread. Nothing is unpacked by its own path, and no link is followed."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from autograder.storage import clean
from autograder.store.folder import LOCK, MARKER

MB = 2**20
MAX_FILE = 100 * MB
MAX_LEARNER = 300 * MB
MAX_UNPACKED = 50_000 * MB
MAX_ENTRIES = 200_000
MAX_NESTING = 3
OF_THE_COURSE = "hoort bij de cursus"

_LITTER = re.compile(
    r"\..*|__macosx|__pycache__|thumbs\.db|desktop\.ini|(timestamp|submission_secret)\.txt|~\$.*|venv", re.IGNORECASE
)
_COURSE = re.compile(r"leshulp|leesmij\.md|requirements\.txt", re.IGNORECASE)


class Unreadable(Exception):
    """Its message completes the sentence "The file ..."."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int = 0
    read: Callable[[], bytes] = bytes
    known_crc: int | None = None
    problem: str = ""  # why it cannot be read
    ignored: str = ""  # why it need not be
    path: Path | None = None

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip") and not self.ignored

    def below(self) -> "Entry":
        return replace(self, parts=self.parts[1:])


def _sorted_out(entry: Entry) -> Entry:
    """Litter is named once, by its topmost folder."""
    for index, part in enumerate(entry.parts):
        # Moodle puts the learner's name first, and that may start with a dot.
        if _LITTER.fullmatch(part) and "_assignsubmission_" not in part:
            return Entry(entry.parts[: index + 1], ignored="systeembestand of reservekopie")
        if _COURSE.fullmatch(part):
            return Entry(entry.parts[: index + 1], ignored=OF_THE_COURSE)
    if entry.size > MAX_FILE and not entry.problem:
        return replace(entry, problem=f"is groter dan {MAX_FILE // MB} MB")
    return entry


def _read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable("kan niet worden geopend") from error


def of_file(path: Path, parts: tuple[str, ...]) -> Entry:
    status = path.lstat()
    problem = "" if stat.S_ISREG(status.st_mode) else "is een koppeling, en die wordt niet gevolgd"
    return _sorted_out(Entry(parts, status.st_size, partial(_read_file, path), problem=problem, path=path))


def of_folder(folder: Path) -> Iterator[Entry]:
    pending: list[tuple[Path, tuple[str, ...]]] = [(folder, ())]
    for _ in range(MAX_ENTRIES):
        if not pending:
            return
        path, parts = pending.pop()
        if parts and (path.is_symlink() or not path.is_dir()):
            yield of_file(path, parts)
        elif (entry := _sorted_out(Entry(parts))).ignored:
            yield entry
        elif parts and any(os.path.lexists(path / name) for name in (MARKER, LOCK)):
            yield Entry(parts, ignored="is een resultatenmap")
        else:
            try:
                names = sorted(os.listdir(path), reverse=True)  # noqa: PTH208
            except OSError:
                yield Entry((*parts, "*"), problem="kan niet worden geopend")
                continue
            pending += [(path / name, (*parts, clean(name))) for name in names]
            if parts and not names:
                yield Entry((*parts, ""), ignored="lege map")
    raise Unreadable(f"bevat meer dan {MAX_ENTRIES} bestanden")


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Unreadable("is beschadigd in de zip") from error


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    name = info.filename
    if not info.flag_bits & 0x800 and name == info.orig_filename:  # macOS writes UTF-8 without saying so.
        name = re.sub("[\udc80-\udcff]", _as_dos, name.encode("cp437").decode(errors="surrogateescape"))
    parts = tuple(part for part in re.split(r"[/\\]", clean(name)) if part not in ("", ".")) or ("_",)
    if ".." in parts:
        return Entry((clean(name),), ignored="het pad wijst buiten de zip")
    if name.endswith(("/", "\\")):
        return _sorted_out(Entry((*parts, ""), ignored="lege map"))
    problem = ""
    if stat.S_ISLNK(info.external_attr >> 16):
        problem = "is een koppeling, en die wordt niet gevolgd"
    elif info.flag_bits & 1:
        problem = "is met een wachtwoord beveiligd"
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        problem = "is op een ongebruikelijke manier ingepakt"  # whose output cannot be bounded
    return _sorted_out(Entry(parts, info.file_size, partial(_read_member, archive, info), info.CRC, problem))


def _as_dos(byte: re.Match[str]) -> str:
    return byte[0].encode(errors="surrogateescape").decode("cp437")


def of_zip(file: Path | bytes) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise Unreadable("is geen leesbare zip") from error
    members = archive.infolist()
    if len(members) > MAX_ENTRIES:
        raise Unreadable(f"bevat meer dan {MAX_ENTRIES} bestanden")
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise Unreadable(f"is uitgepakt groter dan {MAX_UNPACKED // MB // 1000} GB")
    entries = [_member(archive, member) for member in members]
    filled = {entry.parts[:end] for entry in entries for end in range(1, len(entry.parts) - (not entry.parts[-1]))}
    return [entry for entry in dict.fromkeys(entries) if entry.parts[-1] or entry.parts[:-1] not in filled]
