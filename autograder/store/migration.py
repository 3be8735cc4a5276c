"""Bring a results folder of format 1 up to date.

The gradebook changes in one transaction, and `cursus.json` after it. A kill leaves either step undone or done,
and the next command goes on from there.
"""

import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from autograder import moments
from autograder.course import model
from autograder.course.model import Course, Lesson
from autograder.course.scope import ALL, Scope, widened
from autograder.flaws import Flaw
from autograder.grading.evidence import Evidence
from autograder.grading.points import NO_WORK
from autograder.grading.record import Answer, OtherFile, Record, Stored, Version
from autograder.grading.rules import Rules
from autograder.grading.scale import Scale
from autograder.intake.attempts import Attempt, Download, File
from autograder.intake.entries import Ignored
from autograder.intake.origin import Origin
from autograder.intake.register import Learner
from autograder.lists import Lms
from autograder.notes import note
from autograder.store import database, journal, marks, records, submission_rows
from autograder.store.database import Database, transaction
from autograder.store.folder import Folder
from autograder.store.results import term_of
from autograder.store.settings import FORMAT, Settings
from leshulp.check.diagnose import Finding
from leshulp.check.exercise import Cause

Old = dict[str, Any]

LEVELS = (Stored.STORED_INFO, Stored.STORED_LOOK, Stored.STORED_HOLD)
FOUND_IN = "Gevonden in"  # The version's name says that now.
UNCONFIRMED = """SELECT id FROM grade
    WHERE needs_manual_grade AND (manual_score NOT NULL OR auto_score NOT NULL)"""


def _scope(names: list[str]) -> Scope:
    return tuple(names) or ALL


def _settings(old: Old) -> Settings:
    rules = Rules(Scale(old["scale"], old["pass_mark"]))
    return Settings(course=old["course"], is_sample=old["sample"], lessons=_scope(old["lessons"]), rules=rules)


def _file(old: Old, attempt: int) -> File:
    if old["kept"]:
        return File(old["name"], old["kept"].partition("-")[0], old["kept"], attempt)
    if old["problem"]:
        return File(old["name"], old["name"], note(Flaw.STORED_FLAW, text=old["problem"]), attempt)
    return File(old["name"], old["name"], note(Ignored.STORED_IGNORED, text=old["ignored"]), attempt)


def _attempt(number: int, learner: Learner, files: list[Old]) -> Attempt:
    last = files[-1]
    is_plain = bool(last["place"])
    origin = Origin(
        learner.student,
        learner.name,
        Lms.NONE if is_plain else learner.lms,
        handed_in=moments.parse(last["dated"]),
        flagged_late=any(file["late"] for file in files),
        prefix=max(file["prefix"] for file in files) or None,
    )
    received = datetime.fromisoformat(last["received"]).astimezone(UTC)
    download = Download(last["place"], last["place"], "", received.timestamp(), is_zip=False, is_one_learners=False)
    lessons: Scope = ()
    for file in files:
        lessons = widened(lessons, _scope(file["lessons"]))
    return Attempt(
        number,
        origin,
        download,
        received,
        last["sequence"] or None,
        lessons,
        tuple(_file(file, number) for file in files),
    )


def _attempts(learner: Learner, files: list[Old]) -> list[Attempt]:
    """Format 1 had files with a moment each. Those of one moment and place are an attempt."""
    groups: dict[tuple[str, str], list[Old]] = {}
    for file in sorted(files, key=lambda file: (file["dated"] or file["received"], file["sequence"])):
        groups.setdefault((file["dated"] or file["received"], file["place"]), []).append(file)
    return [_attempt(number, learner, group) for number, group in enumerate(groups.values(), 1)]


def _finding(criterion: str, title: str, old: Old) -> Finding:
    causes = [Cause(cause["label"], cause["explanation"], cause["question"]) for cause in old["causes"]]
    return Finding(criterion, title, old["state"], old["call"], old["line"], causes)


def _version(lesson: Lesson, work: Old, attempts: list[Attempt], uses: list[list[str]]) -> Version:
    """Format 1 kept the evidence of the version that counted, and of no other."""
    used = [name for name, use in uses if use.startswith("gebruikt") and str(lesson.number) in use.split()]
    files = [file for attempt in attempts for file in attempt.files]
    file = next((file for file in reversed(files) if used and used[-1].startswith(file.name)), files[-1])

    findings = {
        part.id: _finding(part.id.removeprefix(f"{lesson.function}-"), part.title, work["findings"][part.id])
        for part in lesson.criteria
        if work["findings"].get(part.id, {}).get("passed") is not None
    }
    notes = [note(LEVELS[old["level"]], text=old["text"]) for old in work["notes"] if FOUND_IN not in old["text"]]
    evidence = Evidence(work["code"], findings, work["answers"], tuple(notes))
    digest, name = work["digest"] or NO_WORK, used[-1] if used else lesson.file
    return Version(lesson.name, file.since, file, name, digest, digest, Answer.WRITTEN, evidence)


def _record(old: Old, course: Course) -> Record:
    who = old["identity"]
    learner = Learner(who["key"], who["student"], who["name"], Lms(who["lms"] or Lms.NONE))
    attempts = _attempts(learner, old["files"])
    lessons = [lesson for lesson in course.lessons if lesson.name in old["lessons"]]
    versions = [_version(lesson, old["lessons"][lesson.name], attempts, old["uses"]) for lesson in lessons]

    last = attempts[-1].id
    unused = [(name, use) for name, use in old["uses"] if not use.startswith("gebruikt")]
    others = [OtherFile(last, last, name, note(Stored.STORED_USE, text=use)) for name, use in unused]
    placed = {version.lesson: version.digest for version in versions}
    return Record(learner, tuple(attempts), tuple(versions), tuple(others), tuple(placed), placed=placed)


def _bind_marks(db: Database, record: Record, course: Course, settings: Settings, unconfirmed: set[str]) -> None:
    """Each mark was given for the work that counted, unless format 1 had noted that the work changed under it."""
    key = record.learner.key
    standing = term_of(course, settings).standing(record, marks.of(db, key))
    submission_rows.show(db, standing, course)
    grade_ids, comment_ids = marks.item_ids(db, "grade", key), marks.item_ids(db, "comment", key)
    newest = max(attempt.id for attempt in record.attempts)
    for each in standing.lessons:
        for line in [*each.criteria, *each.questions]:
            if grade_ids[line.part.id] not in unconfirmed:
                marks.note_given_for(db, grade_ids[line.part.id], replace(line.subject, attempt=newest))
        for name, place in each.comments.items():
            marks.note_given_for(db, comment_ids[name], place.subject)


def _gradebook(db: Database, folder: Folder, old: Old) -> None:
    rows = db.execute("SELECT record FROM cursus_record").fetchall()
    unconfirmed = {item for (item,) in db.execute(UNCONFIRMED)}
    if rows:
        course = model.read(folder.course)
        for (text,) in rows:
            record = _record(json.loads(text), course)
            records.put(db, record)
            _bind_marks(db, record, course, _settings(old), unconfirmed)
    strays = {name: note(Ignored.STORED_IGNORED, text=reason) for name, reason in old["strays"].items()}
    journal.update(db, is_finished=old["finished"], strays=strays)
    db.execute("DROP TABLE cursus_record")


def current_settings(folder: Folder) -> Settings:
    """For a command that has claimed the folder. An older format is migrated first."""
    old = folder.stored_settings()
    if old["format"] < FORMAT:
        with database.opened(folder.gradebook) as db, transaction(db):
            if database.has_table(db, "cursus_record"):
                _gradebook(db, folder, old)
        folder.save(_settings(old))
    return folder.settings()
