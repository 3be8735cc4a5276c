"""What the sources of a run bring, worked out in memory: every refusal comes before anything is written."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.course.model import Course
from autograder.course.scope import widened
from autograder.errors import UserError
from autograder.grading.record import Answer, Record
from autograder.intake import attempts, deliveries, identify, ownership, refusals, sources, worksheet
from autograder.intake.archives import Place
from autograder.intake.ownership import OwnerFinder, Ownership
from autograder.intake.register import Learner
from autograder.intake.sources import UnreadableSource
from autograder.lists import Lms
from autograder.notes import Note
from autograder.store.journal import Order


@dataclass
class Arrivals:
    """The folder's records as they will be. One whose attempts changed is a new record, which is due."""

    course: Course
    before: dict[str, Record]
    records: dict[str, Record]
    strays: dict[str, Note]
    places: dict[str, dict[str, Place]] = field(default_factory=dict)  # by learner: where to find their files
    owned: list[Ownership] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)  # that were taken in
    times: dict[str, datetime] = field(default_factory=dict)  # from Moodle's worksheets, by learner's key
    gone: list[str] = field(default_factory=list)  # the sources of interrupted runs that could not be

    @property
    def learners(self) -> list[Learner]:
        return [record.learner for record in self.records.values()]

    @property
    def newcomers(self) -> list[Learner]:
        return [record.learner for key, record in self.records.items() if key not in self.before]

    @property
    def leavers(self) -> list[Learner]:
        return [record.learner for key, record in self.before.items() if key not in self.records]

    def resume(self, order: Order) -> None:
        """For the order of an interrupted run, whose sources may have changed since."""
        there = tuple(path for path in order.sources if sources.exists(Path(path)))
        rest = replace(order, sources=there, is_complete=order.is_complete and there == order.sources)
        try:
            self.take_in(rest, list(map(Path, there)))
            self.gone += [path for path in order.sources if path not in there]
        except (UserError, UnreadableSource):
            self.gone += order.sources

    def take_in(self, order: Order, paths: Sequence[Path]) -> None:
        """`paths` are the order's sources, as messages should show them."""
        owned = self._ownership(paths, order.student)
        if not order.replaces_everything:
            self._refuse_other_assignment(owned)
        history = {record.learner: record.attempts for record in self.records.values()}
        delivered = deliveries.gather(owned, history, order.lessons, order.given, order.student)

        if order.replaces_everything:
            self.records = {key: record for key, record in self.records.items() if key in delivered}
            self.strays = {}
        for key, delivery in delivered.items():
            own = attempts.only(delivery.attempts, delivery.offered) if order.is_complete else delivery.attempts
            self._update(delivery.learner, tuple(own))
            self.places.setdefault(key, {}).update(delivery.places)
        for each in owned:
            self.strays |= {f"{each.source.path.name}: {name}": why for name, why in each.strays.items()}
        self.owned += owned
        self.orders.append(order)

    def offer_for(self, lessons: Sequence[str]) -> None:
        """Let all that the folder holds count for these lessons too, if they are new to it."""
        examined = {name for record in self.records.values() for name in record.examined}
        new = tuple(name for name in lessons if name not in examined)
        for record in self.records.values():
            wider = (replace(attempt, lessons=widened(attempt.lessons, new)) for attempt in record.attempts)
            self._update(record.learner, tuple(wider))

    def note_times(self, times: dict[str, datetime]) -> None:
        """From Moodle's worksheet, by learner's key. That makes nobody due."""
        self.times |= times
        for key in times.keys() & self.records.keys():
            record = self.records[key]
            self.records[key] = replace(record, attempts=worksheet.dated(record.attempts, times[key]))

    def _ownership(self, paths: Sequence[Path], student: str | None) -> list[Ownership]:
        opened = [sources.open_source(path) for path in paths]
        finder = OwnerFinder(self.course.lessons, known={learner.student for learner in self.learners})
        owned = [ownership.all_of(source, student) if student else finder.read(source) for source in opened]
        if not any(each.claims for each in owned):
            raise refusals.no_work(opened)
        return owned

    def _refuse_other_assignment(self, owned: Sequence[Ownership]) -> None:
        from_moodle = [record for record in self.records.values() if record.learner.lms == Lms.MOODLE]
        versions = (version for record in from_moodle for version in record.versions)
        answered = {version.lesson for version in versions if version.answer == Answer.WRITTEN}
        learners = [record.learner for record in from_moodle]
        identify.refuse_other_assignment(owned, learners, answered, self.course.lessons)

    def _update(self, learner: Learner, own: tuple[attempts.Attempt, ...]) -> None:
        before = self.records.get(learner.key)
        if not before or (before.learner, before.attempts) != (learner, own):
            self.records[learner.key] = Record(learner, own)
