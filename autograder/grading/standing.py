"""Where each learner stands: the gradebook's scores, with the reasons from their record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from autograder.course.model import Lesson, Part
from autograder.grading.scale import Scale
from autograder.names import bare
from autograder.record import Finding, Identity, Level, Note, Record, Work, moment_of, note
from autograder.store import gradebook
from autograder.store.folder import Folder
from autograder.store.gradebook import Score
from leshulp.check.diagnose import State

UNSCORED = Score(None, None, None, True)


@dataclass(frozen=True, slots=True)
class Mark:
    part: Part
    points: Decimal | None  # None while it waits for a person
    manual: bool
    finding: Finding | None  # for a criterion
    answer: str  # for an open question
    comment: str

    @property
    def lost(self) -> bool:
        return self.finding is not None and self.finding["passed"] is False

    @property
    def full(self) -> bool:
        return self.points is not None and self.points >= decimal(self.part.points) and (self.manual or not self.lost)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One learner's lesson."""

    lesson: Lesson
    code: str
    criteria: list[Mark]
    questions: list[Mark]
    comment: str
    notes: list[Note]
    points: Decimal

    @property
    def losses(self) -> str:
        lost = {mark.part.title: mark.finding for mark in self.criteria if mark.finding and mark.lost}
        if all(finding["state"] == State.NOT_ATTEMPTED for finding in lost.values()):
            return "Opgave niet gemaakt." if lost and not any(item["level"] for item in self.notes) else ""
        labels = ", ".join(dict.fromkeys(cause["label"] for finding in lost.values() for cause in finding["causes"]))
        return f"Niet gehaald: {', '.join(lost)}" + (f" ({labels})." if labels else ".")


@dataclass(frozen=True, slots=True)
class Standing:
    identity: Identity
    sheets: list[Sheet]
    notes: list[Note]  # all of them, with their lesson
    total: Decimal
    maximum: Decimal
    grade: Decimal | None
    late: bool
    prefix: str
    uses: Sequence[tuple[str, str]]

    @property
    def title(self) -> str:
        return self.identity["name"] or self.identity["student"]

    @property
    def level(self) -> int:
        return max((item["level"] for item in self.notes), default=Level.INFO)


def decimal(number: float) -> Decimal:
    return Decimal(f"{number:.10g}")


def _on_manual_scores(marks: Sequence[Mark], scores: dict[str, Score]) -> list[Note]:
    if any(scores[mark.part.id].needs_look for mark in marks):
        return [note("Het werk is gewijzigd na een handmatige score; die moet opnieuw worden bekeken.", Level.HOLD)]
    if any((scores[mark.part.id].manual or 0) > mark.part.points for mark in marks):
        return [note("Een handmatige score is hoger dan het maximum van dat onderdeel.", Level.HOLD)]
    return [note("De punten zijn met de hand aangepast.")] if any(mark.finding for mark in marks) else []


def _sheet(lesson: Lesson, work: Work, scores: dict[str, Score], comments: dict[str, str]) -> Sheet:
    def mark(part: Part) -> Mark:
        automatic, manual, extra, _ = scores[part.id]
        base = manual if manual is not None else automatic if part.points else 0
        points = None if base is None else decimal(base + (extra or 0))
        by_hand = manual is not None or bool(extra)
        answer = work["answers"].get(part.id, "")
        return Mark(part, points, by_hand, work["findings"].get(part.id), answer, comments[part.id])

    criteria, questions = [mark(part) for part in lesson.criteria], [mark(part) for part in lesson.questions]
    looked = any(item.manual for item in criteria)  # which settles whatever asked for a look
    notes = [note(item["text"]) if looked else item for item in work["notes"]]
    notes += _on_manual_scores([item for item in criteria + questions if item.manual], scores)
    if any(item.points is None for item in questions):
        notes.append(note("De open vraag is nog niet beoordeeld.", Level.HOLD))
    if any(item.points is None for item in criteria) and all(item["level"] != Level.HOLD for item in notes):
        notes.append(note("Niet elk criterium heeft al een score.", Level.HOLD))
    points = sum((item.points or Decimal(0) for item in criteria + questions), Decimal(0))
    return Sheet(lesson, work["code"], criteria, questions, comments[lesson.function], notes, points)


def _standing(record: Record, sheets: list[Sheet], scale: Scale, shared_id: bool) -> Standing:
    late = any(file["late"] for file in record["files"])
    notes = [note("Te laat ingeleverd.", Level.LOOK)] if late else []
    if shared_id:
        notes.append(note("Een andere student heeft hetzelfde nummer; het werk is gescheiden gehouden.", Level.LOOK))
    for sheet in sheets:
        own = [*sheet.notes, note(sheet.losses)]
        notes += [Note(level=n["level"], text=f"Les {sheet.lesson.number}: {n['text']}") for n in own if n["text"]]
    total = sum((sheet.points for sheet in sheets), Decimal(0))
    maximum = decimal(sum(sheet.lesson.maximum for sheet in sheets))
    grade = None if any(item["level"] == Level.HOLD for item in notes) else scale.grade(total, maximum)
    prefixes = [(moment_of(file), file["prefix"]) for file in record["files"] if file["prefix"]]
    _, prefix = max(prefixes, default=("", ""))
    return Standing(record["identity"], sheets, notes, total, maximum, grade, late, prefix, record["uses"])


def standings(folder: Folder, lessons: Sequence[Lesson], scale: Scale) -> list[Standing]:
    records = gradebook.records(folder.gradebook)
    scores, comments = gradebook.marks(folder.gradebook)
    holders = Counter(record["identity"]["student"] for record in records.values())
    found = []
    for key, record in records.items():
        sheets = []
        for lesson in lessons:
            ids = [part.id for part in lesson.criteria + lesson.questions]
            own_scores = {name: scores.get((key, name), UNSCORED) for name in ids}
            own_comments = {name: comments.get((key, name), "") for name in (lesson.function, *ids)}
            sheets.append(_sheet(lesson, record["lessons"][lesson.name], own_scores, own_comments))
        found.append(_standing(record, sheets, scale, holders[record["identity"]["student"]] > 1))
    return sorted(found, key=lambda standing: (bare(standing.title), standing.identity["key"]))
