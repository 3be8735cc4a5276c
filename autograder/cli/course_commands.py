"""The commands on a course, each under its Dutch name."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from autograder.course import handout, model, scope
from autograder.course.model import EDITION, Course, Lesson
from autograder.errors import UserError, as_argument


def _to_hand_out(path: Path | None) -> Course:
    course = model.load(path)
    if course.edition < EDITION:
        from autograder.course.build import command

        return command.in_memory(course.root)
    return course


def start(arguments: Namespace) -> None:
    from autograder.cli import servers

    course = _to_hand_out(arguments.cursus)
    handout.place(course, arguments.map)
    print(f"Je werk staat in {arguments.map.resolve()}. JupyterLab start nu; stoppen doe je met Ctrl+C.", flush=True)
    servers.lab(arguments.map, course.lessons[0].file, arguments.poort, not arguments.geen_browser)


def _write_site(course: Course, lessons: Sequence[Lesson], target: Path, pyodide_from: str | None) -> None:
    from autograder.course.web import pyodide, site

    written = site.write_site(course, lessons, target, pyodide_from or pyodide.USUAL)
    print(f"De site staat in {target} ({written.size / 1e6:.0f} MB). Zet die map op een webserver met https.")
    print(f"Eerst zelf proberen? Voer ‘python -m http.server -b localhost’ uit in {target}.")
    if written.pyodide_host:
        print(f"De browser haalt Python bij {written.pyodide_host}, dat zo het IP-adres van elke bezoeker ziet.")
    for library in written.lacking:
        print(f"Let op: in deze kopie van Pyodide ontbreekt {library}. Cellen die dat gebruiken, werken niet.")


def bundel(arguments: Namespace) -> None:
    if arguments.pyodide and not arguments.web:
        raise UserError("--pyodide hoort bij --web.")
    course = _to_hand_out(arguments.cursus)
    lessons = scope.lessons_of(scope.numbered(arguments.les, course) or scope.ALL, course)
    if arguments.web:
        _write_site(course, lessons, arguments.web, arguments.pyodide)
    elif arguments.nbgrader:
        from autograder.store import stock

        if arguments.les:
            raise UserError("--les gaat niet samen met --nbgrader: die cursusmap bevat altijd alle lessen.")
        handout.require_empty(arguments.nbgrader)
        stock.write_course(arguments.nbgrader, course)
        print(f"{arguments.nbgrader} is een cursusmap voor nbgrader. De oplossingen staan erin: deel haar niet uit.")
    else:
        handout.bundle(course, lessons, arguments.zip)
        print(f"{arguments.zip} is klaar om uit te delen.")
    if own := handout.data_files(course):
        print(f"Deze eigen bestanden gaan mee: {', '.join(own)}.")


def kopieer(arguments: Namespace) -> None:
    handout.copy_course(model.load(arguments.cursus), arguments.pad)
    command = f"cursus bouw --cursus {as_argument(arguments.pad)}"
    print(f"De cursus staat in {arguments.pad}. Pas haar aan en voer dan ‘{command}’ uit.")


def bouw(arguments: Namespace) -> int:
    from autograder.course.build.command import build

    stale = build(arguments.cursus, arguments.controleer)
    for path in stale:
        print("Verouderd:" if arguments.controleer else "Geschreven:", path)
    if not stale:
        print("De notebooks zijn al actueel; er is niets veranderd.")
    return int(arguments.controleer and bool(stale))
