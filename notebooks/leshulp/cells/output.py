"""Cap what one cell shows, so that a loop neither freezes the tab nor swells the file."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from leshulp.check.console import start_of

MAX_LINES = 200
MAX_CHARACTERS = 20_000
MAX_DISPLAYS = 50  # figures, tables and the like
NOTICE = "\n… De rest van de uitvoer is weggelaten: het is te veel om te tonen.\n"


class _Room:
    """What a cell may still show."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._said = False
        self._displays = MAX_DISPLAYS
        self._make_room_for_text()

    def _make_room_for_text(self) -> None:
        self._lines = MAX_LINES
        self._characters = MAX_CHARACTERS

    def _overflow(self) -> None:
        if not self._said:
            self._said = True
            self._say(NOTICE)

    def _take(self, text: str) -> str:
        """As much of the text as fits."""
        taken = start_of(text, self._lines, self._characters)
        self._lines -= taken.count("\n")
        self._characters -= len(taken)
        return taken

    def for_text(self, write: Callable[[str], object]) -> Callable[[str], int]:
        def capped_write(text: str) -> int:
            taken = self._take(text)
            if taken:
                write(taken)
            if taken != text:
                self._overflow()
            return len(text)

        return capped_write

    def for_displays(self, publish: Callable[..., object]) -> Callable[..., None]:
        def capped_publish(*arguments: Any, **options: Any) -> None:
            if self._displays:
                self._displays -= 1
                publish(*arguments, **options)
            else:
                self._overflow()

        return capped_publish

    def for_errors(self, show: Callable[..., object]) -> Callable[..., None]:
        """An error is always shown, also by a shell that prints it."""

        def show_with_room(*arguments: Any, **options: Any) -> None:
            self._make_room_for_text()
            show(*arguments, **options)

        return show_with_room


@contextmanager
def _wrapped(owner: object, method: str, wrap: Callable[[Any], object]) -> Iterator[None]:
    """Replace a method, not its owner: the kernel recognises its own streams by their class."""
    original = getattr(owner, method)
    setattr(owner, method, wrap(original))
    try:
        yield
    finally:
        setattr(owner, method, original)


@contextmanager
def capped(shell: Any) -> Iterator[None]:
    room = _Room(sys.stdout.write)
    with (
        _wrapped(sys.stdout, "write", room.for_text),
        _wrapped(sys.stderr, "write", room.for_text),
        _wrapped(shell.display_pub, "publish", room.for_displays),
        _wrapped(shell, "showtraceback", room.for_errors),
    ):
        yield
