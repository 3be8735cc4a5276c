"""Harmless edits change no mark, and no input crashes our own readers."""

import json

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from autograder.flaws import Flaw, Unreadable
from autograder.notebook import rebuild
from autograder.notebook.recognise import home_of, work_in
from autograder.sandbox.replies import reply_in
from autograder.sandbox.wall import Lost
from examining import document, examine, fresh
from leshulp.check.calls import plain
from leshulp.check.compare import judge
from leshulp.check.diagnose import State, diagnose
from support import LESSONS, ONE, blank, code_cell, notebook

SCRATCH = ["def (", "input()", "exit()", "import os; os._exit(0)", "while True: pass", "!ls", "len = 0", "deel = 3", "zip = 0"]  # fmt: skip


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
            forged = {"points": 10, "grade_id": cells[j].get("id")}
            cells[i]["metadata"] = {"tags": ["skip-execution"], "nbgrader": forged}


kinds_of_edit = st.sampled_from(["copy", "move", "delete", "retype", "strip", "scratch", "comment", "forge"])
edits = st.lists(st.tuples(kinds_of_edit, st.integers(0, 60), st.integers(0, 60)), max_size=25)


@settings(max_examples=60)
@given(st.integers(0, 2), edits)
def test_harmless_edits_keep_full_marks_and_earn_nothing(examiner, number, steps):
    lesson = LESSONS[number]
    for nb, points in (notebook(lesson), 10), (blank(lesson), 0):
        for step in steps:
            edit(nb, *step)
        result = examine(examiner, nb, lesson)
        assert result.points == points, result.said
        rebuilt = rebuild.submitted(lesson, work_in(document(nb), lesson), result.evidence.notes)
        assert len({cell["id"] for cell in rebuilt["cells"]}) == len(rebuilt["cells"])


keys = st.sampled_from(["cells", "worksheets", "source", "input", "metadata", "nbgrader", "id", "cell_type", "tags", "attachments", "image/png", "tp", "f1"])  # fmt: skip
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["code", "\ud800", "\0"])
data = st.recursive(leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner), max_leaves=12)


@settings(max_examples=50)
@given(st.lists(st.dictionaries(keys, data) | data, max_size=5))
def test_any_json_in_a_cell_is_read_as_no_answer(cells):
    read = document({"cells": cells})
    assert len(read.cells) == len(cells)
    assert home_of(read, LESSONS) is None
    assert not work_in(read, ONE).attempted


@given(data.filter(lambda value: not isinstance(value, dict)))
def test_other_json_is_refused(value):
    with pytest.raises(Unreadable) as refusal:
        document(json.dumps(value).encode())
    assert refusal.value.note.code == Flaw.NO_NOTEBOOK


@settings(max_examples=60)
@given(st.text("def verwarring():\n\f %!?*\\'\"([{@\0é=;#"))
@example("(" * 9999)
@example("-" * 90_000 + "1")
@example(" " * 90_000 + "1")
@example("!ls\n" * 20_000)
def test_any_cell_text_is_examined_and_earns_nothing(examiner, text):
    assert examine(examiner, fresh("verwarring = " + text, text + "\ndef verwarring(): 1")).points == 0


kind = st.sampled_from(["returned", "refused", "crashed", "stub", "asked", "stuck", "died"])
words = st.text(max_size=9)
effect = st.sampled_from(["", "repeat"])
outcome = st.tuples(kind, words, data.map(plain), st.integers(0, 9), words, words, effect, st.booleans(), words)


def reply(outcomes, **fields):
    return json.dumps({"outcomes": outcomes, "overwritten": [], "misfits": [], "absent": []} | fields)


@given(outcome, st.sampled_from([0, 1]))
def test_a_well_formed_reply_with_anything_in_it_is_judged_and_earns_nothing(one, number):
    lesson = LESSONS[number]

    def call(batch):
        return reply_in(reply([one] * len(batch.calls)), len(batch.calls)).outcomes

    verdicts = [judge(lesson.exercise, criterion, call) for criterion in lesson.exercise.criteria]
    findings = diagnose(lesson.exercise, verdicts)
    assert len(msgspec.json.decode(msgspec.json.encode(findings))) == len(lesson.criteria)
    assert State.RIGHT not in {finding.state for finding in findings}


GOOD = ["returned", "int", 1, 0, "", "", "", False, ""]
MALFORMED = [
    "",
    "[" * 100_000,
    reply([]),
    reply([GOOD, GOOD]),
    reply([GOOD[1:]]),
    reply([["goed", *GOOD[1:]]]),
    reply([[*GOOD[:3], -1, *GOOD[4:]]]),
    reply([[*GOOD[:6], [], *GOOD[7:]]]),
    reply([GOOD], misfits=1),
    reply([0]),
    reply([-1]),
    *(reply([[*GOOD[:2], value, *GOOD[3:]]]) for value in ["x" * 201, 2**63, [[[1]]], [0] * 1001, {"x" * 201: 1}]),
]


@given(st.sampled_from(MALFORMED) | data.map(json.dumps))
def test_any_other_reply_counts_as_a_death(text):
    assert reply_in(reply([GOOD]), 1).outcomes[0].value == 1
    with pytest.raises(Lost):
        reply_in(text, 1)
