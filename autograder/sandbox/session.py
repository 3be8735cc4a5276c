"""A learner's function as the hidden tests see it: a stand-in for code that runs in the sandbox."""

import base64
import marshal
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from types import CodeType

from autograder import storage
from autograder.sandbox import limits, scratch
from autograder.sandbox.connection import Budget, Connection, Lost
from autograder.sandbox.launch import Launcher, libraries_for
from leshulp.authoring import with_helpers
from leshulp.check.calls import RUNAWAY, Batch, Function, Kind, Outcome
from leshulp.program import Statement


@dataclass(frozen=True)
class Script:
    function: str
    statements: Sequence[Statement]
    protect: bool  # whether to undo a statement such as `sum = 0`
    given: Sequence[Function] = ()  # correct versions of earlier exercises
    files: Mapping[str, bytes] = field(default_factory=dict)


def _text(code: CodeType) -> str:
    return base64.b64encode(marshal.dumps(code)).decode()


class Session:
    """Replaces a guest that is lost, so that one runaway call costs only its own criterion."""

    def __init__(self, launcher: Launcher, script: Script, budget: Budget) -> None:
        self._launcher, self._script, self._budget = launcher, script, budget
        self._stack = ExitStack()
        self._connection: Connection | None = None
        self._last: tuple[Batch, list[Outcome]] | None = None
        self.ran: dict[Statement, Outcome] = {}

    def close(self) -> None:
        self._connection = None
        self._stack.close()

    def _start(self) -> Connection | None:
        """Run the statements. One that takes the guest down is left out of the next try."""
        script, launcher = self._script, self._launcher
        self._stack.callback(scratch.empty, launcher.scratch)
        libraries = libraries_for(name for statement in script.statements for name in statement.reads)
        connection = Connection(self._stack.enter_context(launcher.guest(libraries)), launcher.scratch, self._budget)
        storage.write_all(launcher.scratch, script.files)
        for function in script.given:
            codes = {name: _text(each.__code__) for name, each in with_helpers(function).items()}
            connection.ask({"give": function.__name__, "codes": codes})
        for statement in script.statements:
            if statement in self.ran and self.ran[statement].kind in RUNAWAY:
                continue
            request = {"run": _text(statement.code), "cell": statement.cell, "protect": script.protect}
            try:
                (self.ran[statement],) = connection.ask(request)
            except Lost as lost:
                self.ran[statement] = Outcome(lost.kind)
                self._budget.spent += limits.LEAST_SECONDS  # so that restarts are bounded too
                self.close()
                return None
        return connection

    def _call(self, batch: Batch, seconds: float | None = None) -> list[Outcome]:
        try:
            while not self._connection:
                if self._budget.spent > limits.LAST_SECOND:
                    raise Lost(Kind.STUCK)
                self._connection = self._start()
            return self._connection.ask({"call": self._script.function, "batch": batch}, len(batch.calls), seconds)
        except Lost:
            self.close()
            raise

    def _one_by_one(self, batch: Batch, kind: Kind) -> list[Outcome]:
        """Find the call that the guest did not survive, for the feedback."""
        outcomes: list[Outcome] = []
        allowed = self._budget.spent + limits.LEAST_SECONDS
        for arguments in batch.calls[:-1]:
            try:
                outcomes += self._call(batch._replace(calls=[arguments]), limits.LEAST_SECONDS)
            except Lost:
                break
            if self._budget.spent > allowed:
                break
        return [*outcomes, Outcome(kind)]

    def call_batch(self, batch: Batch) -> list[Outcome]:
        # Criteria that look at different parts of the same results follow each other.
        if not self._last or self._last[0] != batch:
            try:
                self._last = batch, self._call(batch)
            except Lost as lost:
                self._last = batch, self._one_by_one(batch, lost.kind)
        return self._last[1]
