"""A choice of lessons."""

from collections.abc import Sequence
from typing import Final, Literal

from autograder.course.model import Course, Lesson
from autograder.errors import UserError

ALL: Final = "all"  # also those that the course gains later

Scope = Literal["all"] | tuple[str, ...]  # by notebook name


def covers(scope: Scope, lesson: Lesson) -> bool:
    return scope == ALL or lesson.name in scope


def lessons_of(scope: Scope, course: Course) -> list[Lesson]:
    return [lesson for lesson in course.lessons if covers(scope, lesson)]


def widened(scope: Scope, more: Scope) -> Scope:
    if scope == ALL or more == ALL:
        return ALL
    return tuple(sorted({*scope, *more}))


def numbered(numbers: Sequence[int], course: Course) -> tuple[str, ...]:
    """The lessons that `--les` names."""
    names = {lesson.number: lesson.name for lesson in course.lessons}
    for number in numbers:
        if number not in names:
            raise UserError(f"Les {number} bestaat niet: de cursus heeft de lessen 1 tot en met {len(names)}.")
    return tuple(sorted({names[number] for number in numbers}))
