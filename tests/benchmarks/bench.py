"""What the parts of the benchmark share. Each thing is made when a part first needs it."""

import sys
import time
import zipfile
from functools import cached_property
from itertools import count

from benchmarks import baseline, classes
from benchmarks.measure import median, timed
from support import BIN, LESSONS, ROOT

CLASS = 300
CURSUS = (BIN / "cursus",)
WITHOUT_NATIVE = (sys.executable, ROOT / "tests/without_landlock.py", *CURSUS)


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = count()

    def new(self, suffix=""):
        return self.folder / f"{next(self._numbers)}{suffix}"

    @cached_property
    def runs(self):
        """For each lesson: the notebook as saved after Run All, and the seconds that it took."""
        classes.prepare(self.folder / "solved")
        runs = {}
        for lesson in LESSONS:
            start = time.perf_counter()
            runs[lesson] = classes.run_all(self.folder / "solved", lesson), time.perf_counter() - start
        return runs

    def download(self, numbers=range(1, CLASS + 1), answer=classes.plain):
        saved = {lesson: notebook for lesson, (notebook, _) in self.runs.items()}
        return classes.moodle_zip(self.new(".zip"), saved, numbers, answer)

    def grading(self, source, cursus=CURSUS):
        """The command that grades into a fresh folder."""
        return *cursus, "nakijken", source, "--map", self.new()

    def in_turns(self, *contestants, times=3):
        """The median for each (source, cursus). Taking turns spreads the machine's moods over all."""
        rounds = [[timed(*self.grading(*each)) for each in contestants] for _ in range(times)]
        return [median(times) for times in zip(*rounds, strict=True)]

    @cached_property
    def whole(self):
        return self.download()

    @cached_property
    def results(self):
        """Of the whole class. Making them also fills every cache."""
        command = self.grading(self.whole)
        timed(*command)
        return command[-1]

    @cached_property
    def plain(self):
        """The time of the whole class."""
        assert self.results
        return self.in_turns((self.whole,))[0]

    @cached_property
    def earlier(self):
        """The baseline's class and its `cursus`, which has run once."""
        cursus = (baseline.install(self.folder / "baseline"),)
        timed(*cursus, "nakijken", "--voorbeeld", "--map", self.new())
        return baseline.moodle_zip(self.folder / "baseline", CLASS), cursus


def kilobytes_per_notebook(download):
    with zipfile.ZipFile(download) as archive:
        return round(sum(entry.file_size for entry in archive.infolist()) / len(archive.infolist()) / 1000)
