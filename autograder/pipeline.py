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

from autograder import pool
from autograder.arrivals import Arrivals
from autograder.course import scope
from autograder.course.model import PACKAGE, Course
from autograder.course.scope import ALL, Scope
from autograder.errors import UserError
from autograder.grading import unwalling
from autograder.grading.record import Record
from autograder.grading.unwalling import Answered
from autograder.intake import worksheet
from autograder.intake.register import Directory, Learner
from autograder.lists import LmsList
from autograder.reports.pages import Drafts
from autograder.reports.publish import Published, publish
from autograder.sandbox import walls
from autograder.sandbox.walls import Setup
from autograder.store import course_rows, database, forgetting, journal, marks, records, stock
from autograder.store.database import transaction
from autograder.store.folder import Folder
from autograder.store.journal import Journal, Order
from autograder.store.results import Results, groups_of
from autograder.store.settings import Settings
from autograder.worker import Job, Task

BAR = "Nakijken: {percentage:3.0f}% {bar} {n_fmt} van {total_fmt}, nog {remaining}"
SAVE_SECONDS = 0.25  # Results are stored in batches, and an interruption loses the last and those under way.

Extension = tuple[str, datetime | None]  # whose, and until when; None takes it back


@dataclass(frozen=True)
class Request:
    sources: Sequence[Path]
    lessons: Scope  # that the sources, and the extensions, are for
    student: str | None = None
    is_complete: bool = False
    again: bool = False  # Unchanged work is examined too.
    unconfined: bool = False
    worksheets: Sequence[LmsList] = ()
    extensions: Sequence[Extension] = ()


@dataclass(frozen=True)
class Completed:
    """What a run did, for the closing summary."""

    arrived: Arrivals
    graded: int
    why_no_native: str | None  # a Dutch clause, if this system has no wall for libraries
    published: Published


def grade_class(course: Course, folder: Folder, settings: Settings, request: Request) -> Completed:
    # 1. Work out, in memory, whose the files are. Any refusal leaves the folder as it was.
    arrived = _arrivals(course, folder, request)
    settings = _with_worksheets(settings, request.worksheets, arrived)
    extensions = _extensions(request.extensions, settings, arrived.learners)
    setup = walls.prepare()

    folder.save(settings)
    with database.opened(folder.gradebook) as db:
        results = Results(folder, settings, course, db)
        # 2. Note what is being done, so that the next run can finish it.
        _begin(results, arrived, extensions, request.lessons)
        # 3. Examine who is due, and store the evidence.
        drafts = Drafts()
        graded = _examine(results, arrived, request, setup, drafts)
        # 4. Let go of what `--volledig` leaves out, and mark the run as done.
        _finish(results, arrived)
        # 5. Write the list and the pages.
        published = publish(results, drafts=drafts)
    return Completed(arrived, graded, setup.why_no_native, published)


def _stored(folder: Folder, course: Course) -> tuple[dict[str, Record], Journal]:
    if not folder.gradebook.exists():
        return {}, Journal()
    with database.opened(folder.gradebook) as db:
        course_rows.refuse_loss(db, course)
        return records.everyone(db), journal.read(db)


def _arrivals(course: Course, folder: Folder, request: Request) -> Arrivals:
    """The sources of interrupted runs come first, and then this run's."""
    known, earlier = _stored(folder, course)
    arrived = Arrivals(course, known, dict(known), dict(earlier.strays))
    paths = {str(path.resolve()): path for path in request.sources}
    order = Order(tuple(paths), request.student, request.lessons, request.is_complete, datetime.now(UTC))
    for unfinished in earlier.unfinished:
        if not (order.replaces_everything or order.repeats(unfinished)):
            arrived.resume(unfinished)

    if paths:
        arrived.take_in(order, list(paths.values()))
    elif not arrived.records:
        raise UserError("In de resultatenmap staat nog geen werk. Geef een zip, map of notebook om na te kijken.")
    elif request.lessons != ALL:
        arrived.offer_for(request.lessons)
    arrived.note_times(earlier.times)
    return arrived


def _with_worksheets(settings: Settings, lists: Sequence[LmsList], arrived: Arrivals) -> Settings:
    """Moodle's times go to the attempts, and its groups to the settings."""
    for each in lists:
        found = worksheet.read(each, arrived.learners, needs_times=bool(settings.rules.deadlines))
        arrived.note_times(found.times)
        settings = replace(settings, teams=settings.teams | found.teams)
    return settings


def _extensions(
    typed: Sequence[Extension],
    settings: Settings,
    learners: Sequence[Learner],
) -> list[Extension]:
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


def _begin(results: Results, arrived: Arrivals, extensions: Sequence[Extension], lessons: Scope) -> None:
    with transaction(results.db):
        journal.update(results.db, is_finished=False, unfinished=tuple(arrived.orders), times=arrived.times)
        course_rows.describe(results.db, results.course)
        for key, until in extensions:
            results.extend(key, scope.lessons_of(lessons, results.course), until)
    stock.write_course(results.folder.path, results.course)


def _in_batches(graded: Iterator[Record]) -> Iterator[list[Record]]:
    batch, started = [], time.monotonic()
    for record in graded:
        batch.append(record)
        if time.monotonic() - started > SAVE_SECONDS:
            yield batch
            batch, started = [], time.monotonic()
    yield batch


def _store(results: Results, batch: Sequence[Record], drafts: Drafts) -> None:
    """With their standings and pages. Making those at the end would leave all cores but one idle."""
    with transaction(results.db):
        for record in batch:
            records.put(results.db, record)
        standings = [results.standing(record.learner.key) for record in batch]
    for standing in filter(None, standings):
        drafts.add(standing)


def _kept_walled(results: Results) -> frozenset[Answered]:
    stored = records.everyone(results.db)
    submissions = [results.term.standing(record, marks.of(results.db, key)) for key, record in stored.items()]
    return unwalling.passed_over(submissions, results.class_of(submissions).standings)


def _examine(results: Results, arrived: Arrivals, request: Request, setup: Setup, drafts: Drafts) -> int:
    """Returns how many learners were due."""
    course, lessons = results.course, list(results.term.lessons)
    graded_with = f"{course.stamp[:16]} {version('verwarringsmatrix')}"
    due = [record for record in arrived.records.values() if request.again or record.is_due(graded_with, lessons)]

    sources = [Path(path) for order in arrived.orders for path in order.sources]
    hidden = [course.root / PACKAGE, results.folder.path, *sources]
    walled = _kept_walled(results) if request.unconfined and setup.why_no_native else frozenset()
    job = Job(course.root, graded_with, results.folder, results.settings, setup, request.unconfined, walled, hidden)

    def task(record: Record) -> Task:
        key = record.learner.key
        return Task(record, arrived.places.get(key, {}), marks.decisions(results.db, key))

    pause = 0.1 if sys.stderr.isatty() else 5
    with closing(pool.grade_all(job, list(map(task, due)))) as graded:
        shown = tqdm(graded, total=len(due), bar_format=BAR, disable=not due, mininterval=pause)
        for batch in _in_batches(iter(shown)):
            _store(results, batch, drafts)
    return len(due)


def _forget_the_rest(results: Results, arrived: Arrivals) -> None:
    for key, record in records.everyone(results.db).items():
        if key in arrived.records:
            forgetting.drop_unused_files(results.folder, record)
        else:
            forgetting.unlist(results.db, results.folder, key)


def _finish(results: Results, arrived: Arrivals) -> None:
    results.note_times(arrived.times)  # for those who were not due
    if any(order.is_complete for order in arrived.orders):
        _forget_the_rest(results, arrived)
    with transaction(results.db):
        journal.update(results.db, is_finished=True, unfinished=(), times={}, strays=arrived.strays)
