"""Get a function out of a saved notebook, by running only what it needs: no figures, no experiments."""

import json
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from leshulp.check.calls import Batch, Function, Kind, Outcome
from leshulp.program import text
from leshulp.program.needs import needed
from leshulp.program.running import Namespace, compiled, overwriting
from leshulp.program.statement import Statement, statements


class NotHandedIn(FileNotFoundError):
    """The code asks for a notebook or a script that is not there. The message is its name."""


class Version(NamedTuple):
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


def is_placeholder(statement: Statement, name: str) -> bool:
    """An untouched stub, or a fetch. Neither replaces an answer."""
    if statement.sets != {name} or text.defines(statement.source, name):
        return False
    return statement.holds_function or text.FETCH in statement.reads


def readable(cell: str) -> tuple[Statement, ...]:
    try:
        return statements(cell)
    except SyntaxError:
        return ()


@dataclass(frozen=True)
class Loader:
    as_python: Callable[[str], str]
    call: Callable[[Function, Batch], list[Outcome]]

    def cells(self, notebook: Path) -> list[str]:
        return [self.as_python(cell) for cell in code_cells(notebook)]

    def versions(self, cells: Sequence[str], name: str) -> Iterator[Version]:
        """The function as its points cells see it, and then as the grader's repairs would make it."""
        points = [place for place, cell in enumerate(cells) if text.points_line(name).search(cell)]
        for end in [points[-1], len(cells)] if points else [len(cells)]:
            for put_back in False, True:
                namespace: Namespace = {"__name__": "__main__"}
                failures = self.load(cells[:end], [name], namespace, put_back)
                if callable(namespace.get(name)):
                    yield Version(namespace[name], failures)

    def load(self, cells: Sequence[str], names: Sequence[str], namespace: Namespace, put_back: bool) -> list[Outcome]:
        """Run what these names need, and give the failures that matter to them."""
        namespace["get_ipython"] = partial(Shell, namespace, self, may_write=False)
        placed = [
            (cell, statement)
            for cell in cells
            for statement in readable(cell)
            if not any(is_placeholder(statement, name) for name in names)
        ]
        program = [statement for _, statement in placed]

        def run(cell: str, statement: Statement) -> None:
            code = compiled(cell, statement.source, statement.line)
            with overwriting(code, namespace, put_back):
                exec(code, namespace)

        outcomes = {}
        for place in sorted(needed(program, names)):
            (outcomes[place],) = self.call(partial(run, *placed[place]), Batch([[]]))
        succeeded = {program[place] for place, outcome in outcomes.items() if outcome.kind == Kind.RETURNED}
        used = sorted(needed(program, names, succeeded))
        return [outcomes[place] for place in used if program[place] not in succeeded]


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
        if magic == "writefile" and self.may_write:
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
            self.loader.load(cells, _function_names(cells), self.namespace, put_back=False)
        else:
            exec(compile(path.read_bytes(), path, "exec"), self.namespace)


def _file_in(line: str) -> Path:
    """The first of a magic's arguments that is no option."""
    words = [word for word in shlex.split(line) if not word.startswith("-")]
    return Path(words[0])
