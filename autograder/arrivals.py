"""What the sources of a run bring, worked out in memory: every refusal comes before anything is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.course.model import Course
from autograder.course.scope import widened
from autograder.grading.record import Answer, Record
from autograder.intake import attempts, deliveries, identify, ownership, refusals, sources
from autograder.intake.archives import Place
from autograder.intake.ownership import Ownership, Rule
from autograder.lists import Lms
from autograder.notes import Note
from autograder.store.journal import Order


@dataclass
class Arrivals:
    """The folder's records as they will be. One whose attempts changed has lost its stamp."""

    records: dict[str, Record]
    strays: dict[str, Note]
    places: dict[str, dict[str, Place]] = field(default_factory=dict)  # by learner: their files that are not kept yet
    owned: list[Ownership] = field(default_factory=list)


def _read(order: Order, records: Mapping[str, Record], course: Course, typed: Sequence[Path]) -> list[Ownership]:
    as_typed = {str(path.resolve()): path for path in typed}
    opened = [sources.open_source(as_typed.get(path, Path(path))) for path in order.sources]
    if order.student:
        owned = [ownership.all_of(source, order.student) for source in opened]
    else:
        rule = Rule(course.lessons, known={record.learner.student for record in records.values()})
        owned = [rule.read(source) for source in opened]
    if not any(each.claims for each in owned):
        raise refusals.no_work(opened)
    return owned


def _refuse_other_assignment(owned: Sequence[Ownership], records: Mapping[str, Record], course: Course) -> None:
    from_moodle = [record for record in records.values() if record.learner.lms == Lms.MOODLE]
    answered = {
        version.lesson for record in from_moodle for version in record.versions if version.answer == Answer.WRITTEN
    }
    identify.refuse_other_assignment(owned, [record.learner for record in from_moodle], answered, course.lessons)


def take_in(arrivals: Arrivals, order: Order, course: Course, typed: Sequence[Path]) -> None:
    """`typed` are the sources of this command, which messages show as the instructor wrote them."""
    records = arrivals.records
    owned = _read(order, records, course, typed)
    _refuse_other_assignment(owned, {} if order.is_complete else records, course)
    history = {record.learner: record.attempts for record in records.values()}
    delivered = deliveries.gather(owned, history, order.lessons, order.given, order.student)

    if order.is_complete:
        arrivals.records = {key: record for key, record in records.items() if key in delivered}
        arrivals.strays = {}
    for key, delivery in delivered.items():
        own = tuple(attempts.only(delivery.attempts, delivery.offered) if order.is_complete else delivery.attempts)
        before = records.get(key)
        if not before or (before.learner, before.attempts) != (delivery.learner, own):
            arrivals.records[key] = Record(delivery.learner, own)
            arrivals.places.setdefault(key, {}).update(delivery.places)

    arrivals.owned += owned
    for each in owned:
        arrivals.strays |= {f"{each.source.path.name}: {name}": why for name, why in each.strays.items()}


def offer_for(arrivals: Arrivals, lessons: tuple[str, ...]) -> None:
    """Let all that the folder holds count for these lessons too."""
    for key, record in arrivals.records.items():
        wider = tuple(replace(attempt, lessons=widened(attempt.lessons, lessons)) for attempt in record.attempts)
        arrivals.records[key] = Record(record.learner, wider)
