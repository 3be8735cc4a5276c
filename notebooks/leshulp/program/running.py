"""Run a notebook's statements one at a time."""

import __future__

import builtins
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType, ModuleType
from typing import Any

from leshulp.program.names import ANNOTATIONS_AS_TEXT, AS_IN_A_KERNEL

Namespace = dict[str, Any]


def _flags(namespace: Namespace) -> int:
    """A name that only an annotation uses need not exist. From Python 3.14 on, that holds by itself."""
    as_text = sys.version_info < (3, 14) or namespace.get("annotations") is __future__.annotations
    return AS_IN_A_KERNEL | ANNOTATIONS_AS_TEXT if as_text else AS_IN_A_KERNEL


def show_source(code: CodeType, cell: str) -> None:
    """Let an error in this code quote its line."""
    lines = [f"{line}\n" for line in cell.split("\n")]  # `splitlines` knows more line ends than the compiler.
    linecache.cache[code.co_filename] = (len(cell), None, lines, code.co_filename)


def compiled(cell: str, source: str, line: int, namespace: Namespace) -> CodeType:
    """The statement that has this source, at this line of the cell."""
    in_place = "\n" * (line - 1) + source
    code: CodeType = compile(in_place, f"<cel {hash(cell):x}>", "exec", _flags(namespace), dont_inherit=True)
    show_source(code, cell)
    return code


def execute(code: CodeType, namespace: Namespace) -> None:
    """A statement with `await` runs too, unless it needs an event loop."""
    if awaiting := eval(code, namespace):
        with suppress(StopIteration):
            while True:
                awaiting.send(None)


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


@contextmanager
def overwriting(code: CodeType, namespace: Namespace, put_back: bool) -> Iterator[list[str]]:
    """Gives the list of the functions and modules that the code turns into data, as `sum = 0` does."""
    before = {name: namespace.get(name, getattr(builtins, name, None)) for name in code.co_names}
    overwritten: list[str] = []
    try:
        yield overwritten
    finally:
        for name, old in before.items():
            if _is_tool(old) and not _is_tool(namespace.get(name, getattr(builtins, name, None))):
                overwritten.append(name)
                if put_back:
                    namespace[name] = old
