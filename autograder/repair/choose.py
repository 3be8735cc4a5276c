"""Decide which of a learner's files counts for a lesson. Content decides, never the name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.course import Lesson
from autograder.intake.entries import Entry
from autograder.record import File, Level, Note, note
from autograder.repair.extract import Extract, extract, given, positions
from autograder.repair.read import Document, documents

MAX_RIVALS = 3


def home_of(document: Document, lessons: Sequence[Lesson]) -> Lesson | None:
    """The lesson whose notebook this once was, going by the cells that only that lesson has."""
    scores = dict.fromkeys(lessons, 0)
    for cell in document.cells:
        homes = [lesson for lesson in lessons if cell.text in given(lesson) or cell.id in positions(lesson)]
        if len(homes) == 1:
            scores[homes[0]] += 1
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def _holds(document: Document, lesson: Lesson) -> bool:
    if not any(lesson.function in cell.text for cell in document.cells):
        return False
    work = extract(document, lesson)
    return work.defined or work.answer is not None


def lessons_in(entry: Entry, lessons: Sequence[Lesson]) -> set[Lesson]:
    found: set[Lesson] = set()
    for document in documents(entry):
        home = home_of(document, lessons)
        found |= {home} if home else {lesson for lesson in lessons if _holds(document, lesson)}
    return found


@dataclass(frozen=True)
class Offer:
    file: File
    document: Document
    home: Lesson | None

    @property
    def moment(self) -> str:
        return self.file["dated"] or self.file["received"]


@dataclass
class Choice:
    candidates: list[Extract] = field(default_factory=list)  # several if it cannot be told which is meant
    notes: list[Note] = field(default_factory=list)


def _names(offers: Sequence[Offer]) -> str:
    listed = [f"‘{offer.document.name.rpartition('/')[2]}’ {offer.document.problem}" for offer in offers[:3]]
    return "; ".join(listed) + ("; en nog meer" if offers[3:] else "")


def _replaces(offer: Offer, lesson: Lesson, sequence: int) -> bool:
    return offer.file["sequence"] > sequence and lesson.name in offer.document.name


def _nothing(offers: Sequence[Offer]) -> Choice:
    if unreadable := [offer for offer in offers if offer.document.problem]:
        return Choice(notes=[note(f"Geen leesbaar notebook gevonden: {_names(unreadable)}.", Level.HOLD)])
    return Choice(notes=[note("Niet ingeleverd.", Level.LOOK)])


def choose(offers: Sequence[Offer], lesson: Lesson, lessons: Sequence[Lesson]) -> Choice:
    offers = [offer for offer in offers if lesson.number in offer.file["lessons"]]
    notes = []
    found = [o for o in offers if o.home is lesson or (o.home is None and _holds(o.document, lesson))]
    works = [(offer, extract(offer.document, lesson)) for offer in found]
    if not any(work.defined or work.answer is not None for _, work in works):
        # Every answer typed into one lesson's notebook, or an earlier function pasted into a later one.
        others = [
            (o, extract(o.document, lesson))
            for o in offers
            if o.home not in (None, lesson) and _holds(o.document, lesson)
        ]
        if others := [(offer, work) for offer, work in others if work.defined]:
            works = others
            notes.append(note("Het antwoord komt uit het notebook van een andere les.", Level.LOOK))
    if not works:
        return _nothing(offers)

    def rank(pair: tuple[Offer, Extract]) -> tuple[str, bool, int]:
        return pair[0].moment, pair[1].answer is not None, pair[0].file["sequence"]

    best = max(map(rank, works))
    winners = {work.content: work for offer, work in works if rank((offer, work)) == best}
    if any(work.answer is not None and work.content not in winners for _, work in works):
        if best[1]:
            notes.append(note("Meer dan eens ingeleverd; de laatste versie telt."))
        else:
            notes.append(note("De laatste versie is leeg, maar een eerdere bevat wel een antwoord.", Level.LOOK))

    # An unreadable file may have been meant to replace what was chosen, unless it is named after another lesson.
    elsewhere = [other.name for other in lessons if other is not lesson]
    newer = [
        offer
        for offer in offers
        if offer.document.problem and not any(name in offer.document.name for name in elsewhere)
        if not best[1] or offer.moment > best[0] or (offer.moment == best[0] and _replaces(offer, lesson, best[2]))
    ]
    if newer:
        notes.append(note(f"Er is ook een onleesbaar bestand dat misschien meetelt: {_names(newer)}.", Level.HOLD))
    if len(winners) > MAX_RIVALS:
        notes.append(note(f"Er zijn meer dan {MAX_RIVALS} verschillende versies.", Level.HOLD))
    return Choice(list(winners.values())[:MAX_RIVALS], notes)
