"""Stock nbgrader and otter-grader on samples of the class that `cursus nakijken` has just graded."""

import json
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from autograder.course.model import ASSIGNMENT, DEMO
from support import BIN, ENV, LESSONS, ROOT, run, sql, write

TOTALS = """SELECT student_id, sum(auto_score) FROM grade JOIN submitted_notebook n ON n.id = grade.notebook_id
    JOIN submitted_assignment a ON a.id = n.assignment_id GROUP BY 1"""
OTTER_TEST = """OK_FORMAT = False
name = "{part.id}"
points = {part.points}
from otter.test_files import test_case

@test_case()
def test({lesson.function}):
    from oplossingen import toets
    toets({lesson.function}, "{lesson.name}", "{criterion}")
"""
OTTER_RUN = """import sys
from otter.api import grade_submission
print(sum(grade_submission(path, path.split("/")[-1][:-6] + ".zip", quiet=True).total for path in sys.argv[1:]))
"""


def stock(results, work, *groups):
    """Seconds for one nbgrader per group of learners, side by side, each with a gradebook of its own."""
    folders = [work / f"stock-{time.time_ns()}-{index}" for index in range(len(groups))]
    for folder, learners in zip(folders, groups, strict=True):
        run(BIN / "cursus", "bundel", "--nbgrader", folder)
        run(BIN / "nbgrader", "generate_assignment", ASSIGNMENT, "--force", cwd=folder)
        for learner in learners:
            shutil.copytree(results / "submitted" / learner, folder / "submitted" / learner)

    def grade(folder):
        for step in "autograde", "generate_feedback":
            run(BIN / "nbgrader", step, ASSIGNMENT, cwd=folder)

    start = time.perf_counter()
    with ThreadPoolExecutor(len(folders)) as pool:
        list(pool.map(grade, folders))
    seconds = time.perf_counter() - start
    assert {row for folder in folders for row in sql(folder, TOTALS)} <= set(sql(results, TOTALS))
    return seconds


def otter(results, work, *samples):
    """Seconds per sample, through otter's API in one process: its quickest way without Docker."""
    programs, env = work / "otter/env/bin", ENV | {"PYTHONPATH": f"{ROOT}:{ROOT / 'notebooks'}"}
    run(BIN / "uv", "venv", "--python", sys.executable, programs.parent)
    run(
        BIN / "uv",
        "pip",
        "install",
        "--compile-bytecode",
        "--python",
        programs.parent,
        "otter-grader",
        "ipykernel",
        "numpy",
    )
    env["PATH"] = f"{programs}:{env['PATH']}"
    for lesson in LESSONS:
        tests = {
            f"{part.id}.py": OTTER_TEST.format(part=part, lesson=lesson, criterion=criterion.name).encode()
            for part, criterion in zip(lesson.criteria, lesson.exercise.criteria, strict=True)
        }
        folder = write(work / "otter" / lesson.name, tests)
        run(programs / "otter", "generate", "-t", folder, "-o", f"{lesson.name}.zip", cwd=work / "otter", env=env)

    for learners in samples:
        paths = {}
        for learner in learners:
            for path in (results / "submitted" / learner).rglob("*.ipynb"):
                notebook = json.loads(path.read_bytes())
                notebook["cells"] = [c for c in notebook["cells"] if DEMO not in c["metadata"].get("tags", ())]
                paths[f"{learner}/{path.name}"] = notebook
        write(work / "otter", paths)
        start = time.perf_counter()
        total = run(programs / "python", "-c", OTTER_RUN, *paths, cwd=work / "otter", env=env).stdout.split()[-1]
        yield time.perf_counter() - start
        assert float(total) == sum(points for learner, points in sql(results, TOTALS) if learner in learners)
