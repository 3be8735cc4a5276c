"""Times everything in one run and prints a Markdown table: `cd tests && python -m benchmarks`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from autograder.grading.pool import cores
from benchmarks import classes, rivals
from support import BIN, LESSONS, cursus, grades, run

CLASS, LARGE, SAMPLE = 300, 3000, 11


def timed(action, *arguments, repeat=1):
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def row(what, seconds, comparison=""):
    shown = f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
    print(f"| {what} | {shown} | {comparison} |", flush=True)


def fresh(source, work):
    cursus("nakijken", source, "--map", tempfile.mkdtemp(dir=work))


def peak_memory(*arguments):
    """Seconds, and the highest sum of resident memory over all processes, which counts shared pages twice."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([BIN / "cursus", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.2)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def grading(work, saved):
    def made(name, numbers, **options):
        return classes.moodle_zip(work / f"{name}.zip", saved, numbers, **options)

    def scaled(one, sample, size=SAMPLE, learners=CLASS):
        return one + (sample - one) / (size - 1) * (learners - 1)

    whole, results = made("class", range(1, CLASS + 1)), work / "results"
    ours = timed(fresh, whole, work, repeat=3)
    cursus("nakijken", whole, "--map", results)
    wrong = sum(row[lesson.function] != "10" for row in grades(results).values() for lesson in LESSONS)
    row(f"`nakijken`, {CLASS} learners", ours, f"{wrong} of {3 * CLASS} notebooks wrong")

    learners = [str(number) for number in range(1, SAMPLE + 1)]
    one = rivals.stock(results, work, learners[:1])
    stock = scaled(one, rivals.stock(results, work, learners))
    row("stock nbgrader, one process (scaled)", stock, f"{stock / ours:.0f}× ours")
    sides = [rivals.stock(results, work, *[learners[:size]] * cores()) for size in (1, SAMPLE)]
    parallel = scaled(*sides, learners=CLASS / cores())
    row(f"stock nbgrader, {cores()} processes (scaled)", parallel, f"{parallel / ours:.0f}× ours")
    otter = scaled(*rivals.otter(results, work, learners[:1], learners))
    row("otter-grader, one process (scaled)", otter, f"{otter / ours:.0f}× ours")

    alone = timed(fresh, made("one", [1]), work, repeat=5)
    row("`nakijken`, 1 learner", alone, f"stock takes {one:.1f} s: {one / alone:.1f}× ours")
    arrivals = {
        "in a zip of its own": [made(f"late-{n}", [LARGE + n]) for n in range(3)],
        "in the whole download again": [made(f"again-{n}", range(1, CLASS + 2 + n)) for n in range(3)],
    }
    for how, zips in arrivals.items():
        late = statistics.median(timed(cursus, "nakijken", path, "--map", results) for path in zips)
        row(f"one late arrival, {how}", late, f"{late / alone:.1f}× 1 learner")

    large, peak = peak_memory("nakijken", made("large", range(1, LARGE + 1)), "--map", work / "large")
    ratio = (large / LARGE) / (ours / CLASS)
    row(f"`nakijken`, {LARGE} learners", large, f"{ratio:.2f}× the time per learner at {CLASS}; {peak / 1e6:.0f} MB")
    for what, options in (
        ("5% of learners with an endless loop", {"endless": 0.05}),
        ("scikit-learn answers", {"heavy": True}),
    ):
        seconds, peak = peak_memory("nakijken", made("other", range(1, CLASS + 1), **options), "--map", work / what)
        row(f"{CLASS} learners, {what}", seconds, f"{seconds / ours:.1f}× the plain class; {peak / 1e6:.0f} MB")
    row(f"`export`, {CLASS} learners", timed(cursus, "export", results, repeat=3))
    row(f"`export`, {LARGE} learners", timed(cursus, "export", work / "large"))


def commands(work):
    bare, ours = timed(run, sys.executable, "-c", "", repeat=21), timed(cursus, "--help", repeat=21)
    row("`cursus --help`", ours, f"{ours / bare:.1f}× a bare Python start")
    row("`bouw`", timed(cursus, "bouw", "--controleer"))
    row("`bundel`", timed(cursus, "bundel", work / "bundel.zip", repeat=3))


def learning():
    cell = nbformat.v4.new_code_cell(Path(__file__).with_name("in_kernel.py").read_text())
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute()
    seconds = json.loads(notebook.cells[0].outputs[-1].text)
    rival = {
        "controleer": ("one matplotlib figure", seconds.pop("figure")),
        "verken": ("`interact`", seconds.pop("interact")),
    }
    for name, ours in seconds.items():
        title, theirs = rival["verken" if name.startswith("verken") else "controleer"]
        row(f"`{name}`", ours, f"{title} takes {theirs * 1000:.0f} ms: {theirs / ours:.0f}× ours")


with tempfile.TemporaryDirectory() as name:
    folder, notebooks = Path(name), {}
    print("| What | Time | Comparison |\n|---|--:|---|")
    classes.prepare(folder / "solved")
    for each in LESSONS:
        begun = time.perf_counter()
        notebooks[each] = classes.run_all(folder / "solved", each)
        row(f"Run All, lesson {each.number}", time.perf_counter() - begun)
    learning()
    commands(folder)
    grading(folder, notebooks)
