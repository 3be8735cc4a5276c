"""The instructor's own files beside the notebooks, without any that may hold solutions, work or grades."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from autograder import lists
from autograder.course import markers
from autograder.course.model import PACKAGE, Course, notebooks_folder
from autograder.errors import UserError

NEVER = re.compile(rf"\..*|__pycache__|leshulp|{PACKAGE}|.*\.ipynb.*", re.IGNORECASE)
OUR_FOLDERS = (markers.SETTINGS, markers.LOCK, markers.NBGRADER_CONFIG, markers.SITE)
LIST_ENDINGS = (".csv", ".tsv", ".xls", ".txt")
LIST_START = 4096  # bytes, in which a list has its header
OUR_LIST = re.compile(rb"student[;,]naam[;,]")


def _holds_work(folder: Path) -> bool:
    """A results folder, a course or a site; or a class's, where a notebook lies or may be zipped."""
    if any((folder / name).exists() for name in OUR_FOLDERS):
        return True
    return any(".ipynb" in path.name or _is_zip_of_work(path) for path in folder.rglob("*"))


def _is_zip_of_work(path: Path) -> bool:
    if path.suffix.lower() != ".zip":
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return any(re.search(r"\.ipynb|\.zip$|feedback\.html$", name) for name in archive.namelist())
    except (zipfile.BadZipFile, OSError):
        return True  # It cannot be told.


def _is_grade_list(path: Path) -> bool:
    if path.suffix.lower() not in LIST_ENDINGS or path.name == "requirements.txt":
        return False
    with path.open("rb") as file:
        start = file.read(LIST_START)
    try:
        found = lists.recognise(start)
    except UserError:
        return bool(OUR_LIST.search(start))
    return bool(lists.columns(found.header, found.headers.grade))


def _paths(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if NEVER.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from () if _holds_work(path) else _paths(path)
        elif path.is_file() and not (_is_zip_of_work(path) or _is_grade_list(path)):
            yield path


def of(course: Course) -> dict[str, bytes]:
    """By relative path."""
    folder = notebooks_folder(course.root)
    paths = _paths(folder) if folder.is_dir() else ()
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
