"""No wall but a process of its own: a new Python for each guest, with limits on time and memory."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from autograder.sandbox import limits
from autograder.sandbox.native.connection import Connection
from autograder.sandbox.native.launch import Launcher, Process
from autograder.sandbox.wall import SandboxError


class Unconfined(Launcher):
    @contextmanager
    def _connect(self, libraries: tuple[str, ...]) -> Iterator[Connection]:
        token = secrets.token_hex()
        # Over loopback, because on Windows a process cannot inherit a socket.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            process = self._start({"port": listener.getsockname()[1], "token": token, "libraries": libraries})
            channel = self._accept(listener, process)
        try:
            with channel:
                channel.settimeout(limits.BACKSTOP)
                if channel.recv(len(token)) != token.encode():
                    raise SandboxError("een ander programma maakte verbinding")
                # In a Windows environment, python.exe only starts the real Python.
                started = psutil.Process(process.pid)
                python = [started, *started.children()][-1]
                yield Connection(python.pid, channel, self._scratch)
        finally:
            self._end(process)

    def _accept(self, listener: socket.socket, process: Process) -> socket.socket:
        listener.settimeout(1)
        for _ in range(int(limits.BACKSTOP)):
            with suppress(TimeoutError):
                channel, _ = listener.accept()
                return channel
            if process.poll() is not None:
                break
        raise SandboxError(self._end(process) or "het aparte proces start niet")
