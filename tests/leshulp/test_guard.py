"""The guard, and the calls that are made under it."""

import builtins
import linecache
import sys
import textwrap
from types import SimpleNamespace

import pytest

from leshulp.check import calls
from leshulp.check.calls import Batch, Kind
from leshulp.check.console import CUT, MAX_PRINTED, MAX_PRINTED_LINES
from leshulp.check.guard import Allowance, Guard, TooSlow

BRIEF = Allowance(seconds=0.05, per_line=0.02, per_library_line=0.02)
ONCE, THRICE = Batch([[]]), Batch([[], [], []])

ENDLESS = {
    "on one line": "while True: pass",
    "printing": "while True:\n    print('nog een keer')",
    "sleeping": "import time\nwhile True:\n    time.sleep(0.03)",
    "in a library": "import statistics\nwhile True:\n    statistics.mean(range(500))",
    "a growing list": "ys = [0]\nfor y in ys:\n    ys.append(y)",
    "a comprehension": "import itertools\n[n for n in itertools.count() if n < 0]",
    "a generator": "import itertools\nsum(n for n in itertools.count())",
    "a helper": "def hulp():\n    while True: pass\nsorted([1], key=lambda _: hulp())",
    "branching recursion": "def boom(n):\n    return n and boom(n - 1) + boom(n - 1)\nboom(99)",
    "around a bare except": "while True:\n    try:\n        while True: pass\n    except: pass",
    "sleeping in a bare except": "import time\nwhile True:\n    try: time.sleep(0.03)\n    except: pass",
    "a bare except around a helper": "def hulp():\n    while True: pass\nwhile True:\n    try: hulp()\n    except: continue",
    "suppressed": "import contextlib\nwhile True:\n    with contextlib.suppress(BaseException):\n        while True: pass",
    "again in finally": "try:\n    while True: pass\nfinally:\n    while True: pass",
    "caught, then answered": "try:\n    while True: pass\nexcept: pass\nreturn 1",
}


def function(body):
    source = "def f(*arguments):\n" + textwrap.indent(body, "    ") + "\n"
    linecache.cache["<cel>"] = (len(source), None, source.splitlines(keepends=True), "<cel>")
    namespace = {"__name__": "__main__"}
    exec(compile(source, "<cel>", "exec"), namespace)
    return namespace["f"]


def debugged(function, debugger):
    sys.settrace(debugger)
    try:
        (outcome,) = run_briefly(function, ONCE)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(None)
    return outcome


def run_briefly(function, batch):
    return calls.run(function, batch, BRIEF)


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_endless_code_ends_the_batch_and_leaves_nothing_behind(body):
    before = sys.gettrace(), sys.stdout, builtins.input
    assert [outcome.kind for outcome in run_briefly(function(body), THRICE)] == [Kind.STUCK]
    assert (sys.gettrace(), sys.stdout, builtins.input) == before


def test_the_stop_names_the_line_and_keeps_the_start_of_the_output():
    (outcome,) = run_briefly(function("n = 0\nwhile True: n += 1; print(n)"), ONCE)
    assert (outcome.line, outcome.code) == (3, "while True: n += 1; print(n)")
    assert outcome.printed == "".join(f"{n + 1}\n" for n in range(MAX_PRINTED_LINES)) + CUT


def test_one_long_line_of_output_is_cut_too():
    (outcome,) = calls.run(function("print('x' * 10_000)"), ONCE)
    assert outcome.printed == "x" * MAX_PRINTED + CUT


def test_stopped_code_may_clean_up():
    done = []
    with pytest.raises(TooSlow), Guard(BRIEF):
        function("try:\n    while True:\n        n = 1\nfinally:\n    arguments[0].append('dicht')")(done)
    assert done == ["dicht"]


def test_one_slow_line_is_no_loop():
    (outcome,) = run_briefly(function("import time\ntime.sleep(0.1)\nreturn 1"), ONCE)
    assert outcome.value == 1


def test_an_import_is_free(tmp_path, monkeypatch):
    (tmp_path / "traag.py").write_text("import time\nfor _ in range(10):\n    time.sleep(0.02)")
    monkeypatch.syspath_prepend(tmp_path)
    (outcome,) = run_briefly(function("import traag\nreturn 1"), ONCE)
    assert outcome.value == 1


def test_many_slow_calls_end_the_batch(monkeypatch):
    monkeypatch.setattr(calls, "BATCH_SECONDS", 0.1)
    outcomes = calls.run(function("import time\ntime.sleep(0.02)\nreturn 1"), Batch([[]] * 50))
    assert len(outcomes) < 10
    assert outcomes[-1].kind == Kind.STUCK


def test_the_guard_is_back_after_endless_recursion():
    outcomes = run_briefly(function("while arguments: pass\nreturn f()"), Batch([[], [1]]))
    assert [(outcome.kind, outcome.type) for outcome in outcomes] == [
        ("crashed", "RecursionError"),
        ("stuck", "TooSlow"),
    ]


def test_a_debugger_sees_every_line_and_may_pause():
    lines = []

    def debugger(frame, event, argument):
        if event == "line" and frame.f_code.co_filename == "<cel>":
            lines.append(frame.f_lineno)
        return debugger

    slow = function("import time\nfor _ in range(4): time.sleep(0.03)\nreturn 1")
    outcome = debugged(slow, debugger)
    assert (outcome.value, set(lines)) == (1, {2, 3, 4})


@pytest.mark.parametrize(("connected", "kind"), [(True, Kind.RETURNED), (False, Kind.STUCK)])
def test_the_guard_is_back_when_jupyters_debugger_is_switched_off(monkeypatch, connected, kind):
    def debugger(frame, event, argument):
        return None

    debugger.__module__ = "_pydevd_bundle.pydevd_cython"
    monkeypatch.setitem(sys.modules, "debugpy", SimpleNamespace(is_client_connected=lambda: connected))
    slow = function("import time\nfor _ in range(5): time.sleep(0.03)")
    outcome = debugged(slow, debugger)
    assert outcome.kind == kind


@pytest.mark.parametrize("run", [calls.run, calls.run_unguarded])
class TestConsole:
    def test_each_outcome_has_the_output_of_its_own_call(self, run, capsys):
        outcomes = run(function("print(*arguments)\nreturn 1 / arguments[0]"), Batch([[1], [0]]))
        assert [(outcome.kind, outcome.printed) for outcome in outcomes] == [("returned", "1\n"), ("crashed", "0\n")]
        assert capsys.readouterr().out == ""

    @pytest.mark.parametrize(
        "body",
        [
            "return input('Label? ')",
            "import sys\nreturn sys.stdin.readline()",
            "while True:\n    try: return int(input())\n    except Exception: pass",
            "try: input()\nexcept: return 1",
        ],
    )
    def test_asking_for_input_is_named(self, run, body):
        assert [outcome.kind for outcome in run(function(body), THRICE)] == [Kind.ASKED] * 3

    def test_a_breakpoint_is_passed_and_noted(self, run):
        outcomes = run(function("if arguments: breakpoint()\nreturn 1"), Batch([[1], []]))
        assert [(outcome.value, outcome.met_breakpoint) for outcome in outcomes] == [(1, True), (1, False)]


def test_asking_again_and_again_is_not_taken_for_a_loop():
    (outcome,) = run_briefly(function("while True:\n    try: return int(input())\n    except: pass"), THRICE)
    assert outcome.kind == Kind.ASKED


def test_an_unguarded_call_is_not_traced():
    (outcome,) = calls.run_unguarded(function("import sys\nreturn sys.gettrace() is None"), ONCE)
    assert outcome.value == 1
