"""What running one notebook showed. It holds no points: the standing makes those."""

from dataclasses import dataclass
from enum import StrEnum, auto

from autograder.notebook.remarks import Repair, Slip
from autograder.notes import Note, note
from leshulp.check.diagnose import Finding

__all__ = ["Evidence", "Hindered", "Obstacle", "Repair", "Slip"]


class Obstacle(StrEnum):
    """Why the grader cannot know what the answer is worth. The next run tries again."""

    GRADER_FAULT = auto()  # with the value `error`
    LIBRARY_MISSING = auto()  # with the value `library`, which is not installed
    LIBRARY_NEEDS_WALL = auto()  # with the value `library`, for which this system has no sandbox
    NEWER_PYTHON = auto()  # The answer needs a library, and a newer Python than the one that has it.
    FILE_NOT_HANDED_IN = auto()  # with the value `file`
    SYSTEM_ERROR = auto()  # with the value `error`, which may come from the wall or from an absent file
    OUT_OF_TIME = auto()


class Hindered(Exception):
    def __init__(self, obstacle: Obstacle, **values: object) -> None:
        super().__init__(obstacle)
        self.note = note(obstacle, **values)


@dataclass(frozen=True)
class Evidence:
    """Results folders store this: a field keeps its name, and a new one has a default."""

    code: str  # the answer, with the learner's own code that it uses
    findings: dict[str, Finding]  # by grade id; a criterion that an obstacle kept from being judged has none
    answers: dict[str, str]  # Markdown, by the grade id of the open question
    notes: tuple[Note, ...]  # repairs, slips and obstacles
