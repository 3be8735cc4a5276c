"""How workers are started. It imports none of the grader, so that a command can get them under way first."""

import multiprocessing
import os
import sys
from contextlib import suppress
from functools import cache
from multiprocessing.context import BaseContext

WORKERS_NEED = ["autograder.pool"]


@cache
def context() -> BaseContext:
    """On Linux, the first call starts a process that imports the grader once for all workers, while ours goes on."""
    # A new Python would otherwise import from the current folder, where learners' files may lie.
    os.environ["PYTHONSAFEPATH"] = "1"
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(WORKERS_NEED)
        with suppress(OSError):  # Its socket cannot be made in a temporary folder with a long path.
            forkserver.ensure_running()
            return multiprocessing.get_context("forkserver")
    return multiprocessing.get_context("spawn")
