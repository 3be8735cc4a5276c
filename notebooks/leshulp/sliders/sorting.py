"""Sort the six messages by hand."""

from functools import partial
from typing import Any

from leshulp import markup
from leshulp.boxes import BOXES, MEANINGS
from leshulp.datasets import SIX

ANSWERS = ("tn", "fn", "fp", "tp", "fp", "tp")  # at threshold 0.30


def _reply(chosen: str, answer: str) -> str:
    if chosen == answer:
        return f"✓ Klopt: {MEANINGS[answer]}."
    if chosen[1] != answer[1]:
        return "✗ Haalt deze kans de drempel? Dat bepaalt de P of de N."
    return f"✗ De {chosen[1].upper()} klopt. Had het filter gelijk?"


def sorteer_zelf() -> None:
    """Kies voor elk van de zes berichten het juiste vak."""
    import ipywidgets as widgets

    choices: list[Any] = []
    rows, total = [], widgets.Label("0 van de 6 goed.")

    def respond(reply: Any, answer: str, change: Any) -> None:
        reply.value = _reply(change.new, answer)
        right = sum(buttons.value == box for buttons, box in zip(choices, ANSWERS, strict=True))
        counts = ", ".join(f"{box.upper()} = {ANSWERS.count(box)}" for box in BOXES)
        total.value = f"Alle zes goed: {counts}." if right == len(ANSWERS) else f"{right} van de 6 goed."

    for label, probability, answer in zip(*SIX, ANSWERS, strict=True):
        text = f"{'Spam' if label else 'Gewone mail'}, kans {markup.number(probability, 2)}"
        options = [(box.upper(), box) for box in BOXES]
        buttons = widgets.ToggleButtons(options=options, value=None, style={"button_width": "48px"})
        reply = widgets.Label()
        buttons.observe(partial(respond, reply, answer), "value")
        choices.append(buttons)
        rows.append(widgets.HBox([widgets.Label(text, layout={"width": "160px"}), buttons, reply]))
    markup.show(widgets.VBox([*rows, total]))
