"""Find each learner's row in an LMS's list. A doubtful match is no match."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum

from autograder import lists, names
from autograder.intake import worksheet
from autograder.intake.register import Learner
from autograder.lists import Lms, Row


class Mismatch(StrEnum):
    """Each completes a sentence that starts with the learner's name."""

    NO_ROW = "staat niet in de lijst"
    SEVERAL_ROWS = "past bij meer dan één rij"
    OTHER_NAME = "heeft in de lijst een andere naam"
    SHARED_ROW = "past bij dezelfde rij als een naamgenoot"


def _spellings(name: str) -> list[Hashable]:
    spellings = ("name", names.words(name)), ("garbled", names.garbled(name))
    return [spelling for spelling in spellings if spelling[1]]


def _keys_of_row(row: Row, lms: Lms) -> list[Hashable]:
    own: list[Hashable] = [lists.identifier(text, lms) for text in row.identifiers if text]
    other = [("any", key) for key in [*own, *(lists.identifier(text) for text in row.aliases if text)]]
    return [*own, *other, *_spellings(row.name)]


def _keys_of_learner(learner: Learner, lms: Lms) -> list[Hashable]:
    """What to look them up by, surest first."""
    if learner.lms == Lms.NONE:
        return [("any", lists.identifier(learner.student)), *_spellings(learner.title.replace("_", " "))]
    if learner.lms != lms:
        return []
    if lms == Lms.BRIGHTSPACE:  # Its download has no identifier that its list has too.
        numbers = re.findall(names.NUMBER, learner.title.casefold())
        return [*map(lists.identifier, numbers), *_spellings(learner.title)]
    return [lists.identifier(learner.student)]


def match(learners: Sequence[Learner], rows: Mapping[int, Row], lms: Lms) -> list[int | Mismatch]:
    """For each learner the index of their row, or the reason why there is none."""
    index: dict[Hashable, set[int]] = {}
    for number, row in rows.items():
        for key in _keys_of_row(row, lms):
            index.setdefault(key, set()).add(number)

    def row_of(learner: Learner) -> int | Mismatch:
        found = next((index[key] for key in _keys_of_learner(learner, lms) if key in index), set())
        if len(found) != 1:
            return Mismatch.SEVERAL_ROWS if found else Mismatch.NO_ROW
        (number,) = found
        return (
            Mismatch.OTHER_NAME
            if learner.lms == Lms.MOODLE and worksheet.contradicts(learner, rows[number])
            else number
        )

    matches = list(map(row_of, learners))
    claims = Counter(matches)
    return [Mismatch.SHARED_ROW if isinstance(found, int) and claims[found] > 1 else found for found in matches]
