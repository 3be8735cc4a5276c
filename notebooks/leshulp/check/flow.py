"""Follow an argument through the code, to the conditions that could refuse it.

In doubt a name is taken to hold the argument, so that "you check it nowhere" is never said wrongly.
"""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from leshulp.check.source import Snippet, Syntax, called, names_set, within

_SIZE = re.compile(r"\blen\(|\.shape\b|\.size\b")


class Binding(NamedTuple):
    names: set[str]
    value: Snippet  # what they get their value from


def _unpacked(target: ast.expr, value: ast.expr) -> Iterator[Binding]:
    if isinstance(target, ast.Tuple):
        parts = value.elts if isinstance(value, ast.Tuple) else []
        if isinstance(value, ast.Call) and called(value) == "zip":
            parts = value.args
        if len(parts) == len(target.elts):
            for name, part in zip(target.elts, parts, strict=True):
                yield from _unpacked(name, part)
            return
    yield Binding({name.id for name in within(target, ast.Name)}, value)


def bindings(source: Syntax) -> Iterator[Binding]:
    helpers = {function.name: function for function in source.functions}
    for node in source.all(ast.AST):
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    yield from _unpacked(target, value)
            case ast.AugAssign(target=target, value=value) | ast.NamedExpr(target=target, value=value):
                yield from _unpacked(target, value)
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                yield from _unpacked(target, value)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"), args=[value]):
                yield Binding({name}, value)
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in helpers:
                for parameter, value in zip(helpers[name].args.args, arguments, strict=False):
                    yield Binding({parameter.arg}, value)
            case ast.If(test=value):
                flags = [line for line in within(node, ast.Assign) if isinstance(line.value, ast.Constant)]
                yield Binding({name for line in flags for name in names_set(line)}, value)


def values_read(node: ast.AST) -> set[str]:
    """The names whose contents are looked at, and not only their size."""
    match node:
        case ast.Call(func=ast.Name(id="len"), args=[ast.Name()]) | ast.Attribute(ast.Name(), "shape" | "size"):
            return set()
        case ast.Name(id=name):
            return {name}
    return {name for child in ast.iter_child_nodes(node) for name in values_read(child)}


def _spread(source: Syntax, names: set[str]) -> set[str]:
    """These names, and all that get their value from them."""
    edges = [(binding.names, values_read(binding.value)) for binding in bindings(source)]
    while more := {name for targets, read in edges if read & names for name in targets} - names:
        names = names | more
    return names


Topic = Callable[[ast.AST], bool]  # whether a piece of code is about it


def value_of(source: Syntax, parameter: str) -> Topic:
    holders = _spread(source, {parameter})
    return lambda node: bool(values_read(node) & holders)


def lengths(source: Syntax) -> Topic:
    """A comparison of one size with another."""
    measured = [binding.names for binding in bindings(source) if _SIZE.search(ast.unparse(binding.value))]
    holders = _spread(source, set().union(*measured))

    helpers = {function.name for function in source.functions}

    def sizes_in(node: ast.AST) -> int:
        return len(_SIZE.findall(ast.unparse(node))) + len(values_read(node) & holders)

    def is_about(node: ast.AST) -> bool:
        if any(called(call) in helpers for call in within(node, ast.Call)):
            return True
        comparisons = within(node, ast.Compare)
        return any(sizes_in(test) > 1 for test in comparisons) if comparisons else sizes_in(node) > 0

    return is_about


def _raises(node: ast.AST) -> bool:
    return any("NotImplementedError" not in ast.unparse(line) for line in within(node, ast.Raise))


def _decides(branch: ast.If) -> bool:
    """Whether a `raise` follows when its condition holds, or when neither it nor any `elif` does."""
    last = branch
    while len(last.orelse) == 1 and isinstance(last.orelse[0], ast.If):
        last = last.orelse[0]
    return any(map(_raises, branch.body + last.orelse))


def refusals(source: Syntax) -> Iterator[Snippet]:
    """Each condition on which a `raise` depends."""
    yield from (assertion.test for assertion in source.all(ast.Assert))
    yield from (branch.test for branch in source.all(ast.If) if _decides(branch))
    yield from (attempt for attempt in source.all(ast.Try) if any(map(_raises, attempt.handlers)))
    for block in [*source.functions, *source.loops]:
        for before, line in pairwise(block.body):
            if isinstance(line, ast.Raise) and _raises(line):
                yield from (branch.test for branch in within(before, ast.If))
