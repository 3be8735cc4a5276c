"""Write the list, the feedback and the overview from the gradebook."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder import storage
from autograder.course import handout
from autograder.course import model as courses
from autograder.errors import UserError
from autograder.grading.scale import Scale
from autograder.grading.standing import Standing, standings
from autograder.reports import overview, tables
from autograder.store.folder import COURSE_COPY, Folder, Settings
from leshulp import markup

TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Export:
    standings: list[Standing]
    scale: Scale
    figures: dict[str, Any]  # as on the class page
    files: list[str]


def export(folder: Folder, settings: Settings) -> Export:
    if not settings.finished:
        raise UserError(f"Het nakijken in {folder.path} is niet afgemaakt. Voer ‘cursus nakijken’ opnieuw uit.")
    course = courses.read(folder.path / COURSE_COPY)
    lessons = settings.scope(course)
    scale = Scale(settings.scale, settings.pass_mark)
    everyone = standings(folder, lessons, scale)
    pages = markup.environment(TEMPLATES)

    feedback = {}
    for standing in everyone:
        page = pages.get_template("rapport.html").render(standing=standing, scale=scale).encode(errors="replace")
        storage.write(folder.report(standing.identity["key"]), page)
        if standing.prefix:
            feedback[f"{standing.prefix}feedback.html"] = page

    figures = overview.figures(everyone, scale)
    page_of_class = pages.get_template("overzicht.html").render(
        standings=everyone, lessons=lessons, scale=scale, settings=settings, **figures
    )
    outputs = {
        "overzicht.html": page_of_class.encode(errors="replace"),
        "bestanden.csv": tables.files(everyone, settings.strays),
        **({"feedback.zip": handout.zipped(feedback)} if feedback else {}),
        "cijfers.csv": tables.grades(everyone, course.lessons),
    }
    storage.write_all(folder.path, outputs)
    return Export(everyone, scale, figures, list(outputs))
