"""What a results folder remembers about one learner. A field keeps its name, and a new one has a default."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from autograder.course.model import Lesson
from autograder.flaws import Flaw
from autograder.grading.evidence import Evidence, Obstacle
from autograder.intake.attempts import Attempt, File
from autograder.intake.register import Learner
from autograder.notes import Note
from leshulp.check.diagnose import State

OBSTACLES = frozenset(Obstacle)


class Answer(StrEnum):
    WRITTEN = auto()
    UNTOUCHED = auto()
    BORROWED = auto()  # from the notebook of another lesson


class Unused(StrEnum):
    """Why a readable file is no version of a lesson."""

    NO_LESSON = auto()
    NOT_ASKED = auto()  # with the value `lesson`
    OWN_MODULE = auto()


class Stored(StrEnum):
    """Format 1 kept its notes as sentences. They last until the learner is graded again; each has a `text`."""

    STORED_INFO = auto()
    STORED_LOOK = auto()
    STORED_HOLD = auto()
    STORED_USE = auto()


@dataclass(frozen=True)
class Version:
    """One notebook that was handed in for one lesson."""

    lesson: str
    attempt: int
    file: File
    name: str  # the file's, and in a zip the notebook's after it
    digest: str  # of all its cells
    own_part: str  # a digest of what the learner wrote
    answer: Answer
    evidence: Evidence
    modules: str = ""  # a digest of the learner's own files, if it uses any

    @property
    def is_obstructed(self) -> bool:
        return any(item.code in OBSTACLES for item in self.evidence.notes)

    def points(self, lesson: Lesson) -> dict[str, float]:
        """For each criterion that was judged."""
        findings = self.evidence.findings
        judged = (part for part in lesson.criteria if part.id in findings)
        return {part.id: part.points if findings[part.id].state == State.RIGHT else 0 for part in judged}


@dataclass(frozen=True)
class OtherFile:
    """A file that is no version of any lesson."""

    attempt: int
    since: int
    name: str
    reason: Note  # a Flaw, Ignored or Unused


@dataclass(frozen=True)
class Record:
    learner: Learner
    attempts: tuple[Attempt, ...]  # oldest first
    versions: tuple[Version, ...] = ()
    other_files: tuple[OtherFile, ...] = ()
    examined: tuple[str, ...] = ()  # the lessons that the files were searched for
    graded_with: str | None = None  # the course and the program that did so
    fault: str | None = None  # of the grader's own, that kept it from doing so
    placed: dict[str, str] = field(default_factory=dict)  # per lesson, the digest of the version in `submitted/`

    def is_due(self, graded_with: str, lessons: list[Lesson]) -> bool:
        is_outdated = self.graded_with != graded_with or self.examined != tuple(lesson.name for lesson in lessons)
        lacks_a_file = any(file.reason.code == Flaw.CANNOT_OPEN for file in self.other_files)
        return is_outdated or lacks_a_file or any(version.is_obstructed for version in self.versions)
