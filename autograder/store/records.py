"""The learners' records in the gradebook."""

import msgspec

from autograder.grading.record import Record
from autograder.store.database import Database

_decoder = msgspec.json.Decoder(Record)


def keys(db: Database) -> list[str]:
    return [key for (key,) in db.execute("SELECT student_id FROM cursus_learner")]


def texts(db: Database) -> dict[str, str]:
    """Each record as it is stored, for telling whether it has changed."""
    return dict(db.execute("SELECT student_id, record FROM cursus_learner"))


def turnover(db: Database) -> tuple[int, int | None]:
    """Changes when learners come or go, and costs next to nothing in a class of any size."""
    query = "SELECT (SELECT count(*) FROM cursus_learner), (SELECT max(rowid) FROM cursus_learner)"
    amount, newest = db.execute(query).fetchone()
    return amount, newest


def everyone(db: Database) -> dict[str, Record]:
    return {key: _decoder.decode(text) for key, text in texts(db).items()}


def get(db: Database, key: str) -> Record | None:
    row = db.execute("SELECT record FROM cursus_learner WHERE student_id = ?", [key]).fetchone()
    return _decoder.decode(row[0]) if row else None


def put(db: Database, record: Record) -> None:
    db.execute(
        """INSERT INTO cursus_learner (student_id, record) VALUES (?, ?)
        ON CONFLICT (student_id) DO UPDATE SET record = excluded.record""",
        [record.learner.key, msgspec.json.encode(record).decode()],
    )


def remove(db: Database, key: str) -> None:
    db.execute("DELETE FROM cursus_learner WHERE student_id = ?", [key])
