"""Where a visitor's browser gets Pyodide, which is Python in WebAssembly: from an address, or from the site itself."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from autograder.course.web.kernel.lockfile import Lockfile
from autograder.errors import UserError

USUAL: str = PYODIDE_CDN_URL
LOCKFILE = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCKFILE)
AT_START = ("micropip", "ipython", "jinja2")
FOR_LEARNERS = ("numpy", "matplotlib", "scikit-learn")  # They may import these where no lesson does.
ON_SITE = "pyodide/"


@dataclass(frozen=True)
class Supply:
    address: str  # of the folder, absolute or from the site's root
    files: dict[str, bytes] = field(default_factory=dict)  # for the site to carry
    lacking: list[str] = field(default_factory=list)

    @property
    def host(self) -> str | None:
        """The other party that sees a visit, if there is one."""
        return urlsplit(self.address).hostname


def _at_address(address: str) -> Supply:
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment)
    except ValueError:
        usable = False
    if not usable:
        raise UserError(f"{address} is geen adres van een map met Pyodide. Zo'n adres ziet eruit als {USUAL}.")
    return Supply(address.removesuffix("pyodide.mjs").rstrip("/") + "/")


def _require(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if not (folder / name).is_file():
            raise UserError(f"{folder} is geen volledige kopie van Pyodide {PYODIDE_VERSION}: {name} ontbreekt.")


def read_lockfile(folder: Path) -> Lockfile:
    try:
        content = json.loads((folder / LOCKFILE).read_bytes())
        python = content["info"]["python"]
        lockfile = Lockfile(content["packages"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{folder / LOCKFILE} is beschadigd. Pak Pyodide {PYODIDE_VERSION} opnieuw uit.") from error
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise UserError(
            f"{folder} bevat een Pyodide met Python {python}. De site heeft Pyodide {PYODIDE_VERSION} nodig."
        )
    return lockfile


def _copied(folder: Path, imports: set[str]) -> Supply:
    """Only what the course can use: all of Pyodide is several hundred megabytes."""
    _require(folder, [LOCKFILE])
    lockfile = read_lockfile(folder)
    names = {*CORE, *lockfile.files_for(AT_START)}
    _require(folder, sorted(names))

    for_lessons = lockfile.providers(imports)
    lacking = []
    for library in sorted({*for_lessons, *FOR_LEARNERS}):
        needed = lockfile.files_for([library])
        if all((folder / name).is_file() for name in needed):
            names |= needed
        elif library in for_lessons:
            lacking.append(library)
    return Supply(ON_SITE, {ON_SITE + name: (folder / name).read_bytes() for name in names}, lacking)


def supply(where: str, imports: set[str]) -> Supply:
    """`imports` are the modules that the lessons import."""
    if "://" in where:
        return _at_address(where)
    if not Path(where).is_dir():
        raise UserError(f"{where} is geen map, en ook geen adres dat met https:// begint.")
    return _copied(Path(where), imports)
