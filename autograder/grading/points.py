"""The points for each part of one lesson: the evidence, with a person's marks over it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from autograder.course.model import Lesson, Part
from autograder.grading.holds import Marked
from autograder.grading.marks import Comment, ManualScore, Marks, Subject
from autograder.grading.scale import decimal
from autograder.grading.selection import Selection
from autograder.notes import Note, note
from autograder.storage import digest
from leshulp.check.diagnose import Finding, State
from leshulp.markup import number

NO_WORK = "none"


@dataclass(frozen=True, slots=True)
class Line:
    """One criterion or open question."""

    part: Part
    subject: Subject  # what a mark given now is for
    automatic: float | None  # None if only a person can say
    manual: ManualScore | None
    finding: Finding | None = None  # for a criterion that was judged
    answer: str = ""  # for an open question

    @property
    def points(self) -> Decimal | None:
        """None while it waits for a person."""
        base = self.manual.points if self.manual and self.manual.points is not None else self.automatic
        if base is None and self.part.points:
            return None
        return decimal((base or 0) + (self.manual.extra if self.manual else 0))

    @property
    def is_full(self) -> bool:
        if self.manual or not self.finding:
            return self.points is not None and self.points >= decimal(self.part.points)
        return self.finding.state == State.RIGHT

    @property
    def outdated(self) -> Note | None:
        """Why the manual score no longer applies, if something changed under it."""
        if not self.manual:
            return None
        given_for = self.manual.given_for
        if given_for.work != self.subject.work:
            return note(Marked.WORK_CHANGED)
        if given_for.maximum != self.subject.maximum:
            return note(Marked.MAXIMUM_CHANGED, old=number(given_for.maximum), new=number(self.part.points))
        return note(Marked.QUESTION_CHANGED) if given_for.question != self.subject.question else None

    @property
    def is_looked_at(self) -> bool:
        """Whether a person gave it a score with all that is now known in view."""
        return bool(self.manual and not self.outdated and self.manual.given_for.attempt >= self.subject.attempt)


@dataclass(frozen=True, slots=True)
class Remarked:
    """A place for a comment: the exercise, or an open question."""

    subject: Subject
    comment: Comment | None

    @property
    def is_outdated(self) -> bool:
        given_for = self.comment.given_for if self.comment else self.subject
        return (given_for.work, given_for.question) != (self.subject.work, self.subject.question)


def subject_of_exercise(name: str, maximum: float, selection: Selection) -> Subject:
    work = selection.version.digest + selection.version.modules if selection.version else NO_WORK
    return Subject(work, maximum, name, selection.newest)


def criteria(lesson: Lesson, selection: Selection, marks: Marks) -> list[Line]:
    version = selection.version
    automatic = version.points(lesson) if version else dict.fromkeys((part.id for part in lesson.criteria), 0.0)
    return [
        Line(
            part,
            subject_of_exercise(part.id, part.points, selection),
            automatic.get(part.id),
            marks.scores.get(part.id),
            finding=version.evidence.findings.get(part.id) if version else None,
        )
        for part in lesson.criteria
    ]


def questions(lesson: Lesson, selection: Selection, marks: Marks) -> list[Line]:
    answers = selection.version.evidence.answers if selection.version else {}
    lines = []
    for part in lesson.questions:
        answer = answers.get(part.id, "")
        subject = Subject(digest(answer), part.points, digest(part.title), selection.newest)
        lines.append(Line(part, subject, None if answer else 0, marks.scores.get(part.id), answer=answer))
    return lines


def comments(lesson: Lesson, selection: Selection, asked: Sequence[Line], marks: Marks) -> dict[str, Remarked]:
    """By the exercise's name, or an open question's id."""
    subjects = {lesson.function: subject_of_exercise(lesson.function, 0, selection)}
    subjects |= {line.part.id: replace(line.subject, maximum=0) for line in asked}
    return {name: Remarked(subject, marks.comments.get(name)) for name, subject in subjects.items()}


def on_manual_scores(lines: Sequence[Line]) -> Iterator[Note]:
    for line in lines:
        if line.outdated:
            yield line.outdated
        elif line.manual and not 0 <= (line.manual.points or 0) <= line.part.points:
            yield note(Marked.IMPOSSIBLE_SCORE)


def on_losses(lines: Sequence[Line]) -> Iterator[Note]:
    """What the criteria without full marks have in common."""
    lost = [(line, line.finding) for line in lines if line.finding and not line.is_full]
    if not lost:
        return
    if all(finding.state == State.NOT_ATTEMPTED for _, finding in lost):
        if not any(line.manual for line in lines):
            yield note(Marked.NOT_ATTEMPTED)
        return
    titles = ", ".join(line.part.title for line, _ in lost)
    labels = dict.fromkeys(cause.label for _, finding in lost for cause in finding.causes)
    if labels:
        yield note(Marked.NOT_MET_BECAUSE, parts=titles, causes=", ".join(labels))
    else:
        yield note(Marked.NOT_MET, parts=titles)
