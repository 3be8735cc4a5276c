"""Panels in which the four counts change."""

from typing import Any

from leshulp.boxes import BOXES, SCORES, Score
from leshulp.datasets import Counts, counts_by_threshold
from leshulp.sliders.own_function import Expected, OwnFunction
from leshulp.sliders.panel import buttons, panel, slider


def verken_matrix() -> None:
    """Verander de fouten van een filter, en vergelijk het met een vast filter."""
    fixed = {"tn": 62, "fp": 8, "fn": 2, "tp": 28}
    own = OwnFunction("verwarring")

    def values(fp: int, fn: int) -> dict[str, Any]:
        counts = {"tn": 70 - fp, "fp": fp, "fn": fn, "tp": 30 - fn}
        labels = [0] * 70 + [1] * 30
        choices = [0] * counts["tn"] + [1] * fp + [0] * fn + [1] * counts["tp"]
        return {"fixed": fixed, "counts": counts, "remark": own.remark(([labels, choices], counts))}

    panel("matrix.html", values, fp=slider("FP van B", 12, 0, 70), fn=slider("FN van B", 6, 0, 30))


def _scores_example(counts: Counts) -> tuple[list[Any], Expected]:
    """The arguments of `klasse_scores`, and what it should give."""
    fractions = {name: score.fraction(counts) for name, score in SCORES.items()}
    expected = {name: top / bottom if bottom else None for name, (top, bottom) in fractions.items()}
    return [{box: counts[box] for box in ("tp", "fp", "fn", "tn")}], expected


def verken_noemers() -> None:
    """Kies een score, en zie welke vakken in de teller en de noemer staan."""
    own = OwnFunction("klasse_scores")

    def values(chosen: str, **counts: int) -> dict[str, Any]:
        return {"chosen": SCORES[chosen], "counts": counts, "remark": own.remark(_scores_example(counts))}

    choice = buttons({score.title: name for name, score in SCORES.items()}, "precision", width=100)
    choice.layout.width = "100%"
    start = counts_by_threshold("zes")[30]
    panel("noemers.html", values, chosen=choice, **{box: slider(box.upper(), start[box], 0, 20) for box in BOXES})


def _real_and_lazy(percent: int) -> tuple[Counts, Counts]:
    """Two filters on 1000 messages. The real one finds 80% of the spam and stops 10% of the rest."""
    rest = 100 - percent
    real = {"tp": 8 * percent, "fn": 2 * percent, "fp": rest, "tn": 9 * rest}
    lazy = {"tp": 0, "fn": 10 * percent, "fp": 0, "tn": 10 * rest}
    return real, lazy


def _share_of_spam() -> Any:
    return slider("Spam", 50, 1, 50, "{}%".format)


def verken_zeldzaam() -> None:
    """Maak spam zeldzamer, en vergelijk een echt filter met een filter dat alles doorlaat."""
    own = OwnFunction("klasse_scores")

    def values(percent: int) -> dict[str, Any]:
        real, lazy = _real_and_lazy(percent)
        remark = own.remark(_scores_example(real), _scores_example(lazy))
        return {"real": real, "lazy": lazy, "remark": remark}

    panel("zeldzaam.html", values, percent=_share_of_spam())


def verken_balans() -> None:
    """Maak spam zeldzamer, en vergelijk de accuracy met de balanced accuracy."""
    spam = Score("Spam: deel tegengehouden", ("tp",), ("tp", "fn"))
    ordinary = Score("Gewone mail: deel doorgelaten", ("tn",), ("tn", "fp"))

    def values(percent: int) -> dict[str, Any]:
        filters = _real_and_lazy(percent)
        rows = {
            score.title: [score.value(counts) for counts in filters] for score in (SCORES["accuracy"], spam, ordinary)
        }
        rows["Balanced accuracy"] = [(spam.value(counts) + ordinary.value(counts)) / 2 for counts in filters]
        return {"rows": rows}

    panel("balans.html", values, percent=_share_of_spam())
