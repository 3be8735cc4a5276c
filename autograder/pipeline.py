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

from autograder import workers
from autograder.arrivals import Arrivals
from autograder.course import scope
from autograder.course.model import PACKAGE, Course
from autograder.course.scope import ALL, Scope
from autograder.errors import UserError
from autograder.grading.record import Record
from autograder.intake import worksheet
from autograder.intake.ownership import Ownership
from autograder.intake.register import Directory, Learner
from autograder.lists import LmsList
from autograder.sandbox import walls
from autograder.store import course_rows, database, forgetting, journal, marks, records, stock
from autograder.store.database import transaction
from autograder.store.folder import Folder
from autograder.store.journal import Journal, Order
from autograder.store.results import Results, groups_of
from autograder.store.settings import Settings

BAR = "Nakijken: {percentage:3.0f}% {bar} {n_fmt} van {total_fmt}, nog {remaining}"
SAVE_SECONDS = 1.0  # Results are stored in batches, and an interruption loses the last.


@dataclass(frozen=True)
class Request:
    sources: Sequence[Path]
    lessons: Scope  # that the sources, and the extensions, are for
    student: str | None = None
    is_complete: bool = False
    again: bool = False  # Unchanged work is examined too.
    unconfined: bool = False
    worksheets: Sequence[LmsList] = ()
    extensions: Sequence[tuple[str, datetime]] = ()


@dataclass(frozen=True)
class Completed:
    """What a run did, for the closing summary."""

    settings: Settings
    owned: list[Ownership]
    graded: int
    unchanged: int
    gone: list[str]  # sources of an interrupted run that are no longer there
    why_no_native: str | None  # a Dutch clause, if this system has no wall for libraries


def grade_class(course: Course, folder: Folder, settings: Settings, request: Request) -> Completed:
    # 1. Work out, in memory, whose the files are. Any refusal leaves the folder as it was.
    known, earlier = _stored(folder, course)
    arrived = _arrivals(Arrivals(course, known, dict(earlier.strays)), earlier, request)
    settings, times = _with_worksheets(settings, request.worksheets, arrived.learners)
    times = earlier.times | times
    arrived.note_times(times)
    extensions = _extensions(request.extensions, settings, arrived.learners)
    setup = walls.prepare()

    # 2. Note what is being done, so that the next run can finish it.
    folder.save(settings)
    with database.opened(folder.gradebook) as db:
        results = Results(folder, settings, course, db)
        with transaction(db):
            journal.update(db, is_finished=False, unfinished=tuple(arrived.orders), times=times)
            course_rows.describe(db, course)
            for key, until in extensions:
                results.extend(key, scope.lessons_of(request.lessons, course), until)
        stock.write_course(folder.path, course)

        # 3. Examine who is due, and store the evidence.
        graded_with = f"{course.stamp[:16]} {version('verwarringsmatrix')}"
        lessons = list(results.term.lessons)
        due = [record for record in arrived.records.values() if request.again or record.is_due(graded_with, lessons)]
        hidden = [
            course.root / PACKAGE,
            folder.path,
            *(Path(path) for order in arrived.orders for path in order.sources),
        ]
        _examine(
            results,
            workers.Job(course.root, graded_with, folder, settings, setup, request.unconfined, hidden),
            due,
            arrived,
        )
        results.note_times(times)  # for those who were not due

        # 4. Let go of what `--volledig` leaves out.
        if any(order.is_complete for order in arrived.orders):
            _forget_the_rest(results, arrived)
        with transaction(db):
            journal.update(db, is_finished=True, unfinished=(), times={}, strays=arrived.strays)
    return Completed(
        settings, arrived.owned, len(due), len(arrived.records) - len(due), arrived.gone, setup.why_no_native
    )


def _stored(folder: Folder, course: Course) -> tuple[dict[str, Record], Journal]:
    if not folder.gradebook.exists():
        return {}, Journal()
    with database.opened(folder.gradebook) as db:
        course_rows.refuse_loss(db, course)
        return records.everyone(db), journal.read(db)


def _arrivals(arrived: Arrivals, earlier: Journal, request: Request) -> Arrivals:
    """The sources of interrupted runs come first, and then this run's."""
    paths = {str(path.resolve()): path for path in request.sources}
    order = Order(tuple(paths), request.student, request.lessons, request.is_complete, datetime.now(UTC))
    for unfinished in earlier.unfinished:
        if not (order.is_complete or order.repeats(unfinished)):
            arrived.resume(unfinished)

    if paths:
        arrived.take_in(order, list(paths.values()))
    elif not arrived.records:
        raise UserError("In de resultatenmap staat nog geen werk. Geef een zip, map of notebook om na te kijken.")
    elif request.lessons != ALL:
        arrived.offer_for(request.lessons)
    return arrived


def _with_worksheets(
    settings: Settings,
    lists: Sequence[LmsList],
    learners: Sequence[Learner],
) -> tuple[Settings, dict[str, datetime]]:
    """The settings with Moodle's groups, and the times by learner's key."""
    times: dict[str, datetime] = {}
    for each in lists:
        found = worksheet.read(each, learners, needs_times=bool(settings.rules.deadlines))
        settings = replace(settings, teams=settings.teams | found.teams)
        times |= found.times
    return settings, times


def _extensions(
    typed: Sequence[tuple[str, datetime]],
    settings: Settings,
    learners: Sequence[Learner],
) -> list[tuple[str, datetime]]:
    """By the key of a submission. A member's extension is their group's."""
    groups, _ = groups_of(settings, learners)
    submitters = Directory(learners)
    members = Directory([member for group in groups.values() for member in group.members])
    extensions = []
    for text, until in typed:
        if member := members.find(text):
            extensions += [(key, until) for key, group in groups.items() if member in group.members]
        submitter = submitters.find(text)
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
