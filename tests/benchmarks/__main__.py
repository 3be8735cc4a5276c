"""Prints a Markdown table: `cd tests && python -m benchmarks [PART ...]`. Without parts, it times all of them."""

import json
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from autograder.pool import cores
from benchmarks import baseline, classes, rivals
from benchmarks.bench import CLASS, CURSUS, WITHOUT_NATIVE, Bench, kilobytes_per_notebook
from benchmarks.measure import USUAL, median, repeated, row, timed, with_memory
from support import LESSONS, grades

LARGE = 3000
SAMPLE = 11  # learners on whom stock nbgrader is timed
SMALL_SAMPLE = 6  # and the other rivals


def lessons(bench):
    for lesson, (_, seconds) in bench.runs.items():
        row(f"Run All, lesson {lesson.number}", seconds)
    cell = nbformat.v4.new_code_cell(Path(__file__).with_name("in_kernel.py").read_text())
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute()
    seconds = json.loads(notebook.cells[0].outputs[-1].text)
    figure, interact = seconds.pop("figure"), seconds.pop("interact")
    for name, ours in seconds.items():
        title, theirs = ("`interact`", interact) if name.startswith("verken") else ("one matplotlib figure", figure)
        row(f"`{name}`", ours, f"{title} takes {theirs * 1000:.0f} ms: {theirs / ours:.0f}× ours")


def commands(bench):
    bare = repeated(21, sys.executable, "-c", "").seconds
    ours = repeated(21, *CURSUS, "--help").seconds
    row("`cursus --help`", ours, f"{ours / bare:.1f}× a bare Python start")
    row("`bouw`", timed(*CURSUS, "bouw", "--controleer").seconds)
    row("`bundel`", repeated(3, *CURSUS, "bundel", bench.new(".zip")).seconds)
    row(f"`export`, {CLASS} learners", repeated(3, *CURSUS, "export", bench.results).seconds)


def whole(bench):
    wrong = sum(each[lesson.function] != "10" for each in grades(bench.results).values() for lesson in LESSONS)
    old_class, old_cursus = bench.earlier
    ours, portable, theirs, on_theirs = bench.in_turns(
        (bench.whole,), (bench.whole, WITHOUT_NATIVE), (old_class, old_cursus), (old_class,), times=5
    )
    bench.plain = ours

    def cost(time, download):
        return f"{time.cpu / (3 * CLASS) * 1000:.1f} ms of CPU for a notebook of {kilobytes_per_notebook(download)} kB"

    row(f"`nakijken`, {CLASS} learners", ours.seconds, f"{wrong} notebooks wrong; {cost(ours, bench.whole)}")
    row("the same without a native wall", portable.seconds, f"{portable.seconds / ours.seconds:.2f}× the plain class")
    ratio = theirs.seconds / ours.seconds
    row(f"commit {baseline.COMMIT}, on its lessons", theirs.seconds, f"{ratio:.2f}× ours; {cost(theirs, old_class)}")
    ratio = theirs.seconds / on_theirs.seconds
    row("`nakijken` on that commit's class", on_theirs.seconds, f"that commit takes {ratio:.2f}× as long")


def others(bench):
    def scaled(one, sample, size, learners=CLASS):
        return one + (sample - one) / (size - 1) * (learners - 1)

    def compare(rival, measure):
        before = timed(*bench.grading(bench.whole))
        seconds = measure()
        ours = median([before, timed(*bench.grading(bench.whole))])
        row(f"{rival} (scaled)", seconds, f"{seconds / ours.seconds:.0f}× ours")

    def stock(size, processes=1):
        return rivals.stock(bench.results, bench.folder, *[learners[:size]] * processes)

    def side_by_side():
        return scaled(stock(1, cores()), stock(SMALL_SAMPLE, cores()), SMALL_SAMPLE, CLASS / cores())

    def otter():
        return scaled(*rivals.otter(bench.results, bench.folder, learners[:1], learners[:SMALL_SAMPLE]), SMALL_SAMPLE)

    learners = [str(number) for number in range(1, SAMPLE + 1)]
    stock(1)  # It fills its caches, as ours has.
    row("stock nbgrader, 1 learner", stock(1))
    compare("stock nbgrader, one process", lambda: scaled(stock(1), stock(SAMPLE), SAMPLE))
    compare(f"stock nbgrader, {cores()} processes", side_by_side)
    compare("otter-grader, one process", otter)


def single(bench):
    one = bench.download([1])
    (alone,) = bench.in_turns((one,))
    row("`nakijken`, 1 learner", alone.seconds)
    first = timed(*bench.grading(one), env=USUAL | {"XDG_CACHE_HOME": str(bench.new())})
    row("the same on an empty cache", first.seconds, f"{first.cpu:.0f} s of CPU, once")
    arrivals = {
        "in a zip of its own": [bench.download([LARGE + n]) for n in range(3)],
        "in the whole download again": [bench.download(range(1, CLASS + 2 + n)) for n in range(3)],
    }
    results = bench.new()
    timed(*CURSUS, "nakijken", bench.whole, "--map", results)
    for how, downloads in arrivals.items():
        late = median(timed(*CURSUS, "nakijken", download, "--map", results) for download in downloads)
        row(f"one late arrival, {how}", late.seconds, f"{late.seconds / alone.seconds:.1f}× 1 learner")


def hard(bench):
    kinds = {
        "5% with an endless loop": classes.with_endless_loops,
        "a third with NumPy": classes.with_numpy,
        "scikit-learn answers": classes.with_scikit_learn,
    }
    downloads = [bench.download(answer=answer) for answer in kinds.values()]
    assert bench.results
    usual, *times = bench.in_turns((bench.whole,), *zip(downloads))
    for what, download, (seconds, _) in zip(kinds, downloads, times, strict=True):
        _, megabytes = with_memory(*bench.grading(download))
        row(f"{CLASS} learners, {what}", seconds, f"{seconds / usual.seconds:.2f}× the plain class; {megabytes} MB")


def large(bench):
    usual = bench.plain.seconds / CLASS
    command = bench.grading(bench.download(range(1, LARGE + 1)))
    seconds, megabytes = with_memory(*command)
    ratio = seconds / LARGE / usual
    row(f"`nakijken`, {LARGE} learners", seconds, f"{ratio:.2f}× the time per learner at {CLASS}; {megabytes} MB")
    row(f"`export`, {LARGE} learners", timed(*CURSUS, "export", command[-1]).seconds)


PARTS = {part.__name__: part for part in (lessons, commands, whole, others, single, hard, large)}

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no part {unknown[0]}. Choose from: {', '.join(PARTS)}.")
with tempfile.TemporaryDirectory() as folder:
    shared = Bench(Path(folder))
    print("| What | Time | Comparison |\n|---|--:|---|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name](shared)
