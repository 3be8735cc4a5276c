"""Tell a learner's own work from the course's cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from autograder.course import Lesson, nbgrader_of, text_of
from autograder.record import Level, Note, note
from autograder.repair.read import Document, Saved, normal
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
    def content(self) -> str:
        """Equal for two files that hold the same work."""
        return repr((self.cells, self.answers))


@cache
def given(lesson: Lesson) -> dict[str, int]:
    """The text of each cell that the course supplies, with its position."""
    cells = [*enumerate(lesson.release["cells"]), *enumerate(lesson.source["cells"])]
    solution = {
        i for i, cell in enumerate(lesson.source["cells"]) if nbgrader_of(cell).get("grade_id") == lesson.function
    }
    released = len(lesson.release["cells"])
    return {normal(text_of(cell)): i for n, (i, cell) in enumerate(cells) if n < released or i not in solution}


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
    place = -1
    for cell in cells:
        place = known.get(cell.text, places.get(cell.id, place))
        edited_question = places.get(cell.id) == place and questions.get(place) != cell.id
        if (
            cell.text
            and cell.text not in known
            and place in questions
            and (not cell.is_code or questions[place] == cell.id)
        ):
            # What the course wrote in this cell is not part of the answer.
            supplied = normal(text_of(lesson.release["cells"][place]))
            if not edited_question or supplied in cell.text:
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


def extract(document: Document, lesson: Lesson) -> Extract:
    name, known = lesson.function, given(lesson)
    own = [cell for cell in document.cells if cell.text and cell.text not in known]
    notes = _damage(lesson, document.cells)
    if not any(cell.is_code and program.defines(cell.text, name) for cell in own):
        # A solution cell that was turned into Markdown by a slip of the keyboard.
        for index, cell in enumerate(own):
            if not cell.is_code and f"def {name}" in cell.text and program.defines(_unfenced(cell.text), name):
                own[index] = Saved(True, _unfenced(cell.text), cell.id)
                notes.append(note("Het antwoord stond in een tekstcel en is als code gelezen."))
    questions = {part.id for part in lesson.questions}
    code = [cell for cell in own if cell.is_code and (cell.id not in questions or program.defines(cell.text, name))]

    definitions = [index for index, cell in enumerate(code) if program.defines(cell.text, name)]
    attempts = [index for index, cell in enumerate(code) if cell.id == name or f"def {name}" in cell.text]
    answer = (definitions or attempts or [-1])[-1]
    if len({code[index].text for index in definitions}) > 1:
        notes.append(note(f"`{name}` is meer dan eens gedefinieerd; de laatste definitie telt."))
    elif definitions and code[answer].id != name and not notes:
        notes.append(note("Het antwoord stond buiten de antwoordcel en is daarheen verplaatst."))
    if attempts and not definitions and any(program.readable(code[index].text) for index in attempts[-1:]):
        stubbed = any(statement.stub for statement in program.readable(code[answer].text))
        notes += [] if stubbed else [note(f"De antwoordcel maakt geen functie met de naam `{name}`.", Level.LOOK)]
    texts = [cell.text for cell in code]
    answers = _open_answers(lesson, document.cells)
    return Extract(
        document,
        texts,
        answer if answer >= 0 else None,
        bool(definitions),
        answers,
        list({n["text"]: n for n in notes}.values()),
    )
