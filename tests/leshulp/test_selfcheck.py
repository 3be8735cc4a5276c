import re
import sys
from contextlib import nullcontext

import pytest

from leshulp import cells, controleer, hint, toon_punten
from leshulp.authoring import Onvoldoende
from leshulp.cells.mishaps import Mishap, Setback
from support import OPGAVEN, RIGHT, SWAPPED, changed, run

UNSEEN = "niet te beoordelen"


def check(source, name="verwarring"):
    return controleer(OPGAVEN[name].compile(source))


def states(result):
    return [finding.state for finding in result.bevindingen]


def test_the_five_states():
    assert states(check(RIGHT["verwarring"])) == ["goed"] * 4
    assert states(check("def verwarring(ys, pred): raise NotImplementedError()")) == ["nog niet gemaakt"] * 4
    assert states(check(SWAPPED)) == ["nog niet goed", "goed", "goed", "goed"]
    assert states(check("def verwarring(ys, pred): pass")) == ["nog niet goed", UNSEEN, "nog niet goed", UNSEEN]
    assert states(check(changed("verwarring", {"    return c": "    ys[0]\n    return c"})))[1] == "vastgelopen"


def test_shows_the_smallest_call_then_a_cause_and_a_question():
    result = check(SWAPPED)
    assert (result.geslaagd, result.misvatting) == (False, "FP en FN verwisseld")
    assert "`verwarring([0], [1])` gaf `fp = 0, fn = 1`; verwacht is `fp = 1, fn = 0`.\nJe lijkt FP" in str(result)
    assert str(result).endswith("?")
    assert "<code>verwarring([0], [1])</code>" in result._repr_html_()


def test_a_crash_points_at_the_learners_line():
    text = str(check("import statistics\ndef verwarring(ys, pred):\n    return statistics.mean(None)"))
    assert "regel `return statistics.mean(None)`" in text
    assert "leshulp" not in text


def test_an_unknown_mistake_gets_no_name():
    result = check(changed("bij_drempel", {"kans >= t": "kans >= t or len(ys) == 6"}), "bij_drempel")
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


def test_one_mistake_is_shown_first_and_the_next_is_folded():
    html = check(
        changed("verwarring", {"zip(ys, pred)": "zip(pred, ys)", "label not in (0, 1)": "False"})
    )._repr_html_()
    shown = re.findall(r"<details class=.kader fout. (open)?>\s*<summary><b>(.*?)<", html)
    assert shown == [("open", "Verbeter eerst: Tellen"), ("", "Daarna: Ongeldige invoer weigeren")]


def test_what_the_failing_call_printed_is_shown():
    result = check(SWAPPED.replace("    return c", '    print("<b>", ys)\n    return c'))
    assert "drukte af:\n<b> [0]\n" in str(result)
    assert "<pre>&lt;b&gt; [0]" in result._repr_html_()


def test_input_is_named_and_charged_to_the_calls_that_reach_it():
    result = check(changed("verwarring", {"    return c": "    ys or input()\n    return c"}))
    assert (result.misvatting, states(result)) == ("input in de functie", ["goed", "vastgelopen", "goed", "goed"])


def test_a_forgotten_breakpoint_is_mentioned_and_costs_nothing():
    result = check(changed("verwarring", {"    return c": "    breakpoint()\n    return c"}))
    assert result.geslaagd
    assert "`breakpoint()`" in str(result)


@pytest.mark.parametrize(
    ("source", "criterion", "line"),
    [
        (RIGHT["verwarring"], "tellen", "✓ Tellen: 5 van 5 punten"),
        (SWAPPED, "tellen", "✗ Tellen: 0 van 5 punten, nog niet goed"),
        ("def verwarring(ys, pred): 1 / 0", "bijwerkingen", "○ Geen bijwerkingen: 0 van 1 punt, niet te beoordelen"),
    ],
)
def test_a_points_cell_is_one_line(source, criterion, line, capsys):
    toon_punten(OPGAVEN["verwarring"].compile(source), criterion)
    assert capsys.readouterr().out == line + "\n"


def test_after_a_syntax_error_the_previous_function_is_not_judged(monkeypatch, capsys):
    mishap = Mishap("verwarring", Setback.UNREADABLE, "SyntaxError", "expected ':'", "for y in ys")
    monkeypatch.setattr(cells, "mishap", {"verwarring": mishap}.get)
    result = check(RIGHT["verwarring"])
    assert (result.geslaagd, str(result)) == (False, mishap.text)
    toon_punten(OPGAVEN["verwarring"].functie, "tellen")
    assert capsys.readouterr().out.startswith("○ Tellen: verbeter eerst de cel met verwarring")


CAPITALS = changed("verwarring", {'"tp"': '"TP"', '"fp"': '"FP"', '"fn"': '"FN"', '"tn"': '"TN"'})
NO_BOOLEANS = changed("verwarring", {"label not in (0, 1)": "label not in (0, 1) or isinstance(label, bool)"})
UNMADE = "def verwarring(*arguments): raise NotImplementedError\n"
COUNT = "return verwarring(ys, pred)"


@pytest.mark.parametrize(
    ("earlier", "patch", "passes"),
    [
        (SWAPPED, {}, True),
        (UNMADE, {}, True),
        (
            UNMADE,
            {COUNT: "return verwarring(pred=tuple(map(float, pred)), ys=__import__('numpy').array(ys, object))"},
            True,
        ),
        (NO_BOOLEANS, {"append(1)": "append(True)"}, True),
        (NO_BOOLEANS, {COUNT: "verwarring(ys, [False] * len(ys))\n    " + COUNT}, True),
        (SWAPPED, {COUNT: "return verwarring(pred, ys)"}, False),
        (
            CAPITALS,
            {COUNT: "c = verwarring(ys, pred)\n    return {k: c[k.upper()] for k in ('tp', 'fp', 'fn', 'tn')}"},
            False,
        ),
        (SWAPPED + "tel = verwarring\n", {COUNT: "return tel(ys, pred)"}, True),
    ],
)
def test_lesson_3_is_checked_with_a_right_verwarring_as_it_is_graded(earlier, patch, passes):
    opgave = OPGAVEN["bij_drempel"]
    function = opgave.compile(earlier + changed("bij_drempel", patch))
    own = function.__globals__["verwarring"]
    assert controleer(function).geslaagd == passes
    assert function.__globals__["verwarring"] is own
    with nullcontext() if passes else pytest.raises(Onvoldoende):
        for criterion in opgave.criteria:
            opgave.toets(function, criterion.naam)


def test_other_keywords_go_to_the_learners_own_verwarring():
    own = RIGHT["verwarring"].replace("pred", "voorspeld")
    assert check(own + changed("bij_drempel", {"(ys, pred)": "(ys, voorspeld=pred)"}), "bij_drempel").geslaagd


def test_a_call_that_only_a_right_verwarring_can_answer_is_not_judged():
    result = check(
        SWAPPED + changed("bij_drempel", {COUNT: "verwarring([0] * 99, [1] * 99)\n    " + COUNT}), "bij_drempel"
    )
    assert (states(result), result.mistakes) == ([UNSEEN] * 4, [])
    assert "De `verwarring` die hier is geladen, is nog niet goed" in str(result)


def test_a_flaw_in_verwarring_and_one_in_bij_drempel_are_both_shown():
    flawed = changed("verwarring", {"label not in (0, 1)": "label == 2"})
    result = check(flawed + changed("bij_drempel", {"kans >= t": "kans > t"}), "bij_drempel")
    assert (result.misvatting, result.eerder[0].misvatting) == ("> in plaats van >=", "controle te ruim")
    assert result._repr_html_().count("verwacht is") == 2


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


def test_importing_loads_no_drawing_library():
    loaded = run(sys.executable, "-c", "import sys; from leshulp import *; print(*sys.modules)").stdout.split()
    assert not {"matplotlib", "ipywidgets", "numpy", "oplossingen", "autograder"} & set(loaded)
