"""The process that a native wall starts. It has never seen the solutions or another learner's work."""

import gc
import json
import os
import signal
import socket
import sys
import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from autograder.sandbox import guest, interior


def _warm_up(settings: dict[str, Any]) -> None:
    """Import the libraries at no learner's expense."""
    for name in settings["libraries"]:
        if find_spec(name.partition(".")[0]):
            import_module(name)
    interior.furnish()
    interior.forbid(settings["package"])
    # As in a Jupyter kernel, the learner's own modules come between the standard library and the others.
    installed = (index for index, folder in enumerate(sys.path) if folder.endswith("-packages"))
    sys.path.insert(next(installed, 0), "")


def _silence() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(null, descriptor)
    os.close(null)


def _serve(channel: socket.socket) -> None:
    interior.seed()
    channel.sendall(b"\n")  # Ready, and no learner's code has run yet.
    for line in channel.makefile("rb"):
        reply = guest.answer(json.loads(line))
        channel.sendall(json.dumps(reply).encode() + b"\n")


def _fork_on_request(settings: dict[str, Any]) -> None:
    """One confined fork at a time. When the wall goes away, so do this process and its fork."""
    from autograder.sandbox.native import confine

    control = socket.socket(fileno=settings["control"])
    _warm_up(settings)
    bpf = confine.compile_filter()
    readable = [Path(path) for path in settings["readable"]]
    hidden = [Path(path) for path in settings["hidden"]]
    confine.restrict_files(Path.cwd(), readable, hidden, settings["package"])
    _silence()
    gc.freeze()  # A collection in the fork would copy every page.
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as channel:
            if (pid := os.fork()) == 0:
                try:
                    control.close()
                    confine.restrict_process(bpf)
                    _serve(channel)
                finally:
                    os._exit(0)
        try:
            control.send(str(pid).encode())
            control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        control.send(b".")


def _serve_once(settings: dict[str, Any]) -> None:
    """Without confinement, and with nothing that only one system has."""
    _warm_up(settings)
    lifeline = os.dup(0)

    def leave_with_wall() -> None:
        os.read(lifeline, 1)
        os._exit(0)

    threading.Thread(target=leave_with_wall, daemon=True).start()
    channel = socket.create_connection(("127.0.0.1", settings["port"]))
    channel.sendall(settings["token"].encode())
    _silence()
    _serve(channel)


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    if "control" in settings:
        _fork_on_request(settings)
    else:
        _serve_once(settings)
