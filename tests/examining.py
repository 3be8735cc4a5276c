"""Build one notebook, and have the examiner look at it."""

import json
from dataclasses import dataclass

from autograder.grading.evidence import Evidence
from autograder.grading.examine import Beside
from autograder.notebook.read import parse
from autograder.notebook.recognise import work_in
from autograder.reports.wording.on_notebooks import DUTCH
from leshulp.check.diagnose import State
from support import ONE, RIGHT, as_bytes, blank, changed, code_cell, index_of, notebook

ANSWER = RIGHT["verwarring"]
STUB = "".join(blank()["cells"][index_of(blank(), "verwarring")]["source"])
USES = changed("verwarring", {"label not in (0, 1)": "label not in GELDIG"})  # worth 10 if GELDIG is 0 and 1
ROUNDING = "def deel(a, b):\n    return round(a / b) if b else None"


@dataclass
class Result:
    evidence: Evidence
    passed: dict[str, bool]
    points: float | None  # None under an obstacle
    codes: set[str]
    said: str


def document(content, name="les.ipynb"):
    return parse(name, as_bytes(content))


def examine(examiner, content, lesson=ONE, first=None, files=None):
    """`first` is the learner's notebook of lesson 1."""
    beside = Beside({ONE: document(first)} if first else {}, {n: text.encode() for n, text in (files or {}).items()})
    evidence = examiner.examine(lesson, work_in(document(content), lesson), beside)
    passed = {name: finding.state == State.RIGHT for name, finding in evidence.findings.items()}
    points = sum(part.points for part in lesson.criteria if passed[part.id]) if passed else None
    said = " ".join(DUTCH[note.code].format(**note.values) for note in evidence.notes)
    return Result(evidence, passed, points, {note.code for note in evidence.notes}, said)


def text_cell(text, **extra):
    return {"cell_type": "markdown", "source": text, "metadata": {}} | extra


def around(answer=None, *, above=(), under=(), below=(), lesson=ONE):
    """Own cells above the answer, directly under it, and below the points cells."""
    nb = notebook(lesson, answer)
    slot = index_of(nb, lesson.function)
    nb["cells"][slot : slot + 1] = [*map(code_cell, above), nb["cells"][slot], *map(code_cell, under)]
    nb["cells"] += map(code_cell, below)
    return nb


def edited(edit, nb=None):
    nb = nb or notebook()
    edit(nb["cells"])
    return nb


def fresh(*texts):
    return {"cells": list(map(code_cell, texts)), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def stripped(nb, **extra):
    nb = json.loads(as_bytes(nb))
    for cell in nb["cells"]:
        cell["metadata"] = {"id": cell.pop("id", "nieuw")[::-1]}
    return nb | extra


def with_lines(*lines):
    """A right answer that also does this, just before it returns."""
    return changed("verwarring", {"    return c": "".join(f"    {line}\n" for line in [*lines, "return c"])})


def when_empty(*lines):
    """Right, except for what it does with two empty lists."""
    return notebook(answer=with_lines("if not ys:", *(f"    {line}" for line in lines)))


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))
