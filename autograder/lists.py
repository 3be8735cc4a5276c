"""The lists that an LMS lets an instructor download, in English and Dutch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from autograder import sheet
from autograder.errors import UserError
from autograder.sheet import Sheet

NAME = r"student|(full|first|last) ?name|(volledige |voor|achter)naam"
ALIAS = r"sis .* id|student ?(id|nummer)|id[ -]?(number|nummer)|e-?mail.*"
GROUP = r"group|groep"
USERNAME = r"username|gebruikersnaam"
HEADER_ROWS = 30


class Lms(StrEnum):
    NONE = "none"  # a plain folder, zip or notebook
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BRIGHTSPACE = "Brightspace"
    BLACKBOARD = "Blackboard"


@dataclass(frozen=True)
class Headers:
    """Patterns for whole column headers."""

    lms: Lms
    marker: str
    identifier: str
    grade: str


KNOWN = [
    Headers(Lms.CANVAS, marker=r"sis[ -].*|section|sectie", identifier=r"id", grade=r".+\(\d+\)"),
    Headers(
        Lms.BRIGHTSPACE,
        marker=r"end-of-line indicator|org ?defined ?id",
        identifier=rf"org ?defined ?id|{USERNAME}",
        grade=r".+ points grade.*|.+<numeri.*",
    ),
    Headers(
        Lms.MOODLE,
        marker=r"identifier|identificatie|full name|volledige naam",
        identifier=r"identifier|identificatie|id",
        grade=r"grade|cijfer|beoordeling",
    ),
    Headers(Lms.BLACKBOARD, marker=USERNAME, identifier=USERNAME, grade=r".+\|\d+"),
]


@dataclass(frozen=True)
class Row:
    """One person in a list."""

    identifiers: list[str]
    aliases: list[str]  # student number, login and the like
    name: str
    group: str


def columns(header: Sequence[str], pattern: str) -> list[int]:
    return [index for index, title in enumerate(header) if re.fullmatch(pattern, title, re.IGNORECASE)]


def identifier(text: str, lms: Lms = Lms.NONE) -> str:
    """The same however a list or a spreadsheet writes it: `#007`, `7.0` or Moodle's `Participant 7`."""
    text = text.strip().lstrip("#").casefold()
    if lms == Lms.MOODLE:
        text = re.sub(r"^\D+(?=\d+$)", "", text)
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", text)


@dataclass(frozen=True)
class LmsList:
    sheet: Sheet
    start: int  # the index of the header's row
    headers: Headers

    @cached_property
    def header(self) -> list[str]:
        return self.sheet.row(self.start)

    @cached_property
    def cells(self) -> dict[int, list[str]]:
        """The rows below the header by their index, each at least as long as the header."""
        below = range(self.start + 1, len(self.sheet.raw))
        return {index: self.sheet.row(index) + [""] * len(self.header) for index in below}

    def values(self, pattern: str) -> dict[int, list[str]]:
        """Per row, the cells in the columns with such a header."""
        wanted = columns(self.header, pattern)
        return {index: [cells[column] for column in wanted] for index, cells in self.cells.items()}

    @cached_property
    def people(self) -> dict[int, Row]:
        identifiers, aliases = self.values(self.headers.identifier), self.values(ALIAS)
        names, groups = self.values(NAME), self.values(GROUP)
        return {
            index: Row(identifiers[index], aliases[index], " ".join(names[index]), " ".join(groups[index]))
            for index in self.cells
            if any(identifiers[index])
        }


def recognise(data: bytes) -> LmsList:
    for table in sheet.readings(data):
        for index in range(min(HEADER_ROWS, len(table.raw))):
            header = table.row(index)
            for headers in KNOWN:
                if len(header) > 1 and columns(header, headers.marker) and columns(header, headers.identifier):
                    return LmsList(table, index, headers)
    raise UserError(
        "Dit is geen cijferlijst van Canvas, Moodle, Brightspace of Blackboard: de kolom ID, Identifier, "
        "OrgDefinedId of Username ontbreekt. Gebruik bij Moodle het beoordelingswerkblad van de opdracht."
    )


def read(path: Path) -> LmsList:
    return recognise(sheet.bytes_of(path))
