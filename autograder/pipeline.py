"""`cursus nakijken`: from the sources, through the sandbox, into the results folder."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from autograder import arrivals, workers
from autograder.arrivals import Arrivals
from autograder.course import scope
from autograder.course.model import PACKAGE, Course
from autograder.course.scope import ALL, Scope
from autograder.errors import UserError
from autograder.grading.record import Record
from autograder.intake import sources, worksheet
from autograder.intake.groups import Directory
from autograder.intake.ownership import Ownership
from autograder.lists import LmsList
from autograder.sandbox import walls
from autograder.store import course_rows, database, forgetting, journal, marks, records, stock
from autograder.store.database import transaction
from autograder.store.folder import Folder
from autograder.store.journal import Journal, Order
from autograder.store.results import Results, groups_of
from autograder.store.settings import Settings

BAR = "Nakijken: {percentage:3.0f}% {bar} {n_fmt} van {total_fmt}, nog {remaining}"
SAVE_SECONDS = 1.0  # An interruption loses this much at most.


@dataclass(frozen=True)
class Request:
    sources: Sequence[Path]  # With none, all that the folder holds is graded again.
    lessons: Scope  # that the sources, and the extensions, are for
    student: str | None = None
    is_complete: bool = False
    unconfined: bool = False
    worksheets: Sequence[LmsList] = ()
    extensions: Sequence[tuple[str, datetime]] = ()


@dataclass(frozen=True)
class Run:
    """What a run did, for the closing summary."""

    settings: Settings
    owned: list[Ownership]
    graded: int
    unchanged: int
    gone: list[str]  # sources of an interrupted run that are no longer there
    why_no_native: str | None  # a Dutch clause, if this system has no wall for libraries


def grade_class(course: Course, folder: Folder, settings: Settings, request: Request) -> Run:
    # 1. Work out, in memory, whose the files are. Any refusal leaves the folder as it was.
    known, left = _stored(folder, course)
    orders, gone = _orders(left, request)
    arrived = Arrivals(dict(known), dict(left.strays))
    for order in orders:
        arrivals.take_in(arrived, order, course, request.sources)
    if not request.sources:
        _grade_again(arrived, folder, request.lessons)
    settings, times = _with_worksheets(settings, request.worksheets, arrived)
    extensions = _extensions(request, settings, arrived)
    setup = walls.prepare()

    # 2. Note what is being done, so that the next run can finish it.
    folder.save(settings)
    with database.opened(folder.gradebook) as db:
        results = Results(folder, settings, course, db)
        with transaction(db):
            journal.update(db, is_finished=False, unfinished=tuple(orders))
            course_rows.describe(db, course)
            for key, until in extensions:
                results.extend(key, scope.lessons_of(request.lessons, course), until)
        stock.write_course(folder.path, course)

        # 3. Examine who is due, and store the evidence.
        stamp = f"{course.stamp[:16]} {version('verwarringsmatrix')}"
        due = [record for record in arrived.records.values() if record.is_due(stamp, list(results.term.lessons))]
        hidden = [course.root / PACKAGE, folder.path, *(Path(path) for order in orders for path in order.sources)]
        job = workers.Job(course.root, stamp, folder, settings, setup, request.unconfined, hidden)
        _examine(results, job, due, arrived)
        results.note_times(times)

        # 4. Let go of what `--volledig` leaves out.
        if any(order.is_complete for order in orders):
            _forget_the_rest(results, arrived)
        with transaction(db):
            journal.update(db, is_finished=True, unfinished=(), strays=arrived.strays)
    return Run(settings, arrived.owned, len(due), len(arrived.records) - len(due), gone, setup.why_no_native)


def _stored(folder: Folder, course: Course) -> tuple[dict[str, Record], Journal]:
    if not folder.gradebook.exists():
        return {}, Journal()
    with database.opened(folder.gradebook) as db:
        course_rows.refuse_loss(db, course)
        return records.everyone(db), journal.read(db)


def _orders(left: Journal, request: Request) -> tuple[list[Order], list[str]]:
    """Those of interrupted runs and then this one's, and the sources of the former that are gone."""
    paths = tuple(dict.fromkeys(str(path.resolve()) for path in request.sources))
    new = Order(paths, request.student, request.lessons, request.is_complete, datetime.now(UTC))
    if request.is_complete:
        return [new], []

    orders, gone = [], []
    for order in left.unfinished:
        there = tuple(path for path in order.sources if sources.exists(Path(path)))
        gone += [path for path in order.sources if path not in there]
        if there and replace(order, given=new.given) != new:
            orders.append(replace(order, sources=there, is_complete=order.is_complete and there == order.sources))
    return [*orders, new] if paths else orders, gone


def _grade_again(arrived: Arrivals, folder: Folder, lessons: Scope) -> None:
    if not arrived.records:
        raise UserError(f"In {folder.path} staat nog geen werk. Geef een zip, map of notebook om na te kijken.")
    examined = {name for record in arrived.records.values() for name in record.examined}
    arrivals.offer_for(arrived, () if lessons == ALL else tuple(name for name in lessons if name not in examined))


def _with_worksheets(
    settings: Settings,
    lists: Sequence[LmsList],
    arrived: Arrivals,
) -> tuple[Settings, dict[str, datetime]]:
    """The settings with Moodle's groups, and the times by learner's key."""
    learners = [record.learner for record in arrived.records.values()]
    times: dict[str, datetime] = {}
    for each in lists:
        found = worksheet.read(each, learners, needs_times=bool(settings.rules.deadlines))
        settings = replace(settings, teams=settings.teams | found.teams)
        times |= found.times
    return settings, times


def _extensions(request: Request, settings: Settings, arrived: Arrivals) -> list[tuple[str, datetime]]:
    """By the key of a submission. A member's extension is their group's."""
    submitters = [record.learner for record in arrived.records.values()]
    groups, _ = groups_of(settings, submitters)
    members = Directory([member for group in groups.values() for member in group.members])
    extensions = []
    for text, until in request.extensions:
        if member := members.find(text):
            extensions += [(key, until) for key, group in groups.items() if member in group.members]
        submitter = Directory(submitters).find(text)
        if submitter and not (member and submitter.key in settings.teams):
            extensions.append((submitter.key, until))
        elif not member:
            raise UserError(f"--uitstel: er is geen werk van ‘{text}’. Gebruik de waarde uit de kolom student.")
    return extensions


def _in_batches(graded: Iterator[Record]) -> Iterator[list[Record]]:
    batch, started = [], time.monotonic()
    for record in graded:
        batch.append(record)
        if time.monotonic() - started > SAVE_SECONDS:
            yield batch
            batch, started = [], time.monotonic()
    yield batch


def _examine(results: Results, job: workers.Job, due: Sequence[Record], arrived: Arrivals) -> None:
    def task(record: Record) -> workers.Task:
        key = record.learner.key
        return workers.Task(record, arrived.places.get(key, {}), marks.decisions(results.db, key))

    pause = 0.1 if sys.stderr.isatty() else 5
    with closing(workers.grade_all(job, map(task, due))) as graded:
        shown = tqdm(graded, total=len(due), bar_format=BAR, disable=not due, mininterval=pause)
        for batch in _in_batches(iter(shown)):
            with transaction(results.db):
                for record in batch:
                    records.put(results.db, record)


def _forget_the_rest(results: Results, arrived: Arrivals) -> None:
    for key, record in records.everyone(results.db).items():
        if key in arrived.records:
            forgetting.drop_unused_files(results.folder, record)
        else:
            forgetting.unlist(results.db, results.folder, key)
