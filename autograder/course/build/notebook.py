"""From a lesson's text to nbgrader's source notebook, and from that to the learner's version."""

import copy
import json
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader import preprocessors as steps
from traitlets.config import Config

from autograder.course.model import CODE_STUB, PACKAGE, TEXT_STUB, Notebook
from autograder.errors import UserError
from leshulp.authoring import Opgave, source_of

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


def _expand(cell: Any, name: str, opgave: Opgave, questions: int) -> list[Any]:
    """Fill in the cells that the lesson's text only marks."""
    function = opgave.functie.__name__
    match cell.metadata:
        case {"rol": "opgave"}:
            head, body = source_of(opgave.functie)
            text = f"{head}    ### BEGIN SOLUTION\n{body}    ### END SOLUTION"
            return [_graded(new_code_cell(text), function, solution=True)]
        case {"rol": "punten"}:
            return [
                _graded(
                    new_code_cell(
                        f'toon_punten({function}, "{item.naam}")\n### BEGIN HIDDEN TESTS\n'
                        f'from {PACKAGE} import toets\ntoets({function}, "{name}", "{item.naam}")\n### END HIDDEN TESTS'
                    ),
                    f"{function}-{item.naam}",
                    solution=False,
                    points=item.punten,
                )
                for item in opgave.criteria
            ]
        case {"rol": "open"}:
            answer = new_markdown_cell(TEXT_STUB)
            return [
                _graded(
                    answer, f"{function}-open-{questions + 1}", solution=True, points=cell.metadata.get("punten", 0)
                )
            ]
        case {"rol": other}:
            raise UserError(f"{name}: de rol ‘{other}’ bestaat niet. Kies uit opgave, punten en open.")
        case {"toon": helper}:
            return [new_code_cell("".join(source_of(opgave.functie.__globals__[helper])).rstrip())]
    tags = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    cell.metadata = nbformat.from_dict(tags)
    return [cell]


def _through(notebook: Any, *preprocessors: Any) -> Any:
    config, notebook = Config({"ClearSolutions": STUBS}), copy.deepcopy(notebook)
    for preprocessor in preprocessors:
        notebook, _ = preprocessor(config=config).preprocess(notebook, {})
    return notebook


def generate(path: Path, name: str, opgave: Opgave) -> tuple[Notebook, Notebook]:
    """The source and the release, by the steps of `nbgrader generate_assignment`."""
    written = jupytext.reads(path.read_text(encoding="utf-8"), "md").cells
    roles = [cell.metadata.get("rol") for cell in written]
    if [role for role in roles if role in ("opgave", "punten")] != ["opgave", "punten"]:
        raise UserError(f'{name}: een les heeft één cel met rol="opgave" en daarna één met rol="punten".')
    cells = [new for i, cell in enumerate(written) for new in _expand(cell, name, opgave, roles[:i].count("open"))]
    for index, cell in enumerate(cells):
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", f"{opgave.functie.__name__}-cel-{index}")
    source = nbformat.from_dict({"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5})

    master = _through(source, steps.LockCells, steps.ClearSolutions, steps.CheckCellMetadata, steps.ComputeChecksums)
    release = _through(master, steps.ClearHiddenTests, steps.ComputeChecksums, steps.CheckCellMetadata)
    for cell, checked in zip(source.cells, master.cells, strict=True):
        cell.metadata = checked.metadata  # with the checksum that the gradebook holds
    return json.loads(nbformat.writes(source)), json.loads(nbformat.writes(release))
