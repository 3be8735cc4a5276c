"""Tell a learner's own work from the course's cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from autograder.course.model import Lesson, text_of
from autograder.notebook.read import Document, Saved, normal
from autograder.record import Level, Note, note
from leshulp import program

MAX_ANSWER = 10_000


@dataclass(frozen=True)
class Extract:
    """A learner's work on one lesson."""

    document: Document
    cells: Sequence[str]  # their own code, in their order
    answer: int | None  # the cell with the last real definition, or else the solution cell
    defined: bool
    answers: dict[str, str]
    notes: Sequence[Note]

    @property
    def attempted(self) -> bool:
        return self.answer is not None

    @property
    def content(self) -> str:
        """Equal for two files that hold the same work."""
        return repr((self.cells, self.answers))


@cache
def given(lesson: Lesson) -> dict[str, int]:
    """The text of each cell that the course supplies, with its position."""
    cells = lesson.release["cells"]
    tests = {normal(text_of(cell)): positions(lesson)[name] for name, cell in lesson.tests.items()}
    return tests | {normal(text_of(cell)): index for index, cell in enumerate(cells)}


@cache
def positions(lesson: Lesson) -> dict[str, int]:
    return {cell["id"]: index for index, cell in enumerate(lesson.release["cells"])}


def _unfenced(text: str) -> str:
    blocks = re.findall(r"^```\w*\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return normal("\n".join(blocks)) if blocks else text


def _open_answers(lesson: Lesson, cells: Sequence[Saved]) -> dict[str, str]:
    """Own text in an answer cell, or in new cells right after the question or the answer cell."""
    known, places = given(lesson), positions(lesson)
    questions = {places[part.id] - offset: part.id for part in lesson.questions for offset in (1, 0)}
    found: dict[str, list[str]] = {}
    place = -1  # of the last of the course's cells that has come by
    for cell in cells:
        place = known.get(cell.text, places.get(cell.id, place))
        if place not in questions or not cell.text or cell.text in known:
            continue
        supplied = normal(text_of(lesson.release["cells"][place]))
        is_new_text = cell.id not in places and not cell.is_code
        if cell.id == questions[place] or is_new_text or supplied in cell.text:
            found.setdefault(questions[place], []).append(cell.text.replace(supplied, "").strip())
    return {name: "\n\n".join(texts)[:MAX_ANSWER] for name, texts in found.items()}


def _damage(lesson: Lesson, cells: Sequence[Saved]) -> list[Note]:
    """Name what the rebuild puts right."""
    wanted = [normal(text_of(lesson.release["cells"][positions(lesson)[part.id]])) for part in lesson.criteria]
    ids = [cell.id for cell in cells]
    if not set(ids) & {lesson.function, *lesson.tests}:
        return [note("De celgegevens van de cursus ontbraken; het werk is in een nieuw notebook gezet.")]
    notes = []
    if ids.count(lesson.function) != 1:
        notes.append(note("De antwoordcel ontbrak of stond er dubbel in; dat is hersteld."))
    if [cell.text for cell in cells if cell.id in lesson.tests or cell.text in wanted] != wanted:
        notes.append(note("De puntencellen waren gewijzigd, verplaatst of verwijderd; ze zijn hersteld."))
    elif lesson.function in ids and any(name in lesson.tests for name in ids[: ids.index(lesson.function)]):
        notes.append(note("De antwoordcel stond onder de puntencellen en is verplaatst."))
    supplied = positions(lesson).keys() - {lesson.function, *lesson.tests}
    if any(cell.is_code and cell.id in supplied and cell.text not in given(lesson) for cell in cells):
        notes.append(note("Een gegeven cel was bewerkt; de bewerking telt als eigen code."))
    return notes


def names_function(text: str, name: str) -> bool:
    """Also where the cell cannot be read."""
    return bool(re.search(rf"\bdef {name}\b", text))


def _rejoined(cells: list[Saved], name: str, notes: list[Note]) -> list[Saved]:
    """Mend a function that was split over cells, of which all but the first then start indented."""
    mended = []
    while cells:
        first = cells[0]
        rest = (
            list(takewhile(lambda cell: cell.text[0].isspace(), cells[1:])) if names_function(first.text, name) else []
        )
        whole = "\n".join(cell.text for cell in (first, *rest))
        if rest and program.defines(whole, name):
            notes.append(note("De functie was over meer cellen verdeeld en is samengevoegd."))
            first, cells = first._replace(text=whole), cells[len(rest) :]
        mended.append(first)
        cells = cells[1:]
    return mended


def _as_code(cells: list[Saved], name: str, notes: list[Note]) -> list[Saved]:
    """Mend a solution cell that a slip of the keyboard turned into Markdown."""
    if any(cell.is_code and program.defines(cell.text, name) for cell in cells):
        return cells
    for index, cell in enumerate(cells):
        if not cell.is_code and names_function(cell.text, name) and program.defines(_unfenced(cell.text), name):
            cells[index] = Saved(True, _unfenced(cell.text), cell.id)
            notes.append(note("Het antwoord stond in een tekstcel en is als code gelezen."))
    return cells


def extract(document: Document, lesson: Lesson) -> Extract:
    name, notes = lesson.function, _damage(lesson, document.cells)
    own = [cell for cell in document.cells if cell.text and cell.text not in given(lesson)]
    own = _as_code(_rejoined(own, name, notes), name, notes)
    questions = {part.id for part in lesson.questions}
    code = [cell for cell in own if cell.is_code and (cell.id not in questions or program.defines(cell.text, name))]

    definitions = [index for index, cell in enumerate(code) if program.defines(cell.text, name)]
    attempts = [index for index, cell in enumerate(code) if cell.id == name or names_function(cell.text, name)]
    attempts = [index for index in attempts if not any(s.stub for s in program.readable(code[index].text))]
    answer = next(reversed(definitions or attempts), None)
    if len({code[index].text for index in definitions}) > 1:
        notes.append(note(f"`{name}` is meer dan eens gedefinieerd; de laatste definitie telt."))
    elif definitions and code[definitions[-1]].id != name and not notes:
        notes.append(note("Het antwoord stond buiten de antwoordcel en is daarheen verplaatst."))
    elif attempts and not definitions and program.readable(code[attempts[-1]].text):
        notes.append(note(f"De antwoordcel maakt geen functie met de naam `{name}`.", Level.LOOK))
    texts = [cell.text for cell in code]
    return Extract(document, texts, answer, bool(definitions), _open_answers(lesson, document.cells), notes)
