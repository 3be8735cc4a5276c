"""Give the WebAssembly Python what code expects of a computer: files, streams, sleep and an environment."""

import _io
import _pyio
import builtins
import errno
import io
import os
import shutil
import socket
import sys
import threading
import time
import tokenize
from collections.abc import Callable
from importlib import _bootstrap_external
from typing import NoReturn

from autograder.sandbox.interior import missing
from autograder.sandbox.portable.inside.disk import Disk
from autograder.sandbox.portable.inside.tree import HOME, failure


def replace_time(sleep: Callable[[float], None]) -> None:
    def checked(seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        sleep(float(seconds))

    time.sleep = checked  # type: ignore[assignment]
    time.process_time = time.perf_counter


def replace_files(disk: Disk) -> None:
    for name in dir(disk):
        if not name.startswith("_"):
            setattr(os, name, getattr(disk, name))
    # The `open` that is written in Python works through `os`. It gets the quick buffers of the one in C.
    for name in "BufferedReader", "BufferedWriter", "BufferedRandom", "TextIOWrapper":
        setattr(_pyio, name, getattr(io, name))
    builtins.open = io.open = _io.open = _pyio.open.__wrapped__
    _bootstrap_external._os = os  # type: ignore[attr-defined]
    shutil._rmtree_impl = shutil._rmtree_unsafe  # type: ignore[attr-defined]
    tokenize._builtin_open = open  # type: ignore[attr-defined]
    sys.path[:] = [""]
    sys.path_importer_cache.clear()


def replace_streams() -> None:
    sys.stdin = sys.__stdin__ = io.StringIO()  # type: ignore[misc, assignment]
    sys.stdout = sys.__stdout__ = open(1, "w", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", closefd=False)  # type: ignore[misc]  # noqa: SIM115


def replace_environment() -> None:
    os.environ.clear()
    os.environ.update(HOME=HOME, USER="student", NBGRADER_EXECUTION="autograde")
    sys.argv[:] = ["python"]


def _refused(*arguments: object, **options: object) -> NoReturn:
    raise failure(errno.EPERM)


def refuse_the_rest() -> None:
    """Raise an error where the guest would be ended. Threads and event loops work behind the native wall."""
    socket.socket.__init__ = socket.getaddrinfo = _refused  # type: ignore[method-assign]
    threading.Thread.start = missing("threading")  # type: ignore[method-assign]
    socket.socketpair = missing("asyncio")
