"""What a threshold costs on the real mail."""

from leshulp import markup
from leshulp.datasets import counts_by_threshold

USUAL = 50  # the threshold 0.50, in hundredths


def costs(part: str, price_fp: float, price_fn: float) -> list[float]:
    return [price_fp * counts["fp"] + price_fn * counts["fn"] for counts in counts_by_threshold(part)]


def test_drempel(drempel: float, prijs_fp: float, prijs_fn: float) -> markup.Page:
    """Vergelijk de kosten van een drempel met die van 0,50, op de validatie- en de testgegevens."""
    if not 0 <= drempel <= 1 or round(drempel, 2) != drempel:
        raise ValueError("Kies een drempel van 0 tot en met 1, met hoogstens twee decimalen.")
    validation, test = costs("validatie", prijs_fp, prijs_fn), costs("test", prijs_fp, prijs_fn)
    steps = [round(drempel * 100)]
    if USUAL not in steps:
        steps.append(USUAL)
    rows = [(markup.number(step / 100, 2), validation[step], test[step]) for step in steps]
    text = "\n".join("Drempel {}: kosten {} op de validatiegegevens, {} op de testgegevens".format(*r) for r in rows)
    return markup.Page(markup.render("test.html", rows=rows), text)
