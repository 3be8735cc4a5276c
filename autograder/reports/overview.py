"""The figures about a whole class."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from statistics import mean, median

from autograder.course.model import Lesson
from autograder.grading import likeness
from autograder.grading.holds import Level
from autograder.grading.likeness import Likeness
from autograder.grading.scale import Scale
from autograder.grading.standing import Standing
from autograder.intake.groups import Group
from leshulp.check.diagnose import Finding
from leshulp.check.exercise import Cause


@dataclass
class Mistake:
    """With one learner's code as its example."""

    lesson: Lesson
    cause: Cause
    finding: Finding
    code: str
    learners: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Overview:
    standings: list[Standing]
    lessons: list[Lesson]
    scale: Scale
    groups: dict[str, Group]  # by the key of who handed in

    @cached_property
    def grades(self) -> list[Decimal]:
        return [standing.grade for standing in self.standings if standing.grade is not None]

    @property
    def sufficient(self) -> int:
        return sum(grade >= self.scale.passing for grade in self.grades)

    @property
    def mean(self) -> Decimal:
        return mean(self.grades)

    @property
    def median(self) -> Decimal:
        return median(self.grades)

    @cached_property
    def bars(self) -> dict[int, int]:
        """Rounded so that no bar holds both a fail and a pass: 5,5 is a 6, and 9,9 out of 20 a 9."""
        counts = Counter(int(grade + self.scale.passing % 1) for grade in self.grades)
        return {grade: counts[grade] for grade in range(int(self.scale.lowest), self.scale.top + 1)}

    @cached_property
    def held(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.level == Level.HOLD]

    @cached_property
    def notable(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.level == Level.LOOK]

    @cached_property
    def passed(self) -> Counter[str]:
        """How many learners have full marks, by criterion."""
        lessons = (each for standing in self.standings for each in standing.lessons)
        return Counter(line.part.id for each in lessons for line in each.criteria if line.is_full)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        found: dict[tuple[Lesson, str], Mistake] = {}
        for standing in self.standings:
            for each in standing.lessons:
                for finding in (line.finding for line in each.criteria if line.finding and not line.is_full):
                    for cause in finding.causes:
                        mistake = found.setdefault(
                            (each.lesson, cause.label), Mistake(each.lesson, cause, finding, each.code)
                        )
                        mistake.learners.add(standing.learner.key)
        return sorted(found.values(), key=lambda mistake: (-len(mistake.learners), mistake.lesson.number))

    @cached_property
    def likenesses(self) -> list[Likeness]:
        partners = {key: {member.key for member in group.members} for key, group in self.groups.items()}
        return likeness.among(self.standings, partners)
