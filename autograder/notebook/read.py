"""Take the cells' text out of a file, and nothing else: outputs, tags and points are never believed."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from autograder.intake import entries
from autograder.intake.entries import MAX_LEARNER, MAX_NESTING, MB, Entry, Unreadable
from autograder.storage import clean

MAX_CELLS = 2000
MAX_TEXT = 500_000
MAX_FILES = 200


class Saved(NamedTuple):
    is_code: bool
    text: str
    id: str  # nbgrader's, or else the cell's own


@dataclass(frozen=True)
class Document:
    name: str
    cells: tuple[Saved, ...] = ()
    python: tuple[int, ...] = ()  # the version that it last ran on
    problem: str = ""
    ignored: str = ""

    @property
    def digest(self) -> str:
        """Changes with what the learner typed, and not with outputs or with the course."""
        return hashlib.sha256(repr([cell.text for cell in self.cells if cell.text]).encode()).hexdigest()[:16]


def normal(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).strip("\n").rstrip()


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _cell(cell: Any) -> Saved:
    source = _get(cell, "source") or _get(cell, "input") or ""  # "input" is nbformat 3.
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    name = _get(cell, "metadata", "nbgrader", "grade_id") or _get(cell, "id") or _get(cell, "metadata", "id")
    return Saved(_get(cell, "cell_type") == "code", normal(text.encode(errors="replace").decode()), str(name))


def parse(name: str, data: bytes) -> Document:
    if not data.strip():
        raise Unreadable("is leeg")
    if data.startswith(b"%PDF"):
        raise Unreadable("is een pdf en geen notebook")
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError) as error:
        started = data[:20].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{")
        raise Unreadable("is beschadigd of onvolledig" if started else "is geen notebook") from error
    sheets = _get(notebook, "worksheets")
    cells = _get(sheets[0] if isinstance(sheets, list) and sheets else notebook, "cells")
    if not isinstance(cells, list):
        raise Unreadable("is geen notebook")
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"heeft meer dan {MAX_CELLS} cellen")
    saved = tuple(map(_cell, cells))
    if sum(len(cell.text) for cell in saved if cell.is_code) > MAX_TEXT:
        raise Unreadable(f"bevat meer dan {MAX_TEXT} tekens code")
    version = re.findall(r"\d{1,3}", str(_get(notebook, "metadata", "language_info", "version")))
    return Document(name, saved, tuple(map(int, version[:2])))


def documents(entry: Entry) -> Iterator[Document]:
    """The file itself or, if it is a zip, all that is in it."""
    pending, left, files = [(entry, 0)], MAX_LEARNER, MAX_FILES
    while pending:
        entry, depth = pending.pop()
        name = clean(entry.name)
        if entry.ignored or entry.problem:
            yield Document(name, problem=entry.problem, ignored=entry.ignored)
            continue
        left, files = left - entry.size, files - 1
        if left < 0 or files < 0:
            limit = f"{MAX_LEARNER // MB} MB" if left < 0 else f"{MAX_FILES} bestanden"
            yield Document(name, problem=f"en de rest van de zip vallen buiten de grens van {limit}")
            return
        try:
            data = entry.read()
            if not data.startswith(b"PK"):
                yield parse(name, data)
                continue
            if depth == MAX_NESTING:
                raise Unreadable(f"zit meer dan {MAX_NESTING} zips diep")
            inside = entries.of_zip(data)
            if not inside or any(inner.name == "[Content_Types].xml" for inner in inside):  # Word files are zips.
                raise Unreadable("is geen notebook")
            # Notebooks are read first, so that other files cannot use up the limits.
            inside.sort(key=lambda inner: ".ipynb" not in inner.name)
            pending += [(replace(inner, parts=entry.parts + inner.parts), depth + 1) for inner in reversed(inside)]
        except Unreadable as error:
            yield Document(name, problem=str(error))
