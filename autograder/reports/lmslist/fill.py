"""Put the grades in a copy of the list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from autograder import storage
from autograder.errors import UserError
from autograder.grading.standing import Standing
from autograder.reports.lmslist import kinds, matching
from autograder.reports.lmslist.sheet import MAX_BYTES, decode

NUMBER = r"\d(?:[\d.,]*\d)?"
POSSIBLE = r"points possible|(mogelijke|maximaal|te behalen).*|punten mogelijk"


@dataclass(frozen=True)
class Filled:
    path: Path
    column: str
    count: int
    maximum: Decimal | None  # of the column, where it differs from the scale
    as_points: bool
    skipped: list[tuple[str, str]]  # who, and why
    without_work: list[str]
    replaced: list[tuple[str, str]]  # who, and what their cell held


def _maximum(header: Sequence[str], rows: Sequence[Sequence[str]], column: int) -> Decimal | None:
    texts = re.findall(rf"(?:MaxPoints|Pts|punten|ptn):[a-z ]*({NUMBER})", header[column], re.IGNORECASE)
    texts += [row[column] for row in rows if kinds.columns(row, POSSIBLE)]
    texts += [row[index] for index in kinds.columns(header, r"maxim\w* ?(grade|cijfer|beoordeling)") for row in rows]
    text = next((text for text in texts if re.fullmatch(NUMBER, text)), "")
    if re.fullmatch(r"\d{1,3}([.,]\d{3})+", text):
        raise UserError(f"Het maximum {text} in de lijst is op twee manieren te lezen. Schrijf het als geheel getal.")
    return Decimal(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", ".")) if text else None


def _decimal_sign(rows: Sequence[Sequence[str]], separator: str) -> str:
    signs = (found[1] for row in rows for cell in row if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
    return next(signs, "," if separator == ";" else ".")


def fill(source: Path, folder: Path, standings: Sequence[Standing], top: int, asked: str | None) -> Filled:
    if not source.is_file():
        raise UserError(f"{source} bestaat niet.")
    with source.open("rb") as file:
        text, encoding = decode(file.read(MAX_BYTES + 1))
    sheet, start, kind = kinds.recognise(text)
    header = sheet.row(start)
    column = kinds.grade_column(header, kind, asked)
    rows = {index: (sheet.row(index) + [""] * len(header)) for index in range(start + 1, len(sheet.raw))}
    identifiers, name_parts = kinds.columns(header, kind.identifier), kinds.columns(header, kinds.NAME)
    aliases = kinds.columns(header, kinds.ALIAS)
    people = {
        index: matching.Person(
            [row[i] for i in identifiers], [row[i] for i in aliases], " ".join(row[i] for i in name_parts)
        )
        for index, row in rows.items()
        if any(row[i] for i in identifiers)
    }

    # A 7,5 in a column that goes to 100 would be a fail.
    maximum = _maximum(header, list(rows.values()), column) or Decimal(top)
    as_points = maximum != top and maximum == standings[0].maximum
    sign = _decimal_sign(list(rows.values()), sheet.separator)
    matches = matching.match([standing.identity for standing in standings], people, kind.lms)
    skipped, replaced = [], []
    for standing, row in zip(standings, matches, strict=True):
        if isinstance(row, str) or standing.grade is None:
            skipped.append((standing.title, row if isinstance(row, str) else "heeft nog geen cijfer"))
            continue
        value = standing.total if as_points else standing.grade * maximum / top
        sheet.set(row, column, f"{value:.2f}".removesuffix("0").replace(".", sign))
        if (old := rows[row][column]) and not (
            re.fullmatch(r"\d+([.,]\d+)?", old) and Decimal(old.replace(",", ".")) == value
        ):
            replaced.append((standing.title, old))

    target = folder / f"{source.stem}-ingevuld{source.suffix}"
    storage.write(target, sheet.text().encode(encoding))
    matched = set(matches)
    without_work = [person.name or person.identifiers[0] for index, person in people.items() if index not in matched]
    count, other = len(standings) - len(skipped), None if maximum == top else maximum
    return Filled(target, header[column], count, other, as_points, skipped, without_work, replaced)
