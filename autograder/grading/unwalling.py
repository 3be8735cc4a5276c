"""Which work `--zonder-afscherming` may run. The instructor has read only what was held for it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from autograder.grading.evidence import Obstacle
from autograder.grading.holds import Level
from autograder.grading.standing import LessonStanding, Standing


class Answered(NamedTuple):
    learner: str  # the key of who handed it in
    lesson: str
    digest: str


def _is_waiting(each: LessonStanding) -> bool:
    return Obstacle.LIBRARY_NEEDS_WALL in (remark.note.code for remark in each.remarks if remark.level == Level.HOLD)


def waiting(standings: Iterable[Standing]) -> list[Standing]:
    """Those whose grade is held for want of a native wall."""
    return [standing for standing in standings if any(map(_is_waiting, standing.lessons))]


def passed_over(submissions: Iterable[Standing], standings: Sequence[Standing]) -> frozenset[Answered]:
    """The work that needs that wall and holds no grade: a person has marked it, or other work counts in its place."""
    in_need = {
        Answered(submission.learner.key, version.lesson, version.digest)
        for submission in submissions
        for version in submission.record.versions
        if any(item.code == Obstacle.LIBRARY_NEEDS_WALL for item in version.evidence.notes)
    }
    held = {
        Answered(each.submitter.key, each.lesson.name, each.counted.selection.version.digest)
        for standing in standings
        for each in filter(_is_waiting, standing.lessons)
        if each.counted.selection.version
    }
    return frozenset(in_need - held)
