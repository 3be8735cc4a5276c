"""Use the learner's own functions in the lesson, finished or not."""

import json
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from leshulp import program
from leshulp.boxes import BOXES
from leshulp.check import calls
from leshulp.check.calls import Batch, Function, Kind

given: dict[str, Function] = {}  # The grader puts correct versions here.


def _load(name: str, notebook: str) -> Any:
    """Run only what the function needs: no figures, no experiments."""
    try:
        cells = json.loads(Path(notebook).read_bytes())["cells"]
    except (OSError, ValueError):
        return None
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for statement in program.needed(program.program(sources), name):
        program.show_source(statement.code, statement.cell)
        calls.run(partial(program.execute, statement.code, namespace), Batch([[]]))
    return namespace.get(name)


def eigen_functie(naam: str, notebook: str) -> Function:
    """Haal je eigen functie uit het opgeslagen notebook van een eerdere les."""
    function: Function = given.get(naam) or _load(naam, notebook)
    if callable(function):
        print(f"Je eigen {naam} is geladen uit {notebook}.")
        return function

    def missing(*arguments: object) -> NoReturn:
        raise NotImplementedError

    print(f"Je {naam} is niet gevonden in {notebook}.")
    print("Maak die opgave, sla dat notebook op en voer deze cel opnieuw uit.")
    print("Je kunt je functie ook in een nieuwe cel hieronder plakken.")
    return missing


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
