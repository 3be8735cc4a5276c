"""Call a learner's function and describe what happened as plain data."""

import linecache
import marshal
import numbers
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from leshulp.check.console import Console
from leshulp.check.guard import Allowance, Guard, TooSlow
from leshulp.check.origin import OWN_CODE, origin_of

MAX_ITEMS = 1000
MAX_TEXT = 200
HUGE = 2**63
HUGE_NEGATIVE = -HUGE

ONE_CALL = Allowance(seconds=1.0, per_line=0.5, per_library_line=0.4)
STUCK_BEFORE = Allowance(seconds=0.2, per_line=0.2, per_library_line=0.1)  # so that each criterion need not wait
BATCH_SECONDS = 6.0
PATIENT = Allowance(seconds=BATCH_SECONDS, per_line=0.5, per_library_line=0.4)  # so that a slow machine builds the same

Function = Callable[..., Any]
SmallTable = dict[str, int | float | None]


class Kind(StrEnum):
    RETURNED = "returned"
    REFUSED = "refused"  # with a ValueError
    CRASHED = "crashed"
    STUB = "stub"
    ASKED = "asked"  # for input, which nobody gives during a check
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
    printed: str = ""  # the start of what the call printed
    effect: str = Effect.NONE
    met_breakpoint: bool = False  # and went on, as if it were not there
    origin: str = OWN_CODE  # of the error

    @property
    def deliberate(self) -> bool:
        """Whether the learner's own line raises the error."""
        return bool(re.search(r"(^|: *)(raise|assert)\b", self.code))


class Batch(NamedTuple):
    calls: Sequence[Sequence[Any]]
    keys: Sequence[str] = ()  # to look up in a result, since a Counter leaves its zeros out
    effects: bool = False  # whether to look for side effects


def _is_small_table(value: dict[Any, Any]) -> bool:
    """Names with numbers, as nearly every result is. Such a one is plain already."""
    for key, item in value.items():
        if type(key) is not str or len(key) > MAX_TEXT:
            return False
        if not (HUGE_NEGATIVE < item < HUGE if type(item) is int else type(item) is float or item is None):
            return False
    return len(value) <= MAX_ITEMS


def plain(value: Any, keys: Sequence[str] = (), depth: int = 2) -> Any:
    """Copy a result as JSON data, so that no `__eq__` of the learner's takes part in a comparison."""
    if type(value) is dict and depth and _is_small_table(value):
        return value.copy()
    if value is None or type(value) is float or (type(value) is int and HUGE_NEGATIVE < value < HUGE):
        return value
    if depth and isinstance(value, (dict, Mapping)):
        if hasattr(value, "__missing__"):
            value = {key: value[key] for key in keys} | dict(value)
        return {str(key)[:MAX_TEXT]: plain(item, (), depth - 1) for key, item in islice(value.items(), MAX_ITEMS)}
    if isinstance(value, int):
        return int(value) if HUGE_NEGATIVE < value < HUGE else float("inf")
    if isinstance(value, str):
        return str(value)[:MAX_TEXT]
    if isinstance(value, list | tuple) and depth:
        return [plain(item, (), depth - 1) for item in value[:MAX_ITEMS]]
    if type(value).__module__ == "numpy" and hasattr(value, "tolist") and type(value.tolist()) is not type(value):
        return plain(value.tolist(), keys, depth)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    return f"<{type(value).__name__}>"[:MAX_TEXT]


def _cell_of(function: Function) -> str | None:
    """Unknown for a function that another one has made, such as a decorator's wrapper."""
    code = getattr(function, "__code__", None)
    return code.co_filename if code and "<locals>" not in code.co_qualname else None


def _learners_line(error: BaseException, function: Function) -> tuple[int, str]:
    """The number and text of the last line that ran in the function's own cell, or else in the notebook."""
    cell = _cell_of(function)
    in_cell = in_notebook = None
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == cell:
            in_cell = step
        elif step.tb_frame.f_globals.get("__name__") == "__main__":
            in_notebook = step
        step = step.tb_next
    last = in_cell or in_notebook
    if last is None:
        return 0, ""
    line = last.tb_lineno or 0
    return line, linecache.getline(last.tb_frame.f_code.co_filename, line).strip()[:MAX_TEXT]


def _failure(error: BaseException, function: Function) -> Outcome:
    if isinstance(error, NotImplementedError):
        kind = Kind.STUB
    elif isinstance(error, ValueError):
        kind = Kind.REFUSED
    else:
        kind = Kind.CRASHED
    name, message, origin = (text[:MAX_TEXT] for text in (type(error).__name__, str(error), origin_of(error)))
    return Outcome(kind, name, message, *_learners_line(error, function), origin=origin)


def _copy(arguments: Any) -> Any:
    return marshal.loads(marshal.dumps(arguments))


class _Caller:
    """Makes the calls of one batch."""

    def __init__(self, function: Function, batch: Batch) -> None:
        self._function = function
        self._batch = batch
        self._console = Console()
        self._failures: dict[object, Outcome] = {}

    def outcomes(self) -> list[Outcome]:
        with self._console, warnings.catch_warnings(action="ignore"):
            made = self._examine_all()
        if self._batch.effects:
            return [self._look_again(outcome, result) for outcome, result in made]
        return [outcome for outcome, _ in made]

    def _examine_all(self) -> list[tuple[Outcome, Any]]:
        return [self._examine(arguments) for arguments in self._batch.calls]

    def _call(self, arguments: Sequence[Any]) -> tuple[Outcome, Any]:
        """The outcome, and the result itself."""
        try:
            result = self._function(*arguments)
            outcome = self._returned(result)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            result = None
            outcome = self._failure(error)
        return (self._with_console(outcome) if self._console.was_used else outcome), result

    def _returned(self, result: Any) -> Outcome:
        return Outcome(Kind.RETURNED, type(result).__name__[:MAX_TEXT], plain(result, self._batch.keys))

    def _failure(self, error: BaseException) -> Outcome:
        """Most calls that fail do so alike, and finding their line takes longer than the call did."""
        way: list[object] = [type(error), str(error), type(error.__context__)]
        step = error.__traceback__
        while step and (step := step.tb_next):  # The first is this caller's own.
            way += id(step.tb_frame.f_code), step.tb_lasti
        key = tuple(way)
        if key not in self._failures:
            self._failures[key] = _failure(error, self._function)
        return self._failures[key]

    def _with_console(self, outcome: Outcome) -> Outcome:
        console = self._console
        if console.asked:
            outcome = Outcome(Kind.ASKED, line=outcome.line, code=outcome.code)
        outcome = outcome._replace(printed=console.printed, met_breakpoint=console.met_breakpoint)
        console.clear()
        return outcome

    def _examine(self, arguments: Sequence[Any]) -> tuple[Outcome, Any]:
        """Call with a copy of the arguments, and look for the side effects that show at once."""
        copy = _copy(arguments)
        outcome, result = self._call(copy)
        if not self._batch.effects or outcome.kind != Kind.RETURNED:
            return outcome, result
        if repr(copy) != repr(arguments):
            return outcome._replace(effect=Effect.CHANGED_ARGUMENTS), result
        repeated, _ = self._call(_copy(arguments))
        if repeated.kind == Kind.STUCK:
            return repeated, None
        if repr(repeated.value) != repr(outcome.value):
            return outcome._replace(effect=Effect.DIFFERS_ON_REPEAT), result
        return outcome, result

    def _look_again(self, outcome: Outcome, result: Any) -> Outcome:
        """A later call may have changed the result of this one."""
        if outcome.kind != Kind.RETURNED or outcome.effect:
            return outcome
        if repr(plain(result, self._batch.keys)) != repr(outcome.value):
            return outcome._replace(effect=Effect.OVERWRITTEN_LATER)
        return outcome


class _GuardedCaller(_Caller):
    """Ends the batch at a call that takes too long."""

    _last_stuck: object = None

    def __init__(self, function: Function, batch: Batch, allowance: Allowance) -> None:
        super().__init__(function, batch)
        self._guard = Guard(STUCK_BEFORE if function is _GuardedCaller._last_stuck else allowance)

    def outcomes(self) -> list[Outcome]:
        with self._guard:
            outcomes = super().outcomes()
        if self._must_end():
            _GuardedCaller._last_stuck = self._function
        return outcomes

    def _examine_all(self) -> list[tuple[Outcome, Any]]:
        made = []
        for arguments in self._batch.calls:
            made.append(self._examine(arguments))
            if self._must_end():
                break
        return made

    def _must_end(self) -> bool:
        return self._guard.stopped or self._guard.spent > BATCH_SECONDS

    def _call(self, arguments: Sequence[Any]) -> tuple[Outcome, Any]:
        self._guard.renew()
        outcome, result = super()._call(arguments)
        if self._must_end() and outcome.kind != Kind.ASKED:
            # Also when the function caught the guard's error and returned something.
            return outcome._replace(kind=Kind.STUCK, type=TooSlow.__name__, value=""), None
        return outcome, result


def run(function: Function, batch: Batch, allowance: Allowance = ONE_CALL) -> list[Outcome]:
    """One outcome per call. The list ends early, with an outcome that says why, when a call takes too long."""
    return _GuardedCaller(function, batch, allowance).outcomes()


def run_unguarded(function: Function, batch: Batch) -> list[Outcome]:
    """One outcome per call, at full speed: for code that is trusted, or that a sandbox meters."""
    return _Caller(function, batch).outcomes()


class _BriefCaller(_Caller):
    def _examine_all(self) -> list[tuple[Outcome, Any]]:
        return [self._call(arguments) for arguments in self._batch.calls]

    def _returned(self, result: Any) -> Any:
        """An Outcome or a SmallTable. `_call` passes that on untouched, unless it has to add what was printed."""
        if type(result) is dict and not self._console.was_used and _is_small_table(result):
            return result.copy()
        return super()._returned(result)


def run_briefly(function: Function, batch: Batch) -> Sequence[Outcome | SmallTable]:
    """As `run_unguarded`, without the work that takes longer than a usual call does.

    The function gets the batch's own arguments. A call that returns a small table in silence gives just that table.
    """
    return (_Caller if batch.effects else _BriefCaller)(function, batch).outcomes()
