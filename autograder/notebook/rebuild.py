"""The course's own notebook with a learner's work placed in it, for nbgrader to grade and to show."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from autograder.course.model import Cell, Lesson, Notebook
from autograder.notebook.recognise import Work, joined
from autograder.notebook.remarks import Repair
from autograder.notebook.script import Reading, script_of
from autograder.notebook.supplied import Provenance, supplied_with
from autograder.notes import Note
from leshulp.check.diagnose import Finding, State
from leshulp.program import text
from leshulp.program.fetch import readable

_NEW_CELL: Cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
_IMAGE_OR_MARKUP = re.compile(r"(!\[\]\(data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+\))|[<>&\[\]`$\\~]")


def _inert(markdown: str) -> str:
    """The formgrader renders Markdown unfiltered, in a page that can start kernels."""
    return _IMAGE_OR_MARKUP.sub(lambda found: found[1] or f"&#{ord(found[0])};", markdown)


def _with_own_code(lesson: Lesson, work: Work, reading: Reading) -> list[list[Cell]]:
    """For each cell of the lesson: that cell, and the learner's cells that go with it.

    They keep their order, and their side of the answer and of the points cells.
    """
    supplied = supplied_with(lesson)
    slot = supplied.place_by_id[lesson.function]
    points = [supplied.place_by_id[grade_id] for grade_id in lesson.tests]
    script = script_of(lesson, work, reading, readable)
    used = {step.cell.text for step in script.steps}
    cells = joined(work.cells) if Repair.CELLS_JOINED in reading else work.cells
    above = max(script.judged_after.values())
    answers = [number for number in range(above) if text.defines(cells[number].text, lesson.function)]
    answer = answers[-1] if answers else work.answer

    places: dict[int, list[Cell]] = defaultdict(list)
    for place, cell in enumerate(lesson.release["cells"]):
        is_used_demo = "tags" in cell["metadata"] and supplied.texts[place] in used
        places[place].append(cell | {"metadata": {}} if is_used_demo else cell)  # nbgrader skips it by its tag.

    place = -1
    for number, code in enumerate(cells):
        if number >= above:
            lowest, highest = max(points), len(supplied.texts)
        elif answer is not None and number > answer:
            lowest, highest = slot, min(points) - 1
        else:
            lowest, highest = -1, slot - 1
        is_used_elsewhere = code.provenance == Provenance.OTHER_BUILD and code.text in used
        if number == answer and number < above:
            places[slot][0] = places[slot][0] | {"source": code.text}
        elif code.text and (code.provenance == Provenance.OWN or is_used_elsewhere or number == answer):
            place = min(max(place, code.place, lowest), highest)
            places[place].append(_NEW_CELL | {"id": f"eigen-{number}", "source": code.text})
    return [places[place] for place in sorted(places)]


def submitted(lesson: Lesson, work: Work, notes: Iterable[Note]) -> Notebook:
    """`notes` are those of the work's evidence, which say how it was read."""
    codes = {note.code for note in notes}
    reading = frozenset(repair for repair in Repair if repair in codes)
    cells = [cell for together in _with_own_code(lesson, work, reading) for cell in together]

    def answered(cell: Cell) -> Cell:
        return cell | {"source": _inert(work.answers[cell["id"]])} if cell["id"] in work.answers else cell

    return lesson.release | {"cells": [answered(cell) for cell in cells]}


def _outputs(finding: Finding | None) -> list[dict[str, object]]:
    """nbgrader gives a test cell its points unless it shows an error."""
    if finding is None:
        lines = ["Niet nagekeken"]
    elif finding.state == State.RIGHT:
        return []
    else:
        lines = [finding.state.capitalize(), finding.call, *(cause.explanation for cause in finding.causes)]
    return [{"output_type": "error", "ename": "Onvoldoende", "evalue": "", "traceback": lines}]


def autograded(lesson: Lesson, notebook: Notebook, findings: Mapping[str, Finding]) -> Notebook:
    """With the hidden tests, and under each failed one the reason."""

    def tested(cell: Cell) -> Cell:
        if cell["id"] not in lesson.tests:
            return cell
        return lesson.tests[cell["id"]] | {"outputs": _outputs(findings.get(cell["id"]))}

    return notebook | {"cells": [tested(cell) for cell in notebook["cells"]]}
