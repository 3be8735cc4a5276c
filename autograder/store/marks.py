"""A person's scores and comments, which stay in nbgrader's own tables, and their decisions."""

import msgspec

from autograder.grading.marks import Comment, Decisions, ManualScore, Marks, Subject
from autograder.store.database import Database

UNKNOWN = Subject(work="unknown", maximum=0, question="unknown", attempt=0)  # which fits no work


def _of_learner(table: str) -> str:
    """The FROM and WHERE for one learner's rows in `grade` or `comment`."""
    return f"""
        FROM submitted_assignment submission
        JOIN submitted_notebook handed ON handed.assignment_id = submission.id
        JOIN {table} item ON item.notebook_id = handed.id
        JOIN base_cell cell ON cell.id = item.cell_id
        LEFT JOIN cursus_subject subject ON subject.item_id = item.id
        WHERE submission.student_id = ?
    """


SCORES = f"""SELECT cell.name, manual_score, extra_credit, given_for {_of_learner("grade")}
    AND (manual_score NOT NULL OR extra_credit != 0)"""
COMMENTS = f"SELECT cell.name, manual_comment, given_for {_of_learner('comment')} AND manual_comment != ''"


def as_text(subject: Subject) -> str:
    return msgspec.json.encode(subject).decode()


def _subject(text: str | None) -> Subject:
    return msgspec.json.decode(text, type=Subject) if text else UNKNOWN


def item_ids(db: Database, table: str, key: str) -> dict[str, str]:
    """The ids of one learner's rows in `grade` or `comment`, by the name of their cell."""
    return dict(db.execute(f"SELECT cell.name, item.id {_of_learner(table)}", [key]))


def decisions(db: Database, key: str) -> Decisions:
    row = db.execute("SELECT decisions FROM cursus_decisions WHERE student_id = ?", [key]).fetchone()
    return msgspec.json.decode(row[0], type=Decisions) if row else Decisions()


def of(db: Database, key: str) -> Marks:
    scores = {
        name: ManualScore(points, extra or 0, _subject(given_for))
        for name, points, extra, given_for in db.execute(SCORES, [key])
    }
    comments = {name: Comment(text, _subject(given_for)) for name, text, given_for in db.execute(COMMENTS, [key])}
    return Marks(scores, comments, decisions(db, key))


def decide(db: Database, key: str, new: Decisions) -> None:
    db.execute("REPLACE INTO cursus_decisions VALUES (?, ?)", [key, msgspec.json.encode(new).decode()])


def note_given_for(db: Database, item: str, subject: Subject) -> None:
    db.execute("UPDATE cursus_subject SET given_for = ? WHERE item_id = ?", [as_text(subject), item])


def give_score(db: Database, key: str, part: str, points: float | None, seen: Subject) -> None:
    """`seen` is what the person had before them. Without points, the automatic ones count again."""
    item = item_ids(db, "grade", key)[part]
    db.execute("UPDATE grade SET manual_score = ? WHERE id = ?", [points, item])
    note_given_for(db, item, seen)


def take_back_score(db: Database, key: str, part: str) -> None:
    """With any extra credit, which nbgrader's formgrader can give."""
    item = item_ids(db, "grade", key)[part]
    db.execute("UPDATE grade SET manual_score = NULL, extra_credit = NULL WHERE id = ?", [item])


def give_comment(db: Database, key: str, place: str, text: str, seen: Subject) -> None:
    item = item_ids(db, "comment", key)[place]
    db.execute("UPDATE comment SET manual_comment = ? WHERE id = ?", [text or None, item])
    note_given_for(db, item, seen)
