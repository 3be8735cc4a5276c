"""A cause is shown only when it is true of this code."""

import pytest

from leshulp import controleer
from leshulp.catalogue import exercises
from leshulp.check.compare import judge_here
from leshulp.check.diagnose import diagnose
from support import OPGAVEN, RIGHT, changed

ZEROS = 'return {"tp": 0, "fp": 0, "fn": 0, "tn": 0}'
LOOP = "for y, p in zip(ys, pred):"
HARMONIC = "deel(2 * precision * recall, precision + recall) if tp else deel(0, fp + fn)"
MASKS = """import numpy as np
def verwarring(ys, pred):
    return {box: np.sum((ys == y) & (pred == 1)) for box, y in [("tp", 1), ("fp", 0), ("fn", 1), ("tn", 0)]}"""
MATRIX = """from sklearn.metrics import confusion_matrix
def verwarring(ys, pred):
    tn, fp, fn, tp = confusion_matrix(ys, pred).ravel()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}"""


def told(name, source):
    """Per criterion that is not met, its cause or else its state."""
    findings = controleer(OPGAVEN[name].compile(source)).bevindingen
    return {f.criterion: f.causes[0].label if f.causes else f.state for f in findings if f.state != "goed"}


@pytest.mark.parametrize(
    ("name", "source", "criterion", "expected"),
    [
        ("verwarring", f"def verwarring(ys, pred): {ZEROS}", "tellen", "vast antwoord"),
        ("verwarring", f"def verwarring(ys, pred): {ZEROS}", "leeg", "niet te beoordelen"),
        ("verwarring", f"def verwarring(ys, pred): {ZEROS}", "bijwerkingen", "niet te beoordelen"),
        ("verwarring", MASKS, "tellen", "hele lijst vergeleken"),
        ("verwarring", MATRIX, "tellen", "matrix met één klasse"),
        ("verwarring", "def verwarring(ys, pred):\n    assert len(ys) == len(pred)", "validatie", "ander fouttype"),
        ("verwarring", "def verwarring(ys, pred): teller += 1", "validatie", "niet te beoordelen"),
        ("verwarring", changed("verwarring", {'"ys en': 'len(ys) + "ys en'}), "validatie", "tekst en getal gemengd"),
        ("verwarring", changed("verwarring", {"raise ValueError": "raise Valueerror"}), "validatie", "onbekende naam"),
        ("bij_drempel", "def bij_drempel(ys, probs, t): return verwarring(ys)", "keuze", "verkeerde argumenten"),
        ("bij_drempel", "def bij_drempel(ys, probs, t): return verwarring(ys)", "validatie", "niet te beoordelen"),
        ("bij_drempel", changed("bij_drempel", {"append(1)": "append('1')"}), "keuze", "ongeldige invoer doorgegeven"),
        ("bij_drempel", changed("bij_drempel", {"kans >= t": "kans >= 0.5"}), "randen", "niet te beoordelen"),
        # A right formula for F1 that is fed a wrong precision.
        (
            "klasse_scores",
            changed("klasse_scores", {"tp + fp)": "tp + tn)", "deel(2 * tp, 2 * tp + fp + fn)": HARMONIC}),
            "f1",
            "niet te beoordelen",
        ),
        # Right formulas on the wrong counts.
        (
            "klasse_scores",
            changed("klasse_scores", {'fp = c["fp"]': 'fp = c["tn"]'}),
            "precision",
            "verkeerde sleutel opgezocht",
        ),
        # A wrong formula on counts that are unpacked in the usual order.
        (
            "klasse_scores",
            changed("klasse_scores", {'tp = c["tp"]': "tp, fp, fn, tn = c.values()", "tp + fn)": "tp + tn)"}),
            "recall",
            "verkeerde noemer bij recall",
        ),
    ],
)
def test_what_is_told(name, source, criterion, expected):
    assert told(name, source)[criterion] == expected


FILL_IN = '    c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}\n'
EARLY = f"    if not ys or not pred:\n        {ZEROS}\n    if len(ys)"


@pytest.mark.parametrize(
    ("name", "patch", "words", "line"),
    [
        # The slip that this call meets, and not another one further on.
        (
            "verwarring",
            {"    if len(ys)": EARLY, 'raise ValueError("een': 'ValueError("een'},
            "Bij een lege lijst",
            "if not ys or not pred:",
        ),
        (
            "verwarring",
            {"label not in (0, 1)": "int(label) not in (0, 1)"},
            "Je zet de waarde hier om",
            "int(label)",
        ),
        ("verwarring", {"len(ys) != len(pred)": "len(ys) > len(pred)"}, "maar in één richting", "len(ys) > len(pred)"),
        (
            "verwarring",
            {FILL_IN: FILL_IN + "    alles = ys\n    alles += pred\n", "zip(ys, pred)": "zip(ys[: len(pred)], pred)"},
            "geen kopie",
            "alles = ys",
        ),
        ("bij_drempel", {"not 0 <= kans <= 1": "False"}, "De controle op `probs` ontbreekt", ""),
        ("bij_drempel", {"not 0 <= t <= 1": "probs == [2] and not 0 <= t <= 1"}, "Door `and`", "probs == [2] and"),
        ("bij_drempel", {"not 0 <= t <= 1": "min([t]) < 0 or max([t]) > 1"}, "NaN is niet kleiner dan 0", "min([t])"),
        (
            "bij_drempel",
            {"not 0 <= t <= 1": "t not in range(0, 1)"},
            "`range` bevat alleen gehele getallen",
            "range(0, 1)",
        ),
        ("bij_drempel", {"return verwarring": "verwarring"}, "geeft de uitkomst niet terug", "verwarring(ys, pred)"),
        ("bij_drempel", {"not 0 <= t <= 1": "math.isnan(t)"}, "de `import` daarvoor ontbreekt", "math.isnan(t)"),
        (
            "klasse_scores",
            {
                "deel(tp + tn, tp + fp + fn + tn)": "deel(tp + tn, sum(c.values()))",
                '"f1": f1': '"f1": f1 and round(f1, 2)',
            },
            "Je rondt",
            "round(f1, 2)",
        ),
        ("klasse_scores", {"deel(tp, tp + fp)": "deel(tp, tp + fp) or 0"}, "Met `or 0`", "or 0"),
        ("klasse_scores", {'"f1":': '"F1":'}, "sleutel `F1`, terwijl de opgave `f1` vraagt", ""),
        ("klasse_scores", {"deel(tp, tp + fn)": "None"}, "Je rekent `recall` nog niet uit", "recall = None"),
        ("klasse_scores", {"tp + fp + fn + tn)": "tp + fp + fp + tn)"}, "`fp` twee keer", "fp + fp"),
        ("verwarring", {'c["fn"] +=': "c['tn'] +=", 'c["tn"] +=': "c['fn'] +="}, "FN en TN komen bij jou", ""),
        (
            "bij_drempel",
            {"kans >= t": "kans > t", "else:": "elif kans < t:", "append(0)": "append(0)\n        else: pass"},
            "geen keuze",
            "kans < t",
        ),
    ],
)
def test_a_cause_says_how_it_comes_about_in_this_code(name, patch, words, line):
    first = controleer(OPGAVEN[name].compile(changed(name, patch))).mistakes[0]
    assert words in first.causes[0].explanation
    assert line in first.line if line else not first.line


@pytest.mark.parametrize(
    "innocent",
    [
        'sleutel = ""\n        sleutel += "t"',
        "plek = [0, 1].index(y)",
        "geldig = y and p in (0, 1)",
        "aantal = c.get('tp') or 0",
        "if not ys == []: pass",
    ],
)
def test_code_that_only_looks_like_a_slip_is_not_blamed(innocent):
    source = changed("verwarring", {LOOP: f"for y, p in set(zip(ys, pred)):\n        {innocent}"})
    assert told("verwarring", source) == {"tellen": "teller blijft op 1"}


@pytest.mark.parametrize(
    "cells",
    [
        [],
        ["def verwarring(:"],
        ["\0"],
        ["(" * 5000],
        ["def verwarring(ys, pred):\n    c =+ 1\n    return " + "ys * " * 900 + "1"],
        [RIGHT["verwarring"], "def verwarring(:"],
    ],
)
def test_without_readable_code_no_cause_speaks_of_the_code(cells):
    exercise = exercises()["verwarring"]
    source = changed("verwarring", {"+= 1": "=+ 1"})
    verdicts = judge_here(exercise, exercise.criteria, OPGAVEN["verwarring"].compile(source))
    assert diagnose(exercise, verdicts, cells)[0].causes[0].label == "teller blijft op 1"
    assert diagnose(exercise, verdicts, [*cells, source])[0].causes[0].label == "=+ in plaats van +="
