"""The course's own notebook with a learner's work placed in it, for nbgrader to grade and to show."""

import re
from collections.abc import Collection, Mapping

from autograder.course.model import Cell, Lesson, Notebook, nbgrader_of, text_of
from autograder.notebook.extract import Extract
from autograder.record import Finding


def _inert(text: str) -> str:
    """The formgrader renders Markdown unfiltered, in a page that can start kernels."""
    return re.sub(r"[<>&\[\]`$\\~]", lambda found: f"&#{ord(found[0])};", text)


def submitted(lesson: Lesson, work: Extract, needed: Collection[str]) -> Notebook:
    """Own code stands around the solution cell in its own order, but later experiments go below the tests.

    `needed` holds the cells that the answer depends on, which may not be skipped as demonstrations either.
    """
    extra: Cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    own = [extra | {"id": f"eigen-{index}", "source": text} for index, text in enumerate(work.cells)]
    before, after = (own, []) if work.answer is None else (own[: work.answer], own[work.answer + 1 :])
    cells: list[Cell] = []
    for cell in lesson.release["cells"]:
        grade_id = nbgrader_of(cell).get("grade_id")
        if grade_id == lesson.function:
            answer = cell if work.answer is None else cell | {"source": work.cells[work.answer]}
            cells += [*before, answer, *(later for later in after if later["source"] in needed)]
        elif grade_id == lesson.criteria[-1].id:
            cells += [cell, *(later for later in after if later["source"] not in needed)]
        elif grade_id in work.answers:
            cells.append(cell | {"source": _inert(work.answers[grade_id])})
        elif "tags" in cell["metadata"] and text_of(cell) in needed:
            cells.append(cell | {"metadata": {}})
        else:
            cells.append(cell)
    return lesson.release | {"cells": cells}


def autograded(lesson: Lesson, notebook: Notebook, findings: Mapping[str, Finding]) -> Notebook:
    """With the hidden tests, and under each failed one the reason."""

    def tested(grade_id: str) -> Cell:
        finding = findings[grade_id]
        lines = [finding["state"].capitalize(), finding["call"], *(cause["explanation"] for cause in finding["causes"])]
        error = {"output_type": "error", "ename": "Onvoldoende", "evalue": "", "traceback": lines}
        return lesson.tests[grade_id] | {"outputs": [] if finding["passed"] else [error]}

    return notebook | {"cells": [tested(c["id"]) if c["id"] in lesson.tests else c for c in notebook["cells"]]}
