"""The standard library, whose files are there only during the build.

On Windows each guest starts with a copy of all memory, so what answers seldom use stays outside until it is imported.
"""

import marshal
import shutil
import sys
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

USUAL = """
    bisect collections.abc copy dataclasses decimal enum fractions functools heapq importlib.abc itertools json math
    numbers operator pathlib random re statistics string textwrap typing warnings
""".split()  # noqa: SIM905
LEFT_OUT = "__pycache__ ensurepip idlelib pydoc_data site-packages test tkinter turtledemo venv".split()  # noqa: SIM905


def import_usual() -> None:
    for name in USUAL:
        import_module(name)
    import_module("selectors")  # Importing it tries to wait for something, which would end a guest.


def hand_over(folder: str) -> None:
    """For `portable.shelf` to compile. Doing that here would leave all its names in memory."""
    shutil.copytree(sys.prefix, folder, ignore=shutil.ignore_patterns(*LEFT_OUT), copy_function=shutil.copyfile)


class _Shelf:
    def __init__(self, read_module: Callable[[str], str]) -> None:
        self._read_module = read_module

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not (name.isascii() and (bytecode := self._read_module(name))):
            return None
        code = marshal.loads(a2b_base64(bytecode))
        is_package = code.co_filename.endswith("__init__.py")
        return ModuleSpec(name, self, loader_state=code, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        code = module.__spec__.loader_state
        module.__file__ = code.co_filename
        exec(code, vars(module))


def use_shelf(read_module: Callable[[str], str]) -> None:
    """As in a Jupyter kernel, it goes before the learner's own modules."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Shelf(read_module))
