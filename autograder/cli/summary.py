"""What the instructor reads in the terminal at the end."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.record import Level
from autograder.reports.export import Export
from autograder.store.folder import Settings
from leshulp.markup import count, number

if TYPE_CHECKING:
    from autograder.reports.lmslist.fill import Filled

SHOWN = 8


def _printable(lines: Sequence[str]) -> str:
    """Names and messages come from learners, and may not steer the terminal."""
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line).replace("`", "") for line in lines)


def of_class(export: Export, folder: Path, settings: Settings, graded: int | None = None) -> str:
    everyone, scale, figures = export.standings, export.scale, export.figures
    maximum, lines = everyone[0].maximum, []
    if graded is not None:
        unchanged = len(everyone) - graded
        lines.append(
            f"{count(graded, 'student', 'studenten')} nagekeken" + (f", {unchanged} ongewijzigd." if unchanged else ".")
        )
    if settings.lessons:
        numbers = ", ".join(str(sheet.lesson.number) for sheet in everyone[0].sheets)
        lines.append(f"Deze map gaat over les {numbers}. Met --les voeg je een les toe.")
    if figures["graded"]:
        lines.append(
            f"Gemiddeld cijfer {number(figures['mean'], 1)}; {figures['sufficient']} van de "
            f"{figures['graded']} voldoende (cesuur {number(scale.percentage)}%: "
            f"{number(maximum * scale.percentage / 100)} van de {number(maximum)} punten)."
        )
    if held := [standing for standing in everyone if standing.grade is None]:
        lines.append(f"Nog zonder cijfer: {len(held)}.")
        for standing in held[:SHOWN]:
            lines.append(f"  {standing.title}: {next(n['text'] for n in standing.notes if n['level'] == Level.HOLD)}")
    if notable := sum(standing.level == Level.LOOK for standing in everyone):
        lines.append(f"Met een cijfer, maar het bekijken waard: {notable}. Zie het overzicht.")
    if settings.strays:
        lines.append(f"Bestanden die bij geen student horen: {len(settings.strays)}. Zie bestanden.csv.")
    outputs = {"Overzicht": "overzicht.html", "Cijfers": "cijfers.csv", "Feedback": "rapporten"}
    outputs |= {"Voor de leeromgeving": "feedback.zip"} if "feedback.zip" in export.files else {}
    return _printable([*lines, "", *(f"{title + ':':<11} {folder / name}" for title, name in outputs.items())])


def of_list(filled: "Filled") -> str:
    lines = [f"{count(filled.count, 'cijfer', 'cijfers')} ingevuld in de kolom ‘{filled.column}’ van {filled.path}."]
    if filled.maximum:
        what = "staan er de punten in" if filled.as_points else "zijn de cijfers daarnaar omgerekend"
        lines.append(f"Die kolom loopt tot {number(filled.maximum)}. Daarom {what}.")
    if filled.replaced:
        lines += ["Let op, hier stond al iets anders:", *(f"  {name}: {old}" for name, old in filled.replaced)]
    if filled.skipped:
        lines += ["Niet ingevuld:", *(f"  {name} {reason}" for name, reason in filled.skipped)]
    if filled.without_work:
        lines += [
            "In de lijst, maar niet aan ingeleverd werk gekoppeld:",
            *(f"  {name}" for name in filled.without_work),
        ]
    return _printable(lines)
