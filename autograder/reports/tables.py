"""The CSV files, as Dutch Excel opens them."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from autograder import moments
from autograder.course.model import Lesson
from autograder.grading.points import NO_WORK
from autograder.grading.record import OtherFile, Stored, Unused
from autograder.grading.standing import Standing
from autograder.names import bare
from autograder.notes import Note, note
from autograder.reports import wording
from autograder.reports.overview import Overview
from leshulp.markup import number

FORMULA_STARTS = ("=", "+", "-", "@")
MAX_NAMED = 3


def _as_text(cell: str) -> str:
    """On one line. A spreadsheet would run a cell that starts like a formula."""
    line = " ".join(cell.split())
    return f"'{line}" if line.startswith(FORMULA_STARTS) else line


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([header, *(map(_as_text, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _on_likenesses(overview: Overview) -> dict[str, list[str]]:
    """By learner's key."""
    found: dict[str, list[str]] = {}
    for likeness in overview.likenesses:
        for standing in likeness.standings:
            others = [other.learner.title for other in likeness.standings[: MAX_NAMED + 1] if other is not standing]
            names = others[:MAX_NAMED] + (["anderen"] if len(likeness.standings) > MAX_NAMED + 1 else [])
            text = wording.dutch(note(likeness.what, names=wording.listed(names)))
            found.setdefault(standing.learner.key, []).append(f"Les {likeness.lesson.number}: {text}")
    return found


def grades(overview: Overview, course_lessons: Sequence[Lesson]) -> bytes:
    likenesses = _on_likenesses(overview)

    def row(standing: Standing) -> list[str]:
        points = {each.lesson: number(each.points) for each in standing.lessons}
        remarks = [sentence.text for sentence in wording.sentences(standing)] + likenesses.get(standing.learner.key, [])
        return [
            standing.learner.student,
            standing.learner.title,
            *(points.get(lesson, "") for lesson in course_lessons),
            number(standing.total),
            number(standing.maximum),
            "" if standing.grade is None else number(standing.grade, 1),
            " ".join(remarks).replace("`", ""),
            moments.written(standing.handed_in) if standing.handed_in else "",
            number(standing.deduction, 1) if standing.deduction else "",
            ", ".join(other.student for other in standing.other_submitters),
        ]

    functions = [lesson.function for lesson in course_lessons]
    header = ["student", "naam", *functions, "totaal", "maximum", "cijfer", "opmerking"]
    return _table([*header, "ingeleverd", "aftrek", "ingeleverd_door"], map(row, overview.standings))


def _unused(reason: Note) -> str:
    has_own_verdict = reason.code in (Stored.STORED_USE, Unused.OWN_MODULE)
    return wording.dutch(reason) if has_own_verdict else f"niet gebruikt: {wording.dutch(reason)}"


def _uses(standing: Standing) -> Iterator[tuple[str, str]]:
    """Each file once, also where several downloads held it."""
    counted = [(each.lesson, each.counted.selection.version) for each in standing.lessons]
    lessons_of: dict[tuple[str, int], list[str]] = {}
    for version in (version for version in standing.record.versions if version.digest != NO_WORK):
        numbers = lessons_of.setdefault((version.name, version.file.since), [])
        numbers += [str(lesson.number) for lesson, chosen in counted if chosen is version]
    for (name, _), numbers in lessons_of.items():
        yield (
            name,
            f"gebruikt voor les {wording.listed(numbers)}" if numbers else "niet gebruikt: een andere versie telt",
        )

    others: dict[tuple[str, int], OtherFile] = {(file.name, file.since): file for file in standing.record.other_files}
    for place, file in others.items():
        if place not in lessons_of or file.reason.code == Stored.STORED_USE:
            yield file.name, _unused(file.reason)


def files(submissions: Sequence[Standing], strays: Mapping[str, Note]) -> bytes:
    rows = [("", name, _unused(reason)) for name, reason in strays.items()]
    for standing in sorted(submissions, key=lambda standing: bare(standing.learner.title)):
        rows += [(standing.record.learner.student, *use) for use in _uses(standing)]
    return _table(["student", "bestand", "gebruik"], rows)
