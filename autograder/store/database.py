"""nbgrader's gradebook through plain SQL: importing nbgrader takes longer than grading fifty learners."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.errors import UserError

SCHEMA = Path(__file__).with_name("templates") / "gradebook.sql"
NEW_ID = "lower(hex(randomblob(16)))"
# What a transaction has changed so far, and what would undo one statement, need not go to disk.
IN_MEMORY = "PRAGMA cache_size = -50000; PRAGMA temp_store = MEMORY;"
PATIENCE = 60  # seconds to wait for another writer

Database = sqlite3.Connection


def has_table(db: Database, name: str) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone() is not None


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as db:
            db.executescript(IN_MEMORY)
            if not has_table(db, "cursus_learner"):
                db.executescript(f"BEGIN IMMEDIATE; {SCHEMA.read_text(encoding='utf-8')} COMMIT;")
            yield db
    except sqlite3.DatabaseError as error:
        is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        raise UserError(f"{path} kan niet worden gebruikt: {'de schijf is vol' if is_full else error}.") from error


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Keep it short: SQLite has one writer, and nbgrader's formgrader waits only five seconds."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def upsert(db: Database, table: str, unique: dict[str, object], **values: object) -> str:
    """Insert or update a row, and return its id."""
    condition = " AND ".join(f"{name} = :{name}" for name in unique)
    lookup = f"SELECT id FROM {table} WHERE {condition}"
    if not (found := db.execute(lookup, unique).fetchone()):
        columns = {"id": NEW_ID} | {name: f":{name}" for name in unique | values}
        db.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(columns.values())})", unique | values
        )
        found = db.execute(lookup, unique).fetchone()
    elif values:
        changes = ", ".join(f"{name} = :{name}" for name in values)
        db.execute(f"UPDATE {table} SET {changes} WHERE {condition}", unique | values)
    return str(found[0])
