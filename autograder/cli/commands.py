"""One function per command, under its Dutch name. Each imports only what it needs."""

import tempfile
from argparse import Namespace
from pathlib import Path

from autograder.cli import servers
from autograder.course import handout
from autograder.course import model as courses
from autograder.errors import UserError
from autograder.store.folder import Folder, Settings


def start(arguments: Namespace) -> None:
    course = courses.load(arguments.cursus)
    handout.place(course, arguments.map)
    print(f"Je werk staat in {arguments.map.resolve()}. JupyterLab start nu; stoppen doe je met Ctrl+C.", flush=True)
    servers.lab(arguments.map, course.lessons[0].file, arguments.poort, not arguments.geen_browser)


def bundel(arguments: Namespace) -> None:
    course = courses.load(arguments.cursus)
    if arguments.nbgrader:
        from autograder.store import stock

        handout.require_empty(arguments.nbgrader)
        stock.write_course(arguments.nbgrader, course)
        print(f"{arguments.nbgrader} is een cursusmap voor nbgrader. De oplossingen staan erin: deel haar niet uit.")
    else:
        handout.bundle(course, arguments.zip)
        print(f"{arguments.zip} is klaar om uit te delen.")


def kopieer(arguments: Namespace) -> None:
    handout.copy_course(courses.load(arguments.cursus), arguments.pad)
    print(f"De cursus staat in {arguments.pad}. Pas haar aan en voer dan ‘cursus bouw --cursus {arguments.pad}’ uit.")


def bouw(arguments: Namespace) -> int:
    from autograder.course.build.command import build

    stale = build(arguments.cursus, arguments.controleer)
    for path in stale:
        print("Verouderd:" if arguments.controleer else "Geschreven:", path)
    if not stale:
        print("De notebooks zijn al actueel; er is niets veranderd.")
    return int(arguments.controleer and bool(stale))


def _choose_scale(settings: Settings, arguments: Namespace) -> None:
    settings.scale = arguments.schaal or settings.scale
    settings.pass_mark = arguments.cesuur or settings.pass_mark


def nakijken(arguments: Namespace) -> None:
    from autograder import pipeline
    from autograder.cli import summary
    from autograder.course import sample
    from autograder.reports.export import export

    if bool(arguments.bronnen) == arguments.voorbeeld:
        raise UserError("Geef een zip, map of notebook om na te kijken, óf kies --voorbeeld.")
    folder = Folder(arguments.map.resolve())
    for source in arguments.bronnen:
        if source.resolve().is_relative_to(folder.path):
            raise UserError(f"{source} ligt in de resultatenmap en zou worden overschreven. Kies met --map een andere.")
    if not arguments.zonder_afscherming:
        pipeline.require_confinement()

    with folder.claim(create=True) as settings, tempfile.TemporaryDirectory() as temporary:
        if settings.graded and settings.sample != arguments.voorbeeld:
            held = "de voorbeeldklas" if settings.sample else "echte resultaten"
            raise UserError(f"{arguments.map} bevat {held}. Kies een andere map met --map.")
        settings.sample = arguments.voorbeeld
        settings.course = str(arguments.cursus.resolve()) if arguments.cursus else settings.course
        _choose_scale(settings, arguments)
        course = courses.load(Path(settings.course) if settings.course else None)
        sources = arguments.bronnen or [sample.write_class(course, Path(temporary, "voorbeeldklas"))]
        request = pipeline.Request(sources, arguments.les, not arguments.zonder_afscherming, arguments.volledig)
        graded = pipeline.grade_class(course, folder, settings, request)
        print(summary.of_class(export(folder, settings), arguments.map, settings, graded))


def beoordeel(arguments: Namespace) -> None:
    Folder(arguments.map).settings()
    print(f"Klaar? Stop met Ctrl+C en voer ‘cursus export {arguments.map}’ uit.", flush=True)
    servers.formgrader(arguments.map, arguments.poort, not arguments.geen_browser)


def export(arguments: Namespace) -> None:
    from autograder.cli import summary
    from autograder.reports import export as results

    if arguments.kolom and not arguments.lijst:
        raise UserError("--kolom hoort bij --lijst.")
    folder = Folder(arguments.map)
    with folder.claim() as settings:
        _choose_scale(settings, arguments)
        exported = results.export(folder, settings)
        folder.save(settings)
        if arguments.lijst:
            from autograder.reports.lmslist.fill import fill

            filled = fill(arguments.lijst, folder.path, exported.standings, settings.scale, arguments.kolom)
            print(summary.of_list(filled))
        else:
            print(summary.of_class(exported, arguments.map, settings))
