"""The column of an LMS's list that takes the grade, and how that list writes a number."""

import re
from dataclasses import dataclass
from decimal import Decimal

from autograder import lists
from autograder.errors import UserError
from autograder.lists import Lms, LmsList

NUMBER = r"\d(?:[\d.,]*\d)?"
MAXIMUM_IN_HEADER = rf"(?:MaxPoints|Pts|punten|ptn):[a-z ]*({NUMBER})"
MAXIMUM_ROW = r"points possible|(mogelijke|maximaal|te behalen).*|punten mogelijk"
MAXIMUM_COLUMN = r"maxim\w* ?(grade|cijfer|beoordeling)"
SCALE_COLUMN = r"scale|schaal"


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: Decimal | None  # if the list says
    decimal_sign: str

    def written(self, value: Decimal) -> str:
        return f"{value:.2f}".removesuffix("0").replace(".", self.decimal_sign)


def _index(found: LmsList, asked: str | None) -> int:
    header = found.header
    candidates = chosen = lists.columns(header, found.headers.grade)
    if asked:
        exact = lists.columns(header, re.escape(asked))
        # "Les 1" is no part of "Les 10".
        partial = [
            index
            for index in candidates
            if re.search(rf"{re.escape(asked)}(?!(?<=\d)\d)", header[index], re.IGNORECASE)
        ]
        chosen = exact or partial
    if len(chosen) == 1 and chosen[0] not in lists.columns(header, f"{found.headers.identifier}|{lists.NAME}"):
        return chosen[0]
    choices = ", ".join(f"‘{header[index]}’" for index in candidates or range(len(header)))
    raise UserError(f"Het is niet duidelijk in welke kolom het cijfer hoort. Kies er met --kolom een uit: {choices}.")


def _maximum(found: LmsList, index: int) -> Decimal | None:
    texts = re.findall(MAXIMUM_IN_HEADER, found.header[index], re.IGNORECASE)
    texts += [cells[index] for cells in found.cells.values() if lists.columns(cells, MAXIMUM_ROW)]
    texts += [text for row in found.values(MAXIMUM_COLUMN).values() for text in row]
    if odd := [text for text in texts if re.fullmatch(rf"{NUMBER}e[+-]?\d+", text, re.IGNORECASE)]:
        raise UserError(f"Het maximum {odd[0]} in de lijst is niet te lezen. Schrijf het als geheel getal.")
    if not (text := next((text for text in texts if re.fullmatch(NUMBER, text)), None)):
        return None
    if re.fullmatch(r"\d{1,3}([.,]\d{3})+", text):
        raise UserError(f"Het maximum {text} in de lijst is op twee manieren te lezen. Schrijf het als geheel getal.")
    without_thousands = re.sub(r"[.,](?=.*[.,])", "", text)
    return Decimal(without_thousands.replace(",", "."))


def _decimal_sign(found: LmsList) -> str:
    numbers = (re.fullmatch(r"\d+([.,])\d\d?", cell) for cells in found.cells.values() for cell in cells)
    return next((number[1] for number in numbers if number), "," if found.sheet.separator == ";" else ".")


def for_grades(found: LmsList, asked: str | None) -> Column:
    if found.headers.lms == Lms.MOODLE and lists.columns(found.header, SCALE_COLUMN):
        raise UserError(
            "Deze Moodle-opdracht wordt beoordeeld met een schaal, en dan slaat Moodle cijfers over. "
            "Zet het beoordelingstype van de opdracht op punten, en download het werkblad opnieuw."
        )
    index = _index(found, asked)
    return Column(index, found.header[index], _maximum(found, index), _decimal_sign(found))
