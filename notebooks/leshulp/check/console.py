"""Stand in for the screen and the keyboard while a learner's function is checked."""

import builtins
import io
import sys
from typing import NoReturn, Self

MAX_PRINTED = 500  # characters that are kept of one call
MAX_PRINTED_LINES = 12  # so that the advice below them stays on the screen
CUT = "…"


class NobodyToAsk(BaseException):
    """Raised by `input()`. It is no `Exception`, so that a loop that asks again after an error ends too."""


def start_of(text: str, lines: int, characters: int) -> str:
    """As much of the text as fits in so many lines and characters."""
    return "".join(text[:characters].splitlines(keepends=True)[:lines])


class Console(io.TextIOBase):
    """Inside its `with`, printing is kept, `input()` raises and `breakpoint()` does nothing."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.was_used = False
        self._written = ""
        self.asked = False
        self.met_breakpoint = False

    @property
    def printed(self) -> str:
        kept = start_of(self._written, MAX_PRINTED_LINES, MAX_PRINTED)
        return kept if kept == self._written else kept + CUT

    def __enter__(self) -> Self:
        self._real = sys.stdin, sys.stdout, sys.stderr, builtins.input, builtins.breakpoint
        sys.stdin = sys.stdout = sys.stderr = self
        builtins.input = self._ask
        builtins.breakpoint = self._pass_breakpoint
        return self

    def __exit__(self, *exception: object) -> None:
        sys.stdin, sys.stdout, sys.stderr, builtins.input, builtins.breakpoint = self._real

    def write(self, text: str) -> int:
        self.was_used = True
        if len(self._written) <= MAX_PRINTED:
            self._written += text
        return len(text)

    def _ask(self, *arguments: object) -> NoReturn:
        self.was_used = self.asked = True
        raise NobodyToAsk

    read = readline = _ask

    def _pass_breakpoint(self, *arguments: object, **options: object) -> None:
        self.was_used = self.met_breakpoint = True
