"""The trusted end of the line to one guest: it meters the guest, and believes nothing that it says."""

import json
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import psutil

from autograder.sandbox import limits, scratch
from autograder.sandbox.launch import Guest, SandboxError
from leshulp.check.calls import MAX_TEXT, Effect, Kind, Outcome, plain
from leshulp.check.console import MAX_PRINTED

POLL = 0.05
KINDS, EFFECTS = frozenset(Kind), frozenset(Effect)


class Lost(Exception):
    """The guest ran out of time or died, and must be replaced."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind


@dataclass
class Budget:
    """One notebook's time. Waiting for a core does not count, so a busy machine changes no mark."""

    spent: float = 0.0
    started: float = field(default_factory=time.monotonic)

    @property
    def step(self) -> float:
        return max(limits.LEAST_SECONDS, (limits.SECONDS - self.spent) / 2)


def parse(reply: bytes, count: int) -> list[Outcome]:
    """Outcomes for `count` calls; fewer only if the last one ended the batch."""
    outcomes = []
    try:
        for kind, name, value, line, code, printed, effect, met_breakpoint in json.loads(reply):
            if kind not in KINDS or effect not in EFFECTS or not 0 <= line < 10**6:
                raise Lost(Kind.DIED)
            value = plain(value) if kind == Kind.RETURNED else str(value or "")[:MAX_TEXT]
            name, code, printed = str(name)[:MAX_TEXT], str(code)[:MAX_TEXT], str(printed)[: MAX_PRINTED + 1]
            outcomes.append(Outcome(kind, name, value, line, code, printed, effect, bool(met_breakpoint)))
    except (ValueError, TypeError, RecursionError):
        raise Lost(Kind.DIED) from None
    ended = 0 < len(outcomes) < count and outcomes[-1].kind in (Kind.STUCK, Kind.ASKED)
    if len(outcomes) != count and not ended:
        raise Lost(Kind.DIED)
    return outcomes


class Connection:
    def __init__(self, guest: Guest, folder: Path, budget: Budget) -> None:
        self._guest, self._folder, self._budget = guest, folder, budget
        guest.channel.settimeout(limits.BACKSTOP)
        try:
            ready = guest.channel.recv(3)
        except OSError:
            ready = b""
        if ready != b"[]\n":
            raise SandboxError("het proces kon zichzelf niet afschermen")
        guest.channel.settimeout(POLL)
        self._polled, self._cpu = time.monotonic(), guest.cpu

    @cached_property
    def _process(self) -> psutil.Process:
        return psutil.Process(self._guest.pid)

    def _meter(self, allowed: float) -> None:
        now = time.monotonic()
        if now - self._polled >= POLL:
            try:
                with self._process.oneshot():
                    cpu = sum(self._process.cpu_times()[:2])
                    idle = self._process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
                    greedy = (
                        self._process.num_threads() > limits.THREADS or self._process.memory_info().rss > limits.MEMORY
                    )
            except psutil.Error:
                raise Lost(Kind.DIED) from None
            # A guest that waits for us is idle too, so sleep counts for one poll at most.
            self._budget.spent += max(cpu - self._cpu, POLL if idle else 0)
            self._polled, self._cpu = now, cpu
            if greedy or scratch.overflows(self._folder):
                raise Lost(Kind.DIED)
        if self._budget.spent > min(allowed, limits.LAST_SECOND):
            raise Lost(Kind.STUCK)
        if now - self._budget.started > limits.BACKSTOP:
            raise SandboxError("de computer was te zwaar belast")

    def ask(self, request: object, count: int = 1, seconds: float | None = None) -> list[Outcome]:
        allowed = self._budget.spent + (seconds or self._budget.step)
        unsent, reply = memoryview(json.dumps(request).encode() + b"\n"), bytearray()
        while not reply.endswith(b"\n"):
            self._meter(allowed)
            try:
                if unsent:
                    unsent = unsent[self._guest.channel.send(unsent) :]
                    continue
                received = self._guest.channel.recv(65536)
            except TimeoutError:
                continue
            except OSError:
                received = b""
            reply += received
            if not received or len(reply) > limits.REPLY:
                raise Lost(Kind.DIED)
        return parse(bytes(reply), count)
