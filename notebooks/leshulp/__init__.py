"""Hulp bij de lessen: de controle, hints, gegevens, figuren en schuiven."""

import sys
from importlib import import_module
from typing import Any

from leshulp import requirements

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
    "verken_balans": "sliders.counts",
    "verken_cijfers": "sliders.digits",
    "verken_drempel": "sliders.threshold",
    "verken_kosten": "sliders.threshold",
    "test_drempel": "costs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"leshulp heeft geen {name!r}")
    return getattr(import_module(f"leshulp.{_HOMES[name]}"), name)


def _join_notebook() -> None:
    """In a notebook, watch over its cells from the next one on."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        requirements.require_libraries()
        import_module("leshulp.cells").install(shell)


requirements.require_python()
_join_notebook()
