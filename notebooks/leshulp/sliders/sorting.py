"""Sort the six messages by hand."""

from functools import partial
from typing import Any

from leshulp import markup
from leshulp.boxes import BOXES, MEANINGS
from leshulp.datasets import SIX
from leshulp.sliders.panel import buttons, show_widgets, side_by_side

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
        right = sum(choice.value == box for choice, box in zip(choices, ANSWERS, strict=True))
        counts = ", ".join(f"{box.upper()} = {ANSWERS.count(box)}" for box in BOXES)
        total.value = f"Alle zes goed: {counts}." if right == len(ANSWERS) else f"{right} van de 6 goed."

    for label, probability, answer in zip(*SIX, ANSWERS, strict=True):
        text = f"{'Spam' if label else 'Gewone mail'}, kans {markup.number(probability, 2)}"
        choice = buttons({box.upper(): box for box in BOXES}, None, width=48)
        reply = widgets.Label()
        choice.observe(partial(respond, reply, answer), "value")
        choices.append(choice)
        rows.append(side_by_side([widgets.Label(text, layout={"width": "160px"}), choice, reply]))
    show_widgets(*rows, total)
