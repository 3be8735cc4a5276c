"""Still figures, as HTML and SVG. The images bring their own white background, so they suit every theme."""

import base64
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from leshulp import markup
from leshulp.boxes import BOXES, MEANINGS, SCORES, Score
from leshulp.datasets import Counts, counts_by_threshold

FALSE_ALARMS = Score("Deel van de gewone mail dat wordt tegengehouden", ("fp",), ("fp", "tn"))
DIGIT_MEANINGS = {
    "tn": "terecht geen vijf",
    "fp": "aangezien voor een vijf",
    "fn": "een gemiste vijf",
    "tp": "een gevonden vijf",
}
SIDE = 28  # of a digit, in pixels
INK_LEVELS = (0.15, 0.45, 0.75)  # A pixel gets a layer of ink for each level that it reaches.
DIGITS_PER_BOX = 12


class Point(NamedTuple):
    x: float
    y: float


Curve = dict[int, Point]  # by the threshold in hundredths, where the scores exist


def _show_image(template: str, alt: str, **values: Any) -> None:
    """In an `<img>`, since a notebook that is not trusted shows no inline SVG."""
    data = base64.b64encode(markup.render(template, **values).encode()).decode()
    markup.show(markup.Page(markup.render("figuur.html", data=data, alt=alt), alt))


def teken_matrix(c: Counts | None) -> None:
    """Teken de verwarringsmatrix bij de vier aantallen."""
    if c is None:
        return  # `probeer` has said why.
    if not isinstance(c, dict) or not all(box in c for box in BOXES):
        print('Voor een matrix is een dictionary nodig met de sleutels "tp", "fp", "fn" en "tn".')
        return
    html = markup.render("vakken.html", counts=c, boxes=BOXES, meanings=MEANINGS)
    text = "Verwarringsmatrix met " + ", ".join(f"{box.upper()} = {c[box]}" for box in BOXES)
    markup.show(markup.Page(html, text))


def _strokes(image: Any, level: float) -> str:
    """An SVG path with a horizontal stroke for each run of pixels that reach this level."""
    strokes = []
    for row in range(SIDE):
        inked = [pixel >= level for pixel in image[row * SIDE : (row + 1) * SIDE]]
        column = 0
        for has_ink, run in groupby(inked):
            length = len(list(run))
            if has_ink:
                strokes.append(f"M{column} {row}h{length}")
            column += length
    return "".join(strokes)


def teken_cijfers(plaatjes: Any, echt: Any, voorspeld: Any) -> None:
    """Toon uit elk van de vier vakken een paar handgeschreven cijfers."""
    counts, digits = {}, {}
    for index, box in enumerate(BOXES):
        row, column = divmod(index, 2)
        images = plaatjes[(echt == row) & (voorspeld == column)]
        counts[box] = len(images)
        digits[box] = [[_strokes(image, level) for level in INK_LEVELS] for image in images[:DIGITS_PER_BOX]]
    alt = "Handgeschreven cijfers uit elk vak: " + "; ".join(DIGIT_MEANINGS.values())
    _show_image("handschrift.svg", alt, counts=counts, digits=digits, meanings=DIGIT_MEANINGS)


def _by_threshold(score: Score) -> dict[int, float]:
    fractions = [score.fraction(counts) for counts in counts_by_threshold("validatie")]
    return {step: top / bottom for step, (top, bottom) in enumerate(fractions) if bottom}


def _against_threshold(score: Score) -> Curve:
    return {step: Point(step / 100, value) for step, value in _by_threshold(score).items()}


def _against_each_other(across: Score, up: Score) -> Curve:
    xs, ys = _by_threshold(across), _by_threshold(up)
    return {step: Point(xs[step], ys[step]) for step in xs if step in ys}


def _area_under(curve: Curve) -> float:
    return sum((right.x - left.x) * (left.y + right.y) / 2 for left, right in pairwise(sorted(curve.values())))


def teken_scores() -> None:
    """Teken precision, recall en F1 van de echte mail tegen de drempel."""
    curves = {name: _against_threshold(SCORES[name]) for name in ("precision", "recall", "f1")}
    alt = "De scores bij elke drempel. De precision stijgt meestal, de recall daalt en F1 piekt in het midden."
    _show_image("scores.svg", alt, curves=curves)


def teken_pr_curve() -> None:
    """Teken de precision-recallcurve van de echte mail."""
    alt = "Precision tegen recall. De precision blijft lang hoog en zakt snel als de recall bijna 1 is."
    _show_image("precision_recall.svg", alt, curve=_against_each_other(SCORES["recall"], SCORES["precision"]))


def teken_roc() -> None:
    """Teken de ROC-curve van de echte mail, met de oppervlakte eronder."""
    curve = _against_each_other(FALSE_ALARMS, SCORES["recall"])
    area = markup.number(_area_under(curve), 2)
    alt = f"ROC-curve. Ze stijgt steil naar linksboven en ligt ver boven de diagonaal. De AUC is {area}."
    _show_image("roc.svg", alt, curve=curve, area=area, across=FALSE_ALARMS.title)
