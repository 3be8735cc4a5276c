"""Call a learner's function and describe what happened as plain data."""

import io
import linecache
import marshal
import numbers
import re
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from leshulp.check.watchdog import TooSlow, Watchdog

__watcher__ = True
MAX_ITEMS = 1000
MAX_TEXT = 200
HUGE = 2**63
PATIENCE = 2.0  # seconds that a learner waits for one call in a notebook

Function = Callable[..., Any]


class Kind(StrEnum):
    RETURNED = "returned"
    REFUSED = "refused"  # with a ValueError
    CRASHED = "crashed"
    STUB = "stub"
    STUCK = "stuck"
    DIED = "died"  # and took its process along


RUNAWAY = (Kind.STUCK, Kind.DIED)


class Effect(StrEnum):
    NONE = ""
    CHANGED_ARGUMENTS = "arguments"
    DIFFERS_ON_REPEAT = "repeat"
    OVERWRITTEN_LATER = "overwritten"


class Outcome(NamedTuple):
    kind: str
    type: str = ""  # of the result or the error
    value: Any = None  # the result, or the error's message
    line: int = 0
    code: str = ""  # the learner's line that raised the error
    printed: bool = False
    effect: str = Effect.NONE

    @property
    def deliberate(self) -> bool:
        """Whether the learner's own line raises the error."""
        return bool(re.search(r"(^|: *)(raise|assert)\b", self.code))


class Batch(NamedTuple):
    calls: Sequence[Sequence[Any]]
    keys: Sequence[str] = ()  # to look up in a result, since a Counter leaves its zeros out
    effects: bool = False  # whether to look for side effects


def plain(value: Any, keys: Sequence[str] = (), depth: int = 2) -> Any:
    """Copy a result as JSON data, so that no `__eq__` of the learner's takes part in a comparison."""
    if value is None or type(value) is float or (type(value) is int and -HUGE < value < HUGE):
        return value
    if depth and isinstance(value, (dict, Mapping)):
        if hasattr(value, "__missing__"):
            value = {key: value[key] for key in keys} | dict(value)
        return {str(key)[:MAX_TEXT]: plain(item, (), depth - 1) for key, item in islice(value.items(), MAX_ITEMS)}
    if isinstance(value, int):
        return int(value) if -HUGE < value < HUGE else float("inf")
    if isinstance(value, str):
        return str(value)[:MAX_TEXT]
    if isinstance(value, list | tuple) and depth:
        return [plain(item, (), depth - 1) for item in value[:MAX_ITEMS]]
    if type(value).__module__ == "numpy" and hasattr(value, "tolist") and type(value.tolist()) is not type(value):
        return plain(value.tolist(), keys, depth)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    return f"<{type(value).__name__}>"


class _Sink(io.TextIOBase):
    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def _failure(error: BaseException, function: Function) -> Outcome:
    frames = list(traceback.walk_tb(error.__traceback__))
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [pair for pair in frames if pair[0].f_code.co_filename == cell]
    own = own or [pair for pair in frames if pair[0].f_globals.get("__name__") == "__main__"]
    line = own[-1][1] or 0 if own else 0
    code = linecache.getline(own[-1][0].f_code.co_filename, line).strip()[:MAX_TEXT] if own else ""
    kinds = {TooSlow: Kind.STUCK, NotImplementedError: Kind.STUB, ValueError: Kind.REFUSED}
    kind = next((kind for base, kind in kinds.items() if isinstance(error, base)), Kind.CRASHED)
    return Outcome(kind, type(error).__name__, str(error)[:MAX_TEXT], line, code)


def _copy(arguments: Any) -> Any:
    return marshal.loads(marshal.dumps(arguments))


def run(function: Function, batch: Batch, patience: float = float("inf")) -> list[Outcome]:
    """One outcome per call. The list ends early, with a stuck outcome, when a call takes too long."""
    outcomes: list[Outcome] = []
    results = []
    sink, watchdog = _Sink(), Watchdog(function, patience)

    def call(arguments: Sequence[Any]) -> tuple[Outcome, Any]:
        watchdog.calls += 1
        sink.used = False
        try:
            result = function(*arguments)
            outcome = Outcome(Kind.RETURNED, type(result).__name__, plain(result, batch.keys), printed=sink.used)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            result, outcome = None, _failure(error, function)
        return (outcome._replace(kind=Kind.STUCK) if watchdog.fired else outcome), result

    try:
        with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings(action="ignore"), watchdog:
            for arguments in batch.calls:
                copy = _copy(arguments)
                outcome, result = call(copy)
                if batch.effects and outcome.kind == Kind.RETURNED:
                    if repr(copy) != repr(arguments):
                        outcome = outcome._replace(effect=Effect.CHANGED_ARGUMENTS)
                    elif repr(call(_copy(arguments))[0].value) != repr(outcome.value):
                        outcome = outcome._replace(effect=Effect.DIFFERS_ON_REPEAT)
                outcomes.append(outcome._replace(kind=Kind.STUCK) if watchdog.fired else outcome)
                results.append(result)
                if watchdog.fired:
                    return outcomes
    except TooSlow:  # It struck between two calls.
        return [*outcomes[: len(batch.calls) - 1], Outcome(Kind.STUCK)]

    if batch.effects:
        for index, (outcome, result) in enumerate(zip(outcomes, results, strict=True)):
            settled = outcome.kind != Kind.RETURNED or outcome.effect
            if not settled and repr(plain(result, batch.keys)) != repr(outcome.value):
                outcomes[index] = outcome._replace(effect=Effect.OVERWRITTEN_LATER)
    return outcomes
