"""Give the WebAssembly Python what code expects of a computer: a standard library, files, streams and sleep."""

import _io
import _pyio
import builtins
import errno
import io
import os
import pkgutil
import socket
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import _bootstrap_external, import_module
from typing import NoReturn

from autograder.sandbox.interior import missing
from autograder.sandbox.portable.inside.disk import Disk
from autograder.sandbox.portable.inside.tree import failure

# These do something when they are imported, or are of no use without a screen or an installer.
LEFT_OUT = {"__main__", "_pyrepl", "antigravity", "ensurepip", "idlelib", "pydoc_data", "this", "turtledemo", "venv"}


def import_standard_library() -> None:
    """Its files are there only during the build, so a guest has just the modules that were imported by then."""
    pending = sorted(sys.stdlib_module_names - LEFT_OUT)
    while pending:
        name = pending.pop()
        with suppress(Exception), warnings.catch_warnings(action="ignore"):  # It is for another system.
            inside = pkgutil.iter_modules(getattr(import_module(name), "__path__", []))
            pending += [f"{name}.{each.name}" for each in inside if each.name not in LEFT_OUT]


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
    sys.modules["shutil"]._rmtree_impl = sys.modules["shutil"]._rmtree_unsafe  # type: ignore[attr-defined]
    sys.modules["tokenize"]._builtin_open = open  # type: ignore[attr-defined]
    sys.path[:] = [""]
    sys.path_importer_cache.clear()


def replace_streams() -> None:
    sys.stdin = sys.__stdin__ = io.StringIO()  # type: ignore[misc, assignment]
    sys.stdout = sys.__stdout__ = open(1, "w", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", closefd=False)  # type: ignore[misc]  # noqa: SIM115


def _refused(*arguments: object, **options: object) -> NoReturn:
    raise failure(errno.EPERM)


def refuse_the_rest() -> None:
    """Raise an error where the guest would be ended. Threads and event loops work behind the native wall."""
    socket.socket.__init__ = socket.getaddrinfo = _refused  # type: ignore[method-assign]
    threading.Thread.start = missing("threading")  # type: ignore[method-assign]
    socket.socketpair = missing("asyncio")
