"""What both native walls do: start Python processes in a scratch folder, and end them."""

import json
import os
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import psutil

from autograder import storage
from autograder.course.model import PACKAGE
from autograder.sandbox import requests
from autograder.sandbox.native import scratch
from autograder.sandbox.native.connection import Connection
from autograder.sandbox.wall import last_line

HEAVY = ("numpy", "matplotlib.pyplot", "sklearn.metrics", "pandas", "scipy")
INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
POINT_AT_SCRATCH = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR", "IPYTHONDIR")
FIXED = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "USER": "student",
    "NBGRADER_EXECUTION": "autograde",
}
BOOT = "import sys; sys.path[:] = sys.argv[1:]; from autograder.sandbox.native.host import main; main()"

Process: TypeAlias = "subprocess.Popen[bytes]"


def _preloaded(expected: Collection[str]) -> tuple[str, ...]:
    """What to import beforehand: nothing, NumPy, or all of the heavy libraries. Each choice costs a warm process."""
    packages = {name.partition(".")[0] for name in expected}
    used = tuple(name for name in HEAVY if name.partition(".")[0] in packages)
    return used if used in ((), ("numpy",)) else HEAVY


class Launcher(ABC):
    """A wall that costs nothing until its first guest is asked for."""

    def __init__(self) -> None:
        self._processes: list[Process] = []

    @cached_property
    def _scratch(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="cursus-")).resolve()

    @abstractmethod
    def _connect(self, libraries: tuple[str, ...]) -> AbstractContextManager[Connection]:
        """The line to a fresh process, which is dead when the block ends."""

    @contextmanager
    def guest(self, files: Mapping[str, bytes], libraries: Collection[str]) -> Iterator[Connection]:
        try:
            with self._connect(_preloaded(libraries)) as connection:
                # Only now, so that no file of a learner's can stand in for a library while a process warms up.
                storage.write_all(self._scratch, files)
                yield connection
        finally:
            scratch.empty(self._scratch)

    def bytecode_of(self, source: str) -> bytes:
        return requests.bytecode_of(source)

    def _start(self, settings: dict[str, Any], **options: Any) -> Process:
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        process = subprocess.Popen(
            [sys.executable, "-c", BOOT, *(str(Path(path).resolve()) for path in sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=self._scratch,
            env=inherited | dict.fromkeys(POINT_AT_SCRATCH, str(self._scratch)) | FIXED,
            start_new_session=True,
            **options,
        )
        self._processes.append(process)
        assert process.stdin
        process.stdin.write(json.dumps(settings | {"package": PACKAGE}).encode() + b"\n")
        return process

    def _end(self, process: Process) -> str:
        """Returns the last line that it complained."""
        if process.poll() is None:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
        process.kill()
        with suppress(ValueError):
            self._processes.remove(process)
        _, complaints = process.communicate()
        return last_line(complaints)

    def close(self) -> None:
        for process in list(self._processes):
            self._end(process)
        if "_scratch" in vars(self):
            with suppress(OSError):
                scratch.empty(self._scratch)
                self._scratch.rmdir()
