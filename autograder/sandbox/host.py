"""The process that a launcher starts. It has never seen the solutions or another learner's work."""

import gc
import json
import os
import signal
import socket
import sys
import threading
from pathlib import Path
from typing import Any

from autograder.sandbox import guest


def _silence() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(null, descriptor)
    os.close(null)


def _fork_on_request(settings: dict[str, Any]) -> None:
    """One confined fork at a time. When the launcher goes away, so do this process and its fork."""
    from autograder.sandbox import confine

    control = socket.socket(fileno=settings["control"])
    namespace = guest.warm_up(settings["libraries"], settings["package"])
    bpf = confine.compile_filter()
    confine.restrict_files(Path.cwd(), [Path(path) for path in settings["secrets"]], settings["package"])
    _silence()
    gc.freeze()  # A collection in the fork would copy every page.
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as channel:
            if (pid := os.fork()) == 0:
                try:
                    control.close()
                    confine.restrict_process(bpf)
                    guest.serve(channel, namespace)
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
    namespace = guest.warm_up(settings["libraries"], settings["package"])
    lifeline = os.dup(0)

    def leave_with_launcher() -> None:
        os.read(lifeline, 1)
        os._exit(0)

    threading.Thread(target=leave_with_launcher, daemon=True).start()
    channel = socket.create_connection(("127.0.0.1", settings["port"]))
    channel.sendall(settings["token"].encode())
    _silence()
    guest.serve(channel, namespace)


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    (_fork_on_request if "control" in settings else _serve_once)(settings)
