"""Tell a lesson's name from a learner's in the name of a file."""

import re
from collections.abc import Sequence
from functools import cache

from autograder.course.model import Lesson
from autograder.intake import canvas, lms
from autograder.intake.origin import Origin
from autograder.intake.sources import COPY_MARK
from autograder.lists import Lms

_EXTENSIONS = re.compile(r"\.ipynb\b.*|\.(pdf|html|py|json|txt)$", re.IGNORECASE)
_EDITORS_COPY = re.compile(r"^(Copy of|Kopie van) |-Copy\d+$")  # Colab's and JupyterLab's
_SEPARATORS = " _-."


@cache
def _mention(lesson: Lesson) -> re.Pattern[str]:
    """`02_scores`, `scores`, `klasse_scores` or `les 2`, as a whole word."""
    names = {lesson.name, lesson.name.lstrip("0123456789_"), lesson.function}
    spellings = [*map(re.escape, sorted(names, key=len, reverse=True)), f"les[ _-]?0?{lesson.number}"]
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])", re.IGNORECASE)


def lessons_named(name: str, lessons: Sequence[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if _mention(lesson).search(name)]


def starts_with_lesson(name: str, lessons: Sequence[Lesson]) -> bool:
    return any(_mention(lesson).match(name) for lesson in lessons)


def learner_in(name: str, lessons: Sequence[Lesson]) -> str | None:
    """What is left of a file's name without the lesson's. None for a name such as `02_scores (1).ipynb`."""
    rest = COPY_MARK.sub("", _EDITORS_COPY.sub("", _EXTENSIONS.sub("", name)))
    for lesson in lessons:
        rest = _mention(lesson).sub("", rest)
    return rest.strip(_SEPARATORS) or None


def as_uploaded(name: str, origin: Origin) -> str:
    """A loose file's name without what the LMS added to it."""
    if origin.lms == Lms.CANVAS:
        uploaded = name.partition(f"_{canvas.attachment_of(name)}_")[2]
        return re.sub(r"-\d+(?=\.\w+$)", "", uploaded) or name  # A second upload becomes `hulp-1.py`.
    if origin.lms == Lms.BLACKBOARD and (found := lms.BLACKBOARD.match(name)):
        return name[found.end() :] or name
    return name.removeprefix(origin.prefix or "")
