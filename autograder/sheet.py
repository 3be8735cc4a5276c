"""A CSV file in which single cells can change while every other byte stays as it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UserError

MAX_MB = 20
SEPARATORS = ",;\t"
SPREADSHEET_STARTS = (b"PK", b"\xd0\xcf")


@dataclass
class Sheet:
    """The csv module would lose each cell's own quoting, so cells are kept as they were written."""

    raw: list[list[str]]
    endings: list[str]
    separator: str
    encoding: str

    @classmethod
    def parse(cls, text: str, separator: str, encoding: str = "utf_8") -> "Sheet":
        plain = rf"[^{separator}\r\n]*"
        quoted = rf'"(?:[^"]|"")*+"{plain}'
        sheet = cls([[]], [], separator, encoding)
        for cell, end in re.findall(rf"({quoted}|{plain})({separator}|\r\n?|\n|\Z)", text):
            sheet.raw[-1].append(cell)
            if end != separator:
                sheet.endings.append(end)
                if not end:
                    break
                sheet.raw.append([])
        return sheet

    def row(self, index: int) -> list[str]:
        return [_unquoted(cell.strip()) for cell in self.raw[index]]

    def set(self, index: int, column: int, value: str) -> None:
        cells = self.raw[index]
        cells += [""] * (column + 1 - len(cells))
        needs_quotes = cells[column].startswith('"') or self.separator in value
        cells[column] = f'"{value}"' if needs_quotes else value

    def remove(self, index: int) -> None:
        del self.raw[index], self.endings[index]

    def as_bytes(self) -> bytes:
        rows = zip(self.raw, self.endings, strict=True)
        return "".join(self.separator.join(cells) + end for cells, end in rows).encode(self.encoding)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch('".*"', cell, re.DOTALL) else cell


def bytes_of(path: Path) -> bytes:
    if not path.is_file():
        raise UserError(f"{path} bestaat niet.")
    if path.stat().st_size > MAX_MB * 2**20:
        raise UserError(f"{path} is groter dan {MAX_MB} MB.")
    return path.read_bytes()


def readings(data: bytes) -> Iterator[Sheet]:
    """The file as each separator would have it."""
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False).best()
    if found is None or data.startswith(SPREADSHEET_STARTS):
        raise UserError("De lijst is geen CSV-bestand. Sla haar in Excel op als ‘CSV UTF-8’.")
    encoding = "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding
    for separator in SEPARATORS:
        yield Sheet.parse(str(found), separator, encoding)
