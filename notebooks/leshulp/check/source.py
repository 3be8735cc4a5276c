"""The learner's answer as a syntax tree. It is only read, never run."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from leshulp.check.calls import MAX_TEXT
from leshulp.check.exercise import Exercise
from leshulp.program.statement import parsed

# The grader reads the code outside its sandbox, so the work is bounded. No beginner's answer comes near these.
MAX_CELL = 20_000  # characters
MAX_NODES = 3000
MAX_DEPTH = 30

Node = TypeVar("Node", bound=ast.AST)
Loop = ast.For | ast.While
Snippet = ast.stmt | ast.expr  # a piece of code that has a line


@lru_cache(maxsize=32)  # Each clue looks through the same few functions and loops.
def _nodes_in(node: ast.AST) -> tuple[ast.AST, ...]:
    return tuple(ast.walk(node))


def within(node: ast.AST, kind: type[Node]) -> list[Node]:
    return [inner for inner in _nodes_in(node) if isinstance(inner, kind)]


def names_read(node: ast.AST) -> set[str]:
    return {name.id for name in within(node, ast.Name) if isinstance(name.ctx, ast.Load)}


def names_set(node: ast.AST) -> set[str]:
    return {name.id for name in within(node, ast.Name) if isinstance(name.ctx, ast.Store)}


def called(node: ast.AST) -> str | None:
    """The last part of the name in a call: `round` for `np.round(x)`."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return None


def _statements(cell: str) -> Sequence[ast.stmt]:
    """None at all for a cell that this Python cannot read: then nothing is claimed about it."""
    if len(cell) > MAX_CELL:
        return []
    try:
        return parsed(cell)
    except SyntaxError:
        return []


def _is_modest(functions: Iterable[ast.AST]) -> bool:
    level = list(functions)
    nodes = 0
    for _ in range(MAX_DEPTH):
        nodes += len(level)
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return not level and nodes <= MAX_NODES


def _refuses(branch: Sequence[ast.stmt]) -> bool:
    """Whether the branch does nothing but stop or complain."""
    stops = ast.Raise | ast.Return | ast.Continue | ast.Break
    return all(
        isinstance(line, stops) or (isinstance(line, ast.Expr) and called(line.value) in ("print", "ValueError"))
        for line in branch
    )


class Syntax:
    """The function of an exercise, with the helpers that it calls."""

    def __init__(self, exercise: Exercise, cells: Sequence[str]) -> None:
        self.exercise = exercise
        self._cells = cells

    @cached_property
    def functions(self) -> dict[ast.FunctionDef, str]:
        """Each with the text of its cell, the answer first. Empty if the answer cannot be read."""
        defined: dict[str, tuple[ast.FunctionDef, str]] = {}
        for cell in self._cells:
            statements = _statements(cell)
            if not statements and f"def {self.exercise.name}" in cell:
                defined.pop(self.exercise.name, None)  # An earlier version is not the one that ran.
            defined |= {node.name: (node, cell) for node in statements if isinstance(node, ast.FunctionDef)}

        found = {}
        wanted = [self.exercise.name]
        while wanted:
            name = wanted.pop()
            if name in defined and name not in self.exercise.builds_on:
                function, cell = defined.pop(name)
                found[function] = cell
                wanted += sorted(names_read(function))
        return found if _is_modest(found) else {}

    @cached_property
    def answer(self) -> list[ast.FunctionDef]:
        """The exercise's own function, if it can be read."""
        return list(self.functions)[:1]

    @cached_property
    def _cell_of(self) -> dict[ast.AST, str]:
        return {node: cell for function, cell in self.functions.items() for node in _nodes_in(function)}

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self._cell_of if isinstance(node, kind)]

    @cached_property
    def loops(self) -> list[Loop]:
        return [*self.all(ast.For), *self.all(ast.While)]

    @cached_property
    def lines(self) -> list[Snippet]:
        """The statements that hold no others."""
        simple = [line for line in self.all(ast.stmt) if not hasattr(line, "body")]
        return sorted(simple, key=lambda line: line.lineno)

    @cached_property
    def checks(self) -> set[ast.AST]:
        """All that stands in a condition on which the input is refused."""
        conditions = [branch.test for branch in self.all(ast.If) if _refuses(branch.body)]
        conditions += [assertion.test for assertion in self.all(ast.Assert)]
        return {node for condition in conditions for node in ast.walk(condition)}

    def parameters(self, kind: type | tuple[type, ...]) -> set[str]:
        """The names of the arguments of this type that the function never gives another value."""
        example = self.exercise.examples[0].arguments
        return {
            parameter.arg
            for function in self.answer
            for parameter, value in zip(function.args.args, example, strict=False)
            if isinstance(value, kind) and parameter.arg not in names_set(function)
        }

    def mentions(self, word: str) -> bool:
        """Whether the word occurs in the answer's cells, other than in comments and docstrings."""
        code = [line for cell in set(self.functions.values()) for top in _statements(cell) for line in ast.walk(top)]
        documentation = {line.value for line in code if isinstance(line, ast.Expr)}
        texts = [node.value for node in code if isinstance(node, ast.Constant) and node not in documentation]
        names = [node.id for node in code if isinstance(node, ast.Name)]
        return any(word in str(text).lower() or str(text).lower() == word[:1] for text in texts + names)

    def line_of(self, node: Snippet) -> str:
        lines = self._cell_of[node].split("\n")
        return lines[min(node.lineno, len(lines)) - 1].strip()[:MAX_TEXT]

    def condition_before(self, line_number: int, line: str) -> ast.expr | None:
        """The condition that leads straight to the `raise` or `assert` on this line."""
        leads: list[tuple[ast.stmt, ast.expr]] = [(assertion, assertion.test) for assertion in self.all(ast.Assert)]
        leads += [(branch.body[-1], branch.test) for branch in self.all(ast.If)]
        for statement, condition in leads:
            if statement.lineno == line_number and self.line_of(statement) == line:
                return condition
        return None

    def _values_for(self, key: str) -> Iterator[ast.expr]:
        """What the code stores under this key of its result."""
        for node in self._cell_of:
            match node:
                case ast.Dict(keys=keys, values=values):
                    pairs = zip(keys, values, strict=True)
                    yield from (value for name, value in pairs if _is_text(name, key))
                case ast.keyword(arg=str(name), value=value) if name.lower() == key:
                    yield value
                case ast.Assign(targets=[ast.Subscript(slice=name) as target], value=value) if _is_text(name, key):
                    yield from (target, value)

    def derives(self, key: str, other: str) -> bool:
        """Whether the result for one key is computed from that for another."""
        holders = {_holder(value) for value in self._values_for(other)} - {None}
        seen: set[str] = set()
        pending = list(self._values_for(key))
        while pending:
            expression = pending.pop()
            if holders & set(map(_holder, ast.walk(expression))):
                return True
            fresh = names_read(expression) - seen
            seen |= fresh
            pending += [line.value for line in self.all(ast.Assign) if any(fresh & names_set(t) for t in line.targets)]
        return False


def _is_text(node: ast.AST | None, key: str) -> bool:
    return isinstance(node, ast.Constant) and str(node.value).lower() == key.lower()


def _holder(node: ast.AST) -> str | None:
    """A variable, or one entry of a dictionary, also when it is rounded on its way into the result."""
    match node:
        case ast.Name(id=name):
            return name
        case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=key)):
            return f"{name}[{key!r}]"
        case ast.Call(func=ast.Name(id="round" | "float"), args=[inner, *_]):
            return _holder(inner)
    return None
