"""Write the list, the feedback and the overview from the standings, and leave nothing stale."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import Timeout

from autograder import storage
from autograder.course import handout
from autograder.course.model import Lesson
from autograder.grading.standing import Standing
from autograder.notes import Note
from autograder.reports import pages, returns, tables
from autograder.reports.overview import Overview
from autograder.reports.pages import Drafts
from autograder.store import journal
from autograder.store.database import transaction
from autograder.store.folder import FEEDBACK, Folder
from autograder.store.results import Class, Results, opened

GRADES = "cijfers.csv"
FILES = "bestanden.csv"
OVERVIEW = "overzicht.html"
REPORTS = "rapporten"
FEEDBACK_ZIP = "feedback.zip"


@dataclass(frozen=True)
class Edition:
    """The list, the feedback and the overview for some of the folder's lessons, or for all."""

    path: Path
    overview: Overview
    has_zip: bool


@dataclass(frozen=True)
class Published:
    whole: Edition
    parts: list[Edition]
    has_all_lessons: bool  # of the course
    strays: dict[str, Note]
    unknown_submitters: list[str]
    kept_aside: list[Path]  # grade lists that someone had edited

    def edition_for(self, lessons: Sequence[Lesson]) -> Edition:
        return next((edition for edition in self.parts if edition.overview.lessons == list(lessons)), self.whole)

    @property
    def lists(self) -> list[Path]:
        return [self.whole.path / FILES, *(edition.path / GRADES for edition in [self.whole, *self.parts])]


def _write_grades(results: Results, path: Path, data: bytes) -> list[Path]:
    """Returns where an edited list was put first, if it was."""
    name = path.relative_to(results.folder.path).as_posix()
    ours = journal.read(results.db).lists.get(name, ())
    before = storage.digest(path.read_bytes()) if path.exists() else None

    kept_aside = []
    if before and before not in (*ours, storage.digest(data)):
        free = next(
            other for number in count(1) if not (other := path.with_stem(f"{path.stem}-bewaard-{number}")).exists()
        )
        kept_aside.append(path.rename(free))
    # Until the new list is in place, the one before it is ours too.
    digests = tuple(dict.fromkeys([*(digest for digest in ours if digest == before), storage.digest(data)]))
    if digests != ours:
        with transaction(results.db):
            journal.update(results.db, lists=journal.read(results.db).lists | {name: digests})
    storage.write(path, data)
    return kept_aside


def _report_name(standing: Standing) -> str:
    return f"{standing.learner.key}.html"


def _write_reports(path: Path, standings: Sequence[Standing], drafts: Drafts) -> dict[str, bytes]:
    """Returns the pages, by learner's key."""
    reports = {standing.learner.key: drafts.feedback(standing) for standing in standings}
    files = {_report_name(standing): reports[standing.learner.key] for standing in standings}
    storage.write_all(path / REPORTS, files)
    for report in (path / REPORTS).glob("*.html"):
        if storage.clean(report.name) not in files:
            report.unlink()
    return reports


def _write_zip(path: Path, submissions: Sequence[Standing], reports: dict[str, bytes]) -> bool:
    """Returns whether there is anything to go in it. A team is nobody, so its page is made here."""
    names = returns.names_in_zip(submissions)
    files = {
        names[key]: reports.get(key) or pages.feedback(standing)
        for standing in submissions
        if (key := standing.learner.key) in names
    }
    if files:
        storage.write(path / FEEDBACK_ZIP, handout.zipped(files))
    else:
        (path / FEEDBACK_ZIP).unlink(missing_ok=True)
    return bool(files)


def _write_edition(
    results: Results, path: Path, everyone: Class, lessons: Sequence[Lesson], with_zip: bool, drafts: Drafts
) -> Edition:
    overview = overview_of(results, everyone, lessons)
    reports = _write_reports(path, overview.standings, drafts)
    submissions = [standing.for_lessons(lessons) for standing in everyone.submissions]
    has_zip = _write_zip(path, submissions if with_zip else [], reports)
    if path == results.folder.path:
        for standing in (standing for standing in submissions if standing.learner.key in reports):
            storage.write_all(path / FEEDBACK, returns.for_exchange(standing, reports[standing.learner.key]))

    strays = journal.read(results.db).strays
    storage.write(path / OVERVIEW, pages.render(OVERVIEW, overview=overview, settings=results.settings, strays=strays))
    return Edition(path, overview, has_zip)


def overview_of(results: Results, everyone: Class, lessons: Sequence[Lesson]) -> Overview:
    standings = [standing.for_lessons(lessons) for standing in everyone.standings]
    return Overview(standings, list(lessons), results.settings.rules.scale, everyone.groups)


def _parts(results: Results, wanted: Sequence[Sequence[Lesson]]) -> dict[Path, list[Lesson]]:
    """A part that was once asked for stays, and so has to be kept up to date."""
    folders = {path.parent for path in results.folder.path.glob(f"les-*/{OVERVIEW}")}
    for part in wanted:
        folders.add(results.folder.path / "-".join(["les", *(str(lesson.number) for lesson in part)]))

    parts = {}
    for path in sorted(folders):
        numbers = re.findall(r"\d+", path.name)
        parts[path] = [lesson for lesson in results.term.lessons if str(lesson.number) in numbers]
    return parts


def _withdraw(path: Path) -> None:
    """The edition for a lesson that the folder no longer has."""
    shutil.rmtree(path / REPORTS, ignore_errors=True)
    for name in GRADES, FEEDBACK_ZIP, OVERVIEW:
        (path / name).unlink(missing_ok=True)


def _publish(results: Results, asked: Sequence[Sequence[Lesson]], drafts: Drafts) -> Published:
    results.require_finished()
    left = journal.read(results.db)
    everyone, lessons = results.whole_class(), results.term.lessons
    assignments = returns.separate_assignments(everyone.submissions, lessons)

    whole = _write_edition(results, results.folder.path, everyone, lessons, with_zip=not assignments, drafts=drafts)
    parts = []
    for path, part in _parts(results, [*asked, *assignments]).items():
        if part:
            parts.append(_write_edition(results, path, everyone, part, with_zip=True, drafts=drafts))
        else:
            _withdraw(path)
    storage.write(whole.path / FILES, tables.files(everyone.submissions, left.strays))

    kept_aside = []
    for edition in whole, *parts:
        kept_aside += _write_grades(
            results, edition.path / GRADES, tables.grades(edition.overview, results.course.lessons)
        )
    has_all_lessons = len(lessons) == len(results.course.lessons)
    return Published(whole, parts, has_all_lessons, left.strays, everyone.unknown_submitters, kept_aside)


def publish(results: Results, asked: Sequence[Sequence[Lesson]] = (), drafts: Drafts | None = None) -> Published:
    """`asked` are choices of lessons that get an edition of their own."""
    with results.folder.publishing():
        return _publish(results, asked, drafts or Drafts())


def republish(folder: Folder) -> Published:
    """Without having claimed the folder: the settings are read in turn, since another command may change them."""
    with folder.publishing(), opened(folder, folder.settings()) as results:
        return _publish(results, asked=(), drafts=Drafts())


def write_feedback(results: Results, standings: Sequence[Standing]) -> None:
    """These learners' pages, ahead of a `publish` that must follow. It never waits for one that is under way."""
    with suppress(Timeout), results.folder.publishing().acquire(blocking=False):
        for standing in standings:
            storage.write(results.folder.path / REPORTS / _report_name(standing), pages.feedback(standing))
