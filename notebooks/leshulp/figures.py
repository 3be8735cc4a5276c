"""Still figures. They have their own white background, so they read the same in a light and a dark theme."""

import base64
import io
from typing import Any

from leshulp import markup
from leshulp.boxes import BOXES, MEANINGS, SCORES, Score
from leshulp.datasets import Counts, counts_by_threshold

BLUE, ORANGE, GREY = "#1f6fb8", "#c45f00", "#555555"
MARKED = (30, 50, 80)


def _figure(width: float, height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def _show(figure: Any, alt: str) -> None:
    png = io.BytesIO()
    figure.savefig(png, dpi=160, facecolor="white")
    data = base64.b64encode(png.getvalue()).decode()
    html = markup.render("figuur.html", data=data, alt=alt, width=round(figure.get_figwidth() * 90))
    markup.show(markup.Page(html, alt))


def teken_matrix(c: Counts | None) -> None:
    """Teken de verwarringsmatrix bij de vier aantallen."""
    if c is None:
        return  # `probeer` has said why.
    if not isinstance(c, dict) or not all(box in c for box in BOXES):
        print('Voor een matrix is een dictionary nodig met de sleutels "tp", "fp", "fn" en "tn".')
        return
    figure = _figure(5.6, 3.2)
    axes = figure.subplots()
    for index, box in enumerate(BOXES):
        row, column = divmod(index, 2)
        colour = "#d6e7f7" if row == column else "#fbe0c6"
        axes.bar(column + 0.5, 1, 1, row, color=colour, edgecolor="white", linewidth=4)
        axes.text(column + 0.5, row + 0.48, f"{box.upper()} = {c[box]}", ha="center", size=16, weight="bold")
        axes.text(column + 0.5, row + 0.7, MEANINGS[box], ha="center", size=10)
    axes.set(xlim=(0, 2), ylim=(2, 0), xlabel="Voorspelling", ylabel="Waarheid")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_ticks([0.5, 1.5], ["gewoon (0)", "spam (1)"])
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    _show(figure, "Verwarringsmatrix met " + ", ".join(f"{box.upper()} = {c[box]}" for box in BOXES))


def teken_cijfers(plaatjes: Any, echt: Any, voorspeld: Any) -> None:
    """Toon uit elk van de vier vakken een paar handgeschreven cijfers."""
    import numpy as np

    titles = ("geen vijf, goed gezien", "aangezien voor een vijf", "een gemiste vijf", "een gevonden vijf")
    figure = _figure(7, 3.3)
    for index, axes in enumerate(figure.subplots(2, 2).flat):
        row, column = divmod(index, 2)
        images = plaatjes[(echt == row) & (voorspeld == column)]
        sheet = np.zeros((12, 784))
        sheet[: len(images)] = images[:12]
        axes.imshow(sheet.reshape(2, 6, 28, 28).swapaxes(1, 2).reshape(56, 168), cmap="binary")
        axes.set_title(f"{BOXES[index].upper()} = {len(images)}: {titles[index]}", size=11)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(color=BLUE if row == column else ORANGE, linewidth=2)
    _show(figure, "Twaalf handgeschreven cijfers uit elk vak: " + "; ".join(titles))


def _curve(score: Score) -> list[float]:
    fractions = map(score.fraction, counts_by_threshold("validatie"))
    return [top / bottom if bottom else float("nan") for top, bottom in fractions]


def _plot(xlabel: str, ylabel: str) -> tuple[Any, Any]:
    figure = _figure(6.4, 3.7)
    axes = figure.subplots()
    axes.set(xlim=(-0.02, 1.02), ylim=(0, 1.04), xlabel=xlabel, ylabel=ylabel)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(lambda value, _: markup.number(value, 1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return figure, axes


def _trace(axes: Any, xs: list[float], ys: list[float], offset: tuple[int, int], align: str) -> None:
    axes.plot(xs, ys, color=BLUE, linewidth=2)
    for step in MARKED:
        axes.plot(xs[step], ys[step], "o", color=ORANGE)
        label = f"drempel {markup.number(step / 100, 2)}"
        axes.annotate(label, (xs[step], ys[step]), offset, textcoords="offset points", ha=align)


def teken_scores() -> None:
    """Teken precision, recall en F1 van de echte mail tegen de drempel."""
    figure, axes = _plot("Drempel", "Score")
    for name, colour, style in ("precision", BLUE, "-"), ("recall", ORANGE, "--"), ("f1", GREY, ":"):
        score = SCORES[name]
        axes.plot([step / 100 for step in range(101)], _curve(score), style, color=colour, lw=2, label=score.title)
    axes.legend(loc="lower center")
    _show(figure, "Scores tegen de drempel. De precision stijgt, de recall daalt en F1 heeft een top in het midden.")


def teken_pr_curve() -> None:
    """Teken de precision-recallcurve van de echte mail."""
    figure, axes = _plot("Recall", "Precision")
    _trace(axes, _curve(SCORES["recall"]), _curve(SCORES["precision"]), (-6, -14), "right")
    _show(figure, "Precision tegen recall. De precision blijft lang hoog en zakt snel als de recall bijna 1 is.")


def teken_roc() -> None:
    """Teken de ROC-curve van de echte mail."""
    figure, axes = _plot("Deel van de gewone mail dat wordt tegengehouden", "Recall")
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    axes.text(0.62, 0.54, "gokken", color=GREY)
    _trace(axes, _curve(Score("", ("fp",), ("fp", "tn"))), _curve(SCORES["recall"]), (8, -12), "left")
    _show(figure, "ROC-curve. Ze stijgt steil naar linksboven en ligt ver boven de diagonaal.")
