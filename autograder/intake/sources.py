"""Open what the instructor names: a folder, a zip, a folder in a zip, or one file."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.errors import UserError
from autograder.flaws import Unreadable
from autograder.intake import entries
from autograder.intake.archives import OnDisk
from autograder.intake.entries import Entry
from autograder.notes import Note
from autograder.storage import clean

COPY_MARK = re.compile(r" ?\(\d+\)")  # a browser's, on a second download of the same name


class UnreadableSource(Exception):
    def __init__(self, path: Path, flaw: Note) -> None:
        self.path = path
        self.flaw = flaw


@dataclass(frozen=True)
class Source:
    path: Path  # as the instructor would type it
    name: str  # of the folder or zip that holds the entries
    entries: list[Entry]
    is_one_file: bool = False

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    @cached_property
    def full_path(self) -> str:
        return clean(str(self.path.resolve()))

    def child(self, top: str) -> "Source":
        return Source(self.path / top, without_zip(top), entries.inside(entries.by_top(self.entries)[top]))


def without_zip(name: str) -> str:
    return re.sub(r"\.zip$", "", name, flags=re.IGNORECASE)


def _open(path: Path) -> Source:
    whole = path.resolve()
    name = clean(whole.name)
    if whole.is_dir():
        return Source(path, name, list(entries.of_folder(whole)))
    if whole.is_file() and name != without_zip(name):
        return Source(path, without_zip(name), entries.of_zip(OnDisk(whole, whole.stat().st_mtime_ns)))
    if whole.is_file():
        # `les (1).ipynb` beside `les.ipynb` is another download, and so probably another learner's.
        folder = clean(whole.parent.name) + "".join(COPY_MARK.findall(name))
        return Source(path, folder, [entries.of_file(whole, (name,))], is_one_file=True)

    if any(parent.is_file() for parent in whole.parents):
        around = _open(path.parent)
        if not around.is_one_file and name in entries.by_top(around.entries):
            return around.child(name)
    raise UserError(f"{path} bestaat niet.")


def open_source(path: Path) -> Source:
    try:
        return _open(path)
    except Unreadable as error:
        raise UnreadableSource(path, error.note) from error


def exists(path: Path) -> bool:
    return path.exists() or any(parent.is_file() for parent in path.parents)
