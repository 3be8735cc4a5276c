"""The CSV files, as Dutch Excel opens them."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from autograder.course.model import Lesson
from autograder.grading.standing import Standing
from leshulp.markup import number


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([header, *([_as_text(" ".join(c.split())) for c in row] for row in rows)])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def grades(standings: Sequence[Standing], lessons: Sequence[Lesson]) -> bytes:
    def row(standing: Standing) -> list[str]:
        points = {sheet.lesson: number(sheet.points) for sheet in standing.sheets}
        notes = sorted(standing.notes, key=lambda item: -item["level"])
        return [
            standing.identity["student"],
            standing.title,
            *(points.get(lesson, "") for lesson in lessons),
            number(standing.total),
            number(standing.maximum),
            "" if standing.grade is None else number(standing.grade, 1),
            " ".join(item["text"] for item in notes).replace("`", ""),
        ]

    header = ["student", "naam", *(lesson.function for lesson in lessons), "totaal", "maximum", "cijfer", "opmerking"]
    return _table(header, map(row, standings))


def files(standings: Sequence[Standing], strays: Mapping[str, str]) -> bytes:
    rows = [("", name, f"niet gebruikt: {reason}") for name, reason in strays.items()]
    rows += [(standing.identity["student"], *use) for standing in standings for use in standing.uses]
    return _table(["student", "bestand", "gebruik"], rows)
