"""What running one notebook showed. It holds no points: the standing makes those."""

from dataclasses import dataclass
from enum import StrEnum, auto

from autograder.notes import Note
from leshulp.check.diagnose import Finding


class Slip(StrEnum):
    """Something in the notebook that the instructor may want to see."""

    SYNTAX_ERROR = auto()


class Obstacle(StrEnum):
    """Why the grader cannot know what the answer is worth. The next run tries again."""

    GRADER_FAULT = auto()  # with the value `error`
    LIBRARY_MISSING = auto()  # with the value `library`, which is not installed
    LIBRARY_NEEDS_WALL = auto()  # with the value `library`, for which this system has no sandbox


@dataclass(frozen=True)
class Evidence:
    """Results folders store this: a field keeps its name, and a new one has a default."""

    code: str  # the answer, with the learner's own code that it uses
    findings: dict[str, Finding]  # by grade id; a criterion that an obstacle kept from being judged has none
    answers: dict[str, str]  # Markdown, by the grade id of the open question
    notes: tuple[Note, ...]  # repairs, slips and obstacles
