"""The commands on a results folder, each under its Dutch name."""

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder import lists
from autograder.cli import options, summary
from autograder.course import model, sample, scope
from autograder.course.model import Lesson
from autograder.errors import UserError
from autograder.intake import worksheet
from autograder.intake.sources import UnreadableSource
from autograder.lists import Lms, LmsList
from autograder.reports import wording
from autograder.reports.lmslist import column, fill
from autograder.reports.publish import publish
from autograder.store import forgetting, migration, records, results
from autograder.store.folder import Folder
from autograder.store.results import Results
from autograder.store.settings import FORMAT, Settings


def _require_sources(arguments: Namespace, folder: Folder, sources: Sequence[Path]) -> None:
    if arguments.voorbeeld and arguments.bronnen:
        raise UserError("Geef een zip, map of notebook om na te kijken, óf kies --voorbeeld.")
    if not (sources or arguments.voorbeeld):
        if not folder.exists:
            raise UserError("Geef een zip, map of notebook om na te kijken, of kies --voorbeeld.")
        if arguments.student or arguments.volledig:
            raise UserError("--student en --volledig gaan over een bron. Geef een zip, map of notebook op.")
    for source in sources:
        if source.resolve().is_relative_to(folder.path):
            raise UserError(f"{source} ligt in de resultatenmap en zou worden overschreven. Kies met --map een andere.")


def _worksheet(path: Path) -> LmsList:
    found = lists.read(path)
    if found.headers.lms != Lms.MOODLE:
        raise UserError(
            f"{path} is een cijferlijst van {found.headers.lms}. Die vul je in met ‘cursus export --lijst’."
        )
    return found


def _remembered(arguments: Namespace, folder: Folder, brings_work: bool) -> Settings:
    if not folder.exists:
        settings = Settings(is_sample=arguments.voorbeeld)
    else:
        settings = migration.current_settings(folder)
        if brings_work and settings.is_sample != arguments.voorbeeld:
            held = "de voorbeeldklas" if settings.is_sample else "echte resultaten"
            raise UserError(f"{arguments.map} bevat {held}. Kies een andere map met --map.")
    return replace(settings, course=str(arguments.cursus.resolve())) if arguments.cursus else settings


def nakijken(arguments: Namespace) -> None:
    from autograder import pipeline

    folder = Folder(arguments.map.resolve())
    tables = [path for path in arguments.bronnen if path.suffix.lower() == ".csv" and not arguments.student]
    sources = [path for path in arguments.bronnen if path not in tables]
    _require_sources(arguments, folder, sources)

    with folder.claimed(may_be_new=True), tempfile.TemporaryDirectory() as temporary:
        settings = _remembered(arguments, folder, brings_work=bool(sources or arguments.voorbeeld))
        course = model.load(Path(settings.course) if settings.course else None)

        # Without --les, a folder keeps to the lessons that it has.
        lessons = scope.numbered(arguments.les, course) or settings.lessons
        starts_afresh = not folder.exists or (arguments.volledig and not arguments.student)
        settings = replace(settings, lessons=lessons if starts_afresh else scope.widened(settings.lessons, lessons))
        if not scope.lessons_of(settings.lessons, course):
            raise UserError(
                "De cursus heeft de lessen van deze resultatenmap niet meer. Kies met --map een nieuwe map."
            )
        deadlines = settings.rules.deadlines
        settings = options.with_term(options.with_scale(settings, arguments), arguments, course, lessons)

        request = pipeline.Request(
            sources=[sample.write_class(course, Path(temporary, "voorbeeldklas"))] if arguments.voorbeeld else sources,
            lessons=lessons,
            student=arguments.student,
            is_complete=arguments.volledig or arguments.voorbeeld,
            again=not (arguments.bronnen or options.changes_rules(arguments)),
            unconfined=arguments.zonder_afscherming,
            worksheets=list(map(_worksheet, tables)),
            extensions=arguments.uitstel,
        )
        try:
            run = pipeline.grade_class(course, folder, settings, request)
        except UnreadableSource as error:
            raise UserError(f"{error.path} {wording.dutch(error.flaw)}.") from error
        summary.show(summary.of_run(run))
        summary.show(summary.of_moved_deadlines(deadlines, settings.rules.deadlines))
        summary.show(summary.of_extensions(arguments.uitstel))
        summary.show(summary.of_class(run.published, run.published.whole, arguments.map))


def beoordeel(arguments: Namespace) -> None:
    from autograder.reports.marking import server

    folder = Folder(arguments.map)
    if folder.stored_settings()["format"] < FORMAT:  # Otherwise it claims nothing, so that other commands can run.
        with folder.claimed():
            migration.current_settings(folder)
    server.serve(folder, arguments.poort, not arguments.geen_browser)


def _lessons_to_export(opened: Results, numbers: Sequence[int]) -> list[Lesson]:
    lessons = scope.lessons_of(scope.numbered(numbers, opened.course) or opened.settings.lessons, opened.course)
    for lesson in lessons:
        if lesson not in opened.term.lessons:
            raise UserError(f"Les {lesson.number} is in deze map niet nagekeken.")
    return lessons


def _with_worksheet(opened: Results, found: LmsList) -> Results:
    """Moodle's list brings the times and the groups that its download lacks."""
    learners = [record.learner for record in records.everyone(opened.db).values()]
    known = worksheet.read(found, learners, needs_times=bool(opened.settings.rules.deadlines))
    opened.note_times(known.times)
    return replace(opened, settings=replace(opened.settings, teams=opened.settings.teams | known.teams))


def export(arguments: Namespace) -> None:
    if arguments.kolom and not arguments.lijst:
        raise UserError("--kolom hoort bij --lijst.")
    folder = Folder(arguments.map.resolve())
    with (
        folder.claimed(),
        results.opened(folder, options.with_scale(migration.current_settings(folder), arguments)) as opened,
    ):
        lessons = _lessons_to_export(opened, arguments.les)
        found = lists.read(arguments.lijst) if arguments.lijst else None
        target = column.for_grades(found, arguments.kolom) if found else None
        if found and found.headers.lms == Lms.MOODLE:
            opened = _with_worksheet(opened, found)

        folder.save(opened.settings)
        published = publish(opened, asked=[lessons] if arguments.les else [])
        edition = published.edition_for(lessons) if arguments.les else published.whole
        if found and target:
            path = arguments.map / f"{arguments.lijst.stem}-ingevuld{arguments.lijst.suffix}"
            summary.show(
                summary.of_list(fill.fill(found, target, edition.overview, path), published, edition, arguments.map)
            )
        else:
            summary.show(summary.of_class(published, edition, arguments.map))


def vergeet(arguments: Namespace) -> None:
    folder = Folder(arguments.map.resolve())
    with folder.claimed(), results.opened(folder, migration.current_settings(folder)) as opened:
        learner = forgetting.find(opened, arguments.student)
        opened.require_finished()
        with folder.publishing():  # An open marking page could write their pages again.
            settings = forgetting.erase(opened, learner)
        published = publish(replace(opened, settings=settings))
        forgetting.erase_from_lists(folder, learner, published.lists)
    summary.show(summary.of_forgetting(learner, published, arguments.map))
