"""The estimate of each part's time that docs/teaching.md gives, with its method."""

import re
from collections import Counter

import pytest

from autograder.course.model import nbgrader_of, text_of
from support import LESSONS, ROOT

WORDS_A_MINUTE = 130
CODE_LINE = 10 / 60
QUESTION = 1
FIGURE = 1
PANEL = 3
OPEN_QUESTION = 4
EXERCISE = {"verwarring": 15, "klasse_scores": 12, "bij_drempel": 12}


def reading(text):
    words = re.findall(r"\w[\w,']*", re.sub(r"<[^>]*>", " ", text))
    return len(words) / WORDS_A_MINUTE + QUESTION * len(re.findall(r"\*\*(Voorspel|Zoek de fout)\.", text))


def doing(cell, lesson):
    text, grading = text_of(cell), nbgrader_of(cell)
    if grading.get("solution"):
        return EXERCISE[lesson.function] if cell["cell_type"] == "code" else OPEN_QUESTION
    lines = [line for line in text.splitlines() if line.strip()]
    panels = [line for line in lines if line.startswith(("verken_", "sorteer_"))]
    figures = [line for line in lines if line.startswith(("teken_", "test_drempel"))]
    return CODE_LINE * len(lines) + PANEL * len(panels) + FIGURE * len(figures)


def minutes(lesson):
    """By heading, of the core and of the extras."""
    core, extras = Counter(), Counter()
    parts, title = core, "Opening"
    for cell in lesson.release["cells"]:
        if cell["cell_type"] == "code" or nbgrader_of(cell):
            parts[title] += doing(cell, lesson)
            continue
        for line in text_of(cell).splitlines():
            if line == "## Extra":
                parts, title = extras, None
            elif line.startswith("## " if parts is core else "### "):
                title = line.lstrip("# ")
            elif title:
                parts[title] += reading(line)
    return core, extras


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_core_fits_45_minutes_and_the_manual_has_the_time_of_each_part(lesson):
    core, extras = minutes(lesson)
    rows = [
        *(f"| {title} | {time:.0f} |" for title, time in core.items()),
        f"| **Core** | **{core.total():.0f}** |",
        *(f"| Extra: {title} | {time:.0f} |" for title, time in extras.items()),
    ]
    manual = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    assert [row for row in rows if row not in manual] == []
    assert round(core.total()) <= 45
