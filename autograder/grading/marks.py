"""What a person added to one learner's record: scores, comments and decisions."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Subject:
    """What a mark is given for."""

    work: str  # a digest of the notebook, or of the answer to an open question
    maximum: float
    question: str  # a digest of an open question's text, or a criterion's id
    attempt: int  # the newest that had a bearing on it


@dataclass(frozen=True)
class ManualScore:
    points: float | None  # None leaves the automatic points
    extra: float
    given_for: Subject


@dataclass(frozen=True)
class Comment:
    text: str
    given_for: Subject


@dataclass(frozen=True)
class Picked:
    """The version that a person chose, which holds as long as the choice is between the same ones."""

    digest: str
    among: tuple[str, ...]


@dataclass(frozen=True)
class Decisions:
    versions: dict[str, Picked] = field(default_factory=dict)  # by lesson
    extensions: dict[str, datetime] = field(default_factory=dict)  # by lesson
    grade_from: str | None = None  # for someone with two submissions: the key of the learner who handed in this one


@dataclass(frozen=True)
class Marks:
    scores: dict[str, ManualScore] = field(default_factory=dict)  # by grade id
    comments: dict[str, Comment] = field(default_factory=dict)  # by the exercise's name, or an open question's id
    decisions: Decisions = field(default_factory=Decisions)
