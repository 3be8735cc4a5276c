"""Find in a notebook's cells the statements that an answer needs."""

import __future__

import ast
import builtins
import linecache
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

MAX_CELL = 100_000
EVERYTHING = "*"
FETCH = "eigen_functie"
_TIMED = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True, eq=False)
class Statement:
    """One top-level statement of a cell."""

    cell: str
    code: CodeType
    binds: frozenset[str]
    reads: frozenset[str]
    defines: frozenset[str]  # the names that it may turn into a function
    stub: bool


def _parse(cell: str) -> ast.Module:
    if len(cell) > MAX_CELL:
        raise SyntaxError(f"de cel is langer dan {MAX_CELL} tekens")
    try:
        return ast.parse(cell)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(_TIMED.sub(r"\1", cell)))


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _SCOPES):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Name | ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        if isinstance(node, ast.Name):
            yield node.id
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _is_stub(node: ast.stmt) -> bool:
    def empty(line: ast.stmt) -> bool:
        if isinstance(line, ast.Raise):
            return ast.unparse(line).startswith("raise NotImplementedError")
        return isinstance(line, ast.Pass) or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))

    return isinstance(node, ast.FunctionDef) and all(map(empty, node.body))


def _statement(cell: str, node: ast.stmt) -> Statement:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | __future__.annotations.compiler_flag  # Annotations never fail.
    code = compile(ast.Module([node], []), f"<cel {hash(cell):x}>", "exec", flags, dont_inherit=True)
    binds, stub = frozenset(_bound(node)), _is_stub(node)
    defines = frozenset() if stub else binds
    if isinstance(node, ast.Assign):
        # `verwarring = verwarring(ys, pred)` and `verwarring = {...}` store a result,
        # and `eigen_functie(...)` fetches a function that is defined elsewhere.
        value = node.value
        called = ast.unparse(value.func).rpartition(".")[2] if isinstance(value, ast.Call) else None
        made = called not in {None, FETCH, *binds}
        defines = binds if made or isinstance(value, ast.Lambda | ast.Name | ast.Attribute) else frozenset()
    return Statement(cell, code, binds, frozenset(names_in(code)), defines, stub)


@lru_cache(maxsize=256)
def statements(cell: str) -> tuple[Statement, ...]:
    """Compile a cell as IPython reads it. Raises SyntaxError, and nothing else, if it cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_statement(cell, node) for node in _parse(cell).body)
    except SyntaxError:
        raise
    except Exception as error:  # Such as RecursionError, on absurd nesting.
        raise SyntaxError(type(error).__name__) from error


def readable(cell: str) -> tuple[Statement, ...]:
    try:
        return statements(cell)
    except SyntaxError:
        return ()


def defines(cell: str, name: str) -> bool:
    """Whether the cell holds a real definition, which an untouched stub is not."""
    return name in cell and any(name in statement.defines for statement in readable(cell))


def program(cells: Sequence[str]) -> list[Statement]:
    """The cells' statements in order, without stubs and fetches that would replace a real definition."""
    whole = [statement for cell in cells for statement in readable(cell)]
    defined = {name for statement in whole for name in statement.defines}
    return [s for s in whole if s.defines or not ((s.stub or FETCH in s.reads) and s.binds & defined)]


def needed(whole: Sequence[Statement], name: str, given: Sequence[str] = ()) -> list[Statement]:
    """The statements that bind `name`, and those that bind what they read, apart from `given` names.

    What comes after the last definition counts only for names that have no value yet: the rest is experiment.
    """
    whole = [statement for statement in whole if not (statement.stub and name in statement.binds)]
    end = max((index for index, statement in enumerate(whole) if name in statement.defines), default=len(whole))
    binders: dict[str, list[Statement]] = {}
    settled = {EVERYTHING, *(bound for statement in whole[: end + 1] for bound in statement.binds)}
    for index, statement in enumerate(whole):
        for bound in statement.binds - (settled if index > end else set()):
            binders.setdefault(bound, []).append(statement)
    chosen: set[Statement] = set()
    wanted = [name, EVERYTHING]
    while wanted:
        current = wanted.pop()
        for statement in () if current in given else binders.pop(current, ()):
            if statement not in chosen:
                chosen.add(statement)
                wanted += statement.reads
    return [statement for statement in whole if statement in chosen]


def could_matter(whole: Sequence[Statement], chosen: Sequence[Statement], name: str) -> bool:
    """Whether any other statement does more than try the function out or set a name that nothing reads."""
    read = {EVERYTHING}.union(*(statement.reads for statement in chosen))
    harmless = {name, "print", "controleer", "hint", "toon_punten"}
    return any(s.binds & read or s.reads - s.binds - harmless for s in set(whole).difference(chosen))


def show_source(code: CodeType, cell: str) -> None:
    """Let an error in this code quote its line."""
    linecache.cache[code.co_filename] = (len(cell), None, cell.splitlines(keepends=True), code.co_filename)


def execute(code: CodeType, namespace: dict[str, Any]) -> list[str]:
    """Run a statement, but undo it where it turns a function or module into data, as `sum = 0` does.

    Returns the names that were put back.
    """
    before = {name: namespace.get(name, getattr(builtins, name, None)) for name in code.co_names}
    try:
        exec(code, namespace)
    finally:
        lost = [name for name, old in before.items() if _is_tool(old) and not _is_tool(namespace.get(name, old))]
        namespace.update({name: before[name] for name in lost})
    return lost


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)
