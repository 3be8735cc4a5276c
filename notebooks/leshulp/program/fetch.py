"""Get a function out of a saved notebook, by running only what it needs: no figures, no experiments."""

import json
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from leshulp.check.calls import Batch, Function, Kind, Outcome
from leshulp.program import text
from leshulp.program.names import WRITING_MAGICS
from leshulp.program.needs import needed
from leshulp.program.running import Namespace, compiled, execute, overwriting
from leshulp.program.statement import Statement, statements


class NotHandedIn(FileNotFoundError):
    """The code asks for a notebook or a script that is not there. The message is its name."""


class Fetched(NamedTuple):
    function: Function
    failures: list[Outcome]  # of statements that it depends on


def code_cells(notebook: Path) -> list[str]:
    """None at all, if the file is no notebook."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        return ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def notebooks_with(name: str, notebook: Path) -> list[Path]:
    """The notebook that was asked for if it defines the function, and else those beside it that do.

    A notebook with the function's points cells is its own lesson under another name, so those come first.
    """

    def defines_it(path: Path) -> bool:
        return any(text.defines(cell, name) for cell in code_cells(path))

    if defines_it(notebook):
        return [notebook]
    others = sorted(filter(defines_it, notebook.parent.glob("*.ipynb")), key=lambda path: -path.stat().st_mtime)
    return [path for path in others if any(map(text.points_line(name).search, code_cells(path)))] or others


def written_here(name: str, namespace: Namespace) -> Function | None:
    """The function of this name, if the notebook with this namespace has defined it itself."""
    function: Function | None = namespace.get(name)
    return function if getattr(function, "__globals__", None) is namespace else None


def unfinished(*arguments: object, **options: object) -> NoReturn:
    """Stands in for a function that was not found."""
    raise NotImplementedError


def is_placeholder(statement: Statement, name: str) -> bool:
    """An untouched stub, or a fetch. Neither replaces an answer."""
    if statement.sets != {name} or text.defines(statement.source, name):
        return False
    return f"def {name}" in statement.source or text.FETCH in statement.reads


def readable(cell: str) -> tuple[Statement, ...]:
    try:
        return statements(cell)
    except SyntaxError:
        return ()


class _Placed(NamedTuple):
    cell: str
    statement: Statement


def _needed_for(cells: Sequence[str], names: Sequence[str]) -> list[_Placed]:
    program = [
        _Placed(cell, statement)
        for cell in cells
        for statement in readable(cell)
        if not any(is_placeholder(statement, name) for name in names)
    ]
    return [program[place] for place in sorted(needed([statement for _, statement in program], names))]


@dataclass
class _Loaded:
    outcomes: list[tuple[Statement, Outcome]] = field(default_factory=list)
    overwritten: list[str] = field(default_factory=list)

    def failures_for(self, name: str) -> list[Outcome]:
        succeeded = {statement for statement, outcome in self.outcomes if outcome.kind == Kind.RETURNED}
        places = needed([statement for statement, _ in self.outcomes], [name], succeeded)
        used = [self.outcomes[place] for place in sorted(places)]
        return [outcome for statement, outcome in used if statement not in succeeded]


@dataclass(frozen=True)
class Loader:
    """A learner's kernel and the grader's guest each have their own way to read a cell and to make a call."""

    as_python: Callable[[str], str]
    call: Callable[[Function, Batch], list[Outcome]]

    def cells(self, notebook: Path) -> list[str]:
        return [self.as_python(cell) for cell in code_cells(notebook)]

    def versions(self, cells: Sequence[str], name: str) -> Iterator[Fetched]:
        """The function as its points cells see it, and then as the grader's repairs would make it."""
        points = [place for place, cell in enumerate(cells) if text.points_line(name).search(cell)]
        above = _needed_for(cells[: points[-1]] if points else cells, [name])
        whole = _needed_for(cells, [name])
        for program in [above] if above == whole else [above, whole]:
            for put_back in False, True:
                namespace: Namespace = {"__name__": "__main__"}
                loaded = self.load(program, namespace, put_back)
                if callable(namespace.get(name)):
                    yield Fetched(namespace[name], loaded.failures_for(name))
                if not loaded.overwritten:
                    break

    def load(self, program: Sequence[_Placed], namespace: Namespace, put_back: bool) -> _Loaded:
        namespace["get_ipython"] = partial(Shell, namespace, self, may_write=False)
        loaded = _Loaded()

        def run(cell: str, statement: Statement) -> None:
            code = compiled(cell, statement.source, statement.line, namespace)
            with overwriting(code, namespace, put_back) as overwritten:
                execute(code, namespace)
            loaded.overwritten += overwritten

        for cell, statement in program:
            (outcome,) = self.call(partial(run, cell, statement), Batch([[]]))
            loaded.outcomes.append((statement, outcome))
        return loaded


def _function_names(cells: Iterable[str]) -> list[str]:
    program = [statement for cell in cells for statement in readable(cell)]
    return [name for statement in program if statement.holds_function for name in statement.sets]


@dataclass(frozen=True)
class Shell:
    """What `get_ipython()` gives where no kernel runs the code. Only the magics that bring code do anything."""

    namespace: Namespace
    loader: Loader
    may_write: bool

    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "run":
            self._run(_file_in(line))

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        if magic in WRITING_MAGICS and self.may_write:
            appends = not {"-a", "--append"}.isdisjoint(line.split())
            with _file_in(line).open("a" if appends else "w", encoding="utf-8") as file:
                file.write(cell)

    def system(self, command: str) -> None:
        """`!command`"""

    def getoutput(self, command: str) -> list[str]:
        """`lines = !command`"""
        return []

    def _run(self, path: Path) -> None:
        if not path.suffix:
            path = path.with_suffix(".py")
        if not path.is_file():
            raise NotHandedIn(str(path))
        if path.suffix == ".ipynb":
            cells = self.loader.cells(path)
            self.loader.load(_needed_for(cells, _function_names(cells)), self.namespace, put_back=False)
        else:
            self.namespace["__file__"] = str(path.absolute())
            exec(compile(path.read_bytes(), path, "exec"), self.namespace)


def _file_in(line: str) -> Path:
    """The first of a magic's arguments that is no option."""
    words = [word for word in shlex.split(line) if not word.startswith("-")]
    return Path(words[0])
