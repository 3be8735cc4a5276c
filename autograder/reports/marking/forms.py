"""The forms on the page: for each thing that can be changed, the change and what is stored now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec

from autograder import moments
from autograder.course.model import Lesson
from autograder.grading import plan
from autograder.grading.holds import DOUBTS
from autograder.grading.marks import Decisions
from autograder.grading.points import Line, Remarked
from autograder.grading.selection import Selected, short
from autograder.grading.standing import LessonStanding, Standing
from autograder.reports.marking import changes
from autograder.reports.marking.agenda import holds_in
from autograder.reports.marking.changes import Change, ConfirmScore, Extend, GiveComment, GiveScore
from autograder.storage import digest


@dataclass(frozen=True)
class Form:
    change: Change
    stored: str

    @property
    def json(self) -> str:
        return msgspec.json.encode(self.change).decode()

    @property
    def seen(self) -> str:
        return digest(self.stored)


def score(key: str, line: Line) -> Form:
    return Form(GiveScore(key, line.part.id, line.subject), changes.written_score(line.manual))


def confirmation(key: str, line: Line) -> Form:
    points = line.manual.points if line.manual else line.automatic
    return Form(ConfirmScore(key, line.part.id, line.subject, points), changes.written_score(line.manual))


def acceptance(key: str, each: LessonStanding) -> Form | None:
    """For a doubt about work that has its points all the same. Confirming one criterion shows that a person looked."""
    holds = holds_in(each)
    is_scored = all(line.points is not None and not line.outdated for line in each.criteria)
    awaits_a_version = holds & {Selected.WHICH_VERSION, Selected.MAYBE_AN_OLD_COPY}
    if awaits_a_version or not (holds & DOUBTS and is_scored and each.criteria):
        return None
    return confirmation(key, next((line for line in each.criteria if line.manual), each.criteria[0]))


def comment(key: str, name: str, place: Remarked) -> Form:
    return Form(GiveComment(key, name, place.subject), place.comment.text if place.comment else "")


def version(key: str, each: LessonStanding, decisions: Decisions) -> Form:
    rivals = enumerate(each.counted.selection.rivals, 1)
    names = {rival.digest: f"versie {place} ({short(rival.name)})" for place, rival in rivals}
    change, picked = changes.PickVersion(key, each.lesson.name, names), decisions.versions.get(each.lesson.name)
    return Form(change, change.label(picked.digest if picked else None))


def submission(key: str, offers: Sequence[Standing], decisions: Decisions) -> Form:
    change = changes.PickSubmission(key, {offer.record.learner.key: offer.record.learner.title for offer in offers})
    return Form(change, change.label(decisions.grade_from))


@dataclass(frozen=True)
class ExtensionForm(Form):
    lessons: list[Lesson]
    deadline: datetime
    proposal: str  # which lets in all that was handed in


def extensions(standing: Standing, decisions: Decisions) -> Iterator[ExtensionForm]:
    """For each deadline with late work, counted or passed over, or with an extension."""
    counted = {each.lesson: each.counted for each in standing.lessons}
    for lessons in plan.deadline_groups(list(counted), standing.rules):
        names = tuple(lesson.name for lesson in lessons)
        deadline = standing.rules.deadlines.get(names[0])
        granted = changes.written_extension(decisions.extensions, names)
        is_late = any(counted[lesson].lateness.is_late or counted[lesson].passes_over_late_work for lesson in lessons)
        if deadline and (is_late or granted):
            last = max([deadline, *_moments_of(standing, lessons)])
            change = Extend(standing.record.learner.key, names)
            yield ExtensionForm(change, granted, lessons, deadline, moments.written(last))


def _moments_of(standing: Standing, lessons: Sequence[Lesson]) -> Iterator[datetime]:
    """When work for these lessons, readable or not, came in. If the source does not say, it was there by then."""
    record, names = standing.record, {lesson.name for lesson in lessons}
    bringing = {version.file.since for version in record.versions if version.lesson in names}
    counted = [each.counted.selection.attempt for each in standing.lessons if each.lesson in lessons]
    for attempt in record.attempts:
        if attempt.id in bringing or attempt in counted:
            yield attempt.origin.handed_in or attempt.received
