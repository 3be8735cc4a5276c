"""Start and end the processes in which learners' code runs."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from autograder.course.model import PACKAGE
from autograder.sandbox import limits, scratch

HEAVY = ("numpy", "matplotlib.pyplot", "sklearn.metrics", "pandas", "scipy")
INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
BOOT = "import sys; sys.path[:] = sys.argv[1:]; from autograder.sandbox.host import main; main()"


class SandboxError(Exception):
    """The sandbox itself failed. Never the learner's fault."""


class Guest(NamedTuple):
    pid: int
    channel: socket.socket
    cpu: float = 0.0  # what it has used to start


def libraries_for(names: Iterable[str]) -> tuple[str, ...]:
    """What to import beforehand for code that mentions these names: nothing, NumPy, or all of them."""
    mentioned = {name.partition(".")[0] for name in names}
    used = tuple(name for name in HEAVY if name.partition(".")[0] in mentioned)
    return used if used in ((), ("numpy",)) else HEAVY


class Launcher(ABC):
    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="cursus-")).resolve()
        self._processes: list[subprocess.Popen[bytes]] = []

    @abstractmethod
    def guest(self, libraries: tuple[str, ...]) -> AbstractContextManager[Guest]:
        """A fresh process, which is dead when the block ends."""

    def _start(self, settings: dict[str, Any], **options: Any) -> "subprocess.Popen[bytes]":
        folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR", "IPYTHONDIR")
        environment = (
            {name: os.environ[name] for name in INHERITED if name in os.environ}
            | dict.fromkeys(folders, str(self.scratch))
            | dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MALLOC_ARENA_MAX", "PYTHONUTF8"), "1")
            | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0", "NBGRADER_EXECUTION": "autograde"}
        )
        process = subprocess.Popen(
            [sys.executable, "-c", BOOT, *(str(Path(path).resolve()) for path in sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            cwd=self.scratch,
            env=environment,
            start_new_session=True,
            **options,
        )
        self._processes.append(process)
        assert process.stdin
        process.stdin.write(json.dumps(settings | {"package": PACKAGE}).encode() + b"\n")
        return process

    def _end(self, process: "subprocess.Popen[bytes]") -> str:
        """Returns the last line that it complained."""
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True) if process.poll() is None else ():
                child.kill()
        process.kill()
        with suppress(ValueError):
            self._processes.remove(process)
        return process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        for process in list(self._processes):
            self._end(process)
        with suppress(OSError):
            scratch.empty(self.scratch)
            self.scratch.rmdir()


class Confined(Launcher):
    """Forks of a warm process, one such process for each set of libraries."""

    def __init__(self, hidden: Iterable[Path]) -> None:
        super().__init__()
        self._secrets = [str(path.resolve()) for path in hidden]
        self._hosts: dict[tuple[str, ...], tuple[subprocess.Popen[bytes], socket.socket]] = {}

    def _host(self, libraries: tuple[str, ...]) -> "tuple[subprocess.Popen[bytes], socket.socket]":
        if libraries not in self._hosts:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                settings = {"control": theirs.fileno(), "libraries": libraries, "secrets": self._secrets}
                self._hosts[libraries] = self._start(settings, pass_fds=[theirs.fileno()]), ours
            ours.settimeout(limits.BACKSTOP)
        return self._hosts[libraries]

    @contextmanager
    def guest(self, libraries: tuple[str, ...]) -> Iterator[Guest]:
        process, control = self._host(libraries)

        def exchange(*descriptors: int) -> bytes:
            with suppress(OSError):
                socket.send_fds(control, [b"."], descriptors)
                if reply := control.recv(32):
                    return reply
            del self._hosts[libraries]
            raise SandboxError(self._end(process) or "het afgeschermde proces is gestopt")

        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                pid = int(exchange(theirs.fileno()))
            try:
                yield Guest(pid, ours)
            finally:
                exchange()


class Unconfined(Launcher):
    """A new Python for each notebook, reached over loopback because Windows cannot inherit a socket."""

    @contextmanager
    def guest(self, libraries: tuple[str, ...]) -> Iterator[Guest]:
        token = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            process = self._start({"port": listener.getsockname()[1], "token": token, "libraries": libraries})
            listener.settimeout(1)
            channel = None
            for _ in range(int(limits.BACKSTOP)):
                with suppress(TimeoutError):
                    channel = listener.accept()[0]
                if channel or process.poll() is not None:
                    break
        if not channel:
            raise SandboxError(self._end(process) or "het aparte proces start niet")
        try:
            with channel:
                channel.settimeout(limits.BACKSTOP)
                if channel.recv(len(token)) != token.encode():
                    raise SandboxError("een ander programma maakte verbinding")
                # In a Windows environment, python.exe only starts the real Python.
                started = psutil.Process(process.pid)
                python = [started, *started.children()][-1]
                yield Guest(python.pid, channel, sum(python.cpu_times()[:2]))
        finally:
            self._end(process)
