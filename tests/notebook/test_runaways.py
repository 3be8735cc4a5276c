"""Code that never ends or blows up costs only its own criterion, and little time. Slow code costs nothing."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from autograder.grading.evidence import Obstacle
from autograder.sandbox.wall import Lost
from examining import USES, around, examine, fresh, when_empty, with_lines
from leshulp.check.calls import Kind
from support import SWAPPED, notebook

RUNAWAYS = {
    "loop": ["while True: pass"],
    "loop-prints": ["while True: print('x' * 999)"],
    "loop-catches": ["while True:", "  try:", "    while True: pass", "  except BaseException: pass"],
    "loop-in-c": ["sum(__import__('itertools').count())"],
    "sleeps": ["__import__('time').sleep(999)"],
    "grows": ["while True: ys.append(bytes(10**7))"],
    "recursion": ["verwarring(ys, pred)"],
    "segfault": ["__import__('ctypes').string_at(0)"],
}
SLOW = {
    "every-call-computes": with_lines("for _ in range(10_000): pass"),
    "every-call-sleeps": with_lines("import time", "time.sleep(0.01)"),
    "every-call-counts": with_lines("n = 0", "while n < 3000: n += 1"),
    "one-call-counts": with_lines("n = 0", "while not ys and n < 3_000_000: n += 1"),
    "one-call-counts-to-a-break": with_lines("n = 0", "while not ys:", "    n += 1", "    if n > 200_000: break"),
    "one-call-sleeps": with_lines("import time", "time.sleep(0 if ys else 0.9)"),
    "one-call-sleeps-beside-a-while": with_lines("import time", "while False: pass", "time.sleep(0 if ys else 0.4)"),
    "before-the-function": "import time\nGELDIG = time.sleep(2) or (0, 1)\n" + USES,
}


def lose(guest):
    raise Lost(Kind.DIED)


class Watched:
    """A wall that counts its guests and their time, and can lose one as if it were killed from outside."""

    def __init__(self, wall, killed_at=None, kill=lose):
        self.kill = kill
        self.wall = wall
        self.bytecode_of = wall.bytecode_of
        self.killed_at = killed_at
        self.guests = []
        self.requests = 0
        self.total = 0

    @contextmanager
    def guest(self, files, libraries):
        with self.wall.guest(files, libraries) as guest:
            self.guests.append(guest)
            try:
                yield self
            finally:
                self.total += guest.spent

    @property
    def spent(self):
        return self.guests[-1].spent

    def ask(self, request, seconds):
        self.requests += 1
        if self.requests == self.killed_at:
            self.kill(self.guests[-1])
        return self.guests[-1].ask(request, seconds)


def watched(examiner, content, **options):
    wall = Watched(examiner.walls.portable, **options)
    return examine(replace(examiner, walls=replace(examiner.walls, portable=wall)), content), wall


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_call_costs_its_own_criterion_and_is_the_one_shown(examiner, name):
    result = examine(examiner, when_empty(*RUNAWAYS[name]))
    assert [name for name, passed in result.passed.items() if not passed] == ["verwarring-leeg"]
    assert "`verwarring([], [])`" in result.evidence.findings["verwarring-leeg"].call


@pytest.mark.parametrize("name", SLOW)
def test_a_slow_answer_keeps_its_points(examiner, name):
    result = examine(examiner, notebook(answer=SLOW[name]))
    assert (result.points, result.said) == (10, "")


def test_an_answer_that_outlasts_the_notebooks_time_is_held_not_marked_down(examiner):
    result, wall = watched(examiner, notebook(answer=with_lines("import time", "time.sleep(0.3)")))
    assert (result.points, result.codes) == (None, {Obstacle.OUT_OF_TIME})
    assert wall.total < 10


def test_so_is_an_answer_that_waits_for_a_slow_line(examiner):
    nb = notebook(answer="import time\nGELDIG = time.sleep(5) or (0, 1)\n" + USES)
    assert examine(examiner, nb).codes == {Obstacle.OUT_OF_TIME}


def test_so_is_a_notebook_with_more_statements_than_can_be_planned(examiner):
    assert examine(examiner, fresh("a = 1\n" * 5000)).codes >= {Obstacle.OUT_OF_TIME}


@pytest.mark.parametrize("loop", ["True: pass", "i <= len(ys): tp += 1", "i <= len(ys):\n        if i: i += 1"])
def test_an_endless_loop_is_cheap(examiner, loop):
    result, wall = watched(examiner, notebook(answer=f"def verwarring(ys, pred):\n    i = tp = 0\n    while {loop}"))
    assert result.points == 0
    assert wall.total < 0.3


def test_its_cause_is_confirmed_in_the_code_that_ran(examiner):
    finding = examine(examiner, when_empty("while True: pass")).evidence.findings["verwarring-leeg"]
    assert [cause.label for cause in finding.causes] == ["eindeloze lus"]


def test_a_wrong_answer_takes_one_run_also_with_experiments_around_it(examiner):
    tries = ["ys = [1, 0]\nsum = 0\nprint(verwarring(ys, ys))", "controleer(verwarring)"]
    result, wall = watched(examiner, around(SWAPPED, above=["import numpy as np"], under=tries, below=tries))
    assert (result.points, len(wall.guests)) == (5, 1)


def test_an_answer_that_needs_a_library_is_called_only_behind_the_wall_that_has_it(examiner):
    result, wall = watched(examiner, notebook(answer="import numpy as np\n" + with_lines("np.int64(1)")))
    assert (result.points, wall.requests) == (10, 2)  # its two statements


def test_a_death_counts_only_if_it_repeats(examiner):
    nb = around(USES, above=["def (", "GELDIG = []", "GELDIG.extend([0, 1])"])
    undisturbed, wall = watched(examiner, nb)
    assert undisturbed.points == 10
    for request in range(1, wall.requests + 1):
        assert watched(examiner, nb, killed_at=request)[0] == undisturbed


def test_also_when_the_process_of_a_native_guest_is_really_killed(examiner):
    nb = notebook(answer="import numpy as np\n" + with_lines("np.int64(1)"))
    for request in 1, 3:  # during a statement, and during the calls
        wall = Watched(examiner.walls.native, request, kill=lambda guest: guest._process.kill())
        result = examine(replace(examiner, walls=replace(examiner.walls, native=wall)), nb)
        assert (result.points, result.said, len(wall.guests)) == (10, "", 2)
