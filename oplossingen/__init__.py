"""All that only the instructor may see. Each folder `les_<notebook>` is a lesson."""

from functools import cache
from importlib import import_module
from pathlib import Path

from leshulp.authoring import Opgave, StandIn
from leshulp.check.calls import Function
from oplossingen.referentie import bij_drempel, klasse_scores, verwarring

__all__ = ["bij_drempel", "klasse_scores", "opgaven", "toets", "verwarring"]


@cache
def opgaven() -> dict[str, Opgave]:
    """Every lesson's exercise, by the name of its notebook."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("les_*/les.md"))
    return {name.removeprefix("les_"): import_module(f"{__name__}.{name}.opgave").OPGAVE for name in folders}


def toets(functie: Function | StandIn, les: str, criterium: str) -> None:
    """What a hidden test cell calls."""
    opgaven()[les].toets(functie, criterium)
