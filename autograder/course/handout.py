"""What learners get, and the ways in which it reaches them."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import leshulp
from autograder import storage
from autograder.course import extras
from autograder.course.model import PACKAGE, Course, Lesson, package_files
from autograder.errors import UserError
from leshulp import datasets

CATALOGUE = "leshulp/data/opgaven.json"
README = "LEESMIJ.md"
LESSON_LIST = re.compile(rb"(?:^\d+\. \[.*\]\(.*\.ipynb\)\r?\n)+", re.MULTILINE)


def data_files(course: Course) -> dict[str, bytes]:
    """The extras that a learner's code may want to open."""
    return {name: data for name, data in extras.of(course).items() if name not in (README, "requirements.txt")}


def all_data_files(course: Course) -> dict[str, bytes]:
    """With those of `leshulp`, where a learner finds them from their notebook."""
    of_leshulp = {f"leshulp/data/{name}": data for name, data in storage.read_all(datasets.FOLDER).items()}
    return data_files(course) | {name: data for name, data in of_leshulp.items() if name != CATALOGUE}


def _with_lessons(readme: bytes, lessons: Sequence[Lesson]) -> bytes:
    """Its list of lessons names those that are handed out."""
    titles = {lesson: re.sub(r"^Les \d+\. *", "", lesson.title) for lesson in lessons}
    listing = "".join(f"{lesson.number}. [{title}]({quote(lesson.file)})\n" for lesson, title in titles.items())
    return LESSON_LIST.sub(lambda _: listing.encode(), readme, count=1)


def files(course: Course, lessons: Sequence[Lesson] | None = None) -> dict[str, bytes]:
    """With the notebooks of these lessons, or of all."""
    lessons = lessons or course.lessons
    own = extras.of(course)
    if README in own:
        own[README] = _with_lessons(own[README], lessons)
    helpers = {f"leshulp/{name}": data for name, data in storage.read_all(Path(leshulp.__file__).parent).items()}
    catalogue = json.dumps([lesson.public for lesson in course.lessons], separators=(",", ":"))
    notebooks = {lesson.file: storage.as_json(lesson.release) for lesson in lessons}
    return own | helpers | {CATALOGUE: catalogue.encode() + b"\n"} | notebooks


def place(course: Course, folder: Path) -> None:
    """Add what is missing. Only `leshulp`, which is not the learner's work, is brought up to date."""
    for name, data in files(course).items():
        if name.startswith("leshulp/") or not (folder / name).exists():
            storage.write(folder / name, data)


def zipped(contents: dict[str, bytes]) -> bytes:
    """The same bytes for the same contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def bundle(course: Course, lessons: Sequence[Lesson], target: Path) -> None:
    if target.exists():
        # An LMS download of the same name is someone's work.
        names = zipfile.ZipFile(target).namelist() if zipfile.is_zipfile(target) else []
        if CATALOGUE not in names:
            raise UserError(f"{target} bestaat al en is geen eerdere bundel. Kies een andere naam.")
    storage.write(target, zipped(files(course, lessons)))


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} bestaat al en is niet leeg. Kies een andere map.")


def copy_course(course: Course, target: Path) -> None:
    require_empty(target)
    storage.write_all(target / PACKAGE, package_files(course.root))
    storage.write_all(target / "notebooks", files(course))
