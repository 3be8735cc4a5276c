"""Say what happened to a learner's code outside the answer itself."""

import sys
from collections.abc import Iterable, Iterator, Mapping

from autograder.course.model import PACKAGE
from autograder.notebook.extract import Extract, names_function
from autograder.record import Level, Note, note
from leshulp import markup, program
from leshulp.check.calls import RUNAWAY, Kind, Outcome
from leshulp.check.wording import code
from leshulp.program import Statement


def on_syntax(work: Extract, function: str, full_marks: bool) -> Iterator[Note]:
    for index, cell in enumerate(work.cells):
        try:
            program.statements(cell)
        except SyntaxError as error:
            where = f" in regel {error.lineno}" if error.lineno else ""
            if full_marks or not (index == work.answer or names_function(cell, function)):
                yield note("Een eigen cel met een syntaxfout is overgeslagen.")
            elif work.document.python > sys.version_info[:2]:
                text = f"Het antwoord geeft hier een syntaxfout{where}, maar is met een nieuwere Python geschreven."
                yield note(text, Level.HOLD)
            else:
                yield note(f"Het antwoord heeft een syntaxfout{where}: {code(error.msg)}.", Level.LOOK)


def on_statements(own: Iterable[Statement], ran: Mapping[Statement, Outcome], function: str) -> Iterator[Note]:
    skipped = set()
    for statement in own:
        if (outcome := ran.get(statement)) is None:
            # Trying the function out is what learners are told to do.
            skipped |= set() if function in statement.reads else {statement.cell}
        elif outcome.kind in RUNAWAY:
            yield note("Een regel buiten de functie liep vast en is overgeslagen.")
        elif outcome.kind != Kind.RETURNED:
            yield note(f"Een regel buiten de functie gaf een {code(outcome.type)} en is overgeslagen.")
        elif isinstance(outcome.value, list) and outcome.value:  # the names that `program.execute` put back
            yield note(f"De naam {code(str(outcome.value[0]))} was overschreven; dat is teruggedraaid.")
    if skipped:
        cells = markup.count(len(skipped), "eigen cel", "eigen cellen")
        yield note(f"In {cells} stond code die niet nodig is voor het antwoord; die is overgeslagen.")


def on_errors(outcomes: Iterable[Outcome]) -> Iterator[Note]:
    """For an answer that lost points: was it this machine's doing?"""
    for outcome in outcomes:
        message = str(outcome.value)
        if outcome.type == "ModuleNotFoundError" and PACKAGE not in message and "leshulp" not in message:
            yield note(f"De code vraagt een module die hier ontbreekt: {code(message)}.", Level.HOLD)
        elif outcome.type in ("ModuleNotFoundError", "PermissionError"):
            yield note("De code probeerde iets wat de afscherming tegenhoudt.", Level.LOOK)
