"""A results folder that stays open for an evening, while other commands may change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from autograder.course import markers, model
from autograder.course.model import BUILT, PACKAGE, Course
from autograder.grading.standing import Standing
from autograder.intake.groups import Group
from autograder.store import database, marks, records
from autograder.store.folder import Folder
from autograder.store.results import Class, Results, Unfinished, groups_of
from autograder.store.settings import Settings

T = TypeVar("T")


class _Remembered(Generic[T]):
    """A value that is made again only when what it was made from has changed."""

    _last: tuple[object, T] | None = None

    def get(self, made_from: object, make: Callable[[], T]) -> T:
        if not self._last or self._last[0] != made_from:
            self._last = made_from, make()
        return self._last[1]


def _state_of(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


@dataclass(frozen=True)
class _Ties:
    groups: dict[str, Group]  # by the key of who handed in

    @cached_property
    def submitters(self) -> dict[str, list[str]]:
        """By a member's key, who handed in for them."""
        found: dict[str, list[str]] = {}
        for key, group in self.groups.items():
            for member in group.members:
                found.setdefault(member.key, []).append(key)
        return found


class Desk:
    """Remembers what would otherwise make a save or a page slower in a larger class."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._settings = _Remembered[Settings]()
        self._course = _Remembered[Course]()
        self._ties = _Remembered[_Ties]()
        self._sources: dict[str, object] = {}  # by key, all that the standing below was made from
        self._submissions: dict[str, Standing] = {}

    @contextmanager
    def opened(self) -> Iterator[Results]:
        """As the folder is now."""
        folder, built = self.folder, self.folder.course / PACKAGE / BUILT
        if not built.exists():
            raise Unfinished(folder)
        settings = self._settings.get(_state_of(folder.path / markers.SETTINGS), folder.settings)
        course = self._course.get(_state_of(built), lambda: model.read(folder.course))
        with database.opened(folder.gradebook) as db:
            yield Results(folder, settings, course, db)

    def whole_class(self, results: Results) -> Class:
        """Only the standings that may have changed since the last time are made again."""
        sources: dict[str, object] = {
            key: (results.settings, results.course, text, marks.of(results.db, key))
            for key, text in sorted(records.texts(results.db).items())
        }
        kept = {key: each for key, each in self._submissions.items() if sources.get(key) == self._sources[key]}
        made = results.submissions([key for key in sources if key not in kept])
        self._sources, self._submissions = sources, kept | {standing.learner.key: standing for standing in made}
        return results.class_of([self._submissions[key] for key in sorted(self._submissions)])

    def _ties_in(self, results: Results) -> _Ties:
        def find() -> _Ties:
            everyone = records.everyone(results.db) if results.settings.pairings else {}
            groups, _ = groups_of(results.settings, [record.learner for record in everyone.values()])
            return _Ties(groups)

        return self._ties.get((results.settings, records.turnover(results.db)), find)

    def around(self, results: Results, key: str) -> Class:
        """A part of the class: this learner, and whoever gets the grade of their work too."""
        ties = self._ties_in(results)
        members = ties.groups[key].members if key in ties.groups else ()
        people = {key, *(member.key for member in members)}
        keys = sorted(people.union(*(ties.submitters.get(person, ()) for person in people)))

        submissions = results.submissions(keys)
        groups = {submitter: ties.groups[submitter] for submitter in keys if submitter in ties.groups}
        standings = [standing for standing in results.roster(submissions, groups) if standing.learner.key in people]
        return Class(standings, groups, [], submissions)
