"""A cell's top-level statements, each with the names that it touches."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from leshulp import memo
from leshulp.program import names
from leshulp.program.names import ANY_NAME, Names


@dataclass(frozen=True, eq=False)
class Statement:
    source: str
    line: int  # in the cell, of the first line of `source`
    sets: Names
    replaces: Names  # those of `sets` whose old value is gone for certain
    changes: Names  # by `name.append(…)` or `name[…] = …`
    reads: Names  # also in the functions that it defines
    annotates_with: Names  # They are read only when code asks for the annotations.
    imports: Names  # also in the functions that it defines
    calls: Names
    passes: Names  # as an argument
    shares: Names  # what it sets is the same object as these, as after `new = old`
    holds_function: bool
    function_changes: Names  # when that function is called
    function_changes_argument: bool
    may_loop: bool  # forever, by the look of it

    @property
    def first_line(self) -> str:
        return next(line for line in self.source.split("\n") if line.strip() and not line.lstrip().startswith("#"))


def _advances(loop: ast.While) -> bool:
    """Whether every round changes something that the loop's condition looks at."""
    if any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
        return False
    plain_lines = [line for line in loop.body if isinstance(line, ast.Assign | ast.AugAssign | ast.Expr)]
    nodes = [node for line in plain_lines for node in ast.walk(line)]
    looked_at = names.loaded_by(list(ast.walk(loop.test)))
    return not looked_at.isdisjoint(names.set_by(nodes) | names.changed_by(nodes))


def _described(statement: ast.stmt, source: str, line: int) -> Statement:
    now, later = names.now_and_later(statement)
    sets = names.set_by(now)
    if isinstance(statement, ast.ClassDef):
        sets = frozenset({statement.name})
    is_certain = isinstance(statement, (ast.Assign, ast.Import, ast.ImportFrom, *names.DEFINITIONS))
    reads = names.read_by(statement, now + later)
    calls = [node for node in now if isinstance(node, ast.Call)]
    changed_later = names.changed_by(later)
    declared_global = {name for node in later if isinstance(node, ast.Global) for name in node.names}
    return Statement(
        source=source,
        line=line,
        sets=sets,
        replaces=sets - {ANY_NAME} if is_certain else frozenset(),
        changes=names.changed_by(now),
        reads=reads,
        annotates_with=names.in_annotations(now + later),
        imports=names.imported_by(now + later),
        calls=names.roots(call.func for call in calls),
        passes=names.roots(argument for call in calls for argument in call.args),
        shares=names.roots([statement.value] if isinstance(statement, ast.Assign) else []),
        holds_function=bool(later),
        function_changes=(changed_later & reads) | declared_global,
        function_changes_argument=any(isinstance(node, ast.arg) and node.arg in changed_later for node in later),
        may_loop=any(isinstance(node, ast.While) and not _advances(node) for node in now + later),
    )


def _unused_imports(statement: ast.stmt) -> list[ast.stmt]:
    """In its functions, those on one line whose names nothing there uses."""
    _, later = names.now_and_later(statement)
    if any(isinstance(node, ast.Global) for node in later):
        return []
    loaded = names.loaded_by(later)
    imports = [node for node in later if isinstance(node, ast.Import | ast.ImportFrom)]
    return [node for node in imports if node.lineno == node.end_lineno and loaded.isdisjoint(names.set_by(node.names))]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (RecursionError, MemoryError, ValueError) as error:  # absurd nesting, or a null character
        raise SyntaxError(type(error).__name__) from error


@memo.for_short_texts(amount=64, longest=4000)  # The cause of a mistake is looked for in cells that have just run.
def parsed(cell: str) -> tuple[ast.stmt, ...]:
    """Raises as `statements` does."""
    with _reading():
        return tuple(ast.parse(cell).body)


def _split(cell: str) -> Iterator[Statement]:
    """Each statement's source starts where the one before it ends, so it has its decorators and comments.

    A module that is missing should stop only the code that uses it. So `import a, b` becomes two statements, and an
    import that a function does not use becomes `pass`.
    """
    data = bytearray(cell.encode())  # The parser counts in bytes.
    line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]

    def span(node: ast.stmt) -> slice:
        start = line_starts[node.lineno - 1] + node.col_offset
        return slice(start, line_starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0))

    start = 0
    line = 1
    for node in parsed(cell):
        end = span(node).stop
        if isinstance(node, ast.Import):
            for single in (ast.copy_location(ast.Import([alias]), node) for alias in node.names):
                yield _described(single, ast.unparse(single), node.lineno)
        else:
            for unused in _unused_imports(node) if b"import" in data[start:end] else ():
                data[span(unused)] = b"pass".ljust(len(data[span(unused)]))
            yield _described(node, data[start:end].decode().lstrip("; \t"), line)
        start = end
        line = node.end_lineno or node.lineno


@lru_cache(maxsize=512)
def statements(cell: str) -> tuple[Statement, ...]:
    """Raises SyntaxError, and nothing else, if this Python cannot read the cell."""
    with _reading():
        return tuple(_split(cell))
