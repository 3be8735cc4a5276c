"""The figures for the class page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mean, median
from typing import Any

from autograder.course.model import Lesson
from autograder.grading.scale import Scale
from autograder.grading.standing import Standing
from autograder.record import Cause, Finding


@dataclass
class Mistake:
    lesson: Lesson
    cause: Cause
    finding: Finding
    code: str
    learners: dict[str, Standing] = field(default_factory=dict)


def mistakes(standings: Sequence[Standing]) -> list[Mistake]:
    found: dict[tuple[Lesson, str], Mistake] = {}
    for standing in standings:
        for sheet in standing.sheets:
            for finding in (mark.finding for mark in sheet.criteria if mark.finding):
                for cause in finding["causes"]:
                    key = sheet.lesson, cause["label"]
                    if key not in found:
                        found[key] = Mistake(sheet.lesson, cause, finding, sheet.code)
                    found[key].learners[standing.identity["key"]] = standing
    return sorted(found.values(), key=lambda mistake: (-len(mistake.learners), mistake.lesson.number))


def figures(standings: Sequence[Standing], scale: Scale) -> dict[str, Any]:
    grades = [standing.grade for standing in standings if standing.grade is not None]
    passed = Counter(
        mark.part.id for standing in standings for sheet in standing.sheets for mark in sheet.criteria if mark.full
    )
    # Rounded so that no bar holds both a fail and a pass: 5,5 is a 6, and 9,9 out of 20 a 9.
    bars = Counter(int(grade + scale.passing % 1) for grade in grades)
    return {
        "attention": sorted((s for s in standings if s.level), key=lambda standing: -standing.level),
        "mistakes": mistakes(standings),
        "passed": passed,
        "graded": len(grades),
        "sufficient": sum(grade >= scale.passing for grade in grades),
        "mean": mean(grades) if grades else None,
        "median": median(grades) if grades else None,
        "bars": {grade: bars[grade] for grade in range(int(scale.lowest), scale.top + 1)},
    }
