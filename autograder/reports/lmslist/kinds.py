"""What each LMS's list looks like, in English and Dutch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.errors import UserError
from autograder.reports.lmslist.sheet import Sheet

NAME = r"student|(full|first|last) ?name|(volledige |voor|achter)naam"
ALIAS = r"sis .* id|student ?(id|nummer)|id[ -]?(number|nummer)|e-?mail.*"
HEADER_ROWS = 30


@dataclass(frozen=True)
class Kind:
    """Patterns for whole column headers."""

    lms: str
    marker: str
    identifier: str
    grade: str


USERNAME = r"username|gebruikersnaam"
KINDS = [
    Kind("Canvas", marker=r"sis[ -].*|section|sectie", identifier=r"id", grade=r".+\(\d+\)"),
    Kind(
        "Brightspace",
        marker=r"end-of-line indicator|org ?defined ?id",
        identifier=rf"org ?defined ?id|{USERNAME}",
        grade=r".+ points grade.*|.+<numeri.*",
    ),
    Kind(
        "Moodle",
        marker=r"identifier|identificatie|full name|volledige naam",
        identifier=r"identifier|identificatie|id",
        grade=r"grade|cijfer|beoordeling",
    ),
    Kind("Blackboard", marker=USERNAME, identifier=USERNAME, grade=r".+\|\d+"),
]


def columns(header: Sequence[str], pattern: str) -> list[int]:
    return [index for index, title in enumerate(header) if re.fullmatch(pattern, title, re.IGNORECASE)]


def recognise(text: str) -> tuple[Sheet, int, Kind]:
    """The sheet, the row of its header, and its LMS."""
    for separator in ",;\t":
        sheet = Sheet.parse(text, separator)
        for index in range(min(HEADER_ROWS, len(sheet.raw))):
            header = sheet.row(index)
            for kind in KINDS:
                if len(header) > 1 and columns(header, kind.marker) and columns(header, kind.identifier):
                    return sheet, index, kind
    raise UserError(
        "Dit is geen cijferlijst van Canvas, Moodle, Brightspace of Blackboard: de kolom ID, Identifier, "
        "OrgDefinedId of Username ontbreekt. Gebruik bij Moodle het beoordelingswerkblad van de opdracht."
    )


def grade_column(header: Sequence[str], kind: Kind, asked: str | None) -> int:
    candidates = columns(header, kind.grade)
    found = candidates
    if asked:
        found = columns(header, re.escape(asked)) or [i for i in candidates if asked.casefold() in header[i].casefold()]
    if len(found) == 1 and found[0] not in columns(header, f"{kind.identifier}|{NAME}"):
        return found[0]
    choices = ", ".join(f"‘{header[index]}’" for index in candidates or range(len(header)))
    raise UserError(f"Het is niet duidelijk in welke kolom het cijfer hoort. Kies er met --kolom een uit: {choices}.")
