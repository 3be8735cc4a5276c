"""Which modules a cell will import. A browser has to fetch them before the cell runs."""

import ast
import json
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

# leshulp's functions that import a library only when they are called.
LATE_IMPORTS = {"mnist": {"numpy"}}


def _nodes(code: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(TransformerManager().transform_cell(code))))
    except (SyntaxError, ValueError, RecursionError):
        return []  # Running the cell will say what is wrong with it.


def _of_node(node: ast.AST) -> set[str]:
    match node:
        case ast.Import(names=names):
            return {alias.name.partition(".")[0] for alias in names}
        case ast.ImportFrom(module=str(module)):
            return {module.partition(".")[0]}
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name, asname=str()):
            return LATE_IMPORTS.get(name, set())
    return set()


def of_code(code: str) -> set[str]:
    return {module for node in _nodes(code) for module in _of_node(node)}


def _files_named_in(code: str) -> set[str]:
    """The learner's own modules, and the notebook from which `eigen_functie` takes a function."""
    texts = [node.value for node in _nodes(code) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    notebooks = {text for text in texts if text.endswith(".ipynb")}
    return notebooks | {f"{module}.py" for module in of_code(code)}


def _code_in(file: Path) -> list[str]:
    try:
        text = file.read_text(encoding="utf-8")
        if file.suffix == ".py":
            return [text]
        return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def of_cell(cell: str, folder: Path) -> set[str]:
    """Its own imports, and those of the files in `folder` that it runs."""
    modules: set[str] = set()
    seen: set[str] = set()
    waiting = [cell]
    while waiting:
        code = waiting.pop()
        modules |= of_code(code)
        for name in _files_named_in(code) - seen:
            seen.add(name)
            waiting += _code_in(folder / name)
    return modules
