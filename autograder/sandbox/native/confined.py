"""The native wall of Linux: each guest is a confined fork of a warm process."""

import site
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import leshulp
from autograder.sandbox import limits
from autograder.sandbox.native.connection import Connection
from autograder.sandbox.native.launch import Launcher, Process
from autograder.sandbox.wall import SandboxError, last_line


def obstacle() -> str | None:
    """Why this system cannot put up the wall, found by trying it in a process of its own."""
    if sys.platform != "linux":
        return "dat kan alleen op Linux"
    trial = subprocess.run([sys.executable, "-P", "-m", "autograder.sandbox.native.confine"], capture_output=True)
    if trial.returncode:
        return last_line(trial.stderr) or "het proefproces is gestopt"
    return None


def _library_folders() -> list[str]:
    """Where this Python finds its libraries. A guest cannot tell, because its home and environment are others."""
    installed_by_hand = [entry for entry in sys.path if any(Path(entry).glob("*.dist-info"))]
    folders = [
        sysconfig.get_path("stdlib"),
        f"{sys.base_prefix}/lib",
        *site.getsitepackages(),
        site.getusersitepackages(),
        *installed_by_hand,
        *leshulp.__path__,
    ]
    return [str(Path(folder).resolve()) for folder in folders]


class _Host(NamedTuple):
    process: Process
    control: socket.socket


class Confined(Launcher):
    def __init__(self, hidden: Iterable[Path]) -> None:
        super().__init__()
        self._hidden = [str(path.resolve()) for path in hidden]
        self._hosts: dict[tuple[str, ...], _Host] = {}  # by the libraries that they have imported

    def _start_host(self, libraries: tuple[str, ...]) -> _Host:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        ours.settimeout(limits.BACKSTOP)
        with theirs:
            settings = {
                "control": theirs.fileno(),
                "libraries": libraries,
                "readable": _library_folders(),
                "hidden": self._hidden,
            }
            return _Host(self._start(settings, pass_fds=[theirs.fileno()]), ours)

    def _tell_host(self, libraries: tuple[str, ...], *descriptors: int) -> bytes:
        """With a channel, the host forks a guest for it and replies with its id. Without, it ends that guest."""
        host = self._hosts[libraries]
        with suppress(OSError):
            socket.send_fds(host.control, [b"."], descriptors)
            if reply := host.control.recv(32):
                return reply
        del self._hosts[libraries]
        host.control.close()
        raise SandboxError(self._end(host.process) or "het afgeschermde proces is gestopt")

    @contextmanager
    def _connect(self, libraries: tuple[str, ...]) -> Iterator[Connection]:
        if libraries not in self._hosts:
            self._hosts[libraries] = self._start_host(libraries)
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                pid = int(self._tell_host(libraries, theirs.fileno()))
            try:
                yield Connection(pid, ours, self._scratch)
            finally:
                self._tell_host(libraries)

    def close(self) -> None:
        super().close()
        for host in self._hosts.values():
            host.control.close()
