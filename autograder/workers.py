"""Grade on all cores. The workers end when this process does, however it ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from autograder import garbage
from autograder.course import handout, model
from autograder.errors import UserError
from autograder.grading.examine import Examiner
from autograder.grading.marks import Decisions, Marks
from autograder.grading.record import Record
from autograder.grading.survey import Surveyor
from autograder.intake import deliveries
from autograder.intake.archives import Place
from autograder.sandbox.portable.thread import on_deep_stack
from autograder.sandbox.wall import Walls
from autograder.sandbox.walls import Setup, open_walls
from autograder.store import stock
from autograder.store.folder import Folder
from autograder.store.results import term_of
from autograder.store.settings import Settings

WINDOWS_MAX_WORKERS = 61
PORTIONS_AHEAD = 2  # per worker
MAX_PORTION = 8  # tasks


@dataclass(frozen=True)
class Job:
    """What is the same for every learner of a run."""

    course: Path
    graded_with: str
    folder: Folder
    settings: Settings
    setup: Setup
    unconfined: bool
    hidden: Sequence[Path]  # from learners' code, even where it lies among Python's libraries


@dataclass(frozen=True)
class Task:
    """One learner."""

    record: Record
    places: dict[str, Place]  # of their files that are not kept yet
    decisions: Decisions


class Worker:
    def __init__(self, job: Job, walls: Walls) -> None:
        course = model.read(job.course)
        data_files = handout.data_files(course)
        examiner = Examiner(course, model.import_exercises(job.course), data_files, walls)
        self._job = job
        self._term = term_of(course, job.settings)
        self._surveyor = Surveyor(examiner, course.lessons, self._term.lessons, data_files)

    def grade(self, task: Task) -> Record:
        folder = self._job.folder
        kept = folder.kept(task.record.learner.key)
        attempts = deliveries.keep(task.record.attempts, task.places, kept)
        unexamined = Record(task.record.learner, tuple(attempts), graded_with=self._job.graded_with)
        try:
            record, works = self._surveyor.survey(unexamined, kept)
            plan = self._term.plan(record, Marks(decisions=task.decisions))
            return stock.place(folder, record, plan, works)
        except OSError:
            raise  # Such as a full disk, which stops the run.
        except Exception as error:
            return replace(unexamined, fault=f"{type(error).__name__}: {error}")


_worker: Worker


def _start(job: Job, lifeline: Any) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    cleanup, leaving = ExitStack(), threading.RLock()

    def leave(*signalled: object) -> None:
        with leaving:
            try:
                cleanup.close()
            finally:
                os._exit(0)

    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        leave()

    signal.signal(signal.SIGTERM, leave)  # The pool sends it to the others once one worker has gone.
    threading.Thread(target=leave_with_parent).start()  # No daemon: an ordinary exit waits for it too.
    with leaving:
        walls = cleanup.enter_context(open_walls(job.hidden, job.unconfined, job.setup))
    _worker = Worker(job, walls)
    garbage.collect_seldom()


def _grade(tasks: Sequence[Task]) -> list[Record]:
    return on_deep_stack(lambda: list(map(_worker.grade, tasks)))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, WINDOWS_MAX_WORKERS)


def _portions(tasks: Sequence[Task]) -> Iterator[Sequence[Task]]:
    """Handing over takes time, so they are large at first. The last are small, so that all workers end together."""
    done = 0
    while left := len(tasks) - done:
        size = min(1 + left // (4 * PORTIONS_AHEAD * cores()), left, MAX_PORTION)
        yield tasks[done : done + size]
        done += size


def grade_all(job: Job, tasks: Sequence[Task]) -> Generator[Record, None, None]:
    """In the order in which they finish. Workers start as they are needed."""
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    waiting = _portions(tasks)
    running: set[Future[list[Record]]] = set()
    with ProcessPoolExecutor(cores(), context, _start, (job, theirs)) as pool:
        try:
            while True:
                room = PORTIONS_AHEAD * cores() - len(running)
                running |= {pool.submit(_grade, portion) for portion in islice(waiting, room)}
                if not running:
                    return
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    yield from future.result()
        except BrokenProcessPool as error:
            message = "Een nakijkproces is gestopt. Voer dezelfde opdracht opnieuw uit om verder te gaan."
            raise UserError(message) from error
        finally:
            ours.close()
