"""A cell's top-level statements, and the names that each of them sets, changes and reads."""

import __future__

import ast
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from types import CodeType

ANY_NAME = "*"  # what `from module import *` and `%run` set

# Annotations are never evaluated, as in Python 3.14.
FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | __future__.annotations.compiler_flag

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGING_METHODS = {"add", "append", "clear", "discard", "extend", "insert", "pop", "remove", "setdefault", "update"}
_MAGICS_THAT_BRING_CODE = {"run", "writefile"}

Names = frozenset[str]


@dataclass(frozen=True, eq=False)
class Statement:
    source: str
    line: int  # in the cell, of the first line of `source`
    sets: Names
    replaces: Names  # those of `sets` whose old value is gone for certain
    changes: Names  # by `name.append(…)` or `name[…] = …`
    reads: Names  # also in the functions that it defines
    imports: Names  # also in the functions that it defines
    calls: Names
    passes: Names  # as an argument
    shares: Names  # what it sets is the same object as these, as after `new = old`
    holds_function: bool
    function_changes: Names  # when that function is called
    function_changes_argument: bool

    @property
    def first_line(self) -> str:
        return next(line for line in self.source.split("\n") if line.strip() and not line.lstrip().startswith("#"))


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _now_and_later(statement: ast.stmt) -> tuple[list[ast.AST], list[ast.AST]]:
    """The nodes that run with the statement, and those inside the functions that it defines."""
    now: list[ast.AST] = [statement]
    later: list[ast.AST] = []
    for node in now:
        if isinstance(node, _FUNCTIONS):
            later += ast.walk(node)
        else:
            now += ast.iter_child_nodes(node)
    return now, later


def _roots(nodes: Iterable[ast.AST]) -> Names:
    """The `name` in each `name`, `name.part` or `name[key]`."""
    found = set()
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            found.add(node.id)
    return frozenset(found)


def _brings_code(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr="run_line_magic" | "run_cell_magic"), [ast.Constant(magic), *_]):
            return magic in _MAGICS_THAT_BRING_CODE
    return False


def _set_by(nodes: list[ast.AST]) -> Names:
    private = {id(part) for node in nodes if isinstance(node, ast.comprehension) for part in ast.walk(node.target)}
    found = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and id(node) not in private:
                found.add(node.id)
        elif isinstance(node, _DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.alias):
            found.add((node.asname or node.name).partition(".")[0])
        elif _brings_code(node):
            found.add(ANY_NAME)
    return frozenset(found)


def _changed_by(nodes: list[ast.AST]) -> Names:
    targets: list[ast.AST] = []
    for node in nodes:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                targets.append(node)
            case ast.Attribute(attr=method) if method in _CHANGING_METHODS:
                targets.append(node)
            case ast.AugAssign(target):
                targets.append(target)
            case ast.Expr(ast.Call(ast.Attribute(receiver))):  # Its result is unused, so it was called for its effect.
                targets.append(receiver)
    return _roots(targets)


def _imported_by(nodes: list[ast.AST]) -> Names:
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return frozenset(module.partition(".")[0] for module in modules)


def _read_by(statement: ast.stmt, nodes: list[ast.AST]) -> Names:
    loaded = frozenset(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
    try:
        code = compile(ast.Module([statement], []), "<cel>", "exec", FLAGS, dont_inherit=True)
    except SyntaxError:  # Such as `return` outside a function. A kernel too finds that out only when it gets there.
        return loaded
    return loaded.intersection(names_in(code))  # The compiler knows which names are local.


def _described(statement: ast.stmt, source: str, line: int) -> Statement:
    now, later = _now_and_later(statement)
    sets = _set_by(now)
    if isinstance(statement, ast.ClassDef):
        sets = frozenset({statement.name})
    is_certain = isinstance(statement, (ast.Assign, ast.Import, ast.ImportFrom, *_DEFINITIONS))
    reads = _read_by(statement, now + later)
    calls = [node for node in now if isinstance(node, ast.Call)]
    changed_later = _changed_by(later)
    declared_global = {name for node in later if isinstance(node, ast.Global) for name in node.names}
    return Statement(
        source=source,
        line=line,
        sets=sets,
        replaces=sets - {ANY_NAME} if is_certain else frozenset(),
        changes=_changed_by(now),
        reads=reads,
        imports=_imported_by(now + later),
        calls=_roots(call.func for call in calls),
        passes=_roots(argument for call in calls for argument in call.args),
        shares=_roots([statement.value] if isinstance(statement, ast.Assign) else []),
        holds_function=bool(later),
        function_changes=(changed_later & reads) | declared_global,
        function_changes_argument=any(isinstance(node, ast.arg) and node.arg in changed_later for node in later),
    )


def _split(cell: str) -> Iterator[Statement]:
    """Each statement's source starts where the one before it ends, so it has its decorators and comments."""
    data = cell.encode()  # The parser counts in bytes.
    line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
    start = 0
    line = 1
    for node in ast.parse(cell).body:
        end_line = node.end_lineno or node.lineno
        end = line_starts[end_line - 1] + (node.end_col_offset or 0)
        yield _described(node, data[start:end].decode().lstrip("; \t"), line)
        start = end
        line = end_line


@lru_cache(maxsize=512)
def statements(cell: str) -> tuple[Statement, ...]:
    """Raises SyntaxError, and nothing else, if this Python cannot read the cell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_split(cell))
    except (RecursionError, MemoryError, ValueError) as error:  # absurd nesting, or a null character
        raise SyntaxError(type(error).__name__) from error
