"""What counts for one learner, given the deadlines. Lessons that share a deadline are judged late together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from autograder.course.model import Lesson
from autograder.grading import lateness
from autograder.grading.lateness import IN_TIME, Lateness
from autograder.grading.marks import Decisions
from autograder.grading.record import Record
from autograder.grading.rules import Counts, Rules
from autograder.grading.scale import decimal
from autograder.grading.selection import Selection, Selector, worth


@dataclass(frozen=True)
class Counted:
    """What counts for one lesson."""

    selection: Selection
    lateness: Lateness
    passes_over_late_work: bool = False


Plan = dict[Lesson, Counted]


def _has_more_doubts(counted: Counted, than: Counted) -> bool:
    return any(doubt not in than.selection.doubts for doubt in counted.selection.doubts)


def deadline_groups(lessons: Sequence[Lesson], rules: Rules) -> list[list[Lesson]]:
    by_deadline: dict[datetime | None, list[Lesson]] = {}
    for lesson in lessons:
        by_deadline.setdefault(rules.deadlines.get(lesson.name), []).append(lesson)
    return list(by_deadline.values())


@dataclass(frozen=True)
class Planner:
    record: Record
    course_lessons: Sequence[Lesson]
    rules: Rules
    decisions: Decisions

    def _lateness(self, lesson: Lesson) -> dict[int, Lateness]:
        """By attempt."""
        deadline, extension = self.rules.deadlines.get(lesson.name), self.decisions.extensions.get(lesson.name)
        return {attempt.id: lateness.of(attempt, deadline, extension) for attempt in self.record.attempts}

    def _counted(self, lesson: Lesson, days: float) -> Counted:
        """If work up to this many days late is let in."""
        timings = self._lateness(lesson)
        picked = self.decisions.versions.get(lesson.name)
        selector = Selector(self.record, lesson, self.course_lessons, self.rules.counts, picked)
        selection = selector.among([attempt for attempt, timing in timings.items() if timing.days <= days])
        is_work = selection.is_answered or selection.doubts
        return Counted(selection, timings[selection.attempt.id] if selection.attempt and is_work else IN_TIME)

    def _delays(self, lessons: Sequence[Lesson]) -> Collection[int]:
        return sorted({timing.days for lesson in lessons for timing in self._lateness(lesson).values()} - {0})

    def _merit(self, option: Plan, penalty: Decimal) -> tuple[Decimal, bool]:
        """The grade after the penalty. Of two that may be equal, the one that is known wins."""
        versions = [counted.selection.version for counted in option.values()]
        is_known = not any(version.is_obstructed for version in versions if version)
        points = sum(worth(counted.selection.version, lesson) for lesson, counted in option.items())
        maximum = sum(lesson.maximum for lesson in option)
        days = max(counted.lateness.days for counted in option.values())
        grade = self.rules.scale.grade(decimal(points), decimal(maximum))
        return self.rules.scale.lowered(grade, penalty * days), is_known

    def _for_group(self, lessons: Sequence[Lesson]) -> Plan:
        in_time = {lesson: self._counted(lesson, days=0) for lesson in lessons}
        delays = self._delays(lessons)
        if not delays:
            return in_time

        everything = {lesson: self._counted(lesson, max(delays)) for lesson in lessons}
        has_work = [lesson for lesson, counted in in_time.items() if counted.selection.is_answered]
        if (penalty := self.rules.late_penalty) is None:
            chosen = everything | {lesson: in_time[lesson] for lesson in has_work}
        else:
            between = delays if self.rules.counts == Counts.BEST else ()
            options = [in_time] if has_work else []
            options += [{lesson: self._counted(lesson, days) for lesson in lessons} for days in between]
            chosen = max([*options, everything], key=lambda option: self._merit(option, penalty))
            if any(_has_more_doubts(everything[lesson], chosen[lesson]) for lesson in lessons):
                chosen = everything  # What cannot be read may be the better one.

        def passes_over(lesson: Lesson) -> bool:
            return everything[lesson].selection != chosen[lesson].selection

        return {lesson: replace(chosen[lesson], passes_over_late_work=passes_over(lesson)) for lesson in lessons}

    def plan(self, lessons: Sequence[Lesson]) -> Plan:
        """For all the lessons of the folder."""
        found: Plan = {}
        for group in deadline_groups(lessons, self.rules):
            found |= self._for_group(group)
        return {lesson: found[lesson] for lesson in lessons}
