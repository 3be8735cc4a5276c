"""Harmless edits change no mark, and no input crashes our own readers."""

import io
import json
from contextlib import closing, suppress

import pytest
from autograder.grading.learner import Grader
from autograder.intake.layout import Layout
from autograder.notebook.choose import home_of
from autograder.notebook.extract import extract
from autograder.record import File, Identity, Record
from autograder.reports.lmslist.sheet import Sheet, decode
from autograder.sandbox.connection import Lost, parse
from autograder.sandbox.launch import Confined
from hypothesis import given, settings
from hypothesis import strategies as st

import oplossingen
from autograder import storage
from autograder.errors import UserError
from autograder.intake.entries import Entry
from autograder.notebook.read import documents
from autograder.reports.lmslist import kinds
from autograder.store.folder import Folder
from leshulp.check.compare import judge
from leshulp.check.diagnose import diagnose
from support import COURSE, LESSONS, ONE, TWO, as_bytes, blank, code_cell, notebook, write_zip

SCRATCH = [
    "def (",
    "input()",
    "exit()",
    "import os; os._exit(0)",
    "while True: pass",
    "!ls",
    "len = 0",
    "deel = 3",
    "zip = 0",
]


def edit(nb, kind, first, second):
    cells = nb["cells"]
    i, j = first % len(cells), second % len(cells)
    is_answer = "".join(cells[i]["source"]).startswith(tuple(f"def {lesson.function}" for lesson in LESSONS))
    match kind:
        case "copy":
            cells.insert(j, dict(cells[i]))
        case "move":
            cells.insert(j, cells.pop(i))
        case "delete" if not is_answer:
            del cells[i]
        case "retype":
            cells[i]["cell_type"] = ("markdown", "raw")[second % 2]
        case "strip":
            nb["cells"] = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
        case "scratch":
            cells.insert(i, code_cell(SCRATCH[second % len(SCRATCH)]))
        case "comment":
            cells[i]["source"] = "".join(cells[i]["source"]).replace("\n", "\r\n") + "\n# notitie"
        case "forge":
            cells[i]["metadata"] = {
                "tags": ["skip-execution"],
                "nbgrader": {"points": 10, "grade_id": cells[j].get("id")},
            }


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("results"))
    with closing(Confined([])) as launcher:

        def run(lesson, nb):
            storage.write(folder.kept("a") / "x", as_bytes(nb))
            file = File(
                name="x", kept="x", problem="", ignored="", dated="", received="", sequence=0, place="", lessons=[]
            )
            grader = Grader(COURSE, oplossingen.opgaven(), [lesson], folder, launcher, {})
            record = grader.grade(Record(identity=Identity(key="a"), files=[file], stamp=""))
            return {finding["passed"] for finding in record["lessons"][lesson.name]["findings"].values()}

        yield run


kinds_of_edit = st.sampled_from(["copy", "move", "delete", "retype", "strip", "scratch", "comment", "forge"])
edits = st.lists(st.tuples(kinds_of_edit, st.integers(0, 60), st.integers(0, 60)), max_size=25)


@given(st.sampled_from(LESSONS), edits)
def test_harmless_edits_keep_full_marks_and_earn_nothing(passed, lesson, steps):
    for nb, expected in (notebook(lesson), True), (blank(lesson), False):
        for step in steps:
            edit(nb, *step)
        assert passed(lesson, nb) == {expected}


keys = st.sampled_from(
    ["cells", "worksheets", "source", "input", "metadata", "nbgrader", "id", "cell_type", "tp", "f1"]
)
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["code", "\ud800", "\0"])
data = st.recursive(leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner), max_leaves=12)


def read_fully(content):
    found = list(documents(Entry(("x",), len(content), lambda: content)))
    assert found
    for document in found:
        assert home_of(document, LESSONS) in (None, *LESSONS)
        assert len(extract(document, ONE).cells) <= len(document.cells)


@given(data | st.builds(lambda cells: {"cells": cells}, st.lists(st.dictionaries(keys, data))))
def test_any_json_is_read_or_refused(value):
    read_fully(json.dumps(value).encode())


@given(
    st.text("def verwarring():\n %!?*\\'\"([{@\0é=")
    | st.sampled_from(["(" * 9999, "-" * 99999 + "1", "a." * 40000 + "a"])
)
def test_any_cell_text_is_read(text):
    read_fully(as_bytes({"cells": [code_cell("verwarring = " + text), code_cell(text + "\ndef verwarring(): 1")]}))


ZIP = write_zip(io.BytesIO(), {"é/a.ipynb": {"cells": []}, "b/": b""}).getvalue()


@settings(max_examples=1500)
@given(st.lists(st.tuples(st.integers(0, len(ZIP) - 1), st.integers(0, 255)), max_size=4))
def test_a_damaged_zip_is_read_or_refused(changes):
    content = bytearray(ZIP)
    for index, byte in changes:
        content[index] = byte
    read_fully(bytes(content))


PIECES = ["_", " - ", "-", "12", "345", "LATE_", "anon_", "_assignsubmission_file", "_attempt_", "2026-13-45-99-00-00"]
PIECES += [
    "5 maart 2026 1812",
    "Feb 31, 2026 926 PM",
    ".txt",
    ".zip",
    ".ipynb",
    "les",
    "submitted",
    "é",
    ".",
    "\n",
    "²",
]
names = st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=1, max_size=8).map("".join)


@given(st.lists(st.lists(names, min_size=1, max_size=3).map(tuple), max_size=6, unique=True))
def test_any_file_names_are_all_accounted_for(paths):
    paths = [path for path in paths if "submitted" not in path]
    claims = list(Layout(LESSONS).claims("bron", [Entry(path) for path in paths]))
    assert len(claims) == len(paths)
    for origin, _ in claims:
        name = storage.safe_name(origin.student if origin else "")
        assert name.strip(".") and not set(name) & set("/\\\0*?[<\n")


kind = st.sampled_from(["returned", "refused", "crashed", "stub", "stuck", "died"])
outcome = st.tuples(
    kind, leaves, data, st.integers(-1, 9) | leaves, leaves, leaves, st.sampled_from(["", "", "repeat", 1])
)


@given(outcome.map(lambda one: [one]) | data, st.sampled_from([ONE, TWO]))
def test_any_reply_from_the_sandbox_is_judged_or_rejected(reply, lesson):
    def call(batch):
        many = reply * len(batch.calls) if isinstance(reply, list) else reply
        return parse(json.dumps(many).encode(), len(batch.calls))

    with suppress(Lost):
        verdicts = [judge(lesson.exercise, criterion, call) for criterion in lesson.exercise.criteria]
        assert "goed" not in {finding.state for finding in diagnose(lesson.exercise, verdicts)}


@given(st.text('a,;"\r\n é'), st.sampled_from(",;\t"))
def test_a_list_is_written_back_as_it_was(text, separator):
    assert Sheet.parse(text, separator).text() == text


@given(st.binary())
def test_bytes_that_are_no_list_are_refused(content):
    with pytest.raises(UserError):
        kinds.recognise(decode(content)[0])
