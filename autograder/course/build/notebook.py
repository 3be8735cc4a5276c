"""From a lesson's text to nbgrader's source notebook, and from that to the learner's version."""

import copy
import hashlib
import json
from collections import Counter
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader import preprocessors as steps
from traitlets.config import Config

from autograder.course.build import model_answer, questions
from autograder.course.model import BUILT, CODE_STUB, PACKAGE, TEXT_STUB, Notebook, nbgrader_of, question_in
from autograder.errors import UserError
from leshulp.authoring import Criterium, Opgave, source_of

STUBS = {"code_stub": {"python": CODE_STUB}, "text_stub": TEXT_STUB}
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def _graded(cell: Any, grade_id: str, *, solution: bool, points: float | None = None) -> Any:
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": grade_id,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
    } | ({} if points is None else {"points": points})
    return cell


def _is_open(cell: Any) -> bool:
    return bool(cell.metadata.get("rol") == "open")


def _read(path: Path, name: str) -> list[Any]:
    cells: list[Any] = jupytext.reads(path.read_text(encoding="utf-8"), "md").cells
    roles = [cell.metadata.get("rol") for cell in cells]
    if [role for role in roles if role in ("opgave", "punten")] != ["opgave", "punten"]:
        raise UserError(f'{name}: een les heeft één cel met rol="opgave" en daarna één met rol="punten".')
    if _is_open(cells[0]):
        raise UserError(f'{name}: boven de cel met rol="open" hoort de vraag te staan.')
    return cells


def _withhold_model_answers(cells: list[Any]) -> list[Any]:
    """Move the model answer of a question with points into its answer cell, which nbgrader clears for learners."""
    for place, cell in enumerate(cells):
        if _is_open(cell) and cell.metadata.get("punten", 0):
            below = takewhile(lambda later: not _is_open(later), cells[place + 1 :])
            text_cells = [later for later in below if later.cell_type == "markdown"]
            answer, remaining = model_answer.split([later.source for later in text_cells])
            cell.source = answer or cell.source
            for later, text in zip(text_cells, remaining, strict=True):
                later.source = text
    return [cell for cell in cells if cell.source or cell.metadata or cell.cell_type != "markdown"]


def _number_questions(cells: list[Any], name: str, history: questions.History) -> dict[str, int]:
    """Give each open question its `id`. Returns what the notebook's metadata must remember for the next build."""
    pairs = [(before, cell) for before, cell in pairwise(cells) if _is_open(cell)]
    written = [questions.Written(question_in(before), cell.metadata.get("id")) for before, cell in pairs]
    numbers = questions.assign_numbers(name, written, history)
    for (_, cell), number in zip(pairs, numbers, strict=True):
        cell.metadata.id = number
    return {questions.HIGHEST: history.highest} if history.highest > max(numbers, default=0) else {}


def _test_cell(name: str, function: str, criterion: Criterium) -> Any:
    lines = [
        f'toon_punten({function}, "{criterion.naam}")',
        "### BEGIN HIDDEN TESTS",
        f"from {PACKAGE} import toets",
        f'toets({function}, "{name}", "{criterion.naam}")',
        "### END HIDDEN TESTS",
    ]
    cell = new_code_cell("\n".join(lines))
    return _graded(cell, f"{function}-{criterion.naam}", solution=False, points=criterion.punten)


def _expand(cell: Any, name: str, opgave: Opgave) -> list[Any]:
    """Fill in the cells that the lesson's text only marks."""
    function = opgave.functie.__name__
    match cell.metadata:
        case {"rol": "opgave"}:
            head, body = source_of(opgave.functie)
            text = f"{head}    ### BEGIN SOLUTION\n{body}    ### END SOLUTION"
            return [_graded(new_code_cell(text), function, solution=True)]
        case {"rol": "punten"}:
            return [_test_cell(name, function, criterion) for criterion in opgave.criteria]
        case {"rol": "open", "id": number}:
            answer = new_markdown_cell(cell.source or TEXT_STUB)
            points = cell.metadata.get("punten", 0)
            return [_graded(answer, questions.question_id(function, number), solution=True, points=points)]
        case {"rol": other}:
            raise UserError(f"{name}: de rol ‘{other}’ bestaat niet. Kies uit opgave, punten en open.")
        case {"toon": helper}:
            return [new_code_cell("".join(source_of(opgave.functie.__globals__[helper])).rstrip())]
    tags = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    cell.metadata = nbformat.from_dict(tags)
    return [cell]


def _identify(cells: list[Any], function: str) -> None:
    """Ids follow a cell's text and not its place, so in a notebook of an earlier build none names another cell."""
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        digest = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()
        cell.id = nbgrader_of(cell).get("grade_id", f"{function}-cel-{digest[:8]}")


def _through(notebook: Any, *preprocessors: Any) -> Any:
    config, notebook = Config({"ClearSolutions": STUBS}), copy.deepcopy(notebook)
    for preprocessor in preprocessors:
        notebook, _ = preprocessor(config=config).preprocess(notebook, {})
    return notebook


def generate(path: Path, name: str, opgave: Opgave) -> tuple[Notebook, Notebook]:
    """The source and the release, by the steps of `nbgrader generate_assignment`."""
    function = opgave.functie.__name__
    history = questions.read_history(path.parent.parent / BUILT, function)
    written = _withhold_model_answers(_read(path, name))
    metadata = METADATA | _number_questions(written, name, history)
    cells = [new for cell in written for new in _expand(cell, name, opgave)]
    _identify(cells, function)
    source = nbformat.from_dict({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})

    master = _through(source, steps.LockCells, steps.ClearSolutions, steps.CheckCellMetadata, steps.ComputeChecksums)
    release = _through(master, steps.ClearHiddenTests, steps.ComputeChecksums, steps.CheckCellMetadata)
    for cell, checked in zip(source.cells, master.cells, strict=True):
        cell.metadata = checked.metadata  # with the checksum that the gradebook holds
    return json.loads(nbformat.writes(source)), json.loads(nbformat.writes(release))
