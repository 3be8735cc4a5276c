import re
import sys

import pytest

import leshulp
from leshulp import markup
from support import OPGAVEN, RIGHT, SWAPPED, changed


@pytest.fixture
def panel(monkeypatch):
    def open_panel(name, **functions):
        shown = []
        monkeypatch.setattr(markup, "show", shown.append)
        for function, source in functions.items():
            monkeypatch.setattr(sys.modules["__main__"], function, OPGAVEN[function].compile(source), raising=False)
        getattr(leshulp, name)()
        _, controls, picture = shown[0].children
        return controls.children, lambda: " ".join(re.sub(r"<[^>]*>", "", picture.value).split())

    return open_panel


@pytest.mark.parametrize("name", [name for name in leshulp.__all__ if name.startswith("verken_")])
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
