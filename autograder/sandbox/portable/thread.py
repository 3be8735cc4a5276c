"""A guest runs on the stack of whoever calls it, and few systems give a thread enough of that by themselves."""

import threading
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

from autograder.sandbox.portable.engine import STACK

Result = TypeVar("Result")

_jobs: SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Any]]] = SimpleQueue()


def _work() -> None:
    while True:
        job, results = _jobs.get()
        try:
            results.put(job())
        except BaseException as error:
            results.put(error)


@cache
def _deep_thread() -> threading.Thread:
    usual = threading.stack_size(2 * STACK)
    try:
        thread = threading.Thread(target=_work, daemon=True)  # A ThreadPoolExecutor would hold up the exit.
        thread.start()
    finally:
        threading.stack_size(usual)
    return thread


def on_deep_stack(job: Callable[[], Result]) -> Result:
    """Do the job there, after any other. Changing threads is slow, so one job had better hold many requests."""
    if threading.current_thread() is _deep_thread():
        return job()
    results: SimpleQueue[Result | BaseException] = SimpleQueue()
    _jobs.put((job, results))
    result = results.get()
    if isinstance(result, BaseException):
        raise result
    return result
