"""What a results folder remembers of the instructor's options. It is `cursus.json`."""

from dataclasses import dataclass, field

from autograder.course.scope import ALL, Scope
from autograder.grading.rules import Rules
from autograder.intake.groups import Group, Pairing

FORMAT = 2


@dataclass(frozen=True)
class Settings:
    format: int = FORMAT
    course: str | None = None  # the path of an own course
    is_sample: bool = False
    lessons: Scope = ALL
    rules: Rules = field(default_factory=Rules)
    pairings: tuple[Pairing, ...] = ()
    teams: dict[str, Group] = field(default_factory=dict)  # Moodle's, by the key of their submission
