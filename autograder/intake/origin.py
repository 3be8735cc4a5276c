"""What a source says about a file: whose it is, and from when."""

from dataclasses import dataclass
from datetime import datetime

from autograder.lists import Lms


@dataclass(frozen=True)
class Collected:
    """What nbgrader's exchange needs in order to return feedback."""

    assignment: str
    timestamp: str
    secret: str


@dataclass(frozen=True)
class Origin:
    """The files of one source that have the same origin are one attempt."""

    student: str
    name: str = ""
    lms: Lms = Lms.NONE
    handed_in: datetime | None = None  # only if the source says
    flagged_late: bool = False
    prefix: str | None = None  # what the LMS wants in front of a feedback file's name
    assignment: str | None = None  # the LMS's number for it
    collected: Collected | None = None
