"""The HTML pages, from their templates."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from autograder import moments
from autograder.course.model import Lesson
from autograder.grading.holds import Level, Marked, Person, Timed
from autograder.grading.selection import Selected
from autograder.grading.standing import Standing
from autograder.reports import wording
from leshulp import markup
from leshulp.check.diagnose import Finding, State, to_mend

if TYPE_CHECKING:
    from jinja2 import Environment
    from markdown_it import MarkdownIt

TEMPLATES = Path(__file__).with_name("templates")
PLAIN_SENTENCE = re.compile(r"[^\W\d_][^\n*_`\[<&\\~|]*")
# The feedback shows these in a place of their own, or they are for the instructor alone.
NOT_AS_SENTENCE = {
    Marked.COMMENT,
    Marked.OLD_COMMENT,
    Marked.BELOW_OTHER_ATTEMPT,
    Marked.NOT_MET,
    Marked.NOT_MET_BECAUSE,
    Person.SHARED_NUMBER,
    Person.SIMILAR_NAME,
    Timed.NO_TIME_KNOWN,
}


@cache
def _parser() -> "MarkdownIt":
    """Raw HTML stays text, and a picture from elsewhere is not fetched."""
    from markdown_it import MarkdownIt

    def image(renderer: Any, tokens: Any, index: int, *context: Any) -> str:
        address = tokens[index].attrGet("src")
        if address.startswith("data:image/"):
            return str(renderer.image(tokens, index, *context))
        return str(Markup("(afbeelding op %s)") % address)

    parser = MarkdownIt("js-default", {"breaks": True})
    parser.add_render_rule("image", image)
    return parser


def markdown(text: str) -> Markup:
    """A comment or an open answer."""
    if PLAIN_SENTENCE.fullmatch(text):  # Most are, and parsing takes longer than the rest of a page.
        return Markup("<p>%s</p>") % text
    return Markup(_parser().render(text))


def shared_lines(texts: Iterable[str]) -> set[str]:
    """Those that all of the texts have."""
    return set.intersection(*(set(text.splitlines()) for text in texts))


@cache
def environment() -> "Environment":
    result = markup.environment(TEMPLATES)
    result.filters |= {
        "markdown": markdown,
        "dutch": wording.dutch,
        "remedy": wording.remedy,
        "sentences": wording.sentences,
        "shared_lines": shared_lines,
        "listed": wording.listed,
        "moment": moments.written,
    }
    result.globals |= {codes.__name__: codes for codes in (Level, Marked, Selected, State)}
    result.globals |= {"NOT_AS_SENTENCE": NOT_AS_SENTENCE, "is_editable": False}
    return result


def render(template: str, **values: Any) -> bytes:
    return environment().get_template(template).render(values).encode(errors="replace")


class FirstStep(NamedTuple):
    lesson: Lesson
    finding: Finding


def _first_step(standing: Standing) -> FirstStep | None:
    """The one thing to mend first. Each lesson builds on the one before it."""
    for each in standing.lessons:
        if mistakes := to_mend([line.finding for line in each.criteria if line.finding and not line.is_full]):
            return FirstStep(each.lesson, mistakes[0])
    return None


def feedback(standing: Standing) -> bytes:
    return render("rapport.html", standing=standing, scale=standing.rules.scale, first=_first_step(standing))


class _Draft(NamedTuple):
    standing: Standing
    page: bytes


class Drafts:
    """Feedback pages that are made ahead. Each is used only for the very standing that it was made from."""

    def __init__(self) -> None:
        self._by_key: dict[str, _Draft] = {}

    def add(self, standing: Standing) -> None:
        self._by_key[standing.learner.key] = _Draft(standing, feedback(standing))

    def feedback(self, standing: Standing) -> bytes:
        draft = self._by_key.get(standing.learner.key)
        return draft.page if draft and draft.standing == standing else feedback(standing)
