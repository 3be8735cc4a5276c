"""Use the learner's own functions in the lesson, finished or not."""

import sys
from pathlib import Path
from typing import Any

from leshulp.boxes import BOXES
from leshulp.catalogue import exercises
from leshulp.check import calls
from leshulp.check.calls import Batch, Function, Kind
from leshulp.check.compare import judge_here
from leshulp.program import fetch, text
from leshulp.program.magics import as_python
from leshulp.program.statement import statements

LOADER = fetch.Loader(as_python, calls.run)


def _points(name: str, function: Function) -> float:
    exercise = exercises()[name]
    verdicts = judge_here(exercise, exercise.criteria, function)
    return sum(verdict.criterion.points for verdict in verdicts if not verdict.failures)


def _best_version(name: str, cells: list[str]) -> Function | None:
    """The one that the grader would count."""
    functions = [version.function for version in LOADER.versions(cells, name)]
    if name in exercises() and len(functions) > 1:
        return max(functions, key=lambda function: _points(name, function))
    return next(iter(functions), None)


def _syntax_error(name: str, cells: list[str]) -> SyntaxError | None:
    for cell in reversed(cells):
        try:
            if text.defines(cell, name):
                statements(cell)
        except SyntaxError as error:
            return error
    return None


def _explain_absence(name: str, notebook: Path, error: SyntaxError | None) -> None:
    if error:
        print(f"Je {name} in {notebook} heeft een syntaxfout, bij: {(error.text or '').strip()}")
        print("Verbeter die fout, sla dat notebook op en voer deze cel opnieuw uit.")
    elif notebook.exists():
        print(f"Je {name} is niet gevonden in {notebook}.")
        print("Maak die opgave, sla dat notebook op en voer deze cel opnieuw uit.")
    else:
        print(f"Je {name} is niet gevonden: {notebook} staat niet in deze map.")
        print("Zet dat notebook hier neer en voer deze cel opnieuw uit.")
    print("Je kunt je functie ook in een nieuwe cel hieronder plakken.")


def eigen_functie(naam: str, notebook: str) -> Function:
    """Haal je eigen functie uit het opgeslagen notebook van een eerdere les."""
    if pasted := fetch.written_here(naam, sys._getframe(1).f_globals):
        print(f"Je hebt {naam} in dit notebook zelf gezet, en die versie blijft staan.")
        print(f"Wil je die uit {notebook}? Haal die cel dan weg en herstart de kernel.")
        return pasted

    found = fetch.notebooks_with(naam, Path(notebook))
    path = found[0] if found else Path(notebook)
    cells = LOADER.cells(path)
    if function := _best_version(naam, cells):
        print(f"Je eigen {naam} is geladen uit {path}.")
        return function
    _explain_absence(naam, path, _syntax_error(naam, cells))
    return fetch.unfinished


def probeer(functie: Function, *argumenten: Any) -> Any:
    """Roep je functie aan. Is ze nog niet af, dan krijg je een melding in plaats van een fout."""
    (outcome,) = calls.run(functie, Batch([argumenten], BOXES))
    if outcome.kind == Kind.RETURNED and outcome.value is not None:
        return outcome.value
    if outcome.kind == Kind.STUB:
        print("Maak eerst de opgave, en voer deze cel daarna opnieuw uit.")
    else:
        print("Je functie geeft hier nog geen antwoord. Met de functie controleer zie je waarom.")
    return None
