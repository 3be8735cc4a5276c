"""An open results folder: the one way from what is stored to the standings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from autograder.course import model, scope
from autograder.course.model import BUILT, PACKAGE, Course, Lesson
from autograder.errors import UserError
from autograder.grading import roster
from autograder.grading.marks import Marks
from autograder.grading.plan import Plan
from autograder.grading.record import Record
from autograder.grading.standing import Standing, Term
from autograder.intake import groups, worksheet
from autograder.intake.groups import Group
from autograder.intake.register import Learner
from autograder.store import database, journal, marks, records, stock, submission_rows
from autograder.store.database import Database, transaction
from autograder.store.folder import Folder
from autograder.store.settings import Settings

LEARNERS_PER_TRANSACTION = 100


def _plan_of(standing: Standing) -> Plan:
    return {each.lesson: each.counted for each in standing.lessons}


def term_of(course: Course, settings: Settings) -> Term:
    return Term(course.lessons, scope.lessons_of(settings.lessons, course), settings.rules)


def groups_of(settings: Settings, learners: Sequence[Learner]) -> tuple[dict[str, Group], list[str]]:
    """By the key of who handed in, and the submitters in `--groepen` who have no work."""
    paired, unknown = groups.of_pairings(settings.pairings, learners)
    teams = {
        key: replace(team, members=team.members + (paired[key].members if key in paired else ()))
        for key, team in settings.teams.items()
    }
    return paired | teams, unknown


class Unfinished(UserError):
    """A run is under way, or was interrupted."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(f"Het nakijken in {folder.path} is niet afgemaakt. Voer ‘cursus nakijken’ opnieuw uit.")


@dataclass(frozen=True)
class Class:
    standings: list[Standing]  # one for each learner who gets a grade, by name
    groups: dict[str, Group]  # by the key of who handed in
    unknown_submitters: list[str]
    submissions: list[Standing]  # one for each who handed in


class _WorkedOut(NamedTuple):
    record: Record
    marks: Marks
    standing: Standing


@dataclass(frozen=True)
class Results:
    folder: Folder
    settings: Settings
    course: Course
    db: Database

    @cached_property
    def term(self) -> Term:
        return term_of(self.course, self.settings)

    @cached_property
    def _worked_out(self) -> dict[str, _WorkedOut]:
        return {}

    def _standing_of(self, record: Record) -> Standing:
        """It follows from the record and the marks alone, so it is worked out again only if one of them differs."""
        key = record.learner.key
        given = marks.of(self.db, key)
        earlier = self._worked_out.get(key)
        if not earlier or (earlier.record, earlier.marks) != (record, given):
            self._worked_out[key] = _WorkedOut(record, given, self.term.standing(record, given))
        return self._worked_out[key].standing

    def require_finished(self) -> None:
        if not journal.read(self.db).is_finished:
            raise Unfinished(self.folder)

    def standing(self, key: str) -> Standing | None:
        """Of one submission, within a transaction. What stock nbgrader shows is brought up to date with it."""
        if not (record := records.get(self.db, key)):
            return None
        standing = self._standing_of(record)
        if (placed := stock.place(self.folder, record, _plan_of(standing), works={})) is not record:
            records.put(self.db, placed)
        submission_rows.show(self.db, standing, self.course)
        return standing

    def _if_up_to_date(self, key: str) -> Standing | None:
        """The standing, if nothing has to be written for it. Reading keeps no other writer waiting."""
        shown = submission_rows.last_shown(self.db, key)
        if not (shown and (record := records.get(self.db, key))):
            return None
        standing = self._standing_of(record)
        is_placed = record.placed == stock.to_place(_plan_of(standing))
        return standing if is_placed and shown == submission_rows.to_show(standing, self.course) else None

    def submissions(self, keys: Sequence[str]) -> list[Standing]:
        found = {key: self._if_up_to_date(key) for key in keys}
        behind = [key for key, standing in found.items() if not standing]
        for start in range(0, len(behind), LEARNERS_PER_TRANSACTION):
            with transaction(self.db):
                found |= {key: self.standing(key) for key in behind[start : start + LEARNERS_PER_TRANSACTION]}
        return [standing for standing in found.values() if standing]

    def roster(self, submissions: Sequence[Standing], by_submitter: dict[str, Group]) -> list[Standing]:
        members = [member.key for group in by_submitter.values() for member in group.members]
        decided = {key: Marks(decisions=marks.decisions(self.db, key)) for key in members}
        return roster.roster(submissions, by_submitter, decided, self.term)

    def whole_class(self) -> Class:
        return self.class_of(self.submissions(records.keys(self.db)))

    def class_of(self, submissions: list[Standing]) -> Class:
        by_submitter, unknown = groups_of(self.settings, [standing.learner for standing in submissions])
        return Class(self.roster(submissions, by_submitter), by_submitter, unknown, submissions)

    def extend(self, key: str, lessons: Sequence[Lesson], until: datetime | None) -> None:
        """Within a transaction. Without a moment, the extension is taken back."""
        decisions = marks.decisions(self.db, key)
        names = [lesson.name for lesson in lessons]
        extensions = {name: moment for name, moment in decisions.extensions.items() if name not in names}
        if until:
            extensions |= dict.fromkeys(names, until)
        marks.decide(self.db, key, replace(decisions, extensions=extensions))

    def note_times(self, times: dict[str, datetime]) -> None:
        """From Moodle's worksheet, by learner's key."""
        with transaction(self.db):
            for key, moment in times.items():
                if record := records.get(self.db, key):
                    records.put(self.db, replace(record, attempts=worksheet.dated(record.attempts, moment)))


@contextmanager
def opened(folder: Folder, settings: Settings) -> Iterator[Results]:
    if not (folder.course / PACKAGE / BUILT).exists():
        raise Unfinished(folder)
    with database.opened(folder.gradebook) as db:
        yield Results(folder, settings, model.read(folder.course), db)
