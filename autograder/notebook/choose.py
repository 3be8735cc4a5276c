"""Decide which of a learner's files counts for a lesson. Content decides, never the name."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.course.model import Lesson
from autograder.intake.entries import Entry
from autograder.notebook.extract import Extract, extract, given, positions
from autograder.notebook.read import Document, documents
from autograder.record import File, Level, Note, moment_of, note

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


def lessons_in(entry: Entry, lessons: Sequence[Lesson]) -> set[Lesson]:
    found: set[Lesson] = set()
    for document in documents(entry):
        home = home_of(document, lessons)
        found |= {home} if home else {lesson for lesson in lessons if extract(document, lesson).attempted}
    return found


class Age(NamedTuple):
    moment: str
    sequence: int


@dataclass(frozen=True, eq=False)
class Offer:
    file: File
    document: Document
    home: Lesson | None

    @property
    def age(self) -> Age:
        return Age(moment_of(self.file), self.file["sequence"])

    def is_for(self, lesson: Lesson) -> bool:
        return lesson.name in (self.file["lessons"] or [lesson.name])


@dataclass
class Choice:
    candidates: list[Extract] = field(default_factory=list)  # several if it cannot be told which is meant
    notes: list[Note] = field(default_factory=list)


def _hold(text: str, unreadable: Sequence[Offer]) -> list[Note]:
    listed = [f"‘{offer.document.name.rpartition('/')[2]}’ {offer.document.problem}" for offer in unreadable[:3]]
    return (
        [note(f"{text}: {'; '.join(listed)}{'; en nog meer' * (len(unreadable) > 3)}.", Level.HOLD)] if listed else []
    )


def _could_replace(offer: Offer, chosen: Age, lesson: Lesson) -> bool:
    """For an unreadable file: it came with a later attempt, or is no older and named after this lesson."""
    return offer.age.moment > chosen.moment or (offer.age >= chosen and lesson.name in offer.document.name)


def _superseded(works: dict[Offer, Extract], winners: dict[Offer, Extract]) -> list[Note]:
    latest = next(iter(winners))
    contents = {work.content for work in winners.values()}
    beaten = [offer for offer, work in works.items() if work.attempted and work.content not in contents]
    if any(offer.age.moment > latest.age.moment for offer in works):
        return [note("De laatste versie is leeg; daarom telt een eerdere.", Level.LOOK)]
    if elsewhere := {offer.file["place"] for offer in beaten if offer.file["place"]} - {latest.file["place"]}:
        return [note(f"Dit vervangt werk onder dezelfde naam uit ‘{min(elsewhere)}’.", Level.LOOK)]
    return [note("Meer dan eens ingeleverd; de laatste versie telt.")] if beaten else []


def choose(offers: Sequence[Offer], lesson: Lesson, lessons: Sequence[Lesson]) -> Choice:
    offers = [offer for offer in offers if offer.is_for(lesson)]
    unreadable = [offer for offer in offers if offer.document.problem]
    found = {offer: extract(offer.document, lesson) for offer in offers if offer.home in (lesson, None)}
    works = {offer: work for offer, work in found.items() if offer.home or work.attempted}
    notes = []
    if not any(work.attempted for work in works.values()):
        # Every answer typed into one lesson's notebook, or an earlier function pasted into a later one.
        others = {offer: extract(offer.document, lesson) for offer in offers if offer not in found}
        if others := {offer: work for offer, work in others.items() if work.defined}:
            works = others
            notes.append(note("Het antwoord komt uit het notebook van een andere les.", Level.LOOK))
    if not works:
        return Choice(
            notes=_hold("Geen leesbaar notebook gevonden", unreadable) or [note("Niet ingeleverd.", Level.LOOK)]
        )

    # An untouched notebook never replaces an answer.
    attempted, age = max((work.attempted, offer.age) for offer, work in works.items())
    winners = {offer: work for offer, work in works.items() if (work.attempted, offer.age) == (attempted, age)}
    rivals = list({work.content: work for work in winners.values()}.values())
    doubtful = [
        offer
        for offer in unreadable
        if not any(other.name in offer.document.name for other in lessons if other is not lesson)
        if not attempted or _could_replace(offer, age, lesson)
    ]
    notes += _superseded(works, winners) + _hold("Er is ook een onleesbaar bestand dat misschien meetelt", doubtful)
    if len(rivals) > MAX_RIVALS:
        notes.append(note(f"Er zijn meer dan {MAX_RIVALS} verschillende versies.", Level.HOLD))
    return Choice(rivals[:MAX_RIVALS], notes)
