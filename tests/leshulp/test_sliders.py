import re
import sys
from decimal import Decimal

import pytest
from sklearn.metrics import multilabel_confusion_matrix

import leshulp
from leshulp import markup
from leshulp.datasets import digit_matrix
from support import OPGAVEN, RIGHT, SWAPPED, changed

WITHOUT_EXERCISE = ("verken_balans", "verken_cijfers")


@pytest.fixture
def panel(monkeypatch):
    def open_panel(name, **functions):
        shown = []
        monkeypatch.setattr(markup, "show", shown.append)
        for function, source in functions.items():
            monkeypatch.setattr(sys.modules["__main__"], function, OPGAVEN[function].compile(source), raising=False)
        getattr(leshulp, name)()
        _, controls, picture = shown[0].children
        return controls.children, lambda: " ".join(re.sub(r"<[^>]*>", "", picture.value.replace("</td>", " ")).split())

    return open_panel


@pytest.mark.parametrize(
    "name", [name for name in leshulp.__all__ if name.startswith("verken_") and name not in WITHOUT_EXERCISE]
)
def test_works_before_any_exercise_and_agrees_with_the_reference_at_every_position(panel, name):
    assert "Zodra" in panel(name)[1]()
    controls, text = panel(name, **RIGHT)
    for slider in (control for control in controls if hasattr(control, "max")):
        assert slider.description
        assert slider.continuous_update
        for value in range(slider.max, slider.min - 1, -1):
            slider.value = value
            assert "geeft hier hetzelfde" in text()


def test_the_message_at_070_is_spam_at_070(panel):
    (slider,), text = panel("verken_drempel", bij_drempel=changed("bij_drempel", {"kans >= t": "kans > t"}))
    slider.value = 70
    assert slider.description == "Drempel: 0,70"
    assert "FP = 1" in text()
    assert "fp = 0 in plaats van 1" in text()
    slider.value = 71
    assert "FP = 0" in text()
    assert "hetzelfde" in text()


def test_shows_where_the_learners_function_differs(panel):
    (fp, _), text = panel("verken_matrix", verwarring=SWAPPED)
    fp.value = 3
    assert "fp = 6 in plaats van 3; fn = 3 in plaats van 6" in text()


def test_an_endless_function_is_waited_for_once(panel):
    source = "def bij_drempel(*_, calls=[]):\n    calls.append(1)\n    while True: pass"
    (slider,), text = panel("verken_drempel", bij_drempel=source)
    slider.value = 50
    assert "was niet op tijd klaar" in text()
    assert sys.modules["__main__"].bij_drempel.__kwdefaults__ == {"calls": [1]}


def test_a_mended_helper_ends_the_wait(panel, monkeypatch):
    notebook = sys.modules["__main__"]
    monkeypatch.setattr(notebook, "verwarring", lambda *_: [1 for _ in iter(int, 1) if False], raising=False)
    monkeypatch.setattr(notebook, "bij_drempel", lambda ys, *_: notebook.verwarring(ys, ys), raising=False)
    (slider,), text = panel("verken_drempel")
    assert "niet op tijd klaar. Dat kan ook aan je verwarring liggen" in text()
    notebook.verwarring = OPGAVEN["verwarring"].functie
    slider.value = 50
    assert "in plaats van" in text()


def test_every_digit_folds_as_scikit_learn_folds_it(panel):
    cells = [(truth, said, amount) for truth, row in enumerate(digit_matrix()) for said, amount in enumerate(row)]
    truths, saids, amounts = zip(*cells, strict=True)
    (picker,), text = panel("verken_cijfers")
    for digit, matrix in enumerate(multilabel_confusion_matrix(truths, saids, sample_weight=amounts)):
        picker.value = digit
        assert [int(amount) for amount in re.findall(r"[TF][PN] = (\d+)", text())] == list(matrix.flat)


def test_balanced_accuracy_stays_while_accuracy_turns(panel):
    (slider,), text = panel("verken_balans")
    for percent, accuracies in (50, "0,85 0,50"), (1, "0,90 0,99"):
        slider.value = percent
        assert f"Accuracy {accuracies}" in text()
        assert "Balanced accuracy 0,85 0,50" in text()


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (5 / 8, 2, "0,63"),
        (57 / 200, 2, "0,29"),
        ((9.3 + 10) / 2, 1, "9,7"),
        (Decimal("5.45"), 1, "5,5"),
        (2.5, 0, "3"),
        (0.6249, 2, "0,62"),
        (1e-9, 2, "0,00"),
        (10, 1, "10,0"),
        (0.1 + 0.2, None, "0,3"),
    ],
)
def test_halves_go_up(value, decimals, text):
    assert markup.number(value, decimals) == text


@pytest.mark.parametrize(("threshold", "rows"), [(0.5, ["0,50"]), (0.59, ["0,59", "0,50"])])
def test_a_threshold_is_compared_with_a_half_unless_it_is_one(threshold, rows):
    assert re.findall(r"Drempel (\S+):", repr(leshulp.test_drempel(threshold, 5, 1))) == rows
