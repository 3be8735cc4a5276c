"""Grade on all cores. The workers end when this process does, however it ends."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from autograder.course import handout
from autograder.course import model as courses
from autograder.errors import UserError
from autograder.grading.learner import Grader
from autograder.record import Record
from autograder.sandbox.launch import Confined, Unconfined
from autograder.store.folder import Folder, Settings

_grader: Grader


@dataclass(frozen=True)
class Job:
    course: Path
    folder: Folder
    settings: Settings
    confined: bool
    hidden: Sequence[Path]  # from learners' code, even where it lies among Python's libraries


def _start(job: Job, lifeline: Any) -> None:
    global _grader
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    launcher = Confined(job.hidden) if job.confined else Unconfined()

    leaving = threading.RLock()

    def leave(*signalled: object) -> None:
        with leaving:
            try:
                launcher.close()
            finally:
                os._exit(0)

    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        leave()

    signal.signal(signal.SIGTERM, leave)  # The pool sends it to the others once one worker has gone.
    threading.Thread(target=leave_with_parent).start()  # No daemon: an ordinary exit waits for it too.
    course = courses.read(job.course)
    lessons = job.settings.scope(course)
    exercises = courses.import_exercises(job.course)
    _grader = Grader(course, exercises, lessons, job.folder, launcher, handout.data_files(course))
    gc.freeze()


def _grade(record: Record) -> Record:
    return _grader.grade(record)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def grade_all(job: Job, records: Iterable[Record]) -> Generator[Record, None, None]:
    """In the order in which they finish. Workers start as they are needed."""
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    waiting = iter(records)
    running: set[Future[Record]] = set()
    with ProcessPoolExecutor(cores(), context, _start, (job, theirs)) as pool:
        try:
            while running := running | {pool.submit(_grade, r) for r in islice(waiting, 3 * cores() - len(running))}:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        except BrokenProcessPool as error:
            raise UserError(
                "Een nakijkproces is gestopt. Voer dezelfde opdracht opnieuw uit om verder te gaan."
            ) from error
        finally:
            ours.close()
