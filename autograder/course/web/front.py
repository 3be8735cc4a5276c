"""The site's first page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from autograder.course.model import PACKAGE, Course, Lesson
from autograder.course.web import pyodide
from autograder.errors import UserError
from leshulp import markup

TEMPLATES = Path(__file__).with_name("templates")
OWN_TEXT = "voorpagina.md"


@dataclass(frozen=True)
class Welcome:
    title: str = "Welkom bij de lessen"
    text: str = ""  # in Markdown


def welcome_of(course: Course) -> Welcome:
    file = course.root / PACKAGE / OWN_TEXT
    if not file.is_file():
        return Welcome()
    heading, _, text = file.read_text(encoding="utf-8-sig", errors="replace").strip().partition("\n")
    if not heading.startswith("# "):
        raise UserError(f"{file} moet beginnen met een titel, zoals ‘# Mijn cursus’.")
    return Welcome(heading.removeprefix("# ").strip(), text)


def page(welcome: Welcome, lessons: Sequence[Lesson], python: pyodide.Supply) -> bytes:
    template = markup.environment(TEMPLATES).get_template("voorpagina.html")
    text = Markup(MarkdownIt("js-default").render(welcome.text))
    return template.render(title=welcome.title, text=text, lessons=lessons, host=python.host).encode()
