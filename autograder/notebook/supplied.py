"""Tell the cells that the course supplied from a learner's own."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from autograder.course.model import Lesson, text_of
from autograder.notebook.read import Saved, normal

_ID_FROM_A_BUILD = re.compile(r"(\w+)-cel-\w+")


class Provenance(Enum):
    OWN = auto()  # which a cell of the course becomes when the learner edits it
    COURSE = auto()
    OTHER_BUILD = auto()  # or another lesson. Whether the learner edited such a cell cannot be told.


@dataclass(frozen=True)
class Supplied:
    """One lesson's cells as they are handed out."""

    texts: list[str]
    place_by_text: dict[str, int]
    place_by_id: dict[str, int]

    def provenance(self, cell: Saved) -> Provenance:
        if cell.text in self.place_by_text:
            return Provenance.COURSE
        if cell.id not in self.place_by_id and (cell.is_demo or lesson_named_by(cell)):
            return Provenance.OTHER_BUILD
        return Provenance.OWN

    def place(self, cell: Saved) -> int | None:
        """Which of the lesson's cells this is, or once was."""
        by_id = self.place_by_id.get(cell.id)
        if by_id is not None and self.texts[by_id] == cell.text:
            return by_id
        return self.place_by_text.get(cell.text, by_id)


def lesson_named_by(cell: Saved) -> str | None:
    """The function of the lesson whose build, of any date, gave this cell its id."""
    found = _ID_FROM_A_BUILD.fullmatch(cell.id)
    return found[1] if found else None


@cache
def supplied_with(lesson: Lesson) -> Supplied:
    texts = [normal(text_of(cell)) for cell in lesson.release["cells"]]
    place_by_id = {cell["id"]: place for place, cell in enumerate(lesson.release["cells"])}
    place_by_text = {text: place for place, text in enumerate(texts)}
    return Supplied(texts, place_by_text, place_by_id)
