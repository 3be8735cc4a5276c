"""What one command leaves for the next, apart from the learners' records."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import msgspec

from autograder.course.scope import Scope
from autograder.notes import Note
from autograder.store.database import Database


@dataclass(frozen=True)
class Order:
    """Sources to take in, as one `nakijken` was given them."""

    sources: tuple[str, ...]
    student: str | None  # whose all of it is
    lessons: Scope
    is_complete: bool  # They are all there is: other files are forgotten.
    given: datetime

    @property
    def replaces_everything(self) -> bool:
        """Other learners are forgotten too, unless it is about one."""
        return self.is_complete and not self.student

    def repeats(self, other: "Order") -> bool:
        return replace(other, given=self.given) == self


@dataclass(frozen=True)
class Journal:
    is_finished: bool = True
    unfinished: tuple[Order, ...] = ()  # which the next run takes up again
    times: dict[str, datetime] = field(default_factory=dict)  # from their worksheets, by learner's key
    strays: dict[str, Note] = field(default_factory=dict)  # the files that are nobody's
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # per grade list, digests of what we wrote there


def read(db: Database) -> Journal:
    row = db.execute("SELECT journal FROM cursus_journal").fetchone()
    return msgspec.json.decode(row[0], type=Journal) if row else Journal()


def update(db: Database, **changes: Any) -> None:
    """Within a transaction."""
    journal = replace(read(db), **changes)
    db.execute("REPLACE INTO cursus_journal VALUES (1, ?)", [msgspec.json.encode(journal).decode()])
