"""Load a cell's libraries before it runs, and say so in Dutch if that fails."""

import json
from pathlib import Path
from typing import Any

import pyodide_js
from IPython.display import clear_output
from js import JSON

from . import needs
from .lockfile import Lockfile

LOCKFILE = Lockfile(json.loads(JSON.stringify(pyodide_js.lockfile.packages)))


def _absent(libraries: set[str]) -> list[str]:
    """With dependencies: Pyodide counts a library as loaded even if one that it needs did not arrive."""
    loaded = pyodide_js.loadedPackages.to_py()
    names = [LOCKFILE.packages[library]["name"] for library in LOCKFILE.with_dependencies(libraries)]
    return sorted(name for name in names if name not in loaded)


def _listed(libraries: set[str]) -> str:
    return " en ".join(sorted(library for library in libraries if _absent({library})))


def _not_loaded(libraries: set[str]) -> dict[str, Any]:
    """The kernel's reply for a cell that failed."""
    lines = [
        f"Deze cel heeft {_listed(libraries)} nodig, en het ophalen is niet gelukt.",
        "Controleer je internetverbinding en voer de cel opnieuw uit. Blijft het misgaan? Vertel het je docent.",
    ]
    return {"status": "error", "ename": "ImportError", "evalue": lines[0], "traceback": lines}


def load_before_each_cell(kernel: Any) -> None:
    run = kernel.run

    async def load_and_run(cell: str) -> Any:
        libraries = LOCKFILE.providers(needs.of_cell(cell, Path()))
        if absent := _absent(libraries):
            print(f"Even geduld: je browser haalt {_listed(libraries)} op…")
            await pyodide_js.loadPackage(absent)  # It does not raise when a download fails.
            clear_output()
        if _absent(libraries):
            return _not_loaded(libraries)
        return await run(cell)

    kernel.run = load_and_run
