"""Put the grades in a copy of the list."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from pathlib import Path

from autograder import storage
from autograder.grading.standing import Standing
from autograder.lists import LmsList
from autograder.reports.lmslist import matching
from autograder.reports.lmslist.column import Column
from autograder.reports.lmslist.matching import Mismatch
from autograder.reports.overview import Overview

NO_GRADE = "heeft nog geen cijfer"


class Unit(Enum):
    """What the column gets. A 7,5 in a column that goes to 100 would be a fail."""

    GRADES = auto()
    SCALED_GRADES = auto()
    POINTS = auto()


@dataclass
class Filled:
    path: Path
    column: Column
    unit: Unit
    count: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # who, and why
    replaced: list[tuple[str, str]] = field(default_factory=list)  # who, and what their cell held
    without_work: list[str] = field(default_factory=list)


def _unit(column: Column, overview: Overview) -> Unit:
    if column.maximum in (None, overview.scale.top):
        return Unit.GRADES
    is_out_of_points = float(column.maximum or 0) == sum(lesson.maximum for lesson in overview.lessons)
    # Points would leave out a penalty, which is taken off the grade.
    has_penalty = any(standing.penalty for standing in overview.standings)
    return Unit.POINTS if is_out_of_points and not has_penalty else Unit.SCALED_GRADES


def _value(standing: Standing, grade: Decimal, column: Column, unit: Unit) -> Decimal:
    if unit == Unit.POINTS:
        return min(standing.total, standing.maximum)
    top = standing.rules.scale.top
    return grade * (column.maximum or top) / top


def _holds(cell: str, value: Decimal) -> bool:
    return bool(re.fullmatch(r"\d+([.,]\d+)?", cell)) and Decimal(cell.replace(",", ".")) == value


def fill(found: LmsList, column: Column, overview: Overview, target: Path) -> Filled:
    filled = Filled(target, column, _unit(column, overview))
    matches = matching.match([standing.learner for standing in overview.standings], found.people, found.headers.lms)
    for standing, row in zip(overview.standings, matches, strict=True):
        if isinstance(row, Mismatch) or standing.grade is None:
            filled.skipped.append((standing.learner.label, row if isinstance(row, Mismatch) else NO_GRADE))
            continue
        value = _value(standing, standing.grade, column, filled.unit)
        if (old := found.cells[row][column.index]) and not _holds(old, value):
            filled.replaced.append((standing.learner.title, old))
        found.sheet.set(row, column.index, column.written(value))
        filled.count += 1

    matched = set(matches)
    filled.without_work = [
        row.name or row.identifiers[0] for index, row in found.people.items() if index not in matched
    ]
    storage.write(target, found.sheet.as_bytes())
    return filled
