"""What waits for the instructor, in the order of the page: first the holds, then the open questions."""

import re
from dataclasses import dataclass
from functools import cached_property

from autograder.course.model import Lesson, Part, text_of, without_stub
from autograder.grading import roster
from autograder.grading.holds import Level, Marked, Person, Timed
from autograder.grading.points import Line, Remarked
from autograder.grading.selection import Selected
from autograder.grading.standing import LessonStanding, Standing
from autograder.intake.register import Learner
from autograder.names import bare
from autograder.store.results import Class

FOLDING = re.compile(r"<summary\b.*?</summary>|</?(details|blockquote)\b[^>]*>", re.IGNORECASE | re.DOTALL)
SETTLED_WITHOUT_POINTS = {
    Timed.LATE,
    Timed.LATE_BY_UNKNOWN,
    Selected.WHICH_VERSION,
    Selected.MAYBE_AN_OLD_COPY,
    Marked.NOT_EXAMINED,
    Marked.READING_FAILED,
}


def holds_in(each: LessonStanding) -> set[str]:
    """The codes that have to be settled one learner at a time. An unmarked question waits for its own round."""
    return {remark.note.code for remark in each.remarks if remark.level == Level.HOLD} - {Marked.QUESTION_UNMARKED}


def held_lessons(standing: Standing) -> list[LessonStanding]:
    return [each for each in standing.lessons if holds_in(each)]


def needs_points(each: LessonStanding) -> bool:
    return bool(holds_in(each) - SETTLED_WITHOUT_POINTS)


def is_undecided(standing: Standing) -> bool:
    return any(remark.note.code == Person.TWO_SUBMISSIONS for remark in standing.personal)


@dataclass(frozen=True)
class OpenAnswer:
    """One submission's answer to an open question."""

    standing: Standing
    line: Line
    place: Remarked

    @property
    def is_waiting(self) -> bool:
        return self.line.points is None or bool(self.line.outdated)


@dataclass(frozen=True)
class Round:
    """One open question, for the whole class."""

    lesson: Lesson
    part: Part
    everyone: list[OpenAnswer]

    @cached_property
    def replies(self) -> list[OpenAnswer]:
        """Those that wait come first."""
        given = [reply for reply in self.everyone if reply.line.answer or reply.line.manual]
        return sorted(given, key=lambda reply: not reply.is_waiting)

    @property
    def silent(self) -> list[Standing]:
        return [reply.standing for reply in self.everyone if not (reply.line.answer or reply.line.manual)]

    @property
    def waiting(self) -> int:
        return sum(reply.is_waiting for reply in self.replies)

    @property
    def model_answer(self) -> str:
        """As Markdown, without the HTML that folds it away in a notebook. Empty if the lesson has none."""
        cell = next(cell for cell in self.lesson.source["cells"] if cell["id"] == self.part.id)
        return FOLDING.sub("", without_stub(text_of(cell))).strip()


@dataclass(frozen=True)
class Agenda:
    everyone: Class

    @cached_property
    def offers(self) -> dict[str, list[Standing]]:
        return roster.offers(self.everyone.submissions, self.everyone.groups)

    @cached_property
    def submissions(self) -> dict[str, Standing]:
        return {standing.learner.key: standing for standing in self.everyone.submissions}

    @cached_property
    def standings(self) -> dict[str, Standing]:
        return {standing.learner.key: standing for standing in self.everyone.standings}

    @cached_property
    def undecided(self) -> list[Standing]:
        """The learners for whom it is not known whose work counts."""
        return list(filter(is_undecided, self.everyone.standings))

    @cached_property
    def counting(self) -> list[Standing]:
        """The submissions that give someone their grade, or may yet: a group's once. By name."""
        possible = [offer for standing in self.undecided for offer in self.offers[standing.learner.key]]
        counted = [each for standing in [*self.everyone.standings, *possible] for each in standing.lessons]
        keys = {each.submitter.key for each in counted} & self.submissions.keys()
        return sorted((self.submissions[key] for key in keys), key=lambda s: (bare(s.learner.title), s.learner.key))

    @cached_property
    def held(self) -> list[Standing]:
        return [standing for standing in self.counting if held_lessons(standing)]

    @property
    def notable(self) -> list[Standing]:
        """Of the others, those with something that the instructor may want to see."""
        return [
            standing
            for standing in self.counting
            if any(remark.level == Level.LOOK for each in standing.lessons for remark in each.remarks)
            if not held_lessons(standing)
        ]

    def members(self, key: str) -> tuple[Learner, ...]:
        return self.everyone.groups[key].members if key in self.everyone.groups else ()

    @cached_property
    def rounds(self) -> dict[str, Round]:
        """By the question's id."""
        found: dict[str, Round] = {}
        for standing in self.counting:
            for each in standing.lessons:
                for line in each.questions:
                    question = found.setdefault(line.part.id, Round(each.lesson, line.part, []))
                    question.everyone.append(OpenAnswer(standing, line, each.comments[line.part.id]))
        return found
