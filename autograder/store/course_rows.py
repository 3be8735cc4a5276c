"""The gradebook's rows that describe the course, as `nbgrader generate_assignment` writes them."""

import json
from collections.abc import Iterator

from autograder.course.model import ASSIGNMENT, Course, Lesson, nbgrader_of, text_of
from autograder.errors import UserError
from autograder.store.database import Database, upsert

MARKED_CELLS = """
    SELECT notebook.name, cell.name FROM base_cell cell JOIN notebook ON notebook.id = notebook_id
    WHERE cell.id IN (
        SELECT cell_id FROM grade WHERE manual_score NOT NULL OR extra_credit != 0
        UNION SELECT cell_id FROM comment WHERE manual_comment != ''
    )
"""
# Each table with the column that names a notebook or cell of the course. What refers to another comes first.
TABLES = {
    "grade": "cell_id",
    "comment": "cell_id",
    "submitted_notebook": "notebook_id",
    "grade_cells": "id",
    "solution_cells": "id",
    "base_cell": "id",
    "source_cell": "id",
    "notebook": "id",
}


def refuse_loss(db: Database, course: Course) -> None:
    """A changed course may not drop a cell that holds the instructor's own work."""
    kept = {(lesson.name, cell["id"]) for lesson in course.lessons for cell in lesson.source["cells"]}
    for notebook, name in db.execute(MARKED_CELLS).fetchall():
        if (notebook, name) not in kept:
            raise UserError(
                f"De cursus heeft ‘{name}’ niet meer, maar daar staan handmatige scores of opmerkingen bij. "
                "Zet dat onderdeel terug, of kies een nieuwe map met --map."
            )


def _describe_lesson(db: Database, lesson: Lesson, assignment: str) -> Iterator[str]:
    """Yields the id of each row."""
    kernelspec = json.dumps(lesson.source["metadata"]["kernelspec"])
    notebook = upsert(db, "notebook", {"name": lesson.name, "assignment_id": assignment}, kernelspec=kernelspec)
    yield notebook

    for source, release in zip(lesson.source["cells"], lesson.release["cells"], strict=True):
        if not (meta := nbgrader_of(source)):
            continue
        place: dict[str, object] = {"name": meta["grade_id"], "notebook_id": notebook}
        kind = source["cell_type"]
        text = text_of(release if meta["solution"] else source)
        yield upsert(
            db, "source_cell", place, cell_type=kind, locked=meta["locked"], source=text, checksum=meta["checksum"]
        )
        if meta["grade"]:
            cell = upsert(db, "base_cell", place | {"type": "GradeCell"})
            yield upsert(db, "grade_cells", {"id": cell}, max_score=meta["points"], cell_type=kind)
        if meta["solution"]:
            cell = upsert(db, "base_cell", place | {"type": "SolutionCell"})
            yield upsert(db, "solution_cells", {"id": cell})


def describe(db: Database, course: Course) -> None:
    db.execute("INSERT OR IGNORE INTO course VALUES (?)", [ASSIGNMENT])
    assignment = upsert(db, "assignment", {"name": ASSIGNMENT}, course_id=ASSIGNMENT)
    current = {row for lesson in course.lessons for row in _describe_lesson(db, lesson, assignment)}

    known = db.execute("SELECT id FROM base_cell UNION SELECT id FROM source_cell UNION SELECT id FROM notebook")
    gone = [row for row in known.fetchall() if row[0] not in current]
    for table in "grade", "comment":
        db.executemany(f"DELETE FROM cursus_subject WHERE item_id IN (SELECT id FROM {table} WHERE cell_id = ?)", gone)
    for table, column in TABLES.items():
        db.executemany(f"DELETE FROM {table} WHERE {column} = ?", gone)
