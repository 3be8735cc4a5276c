"""Turn a cell that is written for IPython into Python."""

import re
import warnings
from functools import lru_cache

MAX_EFFORT = 500_000  # characters, since IPython reads the whole cell again for each special line

# These only measure or hide what the code does, so the code can stand without them.
_MEASURED_CELL = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*")
_MEASURED_LINE = re.compile(r"^([ \t]*+(?:[\w, ]++= *)?)%time +", re.MULTILINE)
_RUN_WITHOUT_SIGN = re.compile(r"\Arun +(?=[\w./-]+\Z)")
_FIRST_CODE = re.compile(r"^([ \t]*+)[^#\s]", re.MULTILINE)

# IPython takes long to import, and most cells are plain Python.
_LOOKS_SPECIAL = re.compile(
    r"""
      ^[ \t]*(?:[%!?]|>>>|In\ \[)       # a magic, a command, help or a pasted prompt
    | =\ *[%!]                          # the result of a magic or a command
    | ^[ \t]*[\w.]+\?\??$               # help
    """,
    re.MULTILINE | re.VERBOSE,
)


def _without_margin(cell: str) -> str:
    """For code that was pasted with leading spaces. Versions of IPython differ here, and this suits them all."""
    first = _FIRST_CODE.search(cell)
    margin = first[1] if first else ""
    return "\n".join(line.removeprefix(margin) for line in cell.split("\n"))


@lru_cache(maxsize=256)
def as_python(cell: str) -> str:
    cell = _without_margin(_MEASURED_CELL.sub("", cell))
    cell = _MEASURED_LINE.sub(r"\1", cell)
    cell = _RUN_WITHOUT_SIGN.sub("%run ", cell)
    special_lines = len(_LOOKS_SPECIAL.findall(cell))
    if not 0 < special_lines * len(cell) < MAX_EFFORT:
        return cell

    from IPython.core.inputtransformer2 import TransformerManager

    try:
        with warnings.catch_warnings(action="ignore"):
            return TransformerManager().transform_cell(cell)
    except Exception:  # A kernel does not run such a cell either. Python's parser will say what is wrong.
        return cell
