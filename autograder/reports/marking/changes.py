"""What an instructor can change. The page sends one back as it got it, so each says what was in view."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto

from msgspec import Struct

from autograder import moments
from autograder.errors import UserError
from autograder.grading.marks import ManualScore, Marks, Picked, Subject
from autograder.grading.points import Line
from autograder.grading.standing import Standing
from autograder.storage import digest
from autograder.store import marks
from autograder.store.database import transaction
from autograder.store.results import Results
from leshulp.markup import number

SCORE = re.compile(r"[0-9]+[.,]?|[0-9]*[.,][0-9]+")
GONE = "Dit werk of dit onderdeel staat niet meer in de resultatenmap. Herlaad de pagina."


class Fit(Enum):
    """Of a saved mark, to the work as it is now."""

    FITS = auto()
    WORK_CHANGED = auto()


class Conflict(Exception):
    """Something else was saved there since the page was shown."""

    def __init__(self, stored: str) -> None:
        super().__init__(stored)
        self.stored = stored


def _impossible(text: str, maximum: float) -> UserError:
    return UserError(f"‘{text}’ kan niet: geef een getal van 0 tot en met {number(maximum)}.")


def parse_score(text: str, maximum: float) -> float:
    if not SCORE.fullmatch(text) or (points := float(text.replace(",", "."))) > maximum:
        raise _impossible(text, maximum)
    return points


def written_score(manual: ManualScore | None) -> str:
    if not manual:
        return ""
    points = [] if manual.points is None else [number(manual.points)]
    extra = [f"{number(manual.extra)} extra"] if manual.extra else []
    return " + ".join(points + extra)


def written_extension(extensions: Mapping[str, datetime], lessons: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(moments.written(extensions[name]) for name in lessons if name in extensions))


class Change(Struct, frozen=True, tag=True):
    key: str  # of who handed in

    def stored(self, now: Marks) -> str:
        """What it would overwrite, as a person reads it."""
        raise NotImplementedError

    def make(self, results: Results, text: str) -> Fit:
        """Within a transaction. `text` is what was typed or chosen."""
        raise NotImplementedError

    def _standing(self, results: Results) -> Standing:
        if not (standing := results.standing(self.key)):
            raise UserError(GONE)
        return standing


class _OnScore(Change, frozen=True):
    part: str
    subject: Subject

    def stored(self, now: Marks) -> str:
        return written_score(now.scores.get(self.part))

    def _line(self, results: Results) -> Line:
        for each in self._standing(results).lessons:
            for line in *each.criteria, *each.questions:
                if line.part.id == self.part:
                    return line
        raise UserError(GONE)

    def _give(self, results: Results, line: Line, points: float | None) -> Fit:
        marks.give_score(results.db, self.key, self.part, points, self.subject)
        return Fit.FITS if line.subject == self.subject else Fit.WORK_CHANGED


class GiveScore(_OnScore, frozen=True):
    """An empty one brings the automatic points back."""

    def make(self, results: Results, text: str) -> Fit:
        line = self._line(results)
        if text:
            return self._give(results, line, parse_score(text, self.subject.maximum))
        marks.take_back_score(results.db, self.key, self.part)
        return Fit.FITS


class ConfirmScore(_OnScore, frozen=True):
    """Gives the points that were shown, for the work that was shown. Extra credit stays."""

    points: float | None

    def make(self, results: Results, text: str) -> Fit:
        if self.points is not None and not 0 <= self.points <= self.subject.maximum:
            raise _impossible(number(self.points), self.subject.maximum)
        return self._give(results, self._line(results), self.points)


class GiveComment(Change, frozen=True):
    place: str
    subject: Subject

    def stored(self, now: Marks) -> str:
        return now.comments[self.place].text if self.place in now.comments else ""

    def make(self, results: Results, text: str) -> Fit:
        places = {name: place for each in self._standing(results).lessons for name, place in each.comments.items()}
        if self.place not in places:
            raise UserError(GONE)
        marks.give_comment(results.db, self.key, self.place, text, self.subject)
        return Fit.FITS if not text or places[self.place].subject == self.subject else Fit.WORK_CHANGED


class PickVersion(Change, frozen=True):
    lesson: str
    names: dict[str, str]  # of the versions that were shown, by digest

    def stored(self, now: Marks) -> str:
        picked = now.decisions.versions.get(self.lesson)
        return self.label(picked.digest if picked else None)

    def label(self, version: str | None) -> str:
        return self.names.get(version, "een andere versie") if version else ""

    def make(self, results: Results, text: str) -> Fit:
        lessons = {each.lesson.name: each for each in self._standing(results).lessons}
        if self.lesson not in lessons or text not in self.names:
            raise UserError(GONE)
        decisions = marks.decisions(results.db, self.key)
        versions = decisions.versions | {self.lesson: Picked(text, tuple(self.names))}
        marks.decide(results.db, self.key, replace(decisions, versions=versions))
        rivals = {rival.digest for rival in lessons[self.lesson].counted.selection.rivals}
        return Fit.FITS if rivals == self.names.keys() else Fit.WORK_CHANGED


class Extend(Change, frozen=True):
    """An empty one takes the extension back."""

    lessons: tuple[str, ...]

    def stored(self, now: Marks) -> str:
        return written_extension(now.decisions.extensions, self.lessons)

    def make(self, results: Results, text: str) -> Fit:
        standing = self._standing(results)
        if not text:
            decisions = marks.decisions(results.db, self.key)
            others = {name: until for name, until in decisions.extensions.items() if name not in self.lessons}
            marks.decide(results.db, self.key, replace(decisions, extensions=others))
            return Fit.FITS

        try:
            until = moments.parse_deadline(text)
        except ValueError as error:
            raise UserError(f"{error}.") from error
        for name, deadline in standing.rules.deadlines.items():
            if name in self.lessons and until < deadline:
                raise UserError(f"{moments.written(until)} ligt vóór de deadline van {moments.written(deadline)}.")
        results.extend(self.key, [lesson for lesson in results.term.lessons if lesson.name in self.lessons], until)
        return Fit.FITS


class PickSubmission(Change, frozen=True):
    """Here `key` is of the learner who could get more than one grade."""

    names: dict[str, str]  # of those who handed in, by key

    def stored(self, now: Marks) -> str:
        return self.label(now.decisions.grade_from)

    def label(self, submitter: str | None) -> str:
        return f"het werk van {self.names.get(submitter, submitter)}" if submitter else ""

    def make(self, results: Results, text: str) -> Fit:
        if text not in self.names or not results.standing(text):
            raise UserError(GONE)
        marks.decide(results.db, self.key, replace(marks.decisions(results.db, self.key), grade_from=text))
        return Fit.FITS


class Save(Struct, frozen=True):
    change: GiveScore | ConfirmScore | GiveComment | PickVersion | Extend | PickSubmission
    text: str
    seen: str  # the digest of what the page showed as stored


def save(results: Results, request: Save) -> Fit:
    """Raises Conflict or UserError, and then nothing has changed."""
    change = request.change
    with transaction(results.db):
        before = change.stored(marks.of(results.db, change.key))
        fit = change.make(results, request.text.strip())
        # Saving what is there already overwrites nothing, so a save whose answer got lost can be repeated.
        if digest(before) != request.seen and change.stored(marks.of(results.db, change.key)) != before:
            raise Conflict(before)
        results.standing(change.key)
    return fit
