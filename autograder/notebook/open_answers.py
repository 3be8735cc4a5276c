"""Find what a learner wrote in answer to each open question, wherever they wrote it."""

import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import unquote

from autograder.course.model import Lesson, Part, without_stub
from autograder.notebook.read import Saved
from autograder.notebook.remarks import Slip
from autograder.notebook.supplied import Provenance, lesson_named_by, supplied_with
from autograder.notes import Note, note
from leshulp.program import text

MAX_ANSWER = 10_000  # characters of text
MAX_IMAGES = 3_000_000  # characters of base64 in one answer, which is 2 MB

_ATTACHED = re.compile(r"!\[[^\]\n]{0,200}\]\(<?attachment:([^\n>]{1,200}?)>?(?: \"[^\"\n]{0,200}\")?\)(?!\.\w)")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")
_NEIGHBOURS = re.compile(r"(?=\b([^\W\d]+) ([^\W\d]+)\b)")


@dataclass
class _OwnCells:
    """The learner's own cells after one question, each with only their own text."""

    in_place: list[Saved] = field(default_factory=list)  # in the answer cell, or in text cells next to it
    further: list[Saved] = field(default_factory=list)


def _is_prose(code: str) -> bool:
    """In Python, two words stand next to each other only if one is a keyword, or in a comment or a string."""
    return any(not any(map(keyword.iskeyword, pair)) for pair in _NEIGHBOURS.findall(code))


def _own_text(cell: Saved, lesson: Lesson, asked: Part | None) -> str:
    """What is left of a cell without what the course put in it."""
    supplied = supplied_with(lesson)
    provenance = supplied.provenance(cell)
    if provenance == Provenance.COURSE or (cell.is_code and text.defines(cell.text, lesson.function)):
        return ""
    if asked:
        words = r"\s+".join(map(re.escape, asked.title.split()))
        return without_stub(re.split(words, cell.text)[-1])
    if provenance == Provenance.OTHER_BUILD:
        return ""
    place = supplied.place(cell)
    if place is None or not lesson_named_by(cell):
        return without_stub(cell.text)
    original = supplied.texts[place].split("\n")
    added = [line.removeprefix(original[-1]) for line in cell.text.split("\n") if line not in original]
    return without_stub("\n".join(added))


@lru_cache(maxsize=512)
def _asked_in(markdown: str, lesson: Lesson) -> Part | None:
    words = " ".join(markdown.split())
    return next((question for question in lesson.questions if question.title and question.title in words), None)


def _is_recognisable(cells: Sequence[Saved], lesson: Lesson) -> bool:
    """Without their ids, the text cells of another build cannot be told from the learner's."""
    supplied = supplied_with(lesson)
    known = sum(cell.text in supplied.place_by_text for cell in cells)
    return any(map(lesson_named_by, cells)) or known > len(cells) * 2 / 3 or not known


def _sorted_by_question(cells: Sequence[Saved], lesson: Lesson) -> dict[str | None, _OwnCells]:
    """The key None has what stands above every question."""
    supplied = supplied_with(lesson)
    ids = {question.id for question in lesson.questions}
    present = {cell.id for cell in cells}
    is_recognisable = _is_recognisable(cells, lesson)
    current = _OwnCells()
    found: dict[str | None, _OwnCells] = {None: current}
    distance = None  # from the question, in cells, until a cell of the course has come by
    for cell in cells:
        is_answer_cell = cell.id in ids
        asked = None if is_answer_cell or cell.is_code else _asked_in(cell.text, lesson)
        if is_answer_cell or asked:
            current = found.setdefault(asked.id if asked else cell.id, _OwnCells())
            distance = 0
        elif distance is not None:
            is_supplied = supplied.provenance(cell) != Provenance.OWN or lesson_named_by(cell)
            is_stub = not without_stub(cell.text)
            distance = None if is_supplied and not is_stub else distance + 1

        if not (own_text := _own_text(cell, lesson, asked)):
            continue
        own = cell._replace(text=own_text)
        takes_place_of_answer_cell = distance == 1 and ids.isdisjoint(present)
        is_next_to_it = distance is not None and (is_recognisable or takes_place_of_answer_cell)
        if is_answer_cell or asked or (is_next_to_it and not cell.is_code):
            current.in_place.append(own._replace(is_code=False))
        elif not cell.is_code or is_next_to_it or _is_prose(own.text):
            current.further.append(own)
    return found


def _markdown(cells: Sequence[Saved], notes: list[Note]) -> str:
    whole = "\n\n".join(f"````\n{cell.text}\n````" if cell.is_code else cell.text for cell in cells)
    if len(whole) > MAX_ANSWER:
        notes.append(note(Slip.OPEN_ANSWER_CUT, limit=MAX_ANSWER))

    # Two cells can each have an `image.png`, so each name is taken in the order of the cells.
    images = [image for cell in cells for image in cell.images]
    room = MAX_IMAGES

    def inlined(reference: re.Match[str]) -> str:
        nonlocal room
        named = [image for image in images if image.name in (reference[1], unquote(reference[1]))]
        if len(named) > 1:
            images.remove(named[0])
        data = "".join(named[0].base64.split()) if named else ""
        if len(data) > room or not _BASE64.fullmatch(data):
            notes.append(note(Slip.IMAGE_LEFT_OUT))
            return reference[0]
        room -= len(data)
        return f"![](data:{named[0].type};base64,{data})"

    return _ATTACHED.sub(inlined, whole[:MAX_ANSWER])


def open_answers(cells: Sequence[Saved], lesson: Lesson) -> tuple[dict[str, str], list[Note]]:
    """Markdown by grade id. Where a question's place is empty, what may be its answer is shown, with a slip."""
    found = _sorted_by_question(cells, lesson)
    answers = {}
    notes: list[Note] = []
    for question in lesson.questions:
        here = found.get(question.id, _OwnCells())
        doubtful = here.further
        if not doubtful and (question.points or question.id not in found):
            doubtful = [cell for cell in found[None].further if question.points or not cell.is_code]
        if not question.points and not _is_recognisable(cells, lesson):
            doubtful = []

        if here.in_place:
            answers[question.id] = _markdown(here.in_place, notes)
        elif doubtful:
            answers[question.id] = _markdown(doubtful, notes)
            notes.append(note(Slip.OPEN_ANSWER_ELSEWHERE))
    return answers, notes
