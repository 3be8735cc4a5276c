"""Run a notebook's statements one at a time."""

import builtins
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

from leshulp.program.names import FLAGS

Namespace = dict[str, Any]


def show_source(code: CodeType, cell: str) -> None:
    """Let an error in this code quote its line."""
    linecache.cache[code.co_filename] = (len(cell), None, cell.splitlines(keepends=True), code.co_filename)


def compiled(cell: str, source: str, line: int) -> CodeType:
    """The statement that has this source, at this line of the cell."""
    in_place = "\n" * (line - 1) + source
    code: CodeType = compile(in_place, f"<cel {hash(cell):x}>", "exec", FLAGS, dont_inherit=True)
    show_source(code, cell)
    return code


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
