"""The command inside the test's own process, with one worker: many times quicker, and otherwise the same."""

import atexit
import io
import sys
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from functools import cache
from unittest.mock import patch

from autograder import cli, pool, processes
from autograder.sandbox import walls
from autograder.worker import Worker
from support import grades

_prepare = cache(walls.prepare)


@cache
def _walls():
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(walls.open_walls([], setup=_prepare()))


def _grade_all(job, tasks):
    worker = Worker(job, _walls())
    while tasks:
        records = worker.grade(tasks[: pool.MAX_PORTION])
        tasks = tasks[len(records) :]
        yield from records


def cursus(*arguments, cwd=".", code=0):
    """Returns what it printed: for a refusal, to stderr."""
    out, err = io.StringIO(), io.StringIO()
    with (
        chdir(cwd),
        redirect_stdout(out),
        redirect_stderr(err),
        patch.object(sys, "argv", ["cursus", *map(str, arguments)]),
        patch.object(pool, "grade_all", _grade_all),
        patch.object(processes, "context"),
        patch.object(walls, "prepare", _prepare),
    ):
        try:
            status = cli.main()
        except SystemExit as stop:
            status = stop.code
    assert status == code, out.getvalue() + err.getvalue()
    return (err if code else out).getvalue()


def refusal(*arguments, **options):
    """The one line with which the command declines."""
    (line,) = cursus(*arguments, code=2, **options).splitlines()
    return line


def grade(source, results, *options):
    cursus("nakijken", *([source] if source else []), "--map", results, *options)
    return grades(results)
