"""An open results folder: the one way from what is stored to the standings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.course import model, scope
from autograder.course.model import BUILT, PACKAGE, Course, Lesson
from autograder.errors import UserError
from autograder.grading import roster
from autograder.grading.marks import Marks
from autograder.grading.standing import Standing, Term
from autograder.intake import groups, worksheet
from autograder.intake.groups import Group
from autograder.intake.register import Learner
from autograder.store import database, journal, marks, records, stock, submission_rows
from autograder.store.database import Database, transaction
from autograder.store.folder import Folder
from autograder.store.settings import Settings

LEARNERS_PER_TRANSACTION = 100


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


@dataclass(frozen=True)
class Class:
    standings: list[Standing]  # one for each learner who gets a grade, by name
    groups: dict[str, Group]  # by the key of who handed in
    unknown_submitters: list[str]


@dataclass(frozen=True)
class Results:
    folder: Folder
    settings: Settings
    course: Course
    db: Database

    @property
    def term(self) -> Term:
        return term_of(self.course, self.settings)

    def require_finished(self) -> None:
        if not journal.read(self.db).is_finished:
            raise _unfinished(self.folder)

    def standing(self, key: str) -> Standing | None:
        """Of one submission, within a transaction. What stock nbgrader shows is brought up to date with it."""
        if not (record := records.get(self.db, key)):
            return None
        standing = self.term.standing(record, marks.of(self.db, key))
        plan = {each.lesson: each.counted for each in standing.lessons}
        if (placed := stock.place(self.folder, record, plan, works={})) is not record:
            records.put(self.db, placed)
        submission_rows.show(self.db, standing, self.course)
        return standing

    def submissions(self) -> list[Standing]:
        keys, found = records.keys(self.db), []
        for start in range(0, len(keys), LEARNERS_PER_TRANSACTION):
            with transaction(self.db):
                found += [self.standing(key) for key in keys[start : start + LEARNERS_PER_TRANSACTION]]
        return [standing for standing in found if standing]

    def whole_class(self) -> Class:
        submissions = self.submissions()
        by_submitter, unknown = groups_of(self.settings, [standing.learner for standing in submissions])
        members = [member.key for group in by_submitter.values() for member in group.members]
        decided = {key: Marks(decisions=marks.decisions(self.db, key)) for key in members}
        return Class(roster.roster(submissions, by_submitter, decided), by_submitter, unknown)

    def extend(self, key: str, lessons: Sequence[Lesson], until: datetime) -> None:
        """Within a transaction."""
        decisions = marks.decisions(self.db, key)
        extensions = decisions.extensions | {lesson.name: until for lesson in lessons}
        marks.decide(self.db, key, replace(decisions, extensions=extensions))

    def note_times(self, times: dict[str, datetime]) -> None:
        """From Moodle's worksheet, by learner's key."""
        with transaction(self.db):
            for key, moment in times.items():
                if record := records.get(self.db, key):
                    records.put(self.db, replace(record, attempts=worksheet.dated(record.attempts, moment)))


def _unfinished(folder: Folder) -> UserError:
    return UserError(f"Het nakijken in {folder.path} is niet afgemaakt. Voer ‘cursus nakijken’ opnieuw uit.")


@contextmanager
def opened(folder: Folder, settings: Settings) -> Iterator[Results]:
    if not (folder.course / PACKAGE / BUILT).exists():
        raise _unfinished(folder)
    with database.opened(folder.gradebook) as db:
        yield Results(folder, settings, model.read(folder.course), db)
