"""Where a learner stands: a pure function of their record, a person's marks and the rules.

The list, the overview, the feedback and the marking page all read it, so they cannot disagree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from autograder import moments
from autograder.course.model import Lesson
from autograder.grading import plan, points
from autograder.grading.holds import Level, Marked, Timed, level_of
from autograder.grading.lateness import Timing
from autograder.grading.marks import Marks
from autograder.grading.plan import Counted, Planner
from autograder.grading.points import Line, Remarked
from autograder.grading.record import Record
from autograder.grading.rules import Counts, Rules
from autograder.grading.scale import decimal
from autograder.intake.register import Learner
from autograder.notes import Note, note
from leshulp.markup import number


@dataclass(frozen=True, slots=True)
class Remark:
    level: Level
    note: Note


@dataclass(frozen=True)
class LessonStanding:
    lesson: Lesson
    submitter: Learner
    counted: Counted
    criteria: list[Line]
    questions: list[Line]
    comments: dict[str, Remarked]  # by the exercise's name, or an open question's id
    remarks: list[Remark]

    @cached_property
    def points(self) -> Decimal:
        return _total([*self.criteria, *self.questions])

    @property
    def code(self) -> str:
        version = self.counted.selection.version
        return version.evidence.code if version else ""

    @property
    def handed_in(self) -> datetime | None:
        attempt = self.counted.selection.attempt
        return attempt.origin.handed_in if attempt else None


@dataclass(frozen=True)
class Standing:
    learner: Learner  # who gets the grade
    record: Record  # of who handed in the most
    rules: Rules
    lessons: list[LessonStanding]
    personal: tuple[Remark, ...] = ()  # about no lesson in particular

    def for_lessons(self, lessons: Sequence[Lesson]) -> "Standing":
        return replace(self, lessons=[each for each in self.lessons if each.lesson in lessons])

    def with_note(self, item: Note) -> "Standing":
        return replace(self, personal=(*self.personal, Remark(level_of(item), item)))

    @property
    def is_own_work(self) -> bool:
        return self.learner.key == self.record.learner.key

    @property
    def other_submitters(self) -> list[Learner]:
        """The members of their groups whose work counts for them."""
        return list(dict.fromkeys(each.submitter for each in self.lessons if each.submitter.key != self.learner.key))

    @cached_property
    def level(self) -> Level:
        remarks = [*self.personal, *(remark for each in self.lessons for remark in each.remarks)]
        return max((remark.level for remark in remarks), default=Level.INFO)

    @property
    def handed_in(self) -> datetime | None:
        """When the last work that counts came in, if the source says."""
        return max((each.handed_in for each in self.lessons if each.handed_in), default=None)

    @cached_property
    def total(self) -> Decimal:
        return sum((each.points for each in self.lessons), Decimal(0))

    @cached_property
    def maximum(self) -> Decimal:
        return decimal(sum(each.lesson.maximum for each in self.lessons))

    @cached_property
    def penalty(self) -> Decimal:
        """In grade points. That for each deadline weighs as much as its lessons do."""
        days = {each.lesson: each.counted.lateness.days for each in self.lessons}
        weighted_days = sum(
            max(days[lesson] for lesson in group) * sum(lesson.maximum for lesson in group)
            for group in plan.deadline_groups(list(days), self.rules)
        )
        return (self.rules.late_penalty or 0) * decimal(weighted_days) / self.maximum

    @cached_property
    def grade_for_points(self) -> Decimal:
        return self.rules.scale.grade(self.total, self.maximum)

    @property
    def deduction(self) -> Decimal:
        """What the penalty takes off, since a grade goes no lower than its scale."""
        return self.grade_for_points - self.rules.scale.lowered(self.grade_for_points, self.penalty)

    @cached_property
    def grade(self) -> Decimal | None:
        """None while it is held."""
        return None if self.level == Level.HOLD else self.grade_for_points - self.deduction


def _total(lines: Sequence[Line]) -> Decimal:
    return sum((line.points or Decimal(0) for line in lines), Decimal(0))


def _on_lateness(counted: Counted, penalty: Decimal | None) -> Iterator[Note]:
    timing, days = counted.lateness.timing, counted.lateness.days
    if timing == Timing.UNKNOWN:
        yield note(Timed.NO_TIME_KNOWN)
    elif counted.lateness.is_late and penalty == 0:
        yield note(Timed.LATE_ACCEPTED)
    elif timing == Timing.FLAGGED:
        yield note(Timed.LATE_BY_UNKNOWN)
    elif timing == Timing.LATE:
        yield note(Timed.LATE if penalty is None else Timed.LATE_WITH_PENALTY, days=days)
    if counted.passes_over_late_work:
        yield note(Timed.LATE_PASSED_OVER)


def _on_time(lesson: Lesson, counted: Counted, marks: Marks, rules: Rules) -> Iterator[Note]:
    attempt = counted.selection.attempt
    if lesson.name in rules.deadlines:
        yield from _on_lateness(counted, rules.late_penalty)
        if extension := marks.decisions.extensions.get(lesson.name):
            yield note(Timed.EXTENSION, until=moments.written(extension))
    elif attempt and attempt.origin.flagged_late:
        yield note(Timed.LATE_IN_CANVAS)


def _on_points(lesson: Lesson, criteria: list[Line], questions: list[Line], is_held: bool) -> Iterator[Note]:
    lines = [*criteria, *questions]
    problems = list(points.on_manual_scores(lines))
    yield from problems
    if any(line.points is None for line in questions):
        yield note(Marked.QUESTION_UNMARKED)
    if any(line.points is None for line in criteria) and not is_held:
        yield note(Marked.CRITERIA_UNSCORED)
    if _total(lines) > decimal(lesson.maximum) and not problems:
        yield note(Marked.ABOVE_MAXIMUM)
    if any(line.manual for line in criteria) and not problems:
        yield note(Marked.BY_HAND)


def _on_better_attempt(lesson: Lesson, counted: Counted, criteria: list[Line], record: Record) -> Iterator[Note]:
    """Obstructed code is taken to be right when attempts are compared, and a person may then find that it is not."""
    version = counted.selection.version
    if version and version.is_obstructed and all(line.points is not None for line in criteria):
        judged = [other for other in record.versions if other.lesson == lesson.name and not other.is_obstructed]
        best = max((sum(other.points(lesson).values()) for other in judged), default=0)
        if decimal(best) > _total(criteria) and any(line.manual for line in criteria):
            yield note(Marked.BELOW_OTHER_ATTEMPT, points=number(best))


def _on_comments(comments: dict[str, Remarked]) -> Iterator[Note]:
    for place in comments.values():
        if place.comment:
            yield note(Marked.OLD_COMMENT if place.is_outdated else Marked.COMMENT, text=place.comment.text)


def _of_lesson(lesson: Lesson, counted: Counted, record: Record, marks: Marks, rules: Rules) -> LessonStanding:
    selection = counted.selection
    criteria = points.criteria(lesson, selection, marks)
    questions = points.questions(lesson, selection, marks)
    comments = points.comments(lesson, selection, questions, marks)

    on_work = [*selection.notes, *(selection.version.evidence.notes if selection.version else ())]
    if lesson.name not in record.examined:
        on_work = [note(Marked.READING_FAILED, error=record.fault) if record.fault else note(Marked.NOT_EXAMINED)]
    is_looked_at = any(line.is_looked_at for line in criteria)
    remarks = [Remark(level_of(item, is_looked_at), item) for item in on_work]
    level = max((remark.level for remark in remarks), default=Level.INFO)

    losses = [item for item in points.on_losses(criteria) if item.code != Marked.NOT_ATTEMPTED or level == Level.INFO]
    notes = [
        *_on_time(lesson, counted, marks, rules),
        *_on_points(lesson, criteria, questions, is_held=level == Level.HOLD),
        *losses,
        *_on_comments(comments),
    ]
    if rules.counts == Counts.BEST or (rules.late_penalty is not None and counted.lateness.is_late):
        notes += _on_better_attempt(lesson, counted, criteria, record)
    remarks += [Remark(level_of(item), item) for item in notes]
    distinct = [remark for index, remark in enumerate(remarks) if remark not in remarks[:index]]
    return LessonStanding(lesson, record.learner, counted, criteria, questions, comments, distinct)


@dataclass(frozen=True)
class Term:
    """All that a standing depends on, apart from the learner."""

    course_lessons: Sequence[Lesson]
    lessons: Sequence[Lesson]  # those that the results folder is about
    rules: Rules

    def plan(self, record: Record, marks: Marks) -> plan.Plan:
        return Planner(record, self.course_lessons, self.rules, marks.decisions).plan(self.lessons)

    def standing(self, record: Record, marks: Marks) -> Standing:
        counted = self.plan(record, marks)
        lessons = [_of_lesson(lesson, counted[lesson], record, marks, self.rules) for lesson in self.lessons]
        return Standing(record.learner, record, self.rules, lessons)
