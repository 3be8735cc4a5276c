"""Stop a learner's code that does not end.

Python calls a trace function before each line. Ours looks at the clock, and raises when the time is up. That takes
no thread and no signal, so it works in a browser too. Only the learner's lines are traced, never a library's.
"""

import dataclasses
import dis
import linecache
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from sys import settrace  # Python's own: a debugger that starts later puts one that complains in its place.
from types import FrameType
from typing import Any, NoReturn, Self

CLEAN_UP_SECONDS = 0.05  # for a `finally` or the end of a `with`, once the code has been stopped
IMPORT = "_find_and_load"  # the function behind every import of a new module

_STANDARD_LIBRARY = str(Path(dataclasses.__file__).parent) + os.sep
_LESHULP = str(Path(__file__).parents[1]) + os.sep
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])

Tracer = Callable[[FrameType, str, Any], Any]


class TooSlow(BaseException):
    """Raised inside the guarded code. It is no `Exception`, so that `except Exception` lets it through."""


@dataclasses.dataclass(frozen=True)
class Allowance:
    """How long code may run. One slow line is no loop, so a line counts for a limited time."""

    seconds: float
    per_line: float
    per_library_line: float  # for a line that calls a library's Python code


@cache
def is_library(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed or filename.startswith(("<frozen ", _STANDARD_LIBRARY, _LESHULP))


def _is_learners(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    if filename == "<string>":  # Libraries generate code too, such as the methods of a named tuple.
        return bool(frame.f_globals.get("__name__", "__main__") == "__main__")
    return not is_library(filename)


def learners_lines(error: BaseException) -> list[str]:
    """The text of the learner's lines that led to an error, the outermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = (linecache.getline(frame.f_code.co_filename, line or 0) for frame, line in frames if _is_learners(frame))
    return [line.strip() for line in lines if line]


def _debuggers() -> Iterator[str]:
    """The names of the debuggers that follow this code."""
    if sys.version_info >= (3, 12) and (tool := sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID)):
        yield tool
    tracer = sys.gettrace()
    if tracer is not None and not isinstance(getattr(tracer, "__self__", None), Guard):
        yield getattr(tracer, "__module__", type(tracer).__module__)


def _debugger_is_on() -> bool:
    for name in _debuggers():
        # JupyterLab's debugger stays behind in the kernel when it is switched off.
        is_jupyters = "pydevd" in name and "debugpy" in sys.modules
        if not is_jupyters or sys.modules["debugpy"].is_client_connected():
            return True
    return False


class _WhenDropped:
    """Does something at the moment that Python lets go of it."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        """It takes the place of a trace function."""

    def __del__(self) -> None:
        self._action()


class Guard:
    """Raises `TooSlow` in the learner's code that runs inside its `with`, once the allowance is spent.

    Imports are free. While a debugger is on, the guard stands aside: a pause there is no loop.
    """

    def __init__(self, allowance: Allowance, error: type[TooSlow] = TooSlow) -> None:
        self.stopped = False
        self.spent = 0.0
        self._allowance = allowance
        self._error = error
        self._deadline = allowance.seconds
        self._importing = False
        self._line_sleeps = False
        self._line_started = 0.0
        self._line_counts_for = 0.0
        # In the browser `time.sleep` is written in Python, but it must not pass for a library at work.
        self._sleep = getattr(time.sleep, "__code__", None)
        # Bound once: these are handed to Python at every call and every line.
        self._call_tracer: Tracer = self._on_call
        self._line_tracer: Tracer = self._on_line

    def __enter__(self) -> Self:
        self._outer_tracer = sys.gettrace()
        self._on_duty = not _debugger_is_on()
        self.renew()
        return self

    def __exit__(self, *exception: object) -> None:
        # A debugger that has taken over in the meantime keeps its place.
        if self._on_duty and sys.gettrace() in (None, self._call_tracer):
            settrace(self._outer_tracer)
        self._on_duty = False

    def renew(self) -> None:
        """Grant the whole allowance again."""
        self._deadline = self.spent + self._allowance.seconds
        self._line_started = time.perf_counter()
        # Python also drops a trace function that runs into the recursion limit.
        if self._on_duty and sys.gettrace() in (None, self._outer_tracer):
            settrace(self._call_tracer)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Tracer | None:
        if self._importing:
            return None
        if _is_learners(frame):
            if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True  # Python 3.11 reports no lines for `while True: pass`.
            return self._line_tracer
        if frame.f_code.co_name == IMPORT:
            self._importing = True
            return self._on_import
        if frame.f_code is self._sleep:
            self._line_sleeps = True
        self._line_counts_for = self._allowance.per_line if self._line_sleeps else self._allowance.per_library_line
        return None

    def _on_import(self, frame: FrameType, event: str, argument: object) -> Tracer:
        if event == "return":
            self._importing = False
            self._line_started = time.perf_counter()
        return self._on_import

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Tracer:
        if event == "line" or event == "opcode":
            now = time.perf_counter()
            seconds = now - self._line_started
            self.spent += seconds if seconds < self._line_counts_for else self._line_counts_for
            self._line_started = now
            self._line_sleeps = False
            self._line_counts_for = self._allowance.per_line
            if self.spent > self._deadline and self._on_duty and not _debugger_is_on():
                self._stop(frame)
        return self._line_tracer

    def _stop(self, frame: FrameType) -> NoReturn:
        """Raise, and stay on guard, since a bare `except:` may swallow the error.

        After the time to clean up, every line raises, and so the first line of that `except:` does too.
        """
        if not self.stopped:
            self.stopped = True
            self._deadline = self.spent + CLEAN_UP_SECONDS

        def resume() -> None:
            settrace(self._call_tracer)
            frame.f_trace = self._line_tracer

        # When a trace function raises, Python turns tracing off and then drops the frame's trace function.
        frame.f_trace = _WhenDropped(resume)
        raise self._error
