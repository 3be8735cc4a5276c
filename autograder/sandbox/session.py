"""A learner's code behind a wall, as the grader uses it: metered, and started afresh when it takes its guest down."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from autograder.sandbox import requests
from autograder.sandbox.replies import Parsed, Reply, parsed_in, reply_in
from autograder.sandbox.requests import Request
from autograder.sandbox.wall import Guest, Lost, Wall
from leshulp.authoring import StandIn
from leshulp.check.calls import Batch, Kind, Outcome

# All in seconds of computation and sleep.
NOTEBOOK_SECONDS = 9.0
STATEMENT_SECONDS = 3.0
RESTART_SECONDS = 0.02  # charged, so that restarts are bounded too
CALL_SECONDS = 2.0
CHARACTER_SECONDS = 0.0001  # more for a call, by the length of its arguments
AFTER_STUCK = 0.2  # the part of its time that a call gets once the function has been stuck, like the self-check


@dataclass(frozen=True)
class Pace:
    batch: float
    call: float  # for each call, when the batch has not managed in its time
    scratch: float  # for a statement that the answer does not need


PATIENT = Pace(batch=0.3, call=CALL_SECONDS, scratch=0.03)
WITH_LIBRARIES = Pace(batch=0.5, call=CALL_SECONDS, scratch=0.5)
BRISK = Pace(batch=0.02, call=0.1, scratch=0.03)  # for code that looks like an endless loop


class OutOfTime(Exception):
    """The notebook's time is up, and it is not known whether its code would have ended."""


@dataclass
class Budget:
    """One notebook's time. Waiting for a core does not count, so a busy machine changes no mark."""

    left: float = NOTEBOOK_SECONDS


@dataclass(frozen=True)
class Setting:
    """What a guest starts with."""

    files: Mapping[str, bytes]
    libraries: Collection[str]
    given: Mapping[str, str]  # the source of the course's right functions of earlier lessons
    use_own: bool  # whether the learner's own take over where those cannot be called
    put_back: bool  # whether to undo a statement such as `sum = 0`


def _ask(guest: Guest, request: Request, seconds: float, budget: Budget) -> str:
    if budget.left <= 0:
        raise OutOfTime
    allowed = min(seconds, budget.left)
    before = guest.spent
    try:
        return guest.ask(requests.as_text(request), allowed)
    except Lost as lost:
        budget.left -= RESTART_SECONDS
        if lost.kind == Kind.STUCK and allowed < seconds:
            raise OutOfTime from None
        raise
    finally:
        budget.left -= guest.spent - before


def parse(wall: Wall, cell: str, budget: Budget) -> Parsed:
    """Have the Python behind this wall read a cell."""
    for _ in range(2):  # A death counts only if it repeats.
        try:
            with wall.guest({}, ()) as guest:
                return parsed_in(_ask(guest, {"read": cell}, STATEMENT_SECONDS, budget))
        except Lost:
            continue
    return Parsed(error=RecursionError.__name__)


class Session(StandIn):
    """Runs statements, and is the stand-in for the learner's function in the hidden tests."""

    def __init__(self, wall: Wall, setting: Setting, function: str, pace: Pace, budget: Budget) -> None:
        self._wall = wall
        self._setting = setting
        self._function = function
        self._pace = pace
        self._budget = budget
        self._stack = ExitStack()
        self._guest: Guest | None = None
        self._history: list[Request] = []  # what a new guest must be told first
        if setting.given:
            given = {name: wall.bytecode_of(source) for name, source in setting.given.items()}
            self._history.append({"given": given, "use_own": setting.use_own})
        self._has_died = False
        self._has_been_stuck = False
        self._last: tuple[Batch, list[Outcome]] | None = None
        self.misfits: set[str] = set()
        self.absent_in_calls: set[str] = set()  # the modules that the function looked for in vain
        self.met_breakpoint = False

    def close(self) -> None:
        self._guest = None
        self._stack.close()

    def _started(self) -> Guest:
        if self._guest is None:
            self._guest = self._stack.enter_context(self._wall.guest(self._setting.files, self._setting.libraries))
            for request in self._history:
                _ask(self._guest, request, STATEMENT_SECONDS, self._budget)
        return self._guest

    def _ask(self, request: Request, count: int, seconds: float) -> Reply:
        """A death counts only if it repeats: the first may have come from outside."""
        try:
            reply = reply_in(_ask(self._started(), request, seconds, self._budget), count)
        except Lost as lost:
            self.close()
            if lost.kind != Kind.DIED or self._has_died:
                raise
            self._has_died = True
            return self._ask(request, count, seconds)
        self.misfits |= reply.misfits
        self.met_breakpoint |= any(outcome.met_breakpoint for outcome in reply.outcomes)
        return reply

    def run(self, cell: str, source: str, line: int, is_scratch: bool) -> Reply:
        """Run one statement. One that takes the guest down leaves no trace."""
        request = {"run": source, "cell": cell, "line": line, "put_back": self._setting.put_back}
        self._last = None
        try:
            reply = self._ask(request, 1, self._pace.scratch if is_scratch else STATEMENT_SECONDS)
        except Lost as lost:
            self._has_died = False
            return Reply([Outcome(lost.kind)])
        self._history.append(request)
        return reply

    def _call(self, batch: Batch, seconds: float) -> list[Outcome]:
        reply = self._ask({"call": self._function, "batch": tuple(batch)}, len(batch.calls), seconds)
        self.absent_in_calls |= reply.absent
        return reply.outcomes

    def _seconds_for(self, arguments: Sequence[Any]) -> float:
        seconds = min(self._pace.call + CHARACTER_SECONDS * len(repr(arguments)), CALL_SECONDS)
        return seconds * AFTER_STUCK if self._has_been_stuck else seconds

    def _one_by_one(self, batch: Batch) -> list[Outcome]:
        """Tell a function that is slow from one that does not end. The outcomes stop at the call that does not."""
        outcomes: list[Outcome] = []
        repeats = 2 if batch.effects else 1
        try:
            for arguments in batch.calls:
                outcomes += self._call(batch._replace(calls=[arguments]), repeats * self._seconds_for(arguments))
            # Some side effects show only after later calls.
            return self._call(batch, STATEMENT_SECONDS) if batch.effects else outcomes
        except Lost as lost:
            self._has_been_stuck |= lost.kind == Kind.STUCK
            return [*outcomes[: len(batch.calls) - 1], Outcome(lost.kind)]

    def _outcomes(self, batch: Batch) -> list[Outcome]:
        if self._has_been_stuck:
            return self._one_by_one(batch)
        try:
            return self._call(batch, self._pace.batch)
        except Lost:
            return self._one_by_one(batch)

    def call_batch(self, batch: Batch) -> list[Outcome]:
        # Criteria that look at different parts of the same results follow each other.
        if self._last is None or self._last[0] != batch:
            self._last = batch, self._outcomes(batch)
        return self._last[1]
