"""Panels in which the threshold moves."""

from typing import Any

from leshulp import markup
from leshulp.costs import costs
from leshulp.datasets import SIX, counts_by_threshold, echte_mail
from leshulp.sliders.own_function import OwnFunction
from leshulp.sliders.panel import panel, slider


def _threshold(step: int) -> Any:
    control = slider("Drempel", step, 0, 100, lambda value: markup.number(value / 100, 2))
    control.layout.flex = "1 1 100%"
    return control


def verken_drempel() -> None:
    """Schuif de drempel langs de zes berichten."""
    own = OwnFunction("bij_drempel", builds_on="verwarring")

    def values(step: int) -> dict[str, Any]:
        counts = counts_by_threshold("zes")[step]
        messages = [(label, round(probability * 100)) for label, probability in zip(*SIX, strict=True)]
        remark = own.remark(([*SIX, step / 100], counts))
        return {"step": step, "messages": messages, "counts": counts, "remark": remark}

    panel("drempel.html", values, step=_threshold(30))


def verken_kosten() -> None:
    """Geef elke soort fout een prijs, en zoek de goedkoopste drempel voor de echte mail."""
    mail = echte_mail()
    own = OwnFunction("bij_drempel", builds_on="verwarring")

    def values(step: int, price_fp: int, price_fn: int) -> dict[str, Any]:
        counts = counts_by_threshold("validatie")[step]
        curve = costs("validatie", price_fp, price_fn)
        remark = own.remark(([*mail, step / 100], counts))
        return {"step": step, "prices": (price_fp, price_fn), "curve": curve, "counts": counts, "remark": remark}

    prices = {"price_fp": slider("Prijs per FP", 5, 1, 20), "price_fn": slider("Prijs per FN", 1, 1, 20)}
    panel("kosten.html", values, **prices, step=_threshold(50))
