"""What a results folder remembers about a learner, as it is stored: JSON in the gradebook."""

from enum import IntEnum
from typing import TypedDict


class Level(IntEnum):
    INFO = 0  # a repair, or a loss that speaks for itself
    LOOK = 1  # the mark stands, but the instructor may want to see it
    HOLD = 2  # no mark until a person has looked


class Note(TypedDict):
    level: int
    text: str


class Identity(TypedDict):
    key: str
    student: str
    name: str
    lms: str


class File(TypedDict):
    name: str
    kept: str  # its name in the learner's folder under `ingeleverd/`; empty if it was not read
    problem: str
    ignored: str
    dated: str  # when it was handed in, if the download says
    received: str  # when it came into the results folder
    sequence: int
    late: bool
    prefix: str
    place: str  # the folder or zip that it lay in, if no LMS said whose it is
    lessons: list[str]  # the notebook names of the lessons that it was offered for; empty is all


class Cause(TypedDict):
    label: str
    explanation: str
    question: str


class Finding(TypedDict):
    passed: bool | None  # None when the grader itself failed
    state: str
    call: str
    line: str
    causes: list[Cause]


class Work(TypedDict):
    """One lesson."""

    digest: str  # of the notebook's cells; empty when nothing was handed in
    code: str
    findings: dict[str, Finding]  # by grade id
    answers: dict[str, str]  # to the open questions, by grade id
    notes: list[Note]


class Record(TypedDict):
    identity: Identity
    files: list[File]
    delivery: str  # a digest of the latest files offered, to recognise them when they come again
    stamp: str  # of the course and the lessons that it was graded with; empty to grade it again
    lessons: dict[str, Work]  # by notebook name
    uses: list[tuple[str, str]]  # every file, and what became of it


def note(text: str, level: Level = Level.INFO) -> Note:
    return Note(level=level, text=text)


def moment_of(file: File) -> str:
    """When it counts as handed in."""
    return file["dated"] or file["received"]
