"""Find out which lesson a notebook is, and what the learner did in it. Only text is read here, no Python."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from autograder.course.model import Lesson
from autograder.notebook.open_answers import open_answers
from autograder.notebook.read import MAX_CELL, Document, Saved, normal
from autograder.notebook.remarks import Repair
from autograder.notebook.supplied import Provenance, lesson_named_by, supplied_with
from autograder.notes import Note, note
from leshulp.program import text

_FENCED = re.compile(r"^```\w*\n(.*?)^```", re.MULTILINE | re.DOTALL)
_CONTINUES_A_FUNCTION = re.compile(r"[ \t]+(?!def |class |import |from )\S")


class Code(NamedTuple):
    """A code cell."""

    text: str
    provenance: Provenance
    place: int  # in the lesson, of the last of its cells at or above this one
    id: str


@dataclass(frozen=True, eq=False)
class Work:
    """A learner's work on one lesson."""

    document: Document
    cells: Sequence[Code]  # in the learner's order
    judged_after: Mapping[str, int]  # by grade id, how many of those cells stand above that points cell
    answer: int | None  # the cell with the last real definition, or else with the last try at one
    defined: bool
    answers: dict[str, str]
    notes: Sequence[Note]

    @property
    def attempted(self) -> bool:
        return self.answer is not None

    @cached_property
    def content(self) -> str:
        """Equal for two files that hold the same work."""
        may_be_edited = (Provenance.OWN, Provenance.OTHER_BUILD) if self.attempted else (Provenance.OWN,)
        last = max(self.judged_after.values())
        above = [cell.text for cell in self.cells[:last] if cell.provenance in may_be_edited]
        below = [cell.text for cell in self.cells[last:] if cell.provenance in may_be_edited]
        return repr((above, below, self.answers))


@lru_cache(maxsize=256)  # Most cells are the course's, and so the same for everybody.
def _only_lesson_with(cell: Saved, lessons: tuple[Lesson, ...]) -> Lesson | None:
    named = lesson_named_by(cell)
    homes = [lesson for lesson in lessons if supplied_with(lesson).place(cell) is not None or lesson.function == named]
    return homes[0] if len(homes) == 1 else None


def home_of(document: Document, lessons: Sequence[Lesson]) -> Lesson | None:
    """The lesson whose notebook this once was, going by the cells that only that lesson has."""
    votes: Counter[Lesson] = Counter()
    for cell in document.cells:
        if home := _only_lesson_with(cell, tuple(lessons)):
            votes[home] += 1
    return max(lessons, key=votes.__getitem__) if votes else None


def joined(cells: Sequence[Code]) -> list[Code]:
    """Mend a function that was split over cells, of which all but the first then start indented.

    The others stay as empty cells, so that every cell keeps its number.
    """
    mended = list(cells)
    start = None
    for number, cell in enumerate(cells):
        if start is not None and _CONTINUES_A_FUNCTION.match(cell.text):
            mended[start] = mended[start]._replace(text=f"{mended[start].text}\n{cell.text}", provenance=Provenance.OWN)
            mended[number] = cell._replace(text="")
        else:
            start = number if re.search(r"^def ", cell.text, re.MULTILINE) else None
    return mended


def _text_as_code(cells: Sequence[Saved], lesson: Lesson) -> list[Saved]:
    """Mend an answer that a slip of the keyboard turned into Markdown."""
    if any(cell.is_code and text.defines(cell.text, lesson.function) for cell in cells):
        return list(cells)

    def mended(cell: Saved) -> Saved:
        if cell.is_code or len(cell.text) > MAX_CELL or supplied_with(lesson).provenance(cell) == Provenance.COURSE:
            return cell
        code = normal("\n".join(_FENCED.findall(cell.text))) or cell.text
        return cell._replace(is_code=True, text=code) if text.has_def(code, lesson.function) else cell

    return [mended(cell) for cell in cells]


def _code_and_points(cells: Sequence[Saved], lesson: Lesson) -> tuple[list[Code], dict[str, int]]:
    """The code cells, and for each points cell that is still there how many of those stand above it."""
    supplied = supplied_with(lesson)
    points_line = text.points_line(lesson.function)
    questions = {part.id for part in lesson.questions}
    code: list[Code] = []
    points = {}
    place = -1
    for cell in cells:
        known = supplied.place(cell)
        place = place if known is None else known
        if not cell.is_code or (cell.id in questions and not text.defines(cell.text, lesson.function)):
            continue
        if rest := normal(points_line.sub("", cell.text)):
            code.append(Code(rest, supplied.provenance(cell), place, cell.id))
        for criterion in points_line.findall(cell.text):
            points[f"{lesson.function}-{criterion}"] = len(code)
    return code, points


def _last_try(cells: Sequence[Code], name: str) -> int | None:
    for number, cell in reversed(list(enumerate(cells))):
        is_answer_cell = cell.id == name or f"def {name}" in cell.text
        if is_answer_cell and not text.is_blank(cell.text, name):
            return number
    return None


def _last_definition(cells: Sequence[Code], name: str) -> int | None:
    for number, cell in reversed(list(enumerate(cells))):
        if cell.provenance != Provenance.COURSE and text.defines(cell.text, name):
            return number
    return None


def work_in(document: Document, lesson: Lesson) -> Work:
    notes = []
    cells = _text_as_code(document.cells, lesson)
    if cells != list(document.cells):
        notes.append(note(Repair.TEXT_READ_AS_CODE))

    code, points = _code_and_points(cells, lesson)
    last = max(points.values(), default=len(code))
    judged_after = {part.id: points.get(part.id, last) for part in lesson.criteria}
    is_of_other_build = any(supplied_with(lesson).provenance(cell) == Provenance.OTHER_BUILD for cell in cells)
    if not points or (judged_after.keys() - points.keys() and not is_of_other_build):
        notes.append(note(Repair.POINTS_CELL_RESTORED))

    definition = _last_definition(joined(code), lesson.function)
    answer = _last_try(code, lesson.function) if definition is None else definition
    answers, about_answers = open_answers(cells, lesson)
    return Work(document, code, judged_after, answer, definition is not None, answers, notes + about_answers)
