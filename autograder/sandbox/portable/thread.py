"""A guest runs on the stack of whoever calls it, and few systems give a thread enough of that by themselves."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class DeepThread:
    """Does one job at a time. A ThreadPoolExecutor would too, but takes as long over it as most jobs do."""

    def __init__(self, stack: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Any]] | None] = SimpleQueue()
        usual = threading.stack_size(stack)
        try:
            threading.Thread(target=self._work, daemon=True).start()
        finally:
            threading.stack_size(usual)

    def _work(self) -> None:
        for job, results in iter(self._jobs.get, None):
            try:
                results.put(job())
            except Exception as error:
                results.put(error)

    def run(self, job: Callable[[], Result]) -> Result:
        results: SimpleQueue[Result | Exception] = SimpleQueue()
        self._jobs.put((job, results))
        result = results.get()
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._jobs.put(None)
