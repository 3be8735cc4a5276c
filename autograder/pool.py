"""Grade on all cores. The workers end when this process does, however it ends."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from typing import Any

from autograder import garbage, processes
from autograder.errors import UserError
from autograder.grading.record import Record
from autograder.sandbox.portable.thread import on_deep_stack
from autograder.sandbox.walls import open_walls
from autograder.worker import Job, Task, Worker

WINDOWS_MAX_WORKERS = 61
PORTIONS_AHEAD = 2  # per worker
MAX_PORTION = 8  # tasks


_worker: Worker


def _keep_to_own_core() -> None:
    """A worker and its native guests take turns. Left to itself, Linux queues a guest behind another worker."""
    if hasattr(os, "sched_setaffinity"):
        number = int(multiprocessing.current_process().name.rpartition("-")[2])
        allowed = sorted(os.sched_getaffinity(0))
        with suppress(OSError):
            os.sched_setaffinity(0, {allowed[number % len(allowed)]})


def _start(job: Job, lifeline: Any, fills_all_cores: bool) -> None:
    global _worker
    if fills_all_cores:
        _keep_to_own_core()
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
    return on_deep_stack(lambda: _worker.grade(tasks))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, WINDOWS_MAX_WORKERS)


def next_portion(waiting: deque[Task]) -> list[Task]:
    """Handing over takes time, so portions are large at first. The last are small, so that all workers end together."""
    size = min(1 + len(waiting) // (4 * PORTIONS_AHEAD * cores()), MAX_PORTION)
    return [waiting.popleft() for _ in range(size)]


def grade_all(job: Job, tasks: Sequence[Task]) -> Generator[Record, None, None]:
    """In the order in which they finish. Workers start as they are needed."""
    context = processes.context()
    theirs, ours = context.Pipe(duplex=False)
    waiting = deque(tasks)
    running: dict[Future[list[Record]], list[Task]] = {}
    with ProcessPoolExecutor(cores(), context, _start, (job, theirs, len(tasks) >= cores())) as pool:
        try:
            while waiting or running:
                while waiting and len(running) < PORTIONS_AHEAD * cores():
                    portion = next_portion(waiting)
                    running[pool.submit(_grade, portion)] = portion
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    records = future.result()
                    waiting += running.pop(future)[len(records) :]
                    yield from records
        except BrokenProcessPool as error:
            message = "Een nakijkproces is gestopt. Voer dezelfde opdracht opnieuw uit om verder te gaan."
            raise UserError(message) from error
        finally:
            ours.close()
