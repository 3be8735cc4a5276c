"""What a cell's text shows. Nothing here parses it, so it works for any Python's syntax, and for broken code."""

import re
from collections.abc import Iterator
from functools import lru_cache

FETCH = "eigen_functie"

_STRINGS_AND_COMMENTS = re.compile(r'''#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"[^"\n]*"|'[^'\n]*\'''')
_EMPTY_LINE = re.compile(r"pass|\.\.\.|raise NotImplementedError\b.*|")
_END_OF_HEAD = re.compile(r"\)[^():\n]*:|\)[ \t]*$", re.MULTILINE)


def _bare(cell: str) -> str:
    return _STRINGS_AND_COMMENTS.sub("", cell)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _bodies(code: str, name: str) -> Iterator[list[str]]:
    """The lines under each `def` of this name."""
    pieces = re.split(rf"^([ \t]*)def[ \t]+{name}\b", code, flags=re.MULTILINE)
    for margin, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        head = _END_OF_HEAD.search(rest)
        beside_head, *below = rest[head.end() if head else 0 :].split("\n")
        body = [beside_head]
        for line in below:
            if line.strip() and _indentation(line) <= len(margin):
                break
            body.append(line)
        yield body


def _is_empty(lines: list[str]) -> bool:
    return all(_EMPTY_LINE.fullmatch(line.strip()) for line in lines)


def _assigns_function(code: str, name: str) -> bool:
    """`name = name(...)` and `name = {...}` store a result, and a fetch brings what was defined elsewhere."""
    no_function = rf"(?:{name}|(?:\w+\.)?{FETCH}|None|True|False)\b"
    assignment = rf"^[ \t]*{name}[ \t]*=[ \t]*(?!{no_function})[^\W\d]"
    an_import = rf"^[ \t]*from[ \t]+\S+[ \t]+import\b.*\b{name}\b"
    return bool(re.search(f"{assignment}|{an_import}", code, re.MULTILINE))


@lru_cache(maxsize=256)  # Most cells are the course's, and so the same for everybody.
def has_def(cell: str, name: str) -> bool:
    """Whether the cell has a `def` of this name with something in it, which an untouched stub has not."""
    return name in cell and not all(map(_is_empty, _bodies(_bare(cell), name)))


def defines(cell: str, name: str) -> bool:
    return has_def(cell, name) or (name in cell and _assigns_function(_bare(cell), name))


def is_blank(cell: str, name: str) -> bool:
    """Whether the cell holds nothing but comments and the stub of this function."""
    lines = _bare(cell).split("\n")
    others = [line for line in lines if not line.lstrip().startswith(f"def {name}(")]
    return _is_empty(others) and not has_def(cell, name)


def points_line(name: str) -> re.Pattern[str]:
    """The line that shows the points of this function for one criterion, which is its group."""
    return re.compile(rf"""^toon_punten\( *{name} *, *["']([^"'\n]*)["'] *\)[ \t]*$""", re.MULTILINE)
