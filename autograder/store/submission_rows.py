"""One learner's rows in nbgrader's tables, which show their standing to the stock tools."""

import re
from datetime import datetime
from typing import NamedTuple

from autograder.course.model import ASSIGNMENT, Course
from autograder.grading.standing import Standing
from autograder.intake.register import Learner
from autograder.storage import digest
from autograder.store import marks
from autograder.store.database import NEW_ID, Database, upsert

NOTEBOOKS = """SELECT handed.id FROM submitted_notebook handed
    JOIN submitted_assignment submission ON submission.id = handed.assignment_id WHERE student_id = :key"""
ADD_NOTEBOOKS = f"""INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id)
    SELECT {NEW_ID}, :submission, id FROM notebook WHERE assignment_id = :assignment"""
_CELLS = """FROM submitted_notebook handed JOIN base_cell cell ON cell.notebook_id = handed.notebook_id
    WHERE handed.assignment_id = :submission"""
ADD_GRADES = f"""INSERT OR IGNORE INTO grade (id, notebook_id, cell_id, needs_manual_grade)
    SELECT {NEW_ID}, handed.id, cell.id, 0 {_CELLS} AND cell.type = 'GradeCell'"""
ADD_COMMENTS = f"""INSERT OR IGNORE INTO comment (id, notebook_id, cell_id)
    SELECT {NEW_ID}, handed.id, cell.id {_CELLS} AND cell.type = 'SolutionCell'"""
SHOW_SUBJECT = """INSERT INTO cursus_subject (item_id, shown) VALUES (?, ?)
    ON CONFLICT (item_id) DO UPDATE SET shown = excluded.shown"""


class GradeRow(NamedTuple):
    part: str
    subject: str
    automatic: float | None
    needs_person: bool


def _grade_rows(standing: Standing) -> list[GradeRow]:
    return [
        GradeRow(
            line.part.id,
            marks.as_text(line.subject),
            line.automatic,
            needs_person=line.points is None or bool(line.manual and not line.is_looked_at),
        )
        for each in standing.lessons
        for line in [*each.criteria, *each.questions]
    ]


def _add_missing(db: Database, learner: Learner, handed_in: datetime | None) -> None:
    name = re.sub(r"[<>&\"]", " ", learner.name or learner.key)  # The formgrader does not escape names.
    upsert(db, "student", {"id": learner.key}, first_name="", last_name=name, lms_user_id=learner.student)
    assignment = upsert(db, "assignment", {"name": ASSIGNMENT})
    timestamp = f"{handed_in:%Y-%m-%d %H:%M:%S.%f}" if handed_in else None
    place: dict[str, object] = {"assignment_id": assignment, "student_id": learner.key}
    submission = upsert(db, "submitted_assignment", place, timestamp=timestamp)
    for statement in ADD_NOTEBOOKS, ADD_GRADES, ADD_COMMENTS:
        db.execute(statement, {"assignment": assignment, "submission": submission})


def to_show(standing: Standing, course: Course) -> str:
    """A digest of all that the rows say."""
    return digest(repr((course.stamp, standing.record.learner, standing.handed_in, _grade_rows(standing))))


def last_shown(db: Database, key: str) -> str | None:
    row = db.execute("SELECT shown FROM cursus_learner WHERE student_id = ?", [key]).fetchone()
    return row[0] if row else None


def show(db: Database, standing: Standing, course: Course) -> None:
    """Manual scores and comments stay as they are."""
    learner, key = standing.record.learner, standing.record.learner.key
    shown = to_show(standing, course)
    if shown == last_shown(db, key):
        return

    grades = _grade_rows(standing)
    _add_missing(db, learner, standing.handed_in)
    grade_ids, comment_ids = marks.item_ids(db, "grade", key), marks.item_ids(db, "comment", key)
    places = [(name, place.subject) for each in standing.lessons for name, place in each.comments.items()]
    db.executemany(SHOW_SUBJECT, [(grade_ids[row.part], row.subject) for row in grades])
    db.executemany(SHOW_SUBJECT, [(comment_ids[name], marks.as_text(subject)) for name, subject in places])
    db.executemany(
        "UPDATE grade SET auto_score = ?, needs_manual_grade = ? WHERE id = ?",
        [(row.automatic, row.needs_person, grade_ids[row.part]) for row in grades],
    )
    db.execute("UPDATE cursus_learner SET shown = ? WHERE student_id = ?", [shown, key])


def remove(db: Database, key: str) -> None:
    """With all of a person's marks."""
    statements = [
        f"DELETE FROM cursus_subject WHERE item_id IN (SELECT id FROM grade WHERE notebook_id IN ({NOTEBOOKS}))",
        f"DELETE FROM cursus_subject WHERE item_id IN (SELECT id FROM comment WHERE notebook_id IN ({NOTEBOOKS}))",
        f"DELETE FROM grade WHERE notebook_id IN ({NOTEBOOKS})",
        f"DELETE FROM comment WHERE notebook_id IN ({NOTEBOOKS})",
        f"DELETE FROM submitted_notebook WHERE id IN ({NOTEBOOKS})",
        "DELETE FROM submitted_assignment WHERE student_id = :key",
        "DELETE FROM student WHERE id = :key",
        "DELETE FROM cursus_decisions WHERE student_id = :key",
    ]
    for statement in statements:
        db.execute(statement, {"key": key})
