"""An earlier commit in an environment of its own, to time in the same run."""

import sys

from benchmarks.measure import USUAL
from support import BIN, ROOT, run

COMMIT = "9f1c948"
MAKE_CLASS = """import sys
from pathlib import Path
from benchmarks import classes
from support import LESSONS

folder, target, size = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
classes.prepare(folder)
classes.moodle_zip(target, {lesson: classes.run_all(folder, lesson) for lesson in LESSONS}, range(1, size + 1))
"""


def install(folder):
    """Returns its `cursus`."""
    folder.mkdir()
    run("git", "archive", "--output", folder / "source.tar", COMMIT, cwd=ROOT)
    run("tar", "-xf", "source.tar", cwd=folder)
    run(BIN / "uv", "venv", "--python", sys.executable, ".venv", cwd=folder)
    run(BIN / "uv", "pip", "install", "--python", ".venv", "--editable", ".", "pytest", cwd=folder)
    return folder / ".venv/bin/cursus"


def moodle_zip(folder, size):
    """The class of its own benchmark, in the notebooks of its own lessons."""
    target = folder / "class.zip"
    run(folder / ".venv/bin/python", "-c", MAKE_CLASS, folder / "solved", target, size, cwd=folder / "tests", env=USUAL)
    return target
