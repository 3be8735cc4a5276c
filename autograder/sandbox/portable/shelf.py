"""The bytecode of the guests' standard library, by module. It is a zip at the end of the compiled file."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from autograder.sandbox.portable.inside.tree import STANDARD_LIBRARY


def add_to(image: Path, sources: Path, compile_there: Callable[[str, str], bytes]) -> None:
    with ZipFile(image, "a") as shelf:
        for path in sorted(sources.rglob("*.py")):
            relative = path.relative_to(sources)
            module = ".".join(relative.with_suffix("").parts).removesuffix(".__init__")
            file = f"/{STANDARD_LIBRARY}/{relative.as_posix()}"
            shelf.writestr(module, compile_there(path.read_text(encoding="utf-8"), file))


class Shelf:
    def __init__(self, image: Path) -> None:
        self._file = image.open("rb")  # It stays readable when the cache is deleted.

    @cached_property
    def _zip(self) -> ZipFile:
        return ZipFile(self._file)

    def bytecode(self, module: str) -> bytes | None:
        try:
            return self._zip.read(module)
        except KeyError:
            return None

    def close(self) -> None:
        self._file.close()
