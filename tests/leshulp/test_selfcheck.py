import json
import sys

import pytest

from leshulp import controleer, eigen_functie, hint, probeer
from support import ONE, OPGAVEN, RIGHT, SWAPPED, blank, changed, code_cell, notebook, run, write


def check(source, name="verwarring"):
    return controleer(OPGAVEN[name].compile(source))


def states(result):
    return [finding.state for finding in result.bevindingen]


def test_the_four_states():
    assert states(check(RIGHT["verwarring"])) == ["goed"] * 4
    assert states(check("def verwarring(ys, pred): raise NotImplementedError()")) == ["nog niet gemaakt"] * 4
    assert states(check(SWAPPED)) == ["nog niet goed", "goed", "goed", "goed"]
    assert states(check(changed("verwarring", {"    return c": "    ys[0]\n    return c"})))[1] == "vastgelopen"


def test_shows_the_smallest_call_then_a_cause_and_a_question():
    result = check(SWAPPED)
    assert (result.geslaagd, result.misvatting) == (False, "FP en FN verwisseld")
    assert "`verwarring([0], [1])` gaf `fp = 0, fn = 1`; verwacht is `fp = 1, fn = 0`.\nJe lijkt FP" in str(result)
    assert str(result).endswith("?")
    assert "<code>verwarring([0], [1])</code>" in result._repr_html_()


def test_a_crash_points_at_the_learners_line():
    text = str(check("import statistics\ndef verwarring(ys, pred):\n    return statistics.mean(None)"))
    assert "Regel 3: `return statistics.mean(None)`" in text
    assert "leshulp" not in text


def test_an_unknown_mistake_gets_no_name():
    result = check(changed("verwarring", {"    return c": '    c["tp"] += len(ys) == 3\n    return c'}))
    assert (result.geslaagd, result.misvatting) == (False, None)


@pytest.mark.parametrize(
    "loop",
    [
        "while not ys: pass",
        "while not ys: print(ys)",
        "while not ys: __import__('time').sleep(0.01)",
        "while not ys:\n        try:\n            while True: pass\n        except: pass",
    ],
)
def test_an_endless_loop_gets_a_message(loop, capsys):
    result = check(changed("verwarring", {"    return c": f"    {loop}\n    return c"}))
    assert (result.misvatting, states(result)) == ("eindeloze lus", ["goed", "vastgelopen", "goed", "goed"])
    assert capsys.readouterr().out == ""
    assert check(RIGHT["verwarring"]).geslaagd


def test_what_the_learner_returns_stays_text():
    assert "<script>" not in check("def verwarring(ys, pred): raise KeyError('`<script>`')")._repr_html_()


def test_a_mistake_in_verwarring_is_not_blamed_on_bij_drempel():
    result = check(SWAPPED + RIGHT["bij_drempel"], "bij_drempel")
    assert (result.naam, result.misvatting, result.geslaagd) == ("verwarring", "FP en FN verwisseld", False)


def test_a_lambda_is_known_by_its_name_in_the_notebook():
    namespace = {"controleer": controleer, "right": OPGAVEN["verwarring"].functie}
    exec("verwarring = lambda a, b: right(a, b)\nresult = controleer(verwarring)", namespace)
    assert namespace["result"].geslaagd


def test_misuse_is_explained():
    with pytest.raises(TypeError, match="zonder haakjes"):
        controleer({"tp": 1})
    with pytest.raises(ValueError, match="Kies uit: verwarring"):
        controleer(len)


@pytest.mark.parametrize("name", OPGAVEN)
def test_three_hints_and_no_line_of_the_solution(name):
    page = hint(OPGAVEN[name].functie)
    assert page._repr_html_().count("<details>") == 3
    assert [line for line in map(str.strip, RIGHT[name].splitlines()) if len(line) > 8 and line in str(page)] == []


def test_the_own_function_comes_from_the_saved_notebook_without_its_experiments(tmp_path, capsys):
    nb = notebook(answer=changed("verwarring", {"label not in (0, 1)": "label not in GELDIG"}))
    nb["cells"] += [code_cell("GELDIG = (0, 1)\nopen('ran', 'w')\nwhile True: pass"), code_cell("len = 3")]
    write(tmp_path, {ONE.file: nb, "leeg.ipynb": blank(), "stuk.ipynb": json.dumps(nb).encode()[:99]})
    assert eigen_functie("verwarring", tmp_path / ONE.file)([1], [0]) == {"tp": 0, "fp": 0, "fn": 1, "tn": 0}
    for name in "leeg.ipynb", "stuk.ipynb", "weg.ipynb":
        assert probeer(eigen_functie("verwarring", tmp_path / name), [1], [0]) is None
        assert "niet gevonden" in capsys.readouterr().out


def test_importing_loads_no_drawing_library():
    loaded = run(sys.executable, "-c", "import sys; from leshulp import *; print(*sys.modules)").stdout.split()
    assert not {"matplotlib", "ipywidgets", "numpy", "oplossingen", "autograder"} & set(loaded)
