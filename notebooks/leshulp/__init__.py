"""Hulp bij de lessen: de controle, hints, gegevens, figuren en schuiven."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that the grader can import `leshulp.check` without the rest.
_HOMES = {
    "controleer": "selfcheck",
    "hint": "selfcheck",
    "toon_punten": "selfcheck",
    "eigen_functie": "own",
    "probeer": "own",
    "echte_mail": "datasets",
    "mnist": "datasets",
    "teken_matrix": "figures",
    "teken_cijfers": "figures",
    "teken_scores": "figures",
    "teken_pr_curve": "figures",
    "teken_roc": "figures",
    "sorteer_zelf": "sliders.sorting",
    "verken_matrix": "sliders.counts",
    "verken_noemers": "sliders.counts",
    "verken_zeldzaam": "sliders.counts",
    "verken_drempel": "sliders.threshold",
    "verken_kosten": "sliders.threshold",
    "test_drempel": "costs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"leshulp heeft geen {name!r}")
    return getattr(import_module(f"leshulp.{_HOMES[name]}"), name)
