"""The trusted end of the line to a guest in another process: it meters the guest, and believes nothing that it says."""

import json
import select
import socket
import time
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.sandbox import limits
from autograder.sandbox.native import scratch
from autograder.sandbox.wall import Lost, SandboxError
from leshulp.check.calls import Kind

POLL = 0.05  # seconds between two looks at a guest that has not answered yet
READY = b"\n"
ASLEEP = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)


class Connection:
    def __init__(self, pid: int, channel: socket.socket, folder: Path) -> None:
        self._channel = channel
        self._folder = folder
        self._started = time.monotonic()
        self._slept = 0.0
        channel.settimeout(limits.BACKSTOP)
        try:
            if channel.recv(1) != READY:
                raise ConnectionResetError
            self._process = psutil.Process(pid)
            self._cpu_at_start = self._cpu = self._read_cpu()
        except (OSError, psutil.Error) as error:
            raise SandboxError("het afgeschermde proces kon niet starten") from error
        channel.settimeout(POLL)

    @property
    def spent(self) -> float:
        return self._cpu - self._cpu_at_start + self._slept

    def ask(self, request: str, seconds: float) -> str:
        allowed = self.spent + seconds
        unsent = memoryview(json.dumps(request).encode() + b"\n")
        reply = bytearray()
        polled = time.monotonic()
        while not reply.endswith(b"\n"):
            was_silent = False
            try:
                if unsent:
                    unsent = unsent[self._channel.send(unsent) :]
                else:
                    reply += self._receive(limits.REPLY - len(reply))
            except TimeoutError:
                was_silent = True
            except OSError:
                raise Lost(Kind.DIED) from None
            if was_silent or time.monotonic() - polled >= POLL:
                self._meter(allowed, was_silent)
                polled = time.monotonic()
        with suppress(psutil.Error):  # The next request finds out that it is gone.
            self._cpu = self._read_cpu()
        return _decode(reply)

    def _receive(self, room: int) -> bytes:
        received = self._channel.recv(65536)
        if not received or len(received) > room:
            raise Lost(Kind.DIED)
        return received

    def _read_cpu(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    def _has_spoken(self) -> bool:
        readable, _, _ = select.select([self._channel], [], [], 0)
        return bool(readable)

    def _meter(self, allowed: float, was_silent: bool) -> None:
        try:
            with self._process.oneshot():
                cpu = self._read_cpu()
                # Only Linux tells a process that sleeps from one that waits for a core.
                asleep = self._process.status() in ASLEEP if psutil.LINUX else cpu == self._cpu
                threads = self._process.num_threads()
                memory = self._process.memory_info().rss
        except psutil.Error:
            raise Lost(Kind.DIED) from None
        # On a busy machine, a guest also sleeps while it waits for us.
        if asleep and was_silent and not self._has_spoken():
            self._slept += max(0.0, POLL - (cpu - self._cpu))
        self._cpu = cpu
        if threads > limits.THREADS or memory > limits.MEMORY or scratch.overflows(self._folder):
            raise Lost(Kind.DIED)
        if self.spent > allowed:
            raise Lost(Kind.STUCK)
        if time.monotonic() - self._started > limits.BACKSTOP:
            raise SandboxError("de computer was te zwaar belast")


def _decode(line: bytearray) -> str:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        raise Lost(Kind.DIED) from None
    if not isinstance(reply, str):
        raise Lost(Kind.DIED)
    return reply
