"""nbgrader's gradebook through plain SQL: importing nbgrader takes longer than grading fifty learners."""

import json
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from autograder.course.model import ASSIGNMENT, Course, Lesson, nbgrader_of, text_of
from autograder.errors import UserError
from autograder.record import Level, Record, Work

SCHEMA = Path(__file__).with_name("templates") / "gradebook.sql"
NEW_ID = "lower(hex(randomblob(16)))"
COMMIT_SECONDS = 1.0
SUBMITTED = """
    JOIN base_cell cell ON cell.id = cell_id
    JOIN submitted_notebook handed ON handed.id = item.notebook_id
    JOIN submitted_assignment submission ON submission.id = handed.assignment_id
"""


class Score(NamedTuple):
    automatic: float | None
    manual: float | None
    extra: float | None
    needs_look: bool


@contextmanager
def _open(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=30)) as db:
            db.executescript(f"BEGIN; {SCHEMA.read_text(encoding='utf-8')} COMMIT;")
            yield db
    except sqlite3.DatabaseError as error:
        cause = "de schijf is vol" if error.sqlite_errorcode == sqlite3.SQLITE_FULL else error
        raise UserError(f"{path} kan niet worden gebruikt: {cause}.") from error


def records(path: Path) -> dict[str, Record]:
    if not path.exists():
        return {}
    with _open(path) as db:
        return {key: json.loads(text) for key, text in db.execute("SELECT student_id, record FROM cursus_record")}


def marks(path: Path) -> tuple[dict[tuple[str, str], Score], dict[tuple[str, str], str]]:
    """Scores and the instructor's comments, by learner and grade id."""
    scores = "SELECT student_id, cell.name, auto_score, manual_score, extra_credit, needs_manual_grade FROM grade item"
    comments = "SELECT student_id, cell.name, manual_comment FROM comment item"
    with _open(path) as db:
        return (
            {row[:2]: Score(*row[2:]) for row in db.execute(scores + SUBMITTED)},
            {row[:2]: row[2] for row in db.execute(comments + SUBMITTED) if row[2]},
        )


def refuse_loss(path: Path, course: Course) -> None:
    """A changed course may not drop a cell that holds the instructor's own work."""
    if path.exists():
        kept = {(lesson.name, cell["id"]) for lesson in course.lessons for cell in lesson.source["cells"]}
        with _open(path) as db:
            rows = db.execute(
                """SELECT notebook.name, cell.name FROM base_cell cell JOIN notebook ON notebook.id = notebook_id
                WHERE cell.id IN (SELECT cell_id FROM grade WHERE manual_score NOT NULL OR extra_credit NOT NULL
                                  UNION SELECT cell_id FROM comment WHERE manual_comment != '')"""
            )
            if lost := [name for notebook, name in rows if (notebook, name) not in kept]:
                raise UserError(
                    f"De cursus heeft ‘{lost[0]}’ niet meer, maar daar staan handmatige scores of opmerkingen bij. "
                    "Zet dat onderdeel terug, of kies een nieuwe map met --map."
                )


def _needs_new_look(before: Work, now: Work) -> bool:
    reasons = [item for item in now["notes"] if item["level"] == Level.HOLD and item not in before["notes"]]
    return now["digest"] != before["digest"] or bool(reasons)


class Writer:
    def __init__(self, db: sqlite3.Connection, course: Course) -> None:
        self._db, self._lessons = db, course.lessons
        self._committed = time.monotonic()
        self._cells: dict[tuple[str, str], str] = {}
        db.execute("INSERT OR IGNORE INTO course VALUES (?)", [ASSIGNMENT])
        self._assignment = self._row("assignment", {"name": ASSIGNMENT}, course_id=ASSIGNMENT)
        self._notebooks = {lesson: self._describe(lesson) for lesson in course.lessons}
        self._drop_the_rest()
        db.commit()

    def _row(self, table: str, unique: dict[str, object], **values: object) -> str:
        """Insert or update a row, and return its id."""
        every = unique | values
        changes = ", ".join(f"{name} = excluded.{name}" for name in values or unique)
        new_id = ("", "") if "id" in every else ("id, ", f"{NEW_ID}, ")
        sql = f"""INSERT INTO {table} ({new_id[0]}{", ".join(every)}) VALUES ({new_id[1]}{", ".join("?" * len(every))})
            ON CONFLICT ({", ".join(unique)}) DO UPDATE SET {changes} RETURNING id"""
        return str(self._db.execute(sql, list(every.values())).fetchall()[0][0])

    def _describe(self, lesson: Lesson) -> str:
        """The rows that `nbgrader generate_assignment` writes."""
        kernelspec = json.dumps(lesson.source["metadata"]["kernelspec"])
        notebook = self._row(
            "notebook", {"name": lesson.name, "assignment_id": self._assignment}, kernelspec=kernelspec
        )
        for source, release in zip(lesson.source["cells"], lesson.release["cells"], strict=True):
            if not (meta := nbgrader_of(source)):
                continue
            name, kind = meta["grade_id"], source["cell_type"]
            place = {"name": name, "notebook_id": notebook}
            text = text_of(release if meta["solution"] else source)
            self._cells["source", name] = self._row(
                "source_cell", place, cell_type=kind, locked=meta["locked"], source=text, checksum=meta["checksum"]
            )
            if meta["grade"]:
                cell = self._cells["grade", name] = self._row("base_cell", place | {"type": "GradeCell"})
                self._row("grade_cells", {"id": cell}, max_score=meta["points"], cell_type=kind)
            if meta["solution"]:
                cell = self._cells["solution", name] = self._row("base_cell", place | {"type": "SolutionCell"})
                self._row("solution_cells", {"id": cell})
        return notebook

    def _drop_the_rest(self) -> None:
        kept = json.dumps([*self._cells.values(), *self._notebooks.values()])
        columns = {"grade": "cell_id", "comment": "cell_id", "submitted_notebook": "notebook_id"}
        for table in *columns, "grade_cells", "solution_cells", "base_cell", "source_cell", "notebook":
            column = columns.get(table, "id")
            self._db.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT value FROM json_each(?))", [kept])

    def forget(self, key: str) -> None:
        """Take a learner off the list. Their manual scores stay, should they come back."""
        self._db.execute("DELETE FROM cursus_record WHERE student_id = ?", [key])

    def add(self, record: Record) -> None:
        """Manual scores and comments stay. A manual score on work that has changed asks for a new look."""
        db, identity = self._db, record["identity"]
        key = identity["key"]
        before = db.execute("SELECT record FROM cursus_record WHERE student_id = ?", [key]).fetchone()
        earlier = json.loads(before[0])["lessons"] if before else {}
        db.execute("REPLACE INTO cursus_record VALUES (?, ?)", [key, json.dumps(record)])
        name = re.sub(r"[<>&\"]", " ", identity["name"] or key)  # The formgrader does not escape names.
        self._row("student", {"id": key}, first_name="", last_name=name, lms_user_id=identity["student"])
        submission = self._row("submitted_assignment", {"assignment_id": self._assignment, "student_id": key})

        for lesson in self._lessons:
            handed = self._row(
                "submitted_notebook", {"notebook_id": self._notebooks[lesson], "assignment_id": submission}
            )
            scores: dict[str, tuple[float | None, bool]] = {
                p.id: (None, False) for p in lesson.criteria + lesson.questions
            }
            changed = False
            if work := record["lessons"].get(lesson.name):
                changed = lesson.name not in earlier or _needs_new_look(earlier[lesson.name], work)
                for part in lesson.criteria:
                    passed = work["findings"][part.id]["passed"]
                    scores[part.id] = (None, True) if passed is None else (part.points * passed, False)
                for part in lesson.questions:
                    scores[part.id] = (None, part.points > 0) if work["answers"].get(part.id) else (0, False)
            db.executemany(
                f"""INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)
                VALUES ({NEW_ID}, ?, ?, ?, ?) ON CONFLICT (cell_id, notebook_id) DO UPDATE SET
                auto_score = excluded.auto_score,
                needs_manual_grade = CASE WHEN manual_score IS NULL AND extra_credit IS NULL
                                     THEN excluded.needs_manual_grade ELSE needs_manual_grade OR ? END""",
                [(handed, self._cells["grade", name], *score, changed) for name, score in scores.items()],
            )
            db.executemany(
                f"INSERT OR IGNORE INTO comment (id, notebook_id, cell_id) VALUES ({NEW_ID}, ?, ?)",
                [
                    (handed, self._cells["solution", name])
                    for name in (lesson.function, *(p.id for p in lesson.questions))
                ],
            )
        if time.monotonic() - self._committed > COMMIT_SECONDS:
            db.commit()
            self._committed = time.monotonic()


@contextmanager
def writing(path: Path, course: Course) -> Iterator[Writer]:
    """An interruption loses the last second at most, and never half a learner."""
    with _open(path) as db:
        yield Writer(db, course)
        db.commit()
