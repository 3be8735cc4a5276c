"""Panels in which the four counts change."""

from typing import Any

from leshulp.boxes import BOXES, SCORES
from leshulp.datasets import Counts, counts_by_threshold
from leshulp.sliders.panel import panel, slider
from leshulp.sliders.rival import Rival


def verken_matrix() -> None:
    """Verander de fouten van een filter, en vergelijk het met een vast filter."""
    fixed, rival = {"tn": 62, "fp": 8, "fn": 2, "tp": 28}, Rival("verwarring")

    def values(fp: int, fn: int) -> dict[str, Any]:
        counts = {"tn": 70 - fp, "fp": fp, "fn": fn, "tp": 30 - fn}
        cells = [divmod(index, 2) for index, box in enumerate(BOXES) for _ in range(counts[box])]
        lists = [[row for row, _ in cells], [column for _, column in cells]]
        return {"fixed": fixed, "counts": counts, "remark": rival.remark(lists, counts)}

    panel("matrix.html", values, fp=slider("FP van B", 12, 0, 70), fn=slider("FN van B", 6, 0, 30))


def _remark_on_scores(rival: Rival, counts: Counts) -> str:
    fractions = {name: score.fraction(counts) for name, score in SCORES.items()}
    expected = {name: top / bottom if bottom else None for name, (top, bottom) in fractions.items()}
    return rival.remark([{box: counts[box] for box in ("tp", "fp", "fn", "tn")}], expected)


def verken_noemers() -> None:
    """Kies een score, en zie welke vakken in de teller en de noemer staan."""
    import ipywidgets as widgets

    rival = Rival("klasse_scores")

    def values(chosen: str, **counts: int) -> dict[str, Any]:
        return {"chosen": SCORES[chosen], "counts": counts, "remark": _remark_on_scores(rival, counts)}

    options = [(score.title, name) for name, score in SCORES.items()]
    buttons = widgets.ToggleButtons(options=options, value="precision", layout={"width": "100%"})
    start = counts_by_threshold("zes")[30]
    panel("noemers.html", values, chosen=buttons, **{box: slider(box.upper(), start[box], 0, 20) for box in BOXES})


def verken_zeldzaam() -> None:
    """Maak spam zeldzamer, en vergelijk een echt filter met een filter dat alles doorlaat."""
    rival = Rival("klasse_scores")

    def values(percent: int) -> dict[str, Any]:
        rest = 100 - percent
        real = {"tp": 8 * percent, "fn": 2 * percent, "fp": rest, "tn": 9 * rest}
        lazy = {"tp": 0, "fn": 10 * percent, "fp": 0, "tn": 10 * rest}
        remarks = [_remark_on_scores(rival, counts) for counts in (real, lazy)]
        remark = next((text for text in remarks if not text.startswith("✓")), remarks[0])
        return {"real": real, "lazy": lazy, "remark": remark}

    panel("zeldzaam.html", values, percent=slider("Spam", 50, 1, 50, "{}%".format))
