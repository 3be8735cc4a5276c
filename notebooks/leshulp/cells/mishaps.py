"""Know when the function in memory is not the one on the screen.

A cell that fails leaves the previous version of its function behind. Whatever is said of that one misleads.
"""

import inspect
import linecache
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from leshulp.check.calls import MAX_TEXT
from leshulp.check.guard import TooSlow, learners_lines
from leshulp.check.wording import code
from leshulp.program import names_in

# By text and not by syntax tree, since the cell may not be Python.
_DEFINITION = re.compile(r"^(?P<indentation>[ \t]*)(?:[Dd]ef\s+|(?=\w+\s*=\s*lambda\b))(?P<name>\w+)", re.MULTILINE)


class Setback(Enum):
    UNREADABLE = "In de cel met `{name}` staat iets wat Python niet kan lezen."
    NOT_REACHED = "De cel met `{name}` stopte voordat Python bij die functie was."
    GONE = "In de cel waarin `{name}` stond, staat nu geen functie met precies die naam."


@dataclass(frozen=True)
class Mishap:
    name: str  # of the function
    setback: Setback
    error: str = ""  # the name of its class
    message: str = ""
    code: str = ""  # the line at which Python stopped

    @property
    def text(self) -> str:
        """In Dutch, with code between backticks."""
        sentences = [self.setback.value.format(name=self.name)]
        if self.error:
            report = f"{self.error}: {self.message}" if self.message else self.error
            sentences.append(f"De melding is {code(report)}.")
        if self.code:
            sentences.append(f"Python kwam tot deze regel: {code(self.code)}.")
        if self.setback is Setback.GONE:
            sentences.append(f"Kijk de naam na, en voer de cel met `def {self.name}` opnieuw uit.")
        else:
            sentences.append("Verbeter die cel en voer haar opnieuw uit.")
        return " ".join(sentences)


def _unreadable(name: str, error: BaseException) -> Mishap:
    if not isinstance(error, SyntaxError):
        return Mishap(name, Setback.UNREADABLE, type(error).__name__, str(error)[:MAX_TEXT])
    line = error.text or linecache.getline(error.filename or "", error.lineno or 0)
    kind = type(error) if isinstance(error, IndentationError) else SyntaxError  # Python has private kinds too.
    return Mishap(name, Setback.UNREADABLE, kind.__name__, error.msg, line.strip()[:MAX_TEXT])


def _not_reached(name: str, error: BaseException) -> Mishap:
    line = next(iter(learners_lines(error)), "")[:MAX_TEXT]
    if isinstance(error, TooSlow):  # The guard's error means nothing to a learner.
        return Mishap(name, Setback.NOT_REACHED, code=line)
    return Mishap(name, Setback.NOT_REACHED, type(error).__name__, str(error)[:MAX_TEXT], line)


@dataclass(frozen=True)
class Run:
    """One run of a cell."""

    text: str
    cell_id: str | None  # Not every editor gives one.
    unreadable: BaseException | None
    failed: BaseException | None

    @property
    def functions(self) -> set[str]:
        return {match["name"] for match in _DEFINITION.finditer(self.text)}

    @property
    def outermost_functions(self) -> set[str]:
        return {match["name"] for match in _DEFINITION.finditer(self.text) if not match["indentation"]}


class Definitions:
    """Follows the functions of one notebook from cell to cell."""

    def __init__(self, namespace: Mapping[str, object]) -> None:
        self._namespace = namespace
        self._before = dict(namespace)
        self._homes: dict[str, str] = {}  # per function, the id of the cell that defined it
        self._mishaps: dict[str, Mishap] = {}
        self._scenes: dict[str, str | None] = {}  # per function, the id of the cell in which its mishap was

    def before_cell(self) -> None:
        self._before = dict(self._namespace)

    def after_cell(self, run: Run) -> None:
        renewed = {name for name, value in self._namespace.items() if value is not self._before.get(name)}
        self._forget(run, renewed)
        if run.cell_id:
            self._homes.update(dict.fromkeys(renewed & run.functions, run.cell_id))
        for found in self._mishaps_of(run, renewed):
            self._mishaps[found.name] = found
            self._scenes[found.name] = run.cell_id

    def _forget(self, run: Run, renewed: set[str]) -> None:
        """A mishap is over when its function is defined anew, or when its cell has run again."""
        for name in renewed:
            self._homes.pop(name, None)
        for name, scene in list(self._scenes.items()):
            if name in renewed or (scene and scene == run.cell_id):
                del self._mishaps[name], self._scenes[name]

    def _mishaps_of(self, run: Run, renewed: set[str]) -> list[Mishap]:
        housed = {name for name, home in self._homes.items() if home == run.cell_id}
        if run.unreadable:
            return [_unreadable(name, run.unreadable) for name in housed | run.functions]
        found = [Mishap(name, Setback.GONE) for name in housed - run.functions]
        if run.failed:
            found += [_not_reached(name, run.failed) for name in run.outermost_functions - renewed]
        return found

    def mishap(self, name: str) -> Mishap | None:
        """The mishap of this function, or else of one that it calls."""
        names = [name]
        for current in names:  # It grows as helpers are found.
            if current in self._mishaps:
                return self._mishaps[current]
            function = self._namespace.get(current)
            if inspect.isfunction(function) and function.__globals__ is self._namespace:
                names += sorted(set(names_in(function.__code__)).difference(names))
        return None
