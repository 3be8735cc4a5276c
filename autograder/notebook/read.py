"""Take the cells' text out of a file, and little else: outputs and points are never believed."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from autograder import storage
from autograder.course.model import DEMO
from autograder.flaws import Flaw, Unreadable
from leshulp import memo

MAX_CELLS = 2000
MAX_CODE = 500_000  # characters in all code cells together
MAX_CELL = 100_000  # characters in one code cell

_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # Not SVG, which can hold a script.


@memo.for_short_texts(amount=256, longest=10_000)  # Most cells are the course's, and so the same for everybody.
def _quoted(text: str) -> str:
    return repr(text)


class Image(NamedTuple):
    name: str
    type: str
    base64: str  # or so the file says


class Saved(NamedTuple):
    """A cell as it was handed in."""

    is_code: bool
    text: str
    id: str  # nbgrader's, or else the cell's own
    is_demo: bool = False
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class Document:
    name: str
    cells: tuple[Saved, ...] = ()
    python: tuple[int, ...] = ()  # the version that it last ran on, if it says
    size: int = 0  # of the file, in bytes

    @cached_property
    def digest(self) -> str:
        """Changes with what the learner typed, and not with outputs or with the course."""
        quoted = ", ".join([_quoted(cell.text) for cell in self.cells if cell.text])
        return storage.digest(f"[{quoted}]")


def normal(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()


def _fields(data: Any) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = _fields(data).get(key)
    return data


def _joined(lines: Any) -> str:
    text = "".join(map(str, lines)) if isinstance(lines, list) else str(lines)
    return text.encode(errors="replace").decode()


def _images(attachments: Any) -> tuple[Image, ...]:
    if not isinstance(attachments, dict):
        return ()
    return tuple(
        Image(name, kind, _joined(data))
        for name, versions in attachments.items()
        for kind in _IMAGE_TYPES
        if (data := _get(versions, kind))
    )


def _cell(data: Any) -> Saved:
    cell = _fields(data)
    metadata = _fields(cell.get("metadata"))
    source = cell.get("source") or cell.get("input") or ""  # "input" is nbformat 3.
    name = _fields(metadata.get("nbgrader")).get("grade_id") or cell.get("id") or metadata.get("id")
    tags = metadata.get("tags")
    return Saved(
        is_code=cell.get("cell_type") == "code",
        text=normal(_joined(source)),
        id=str(name),
        is_demo=isinstance(tags, list) and DEMO in tags,
        images=_images(cell.get("attachments")),
    )


def _json_in(data: bytes) -> Any:
    if not data.strip():
        raise Unreadable(Flaw.EMPTY)
    if data.startswith(b"%PDF"):
        raise Unreadable(Flaw.PDF)
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        starts_well = data[:20].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{")
        raise Unreadable(Flaw.DAMAGED_NOTEBOOK if starts_well else Flaw.NO_NOTEBOOK) from error


def parse(name: str, data: bytes) -> Document:
    notebook = _json_in(data)
    worksheets = _get(notebook, "worksheets")  # nbformat 3
    cells = _get(worksheets[0] if isinstance(worksheets, list) and worksheets else notebook, "cells")
    if not isinstance(cells, list):
        raise Unreadable(Flaw.NO_NOTEBOOK)
    if len(cells) > MAX_CELLS:
        raise Unreadable(Flaw.TOO_MANY_CELLS, limit=MAX_CELLS)

    saved = tuple(map(_cell, cells))
    lengths = [len(cell.text) for cell in saved if cell.is_code]
    if sum(lengths) > MAX_CODE:
        raise Unreadable(Flaw.TOO_MUCH_CODE, limit=MAX_CODE)
    if max(lengths, default=0) > MAX_CELL:
        raise Unreadable(Flaw.CELL_TOO_LONG, limit=MAX_CELL)

    version = re.findall(r"\d{1,3}", str(_get(notebook, "metadata", "language_info", "version")))
    return Document(name, saved, tuple(map(int, version[:2])), len(data))
