"""What happens around a cell, in a plain IPython shell such as JupyterLite's."""

import ast
import inspect
import json
import sys
import threading
import time
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from leshulp import cells, requirements
from leshulp.cells import hooks, loops, output
from leshulp.cells.mishaps import Setback
from leshulp.check.guard import Allowance

PACKAGE = Path(requirements.__file__).parent
GOOD = "def deel(a, b):\n    return a / b\n\ndef score(c):\n    return deel(c, 2)"
LOOPING = "def score(c):\n    while c:\n        print(c)"
TRACED = "import sys; getraceerd = sys.gettrace() is not None"
needs_cell_ids = pytest.mark.skipif(
    "cell_id" not in inspect.signature(InteractiveShell.run_cell).parameters, reason="Colab's IPython has none"
)


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(hooks, "_hooks", None)
    monkeypatch.setattr(loops, "ONE_CELL", Allowance(seconds=0.1, per_line=0.05, per_library_line=0.002))
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    cells.install(shell)
    yield shell
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("definition", "call"),
    [
        (LOOPING, "score(1)"),
        (LOOPING, "uitkomsten = [score(c) for c in (0, 1)]"),
        (LOOPING, "%time score(1)"),
        (LOOPING + "\ndef omweg():\n    return score(1)", "omweg()"),
        ("class Teller:\n    def tel(self):\n        while True: pass\nteller = Teller()", "teller.tel()"),
        ("", LOOPING + "\nscore(1)"),
        ("", "while True: pass"),
        ("", "ys = [1]\nfor y in ys:\n    ys.append(y)"),
        ("", "import time\nwhile True:\n    try: time.sleep(0.03)\n    except: pass"),
        ("", "import sys\nwhile True: print('x', end='', file=sys.stderr)"),
        ("", "while True: display(1)"),
    ],
)
def test_an_endless_cell_is_stopped_with_a_message_and_little_output(shell, capsys, definition, call):
    shell.run_cell(definition)
    shell.run_cell(call)
    shown = "".join(capsys.readouterr())
    assert "Deze cel is gestopt" in shown
    assert "Traceback" not in shown
    assert shown.count("\n") < output.MAX_LINES + 10
    assert len(shown) < output.MAX_CHARACTERS + 1000
    assert sys.gettrace() is None


def test_a_loop_in_an_own_module_is_stopped(shell, tmp_path, monkeypatch):
    (tmp_path / "eigen_hulp.py").write_text("def draai():\n    while True: pass")
    monkeypatch.syspath_prepend(tmp_path)
    shell.run_cell("import eigen_hulp")
    assert shell.run_cell("eigen_hulp.draai()").error_in_exec._render_traceback_()[2] == "    while True: pass"


def test_long_output_is_cut_in_that_cell_only(shell, capsys):
    assert shell.run_cell("for n in range(1000): print(n)").success
    assert capsys.readouterr().out == "".join(f"{n}\n" for n in range(output.MAX_LINES)) + output.NOTICE
    shell.run_cell("print(*range(1000), sep='\\n')")
    assert capsys.readouterr().out.count("\n") == 1000


def test_the_line_that_the_message_gives_grants_more_time(shell):
    slow = "import time\nfor _ in range(10):\n    time.sleep(0.02)\n"
    advised = shell.run_cell(slow).error_in_exec._render_traceback_()[-1].partition("cel: ")[2]
    assert shell.run_cell(slow + advised).success


def test_more_time_still_ends(shell):
    assert isinstance(shell.run_cell("while True: pass\n# limiet: 1 seconde").error_in_exec, loops.CellTooSlow)


def test_an_author_can_lift_both_limits(shell, capsys):
    shell.run_cell(f"# limiet: geen\nfor n in range(300): print(n)\n{TRACED}")
    assert (capsys.readouterr().out.count("\n"), shell.user_ns["getraceerd"]) == (300, False)


def test_the_lessons_train_their_models_untraced():
    notebooks = [json.loads(file.read_bytes()) for file in PACKAGE.parent.glob("*.ipynb")]
    code = ["".join(cell["source"]) for nb in notebooks for cell in nb["cells"] if cell["cell_type"] == "code"]
    slow = [cell for cell in code if "sklearn" in cell or "cross_val" in cell]
    assert slow
    assert [cell for cell in slow if loops.may_not_end(cell, {})] == []


def test_sleeping_counts_in_full_where_python_implements_it(shell, monkeypatch):
    monkeypatch.setattr(time, "sleep", threading.Event().wait)  # as in the browser
    result = shell.run_cell("import time\nfor _ in range(10):\n    time.sleep(0.03)")
    assert isinstance(result.error_in_exec, loops.CellTooSlow)


def test_a_few_slow_calls_of_a_library_are_left_alone(shell):
    assert shell.run_cell("import threading\nfor _ in range(5):\n    threading.Event().wait(0.05)").success


@pytest.mark.parametrize(
    "cell", ["import json; json.dumps([n for n in range(3)])", "callable(print) or controleer(score)"]
)
def test_other_cells_are_not_traced(shell, cell):
    shell.run_cell(GOOD)
    shell.run_cell(f"{cell}\n{TRACED}")
    assert shell.user_ns["getraceerd"] is False
    shell.run_cell(f"score(1)\n{TRACED}")
    assert shell.user_ns["getraceerd"] is True


def test_the_function_stays_as_it_was_written(shell):
    shell.run_cell(LOOPING + "\neerste = score", store_history=True)
    shell.run_cell("score(1)", store_history=True)
    assert shell.user_ns["score"] is shell.user_ns["eerste"]
    assert inspect.getsource(shell.user_ns["score"]).strip() == LOOPING


@pytest.mark.parametrize(
    ("cell", "name", "setback", "error", "code"),
    [
        ("def score(c)\n    return 1", "score", Setback.UNREADABLE, "SyntaxError", "def score(c)"),
        ("\n\ndef score(c):\n    x = 1\n      return x", "score", Setback.UNREADABLE, "IndentationError", "return x"),
        ("def score(c):\n    x = 1\nreturn x", "score", Setback.UNREADABLE, "SyntaxError", "return x"),
        ("score = lambda c: (c", "score", Setback.UNREADABLE, "SyntaxError", "score = lambda c: (c"),
        ("def deel(a, b):\n    return a /", "deel", Setback.UNREADABLE, "SyntaxError", "return a /"),
        ("import nunpy\ndef score(c): return 1", "score", Setback.NOT_REACHED, "ModuleNotFoundError", "import nunpy"),
        ("while True: pass\ndef score(c): return 1", "score", Setback.NOT_REACHED, "", "while True: pass"),
    ],
)
def test_a_failed_definition_is_known_until_it_is_mended(shell, cell, name, setback, error, code):
    shell.run_cell(GOOD)
    shell.run_cell(cell)
    shell.run_cell("iets_anders = 1")
    found = cells.mishap("score")
    assert (found.name, found.setback, found.error, found.code) == (name, setback, error, code)
    assert f"`{code}`" in found.text
    shell.run_cell(GOOD)
    assert cells.mishap("score") is None


@pytest.mark.parametrize("cell", [GOOD + "\nscore(None)", "score(1", "score(None)", "def ongebruikt(:"])
def test_other_errors_are_no_mishap(shell, cell):
    shell.run_cell(GOOD)
    assert not shell.run_cell(cell).success
    assert cells.mishap("score") is None


@needs_cell_ids
@pytest.mark.parametrize(("typo", "setback"), [("def scoore", Setback.GONE), ("df score", Setback.UNREADABLE)])
def test_a_typo_in_the_first_line_is_known_by_its_cell(shell, typo, setback):
    shell.run_cell(GOOD, cell_id="antwoord")
    shell.run_cell(GOOD.replace("def score", typo), cell_id="antwoord")
    assert cells.mishap("score").setback == setback
    shell.run_cell(GOOD, cell_id="elders")
    shell.run_cell("1", cell_id="antwoord")
    assert cells.mishap("score") is None


@needs_cell_ids
def test_a_broken_experiment_ends_when_its_cell_is_reused(shell):
    shell.run_cell(GOOD, cell_id="antwoord")
    shell.run_cell("def score(:", cell_id="klad")
    shell.run_cell("score(1)", cell_id="klad")
    assert cells.mishap("score") is None


def test_a_function_that_never_existed_is_explained_too(shell, capsys):
    shell.run_cell("def score(c)\n    return 1")
    shell.run_cell("print(score)")
    assert "In de cel met `score` staat iets wat Python niet kan lezen." in capsys.readouterr().out


def test_a_listener_hears_every_cell_and_sees_its_mishap(shell):
    heard = []
    cells.after_each_cell(lambda: heard.append(cells.mishap("score") is None))
    for cell in GOOD, "def score(:", GOOD:
        shell.run_cell(cell)
    assert heard == [True, False, True]


def test_an_old_python_gets_one_sentence_before_it_meets_newer_code(shell, monkeypatch, capsys):
    for name in "__init__.py", "requirements.py":
        ast.parse((PACKAGE / name).read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(requirements, "OLDEST_PYTHON", (3, 99))
    monkeypatch.delitem(sys.modules, "leshulp")
    shell.run_cell("from leshulp import controleer")
    (sentence,) = capsys.readouterr().out.splitlines()
    assert sentence.startswith("Deze les heeft Python 3.99 of nieuwer nodig, maar draait nu op Python 3.")


def test_a_missing_library_gets_one_sentence_in_the_first_cell(shell, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    monkeypatch.delitem(sys.modules, "leshulp")
    shell.run_cell("from leshulp import controleer")
    (sentence,) = capsys.readouterr().out.splitlines()
    assert "`%pip install ipywidgets`" in sentence
