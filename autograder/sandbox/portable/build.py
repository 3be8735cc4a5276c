"""Build the WebAssembly Python, with the guest's code already imported, and compile it for this processor."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

import autograder
import leshulp
from autograder import storage
from autograder.sandbox.portable.inside.tree import STANDARD_LIBRARY
from autograder.sandbox.wall import SandboxError, last_line

# What is built in, or decides how, by package. Nothing of a course is among it.
SOURCES = {
    autograder: [
        "__init__.py",
        "sandbox/__init__.py",
        "sandbox/guest.py",
        "sandbox/interior.py",
        "sandbox/limits.py",
        "sandbox/requests.py",
        "sandbox/portable/__init__.py",
        "sandbox/portable/build.py",
        "sandbox/portable/engine.py",
        "sandbox/portable/finish.py",
        "sandbox/portable/shelf.py",
        "sandbox/portable/world.wit",
        "sandbox/portable/inside/*.py",
    ],
    leshulp: ["**/*.py"],
}
WORLD = "autograder/sandbox/portable/world.wit"
APP = "autograder.sandbox.portable.inside.app"
COMPONENTIZE = "import componentize_py; componentize_py.script()"
COMPILE = "from autograder.sandbox.portable import finish; finish.main()"
BAR = "De afscherming wordt eenmalig opgebouwd: stap {n_fmt} van {total_fmt}, {elapsed} bezig"


def sources() -> dict[str, bytes]:
    files = {}
    for package, patterns in SOURCES.items():
        folder = Path(package.__path__[0])
        for pattern in patterns:
            for path in sorted(folder.glob(pattern)):
                files[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    return files


def build(files: Mapping[str, bytes], folder: Path) -> Path:
    """Works in this empty folder, and returns the compiled file in it."""
    storage.write_all(folder / "sources", files)
    # componentize-py offers the guest the libraries of the active environment, so it is shown an empty one.
    (folder / "empty/lib/site-packages").mkdir(parents=True)
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
    environment["VIRTUAL_ENV"] = str(folder / "empty")
    steps = [
        [COMPONENTIZE, "-d", f"sources/{WORLD}", "componentize", APP, "-p", "sources", "-o", "python.wasm"],
        [COMPILE, "python.wasm", "python.bin", f"sources/{STANDARD_LIBRARY}"],
    ]
    with tqdm(total=len(steps), initial=1, bar_format=BAR) as bar:
        for number, step in enumerate(steps, start=1):
            bar.n = number
            _run([sys.executable, "-P", "-c", *step], folder, environment, bar)
    return folder / "python.bin"


def _run(command: list[str], folder: Path, environment: Mapping[str, str], bar: "tqdm[NoReturn]") -> None:
    pause = 1 if sys.stderr.isatty() else 15
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            while True:
                bar.refresh()
                try:
                    output, _ = process.communicate(timeout=pause)
                    break
                except subprocess.TimeoutExpired:
                    continue
        finally:
            process.kill()
    if process.returncode:
        raise SandboxError(last_line(output) or "het bouwproces is gestopt")
