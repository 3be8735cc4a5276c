"""Interrupt Python code that runs too long, on any system and without signals."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any, NoReturn, Self

CALL_SECONDS = 0.5
AGAIN_SECONDS = 0.1  # for a function that has been stuck before
TOTAL_SECONDS = 3.0
TICK = 0.02


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    """The frames of the watched code: all above the one that holds the watchdog."""
    while frame and not frame.f_globals.get("__watcher__"):
        yield frame
        frame = frame.f_back


class TooSlow(BaseException):
    """Raised inside the watched code."""

    def __init__(self) -> None:
        # A loop around a bare `except:` would swallow this, so the handler's first line raises it anew.
        for frame in _stack(sys._getframe(1)):
            frame.f_trace = self._again
        sys.settrace(lambda *_: None)

    def _again(self, frame: FrameType, event: str, arg: Any) -> Any:
        return self._raise() if event == "line" else self._again

    def _raise(self) -> NoReturn:
        raise self


class Watchdog:
    """Limits CPU time per call and in total, so that a busy machine changes nothing. Imports are free.

    `patience` also limits a call's wall-clock time, for code that sleeps.
    """

    _last_stuck: object = None

    def __init__(self, function: object, patience: float = float("inf")) -> None:
        self._function = function
        self._seconds = AGAIN_SECONDS if function is Watchdog._last_stuck else CALL_SECONDS
        self.calls = 0
        self.fired = False
        self._patience = patience
        self._target = threading.get_ident()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._trace = sys.gettrace()
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._thread.join()
        if self.fired:
            sys.settrace(self._trace)
            Watchdog._last_stuck = self._function

    def _watch(self) -> None:
        total = spent = waited = 0.0
        call, before = self.calls, time.process_time()
        while not self._done.wait(TICK):
            now = time.process_time()
            used, before = now - before, now
            if self._importing():
                continue
            total += used
            spent, waited = (spent + used, waited + TICK) if call == self.calls else (0.0, 0.0)
            call = self.calls
            if spent > self._seconds or total > TOTAL_SECONDS or waited > self._patience:
                self.fired = True
                total = spent = waited = 0.0
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._target), ctypes.py_object(TooSlow))

    def _importing(self) -> bool:
        frames = _stack(sys._current_frames().get(self._target))
        return any(frame.f_code.co_name == "_find_and_load" for frame in frames)
