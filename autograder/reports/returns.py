"""Feedback in the form in which an LMS, or nbgrader's exchange, takes it back."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from autograder.course.model import Lesson
from autograder.course.scope import covers
from autograder.grading.standing import Standing
from autograder.intake import exchange
from autograder.intake.attempts import Attempt
from autograder.storage import safe_name


def _attempts_for(standing: Standing) -> list[Attempt]:
    """Those with an address for feedback, that were offered for its lessons."""
    lessons = [each.lesson for each in standing.lessons]
    return [
        attempt
        for attempt in standing.record.attempts
        if attempt.origin.prefix and any(covers(attempt.lessons, lesson) for lesson in lessons)
    ]


def _assignments_of(standing: Standing) -> set[str | None]:
    """The LMS's numbers of the assignments from which its work counts."""
    counted = (each.counted.selection.attempt for each in standing.lessons)
    return {attempt.origin.assignment for attempt in counted if attempt and attempt.origin.prefix}


def names_in_zip(submissions: Sequence[Standing]) -> dict[str, str]:
    """By learner's key: beside their last attempt in the assignment that most of the work came from."""
    counts = Counter(assignment for standing in submissions for assignment in _assignments_of(standing))
    names = {}
    for standing in submissions:
        if attempts := _attempts_for(standing):
            last = max(reversed(attempts), key=lambda attempt: counts[attempt.origin.assignment])
            names[standing.learner.key] = f"{last.origin.prefix}feedback.html"
    return names


def separate_assignments(standings: Sequence[Standing], lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    """The lessons of each LMS assignment, if there are several: one zip cannot go back to two of them."""
    scopes = {attempt.lessons for standing in standings for attempt in _attempts_for(standing)}
    offered = [[lesson for lesson in lessons if covers(scope, lesson)] for scope in scopes]
    if any(set(first).isdisjoint(second) for first, second in combinations(offered, 2)):
        return offered
    if any(len(_assignments_of(standing)) > 1 for standing in standings):
        return [[lesson] for lesson in lessons]
    return []


def for_exchange(standing: Standing, page: bytes) -> dict[str, bytes]:
    """The files that `nbgrader release_feedback` looks for, by their path below `feedback/`."""
    receipts = {
        attempt.origin.collected.assignment: attempt.origin.collected
        for attempt in standing.record.attempts
        if attempt.origin.collected
    }
    files = {}
    for collected in receipts.values():
        folder = f"{standing.record.learner.key}/{safe_name(collected.assignment)}"
        files[f"{folder}/{exchange.TIMESTAMP}"] = collected.timestamp.encode()
        files[f"{folder}/{exchange.SECRET}"] = collected.secret.encode()
        files |= {f"{folder}/{each.lesson.name}.html": page for each in standing.lessons}
    return files
