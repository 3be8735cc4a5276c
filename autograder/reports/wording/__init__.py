"""Where notes become Dutch. Backticks mark code."""

from dataclasses import dataclass

from autograder.grading.holds import Level, Timed
from autograder.grading.standing import Standing
from autograder.notes import Note
from autograder.reports.wording import on_files, on_notebooks, on_standings
from leshulp.markup import count

DUTCH = on_files.DUTCH | on_notebooks.DUTCH | on_standings.DUTCH
TIMED = frozenset(Timed)


def dutch(item: Note) -> str:
    values = {name: value.replace("`", "'") for name, value in item.values.items()}
    if "text" in values:
        values["text"] = item.values["text"]
    if "flaw" in values:
        values["flaw"] = DUTCH[values["flaw"]].format(**values)
    if "days" in values:
        values["days"] = count(int(values["days"]), "dag", "dagen")
    return DUTCH[item.code].format(**values)


def remedy(item: Note) -> str:
    """For a note that holds a grade."""
    return on_standings.REMEDIES.get(item.code, on_standings.GIVE_POINTS)


def listed(words: list[str]) -> str:
    """As in "1, 2 en 3"."""
    return " en ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@dataclass(frozen=True)
class Sentence:
    level: Level
    note: Note
    text: str  # with the lessons that it is about


def sentences(standing: Standing) -> list[Sentence]:
    """All its remarks, the weightiest first. One on a deadline is said once for the lessons that share it."""
    found = [Sentence(remark.level, remark.note, dutch(remark.note)) for remark in standing.personal]
    for each in standing.lessons:
        for remark in each.remarks:
            about = [each]
            if remark.note.code in TIMED:
                about = [other for other in standing.lessons if remark in other.remarks]
            if each is about[0]:
                numbers = listed([str(other.lesson.number) for other in about])
                found.append(Sentence(remark.level, remark.note, f"Les {numbers}: {dutch(remark.note)}"))
    return sorted(found, key=lambda sentence: -sentence.level)
