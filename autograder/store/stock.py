"""The files that make a folder a course for stock nbgrader."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import Template

import msgspec

from autograder import storage
from autograder.course import handout, markers
from autograder.course.model import ASSIGNMENT, CODE_STUB, DEMO, PACKAGE, TEXT_STUB, Course, Lesson, package_files
from autograder.grading import inventory
from autograder.grading.plan import Plan
from autograder.grading.points import NO_WORK
from autograder.grading.record import Record, Version
from autograder.intake import exchange
from autograder.notebook import rebuild, recognise
from autograder.notebook.read import Document
from autograder.notebook.recognise import Work
from autograder.store.folder import AUTOGRADED, COURSE_COPY, SUBMITTED, Folder

CONFIG = Path(__file__).with_name("templates") / "nbgrader_config.py.txt"


def _config() -> str:
    values = {
        "course_id": ASSIGNMENT,
        "code_stub": CODE_STUB,
        "text_stub": TEXT_STUB,
        "demo": DEMO,
        "copy": COURSE_COPY,
    }
    template = Template(CONFIG.read_text(encoding="utf-8"))
    return template.substitute({name: repr(value) for name, value in values.items()})


def write_course(folder: Path, course: Course) -> None:
    if not (folder / markers.NBGRADER_CONFIG).exists():  # The instructor may have added to it.
        storage.write(folder / markers.NBGRADER_CONFIG, _config())
    released = handout.files(course)
    sources = {lesson.file: storage.as_json(lesson.source) for lesson in course.lessons}
    storage.write_all(folder / "release" / ASSIGNMENT, released)
    storage.write_all(folder / "source" / ASSIGNMENT, released | sources)
    # Outside source/, because nbgrader releases every file that is in there.
    storage.write_all(folder / COURSE_COPY / PACKAGE, package_files(course.root))


def _work_in(version: Version, lesson: Lesson, kept: Path, works: Mapping[tuple[str, str], Work]) -> Work | None:
    if (lesson.name, version.digest) in works:
        return works[lesson.name, version.digest]
    for content in inventory.contents_of(version.file, kept):
        if isinstance(content, Document) and content.digest == version.digest:
            return recognise.work_in(content, lesson)
    return None


def _write_notebooks(folder: Folder, key: str, lesson: Lesson, version: Version | None, work: Work | None) -> None:
    submitted, autograded = (folder.stage(stage, key) / lesson.file for stage in (SUBMITTED, AUTOGRADED))
    if version and work:
        notebook = rebuild.submitted(lesson, work, version.evidence.notes)
        storage.put(submitted, msgspec.json.encode(notebook))
        storage.put(autograded, msgspec.json.encode(rebuild.autograded(lesson, notebook, version.evidence.findings)))
    else:
        submitted.unlink(missing_ok=True)
        storage.put(autograded, msgspec.json.encode(lesson.release))  # The formgrader needs a page to give points on.


def _write_timestamp(folder: Folder, key: str, plan: Plan) -> None:
    attempts = [counted.selection.attempt for counted in plan.values() if counted.selection.attempt]
    times = [attempt.origin.handed_in for attempt in attempts if attempt.origin.handed_in]
    path = folder.stage(SUBMITTED, key) / exchange.TIMESTAMP
    if times:
        storage.write(path, f"{max(times):%Y-%m-%d %H:%M:%S.%f %Z}")
    else:
        path.unlink(missing_ok=True)


def to_place(plan: Plan) -> dict[str, str]:
    """Per lesson, the digest of the version that counts."""
    versions = {lesson.name: counted.selection.version for lesson, counted in plan.items()}
    return {name: version.digest if version else NO_WORK for name, version in versions.items()}


def place(folder: Folder, record: Record, plan: Plan, works: Mapping[tuple[str, str], Work]) -> Record:
    """Put the versions that count in `submitted/` and `autograded/`, unless they are there.

    `works` are those that have been read already, by lesson and digest.
    """
    key, placed = record.learner.key, to_place(plan)
    for lesson, counted in plan.items():
        version = counted.selection.version
        if placed[lesson.name] != record.placed.get(lesson.name):
            work = _work_in(version, lesson, folder.kept(key), works) if version else None
            _write_notebooks(folder, key, lesson, version, work)
    if placed == record.placed:
        return record
    _write_timestamp(folder, key, plan)
    return replace(record, placed=placed)
