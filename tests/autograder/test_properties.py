"""No input crashes our own readers of zips, names and lists."""

from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder import lists, storage
from autograder.errors import UserError
from autograder.flaws import Flaw
from autograder.intake import contents
from autograder.intake.archives import OnDisk
from autograder.intake.entries import Entry
from autograder.intake.ownership import OwnerFinder
from autograder.intake.sources import Source
from autograder.notebook.read import Document
from autograder.notes import note
from autograder.sheet import Sheet
from support import LESSONS, zipped

ZIP = zipped({"é/a.ipynb": {"cells": []}, "b/": b""})
WRITES = count()


@settings(max_examples=1000)
@given(changes=st.lists(st.tuples(st.integers(0, len(ZIP) - 1), st.integers(0, 255)), max_size=4))
def test_a_damaged_zip_is_read_or_refused(tmp_path_factory, changes):
    content = bytearray(ZIP)
    for index, byte in changes:
        content[index] = byte
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    found = list(contents.of(Entry(("x",), OnDisk(path, next(WRITES)), len(content))))
    assert found
    assert changes or isinstance(found[0], Document)


PIECES = ["_", " - ", "-", "12", "345", "LATE_", "anon_", "_assignsubmission_file", "_attempt_", "2026-13-45-99-00-00"]
PIECES += [
    "5 maart 2026 1812",
    "Feb 31, 2026 926 PM",
    ".txt",
    ".zip",
    ".ipynb",
    "les",
    "link.html",
    "é",
    ".",
    "\n",
    "²",
]
names = st.lists(st.sampled_from(PIECES) | st.text("aZ ~$(", min_size=1, max_size=3), min_size=1, max_size=8).map(
    "".join
)


@settings(max_examples=500)
@given(st.lists(st.lists(names, min_size=1, max_size=3).map(tuple), max_size=6, unique_by=lambda path: path[0]))
def test_any_file_names_are_all_accounted_for_or_refused(paths):
    source = Source(Path("bron"), "bron", [Entry(path, note(Flaw.EMPTY)) for path in paths])
    ownership = None
    with suppress(UserError):
        ownership = OwnerFinder(LESSONS, known=()).read(source)
    if ownership:
        assert len(ownership.claims) + len(ownership.strays) == len(paths)
        for origin, _ in ownership.claims:
            name = storage.safe_name(origin.student)
            assert name.strip(".")
            assert not set(name) & set("/\\\0*?[<\n")


@given(st.text('a,;"\r\n é'), st.sampled_from(",;\t"))
def test_a_list_is_written_back_as_it_was(text, separator):
    assert Sheet.parse(text, separator).as_bytes() == text.encode()


@given(st.binary())
def test_bytes_that_are_no_list_are_refused(content):
    with pytest.raises(UserError):
        lists.recognise(content)
