"""What the instructor reads in the terminal at the end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from autograder import moments
from autograder.errors import as_argument, printable
from autograder.grading import unwalling
from autograder.grading.holds import Level, Timed
from autograder.grading.record import Unused
from autograder.grading.standing import Standing
from autograder.intake.entries import IGNORED
from autograder.intake.ownership import Ownership
from autograder.intake.register import Learner
from autograder.lists import Lms
from autograder.reports import publish, wording
from autograder.reports.lmslist.fill import Filled, Unit
from autograder.reports.overview import Overview
from autograder.reports.publish import Edition, Published
from leshulp.markup import count, number

if TYPE_CHECKING:
    from autograder.pipeline import Completed

HOLDS_SHOWN = 8
NAMES_SHOWN = 4


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line).replace("`", ""))


def _learners(amount: int) -> str:
    return count(amount, "student", "studenten")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + (", …" if names[NAMES_SHOWN:] else "")


def _how_read(ownership: Ownership, labels: Mapping[str, str]) -> str:
    students: dict[Lms, dict[str, None]] = {}
    for origin, _ in ownership.claims:
        students.setdefault(origin.lms, {})[origin.student] = None

    ways = []
    for lms, own in students.items():
        if lms != Lms.NONE:
            ways.append(f"een download van {lms}, met {_learners(len(own))}")
        elif len(own) == 1:
            (student,) = own
            ways.append(f"het werk van één student, ‘{labels.get(student, student)}’")
        else:
            ways.append(f"een map of bestand per student, met {_learners(len(own))} ({_some(list(own))})")
    name = ownership.source.path.name or ownership.source.name
    return f"{name} is gelezen als {', en '.join(ways)}." if ways else f"In {name} staat geen ingeleverd werk."


def _having(standings: Sequence[Standing], code: str, level: Level) -> list[Standing]:
    def has_it(standing: Standing) -> bool:
        remarks = (remark for each in standing.lessons for remark in each.remarks)
        return any(remark.note.code == code and remark.level == level for remark in remarks)

    return list(filter(has_it, standings))


def of_run(run: "Completed") -> Iterator[str]:
    published = run.published
    labels = {learner.student: learner.label for learner in run.arrived.learners}
    yield from (_how_read(ownership, labels) for ownership in run.arrived.owned[:HOLDS_SHOWN])
    if others := run.arrived.owned[HOLDS_SHOWN:]:
        yield f"En nog {count(len(others), 'bron', 'bronnen')}; zie {publish.FILES}."
    for path in run.arrived.gone:
        yield f"Let op: het nakijken van {path} was niet afgemaakt, en die bron is weg of veranderd. Geef haar weer op."
    if run.arrived.before and (newcomers := run.arrived.newcomers):
        yield f"Nieuw in deze map: {_some([learner.label for learner in newcomers])}."
    if leavers := run.arrived.leavers:
        names = _some([learner.label for learner in leavers])
        yield f"Door --volledig uit de map gehaald: {_learners(len(leavers))} ({names})."
    unchanged = len(run.arrived.records) - run.graded
    yield f"{_learners(run.graded)} nagekeken" + (f", {unchanged} ongewijzigd." if unchanged else ".")

    if walled := unwalling.waiting(published.whole.overview.standings):
        yield (
            f"Het antwoord van {_learners(len(walled))} heeft een bibliotheek zoals NumPy nodig, en dat kan hier niet "
            f"afgeschermd worden ({run.why_no_native}). Kijk na op Linux (op Windows: in WSL2), of lees die antwoorden "
            "eerst in het overzicht en kijk dan opnieuw na met --zonder-afscherming. Dat geldt alleen voor hen."
        )


def of_moved_deadlines(before: Mapping[str, datetime], now: Mapping[str, datetime]) -> Iterator[str]:
    for old in sorted({old for name, old in before.items() if now.get(name, old) != old}):
        yield (
            f"Let op: de deadline van {moments.written(old)} is voor iedereen vervangen, in deze lessen. "
            "Voor een herkansing geef je --uitstel."
        )


def of_extensions(extensions: Sequence[tuple[str, datetime | None]]) -> Iterator[str]:
    for student, until in extensions:
        yield f"‘{student}’ heeft " + (f"uitstel tot {moments.written(until)}." if until else "geen uitstel meer.")


def _on_lessons(published: Published) -> Iterator[str]:
    """A forgotten or mistaken `--les` shows as a lesson without work, or as work without its lesson."""
    overview = published.whole.overview
    numbers = [str(lesson.number) for lesson in overview.lessons]
    if not published.has_all_lessons:
        yield f"Deze map gaat over les {wording.listed(numbers)}."

    records = {standing.record.learner.key: standing.record for standing in overview.standings}.values()
    reasons = (file.reason for record in records for file in record.other_files)
    unasked = Counter(reason.values["lesson"] for reason in reasons if reason.code == Unused.NOT_ASKED)
    for lesson in sorted(unasked.keys() - numbers):
        notebooks = count(unasked[lesson], "notebook", "notebooks")
        yield f"Niet nagekeken: {notebooks} van les {lesson}. Met --les {lesson} voeg je die les toe."

    with_work = {
        each.lesson for standing in overview.standings for each in standing.lessons if each.counted.selection.attempt
    }
    if overview.standings and (empty := [str(lesson.number) for lesson in overview.lessons if lesson not in with_work]):
        yield (
            f"Let op: niemand heeft les {wording.listed(empty)} ingeleverd, en dat telt nu als 0 punten. "
            "Met --les en --volledig kies je opnieuw welke lessen tellen."
        )


def _on_deadlines(overview: Overview) -> Iterator[str]:
    if not overview.standings:
        return
    rules = overview.standings[0].rules
    for deadline in sorted(
        {rules.deadlines[lesson.name] for lesson in overview.lessons if lesson.name in rules.deadlines}
    ):
        numbers = [str(lesson.number) for lesson in overview.lessons if rules.deadlines.get(lesson.name) == deadline]
        yield f"De deadline van les {wording.listed(numbers)} is {moments.written(deadline)}."

    systems = {standing.record.learner.lms for standing in overview.standings}
    if rules.deadlines and Lms.CANVAS in systems:
        yield "Canvas geeft geen tijdstippen. Te laat is wat Canvas zelf te laat noemt."
    if untimed := _having(overview.standings, Timed.NO_TIME_KNOWN, Level.LOOK):
        advice = (
            " Moodle geeft het in een beoordelingswerkblad van na het inleveren; geef dat op als bron."
            if Lms.MOODLE in systems
            else ""
        )
        yield f"Bij {_learners(len(untimed))} is de deadline niet toegepast: de bron geeft geen tijdstip.{advice}"


def _on_grades(overview: Overview) -> Iterator[str]:
    if overview.grades:
        percentage, maximum = overview.scale.percentage, overview.standings[0].maximum
        yield (
            f"Gemiddeld cijfer {number(overview.mean, 1)}; "
            f"{overview.sufficient} van de {len(overview.grades)} voldoende "
            f"(cesuur {number(percentage)}%: {number(maximum * percentage / 100)} van de {number(maximum)} punten)."
        )


def _on_attention(overview: Overview, folder: Path) -> Iterator[str]:
    if overview.held:
        yield f"Nog zonder cijfer: {len(overview.held)}. Handel dat af met ‘cursus beoordeel {as_argument(folder)}’."
    for standing in overview.held[:HOLDS_SHOWN]:
        reason = wording.sentences(standing)[0]
        yield f"  {standing.learner.label}: {reason.text} {wording.remedy(reason.note)}"
    if overview.notable:
        yield f"Met een cijfer, maar het bekijken waard: {len(overview.notable)}. Zie het overzicht."
    if overview.likenesses:
        yield f"Dezelfde tekst bij verschillende studenten: {len(overview.likenesses)} keer. Zie het overzicht."


def _shown(path: Path, published: Published, folder: Path) -> Path:
    """Below the folder as the instructor typed it."""
    return folder / path.relative_to(published.whole.path)


def _on_kept_aside(published: Published, folder: Path) -> Iterator[str]:
    for path in published.kept_aside:
        yield (
            f"De vorige {publish.GRADES} kan zijn bewerkt, en is bewaard als {_shown(path, published, folder)}. "
            "Wijzigingen daarin tellen niet mee: geef punten met ‘cursus beoordeel’."
        )


def _zips(published: Published, edition: Edition) -> list[Path]:
    editions = [edition] if edition.has_zip or edition is not published.whole else published.parts
    return [each.path / publish.FEEDBACK_ZIP for each in editions if each.has_zip]


def of_class(published: Published, edition: Edition, folder: Path) -> Iterator[str]:
    overview = edition.overview
    if edition is published.whole:
        yield from _on_lessons(published)
    yield from _on_deadlines(overview)
    yield from _on_grades(overview)
    yield from _on_attention(overview, folder)
    if published.unknown_submitters:
        yield f"In --groepen, maar zonder ingeleverd werk: {_some(published.unknown_submitters)}."
    if strays := [reason for reason in published.strays.values() if reason.code not in IGNORED]:
        yield f"Bestanden die bij geen student horen: {len(strays)}. Zie {publish.FILES}."
    yield from _on_kept_aside(published, folder)

    yield ""
    for title, name in ("Overzicht:", publish.OVERVIEW), ("Cijfers:", publish.GRADES), ("Feedback:", publish.REPORTS):
        yield f"{title:<11} {_shown(edition.path / name, published, folder)}"
    for path in _zips(published, edition):
        yield f"Voor de leeromgeving: {_shown(path, published, folder)}"


def of_list(filled: Filled, published: Published, edition: Edition, folder: Path) -> Iterator[str]:
    column, lessons = filled.column, edition.overview.lessons
    yield f"{count(filled.count, 'cijfer', 'cijfers')} ingevuld in de kolom ‘{column.title}’ van {filled.path}."
    if len(lessons) > 1:
        numbers = wording.listed([str(lesson.number) for lesson in lessons])
        yield f"Het is het cijfer voor les {numbers} samen. Met --les kies je één les."
    if filled.unit != Unit.GRADES:
        what = "staan er de punten in" if filled.unit == Unit.POINTS else "zijn de cijfers daarnaar omgerekend"
        yield f"Die kolom loopt tot {number(column.maximum or 0)}. Daarom {what}."

    sections = {
        "Let op, hier stond al iets anders:": [f"{name}: {old}" for name, old in filled.replaced],
        "Niet ingevuld:": [f"{name} {reason}" for name, reason in filled.skipped],
        "In de lijst, maar niet aan ingeleverd werk gekoppeld:": filled.without_work,
    }
    for title, lines in sections.items():
        if lines:
            yield title
            yield from (f"  {line}" for line in lines)

    yield from _on_kept_aside(published, folder)
    if edition.has_zip:
        yield f"Importeer eerst de cijfers, en daarna {_shown(edition.path / publish.FEEDBACK_ZIP, published, folder)}."


def of_forgetting(learner: Learner, published: Published, folder: Path) -> Iterator[str]:
    yield f"Alles van ‘{learner.title}’ is uit {folder} gewist."
    yield "Downloads en kopieën buiten die map zijn er nog. Kijk je zo'n download opnieuw na, dan komt het werk terug."
    yield from _on_kept_aside(published, folder)
