"""Keep the standard library at hand: its files are there only during the build.

On Windows each guest starts with a copy of all memory, so what answers seldom use stays packed until it is imported.
"""

import marshal
import sys
import zlib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

FOLDER = Path(sys.prefix)
USUAL = """
    bisect collections.abc copy csv dataclasses datetime decimal enum fractions functools heapq itertools json logging
    math numbers operator pathlib pprint random re statistics string textwrap typing warnings
""".split()  # noqa: SIM905
LEFT_OUT = {"ensurepip", "idlelib", "pydoc_data", "site-packages", "test", "tkinter", "turtledemo", "venv"}


class _Packed(NamedTuple):
    code: bytes
    is_package: bool


class _Shelf(Loader):
    def __init__(self) -> None:
        self._modules: dict[str, _Packed] = {}

    def add(self, path: Path) -> None:
        parts = path.relative_to(FOLDER).with_suffix("").parts
        is_package = parts[-1] == "__init__"
        name = ".".join(parts[:-1] if is_package else parts)
        if parts[0] not in LEFT_OUT and name not in sys.modules:
            code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
            self._modules[name] = _Packed(zlib.compress(marshal.dumps(code)), is_package)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        return ModuleSpec(name, self, is_package=self._modules[name].is_package)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        name = module.__spec__.name
        code = marshal.loads(zlib.decompress(self._modules[name].code))
        module.__file__ = code.co_filename
        exec(code, vars(module))


def keep() -> None:
    for name in USUAL:
        import_module(name)
    import_module("selectors")  # Importing it tries to wait for something, which would end a guest.
    shelf = _Shelf()
    for path in sorted(FOLDER.rglob("*.py")):
        shelf.add(path)
    # As in a Jupyter kernel, it goes before the learner's own modules, which the last finder looks for.
    sys.meta_path.insert(-1, shelf)
