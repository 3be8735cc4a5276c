"""What learners get, and the ways in which it reaches them."""

import io
import json
import zipfile
from pathlib import Path

import leshulp
from autograder import storage
from autograder.course.model import PACKAGE, Course, notebooks_folder, package_files
from autograder.errors import UserError

CATALOGUE = "leshulp/data/opgaven.json"


def extras(course: Course) -> dict[str, bytes]:
    """The instructor's own files beside the notebooks. Never a notebook: it could be a solved one."""
    found = storage.read_all(notebooks_folder(course.root))
    return {name: data for name, data in found.items() if not name.startswith("leshulp/") and ".ipynb" not in name}


def data_files(course: Course) -> dict[str, bytes]:
    """The extras that a learner's code may want to open."""
    return {name: data for name, data in extras(course).items() if name not in ("LEESMIJ.md", "requirements.txt")}


def files(course: Course) -> dict[str, bytes]:
    helpers = {f"leshulp/{name}": data for name, data in storage.read_all(Path(leshulp.__file__).parent).items()}
    catalogue = json.dumps([lesson.public for lesson in course.lessons], separators=(",", ":"))
    notebooks = {lesson.file: storage.as_json(lesson.release) for lesson in course.lessons}
    return extras(course) | helpers | {CATALOGUE: catalogue.encode() + b"\n"} | notebooks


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


def bundle(course: Course, target: Path) -> None:
    if target.exists():
        # An LMS download of the same name is someone's work.
        names = zipfile.ZipFile(target).namelist() if zipfile.is_zipfile(target) else []
        if CATALOGUE not in names:
            raise UserError(f"{target} bestaat al en is geen eerdere bundel. Kies een andere naam.")
    storage.write(target, zipped(files(course)))


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} bestaat al en is niet leeg. Kies een andere map.")


def copy_course(course: Course, target: Path) -> None:
    require_empty(target)
    storage.write_all(target / PACKAGE, package_files(course.root))
    storage.write_all(target / "notebooks", files(course))
