"""A CSV file in which single cells can change while every other byte stays as it is."""

import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from autograder.errors import UserError

MAX_BYTES = 20 * 2**20


@dataclass
class Sheet:
    """The csv module would lose each cell's own quoting, so cells are kept as they were written."""

    raw: list[list[str]]
    endings: list[str]
    separator: str

    @classmethod
    def parse(cls, text: str, separator: str) -> "Sheet":
        sheet = cls([[]], [], separator)
        for cell, end in re.findall(
            rf'("(?:[^"]|"")*+"[^{separator}\r\n]*|[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)', text
        ):
            sheet.raw[-1].append(cell)
            if end != separator:
                sheet.endings.append(end)
                if not end:
                    break
                sheet.raw.append([])
        return sheet

    def row(self, index: int) -> list[str]:
        cells = (cell.strip() for cell in self.raw[index])
        return [
            cell[1:-1].replace('""', '"').strip() if re.fullmatch('".*"', cell, re.DOTALL) else cell for cell in cells
        ]

    def set(self, index: int, column: int, value: str) -> None:
        cells = self.raw[index]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = f'"{value}"' if cells[column].startswith('"') or self.separator in value else value

    def text(self) -> str:
        return "".join(self.separator.join(cells) + end for cells, end in zip(self.raw, self.endings, strict=True))


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that writes it back with the same byte-order mark."""
    if len(data) > MAX_BYTES:
        raise UserError(f"De lijst is groter dan {MAX_BYTES // 2**20} MB.")
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False).best()
    if found is None or data.startswith((b"PK", b"\xd0\xcf")):
        raise UserError("De lijst is geen CSV-bestand. Sla haar in Excel op als ‘CSV UTF-8’.")
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding
