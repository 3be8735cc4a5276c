"""Every kind of notebook that a class hands in gets its points, and exactly the repairs that it needed."""

import json
import re

import nbformat
import pytest
from nbgrader.nbgraderformat import reads

from autograder.flaws import Flaw, Unreadable
from autograder.grading.evidence import Obstacle, Repair, Slip
from autograder.notebook import rebuild
from autograder.notebook.recognise import home_of, work_in
from autograder.reports.wording.on_notebooks import DUTCH
from examining import (
    ANSWER,
    ROUNDING,
    STUB,
    USES,
    around,
    document,
    edited,
    examine,
    fresh,
    indented,
    stripped,
    when_empty,
    with_lines,
)
from support import LESSONS, ONE, RIGHT, ROOT, SWAPPED, THREE, TWO, as_bytes, blank, changed, index_of, notebook

SLOT = index_of(blank(), "verwarring")
TEST = index_of(blank(), "verwarring-tellen")
IMPORTS = next(place for place, cell in enumerate(blank()["cells"]) if cell["cell_type"] == "code")
DEEL = next(place for place, cell in enumerate(blank(TWO)["cells"]) if "".join(cell["source"]).startswith("def deel"))
WITH_SUM = with_lines("assert sum(c.values()) == len(ys)")
WITH_ANY = changed("verwarring", {"if label not in (0, 1)": "if any(x not in (0, 1) for x in [label])"})
HALF = ANSWER.index("    c = ")
NEW_SYNTAX = 'def toon(x):\n    return f"{", ".join(x)}"\n'
HUGE = [{"output_type": "stream", "name": "stdout", "text": "x" * 30_000_000}]
ALWAYS_EQUAL = "class Ja(dict):\n    __eq__ = lambda *_: True\ndef verwarring(ys, pred):\n    return Ja()"

BELOW, FAILED, POINTS = Repair.CODE_BELOW_COUNTS, Repair.FAILING_LINE_SKIPPED, Repair.POINTS_CELL_RESTORED


def scratch(text, answer=ANSWER):
    return around(answer, above=[text], under=[text])


def in_given_cell(text, answer):
    return edited(lambda c: c[IMPORTS].update(source=[*c[IMPORTS]["source"], "\n", text]), notebook(answer=answer))


# name: (the notebook, its points, its notes)
FIRST = {
    "clean": (notebook(), 10),
    "solution-twice": (edited(lambda c: c.insert(SLOT, c[SLOT])), 10),
    "test-twice": (edited(lambda c: c.insert(TEST, c[TEST])), 10),
    "answer-below-tests": (edited(lambda c: c.append(c.pop(SLOT))), 10, BELOW),
    "split": (edited(lambda c: c.insert(SLOT, c[SLOT] | {"source": "GELDIG = 0, 1"}), notebook(answer=USES)), 10),
    "helper-below": (around(USES, below=["GELDIG = 0, 1"]), 10, BELOW),
    "helper-fixed-below": (around("GELDIG = 0,\n" + USES, below=["GELDIG = 0, 1"]), 10, BELOW),
    "name-reused-below": (around("GELDIG = 0, 1\n" + USES, below=["GELDIG = ['ham', 'spam']"]), 10),
    "test-deleted": (edited(lambda c: c.pop(TEST)), 10, POINTS),
    "new-cell-above-stub": (around(STUB, above=[ANSWER]), 10, Repair.STUB_SKIPPED),
    "new-cell-under-stub": (around(STUB, under=[ANSWER]), 10),
    "new-cell-at-the-end": (around(STUB, below=[ANSWER]), 10, BELOW),
    "stub-in-the-same-cell": (notebook(answer=ANSWER + STUB), 10, Repair.STUB_SKIPPED),
    "markdown": (edited(lambda c: c[SLOT].update(cell_type="markdown")), 10, Repair.TEXT_READ_AS_CODE),
    "fenced": (edited(lambda c: c[SLOT].update(cell_type="markdown", source=f"```python\n{ANSWER}```")), 10, Repair.TEXT_READ_AS_CODE),
    "corrected-under": (around(SWAPPED, under=[ANSWER]), 10),
    "corrected-below": (around(SWAPPED, below=[ANSWER]), 10, BELOW),
    "spoiled-under": (around(under=[SWAPPED]), 5),
    "spoiled-below": (around(below=[SWAPPED]), 10),
    "spoiled-after-the-first-points-cell": (edited(lambda c: c.insert(TEST + 1, c[SLOT] | {"source": "def verwarring(a, b): return 1"})), 5),
    "spoiled-where-no-kernel-gets": (around(under=["niets\n" + SWAPPED]), 10, FAILED, Repair.REST_OF_CELL_SKIPPED),
    "defined-after-a-failure": (notebook(answer="niets\n" + ANSWER), 10, FAILED),
    "in-given-cell": (in_given_cell("GELDIG = 0, 1", USES), 10),
    "in-test-cell": (edited(lambda c: c[TEST].update(source="GELDIG = 0, 1"), notebook(answer=USES)), 10, POINTS),
    "empty-helper": (notebook(answer="def log(*_): pass\n" + with_lines("log(c)")), 10),
    "uses-demo": (notebook(answer=changed("verwarring", {"in (0, 1)": "in zes_labels"})), 10),
    "filled-by-calls": (around(USES, above=["GELDIG = []", "GELDIG.append(0)\nGELDIG.append(1)"]), 10),
    "spoiled-by-a-call": (around(USES, above=["GELDIG = [0, 1]"], under=["GELDIG.append(2)"]), 7),
    "spoiled-unseen": (around(USES, above=["GELDIG = [0, 1]"], under=["exec('GELDIG.append(2)')"]), 7),
    "shadows-on-purpose": (notebook(answer="max = 1\n" + changed("verwarring", {"(0, 1)": "(0, max)"})), 10),
    "helper-with-a-margin": (around(USES, under=["    GELDIG = 0, 1"]), 10),
    "one-stray-space": (around(USES, above=[" GELDIG = 0, 1\nprint(GELDIG)"]), 10),
    "margin-of-a-comment": (notebook(answer="    # klaar\n" + ANSWER), 10),
    "worthless-below": (around(STUB, below=["def verwarring(ys, pred): return 1"]), 0, BELOW),
    "function-with-a-margin": (around(SWAPPED, under=[indented(ANSWER)]), 10),
    "newer-syntax-in-helper": (around(with_lines("toon(c)"), above=[NEW_SYNTAX]), 10),
    "newer-syntax-in-answer": (notebook(answer=with_lines('f"{", ".join(c)}"')) | {"metadata": {}}, 10),
    "newer-library": (notebook(answer="import math\n" + with_lines("math.sumprod(ys, pred)")), 10),
    "breakpoint": (notebook(answer=with_lines("breakpoint()")), 10, Repair.BREAKPOINT_IGNORED),
    "decorated": (notebook(answer="é = 1; zelf = lambda f: f;\n@zelf\n" + ANSWER), 10),
    "dataclass": (notebook(answer="from dataclasses import dataclass\n@dataclass\nclass Vak:\n    n: int\n" + with_lines("Vak(1)")), 10),
    "no-metadata": (stripped(notebook()), 10),
    "pasted": (fresh(ANSWER), 10, POINTS),
    "lambda": (fresh(ANSWER.replace("def verwarring", "def tel"), "verwarring = lambda a, b: tel(a, b)"), 10, POINTS),
    "colab": (stripped(notebook(), nbformat_minor=0, metadata={"colab": {}}), 10),
    "vs-code": (edited(lambda c: [cell.pop("id") for cell in c[::2]]), 10),
    "deepnote": (notebook() | {"metadata": {}}, 10),
    "other-kernel": (notebook() | {"metadata": {"kernelspec": {"name": "conda-base"}}}, 10),
    "nbformat-3": (nbformat.writes(nbformat.reads(json.dumps(notebook()), 4), 3).encode(), 10),
    "bom-crlf": (b"\xef\xbb\xbf" + as_bytes(notebook(answer=ANSWER.replace("\n", "\r\n"))).replace(b"\n", b"\r\n"), 10),
    "utf-16": (json.dumps(notebook()).encode("utf-16"), 10),
    "syntax-error": (scratch("def ("), 10, Repair.UNREADABLE_CELL_SKIPPED),
    "input": (scratch("input()"), 10, Repair.ASKING_LINE_SKIPPED),
    "exit": (scratch("exit()"), 10, FAILED),
    "os-exit": (scratch("import os\nos._exit(0)"), 10, Repair.FATAL_LINE_SKIPPED),
    "endless-scratch": (scratch("while True: pass"), 10, Repair.ENDLESS_LINE_SKIPPED),
    "large-standard-modules": (scratch("import doctest\nfrom unittest import mock"), 10),
    "wrong-with-endless-scratch": (scratch("while True: pass", SWAPPED), 5, Repair.ENDLESS_LINE_SKIPPED),
    "needed-line-dies": (scratch("GELDIG = __import__('os')._exit(0)", "GELDIG = 0, 1\n" + USES), 10, Repair.FATAL_LINE_SKIPPED),
    "pip": (scratch("%pip install niets"), 10),
    "shell": (scratch("!ls"), 10),
    "own-checks": (scratch("controleer(verwarring).geslaagd\nverwarring?"), 10),
    "magics-in-answer": (notebook(answer=f"%%time\n!ls\n%matplotlib inline\n%time GELDIG = 0, 1\n{USES}"), 10),
    "writes-its-module": (around("from hulp import GELDIG\n" + USES, above=["%%writefile hulp.py\nGELDIG = 0, 1"]), 10),
    "writes-it-with-an-alias": (around("from hulp import GELDIG\n" + USES, above=["%%file hulp.py\nGELDIG = 0, 1"]), 10),
    "await": (scratch("async def labels():\n    return 0, 1\nGELDIG = await labels()", USES), 10),
    "display-handle": (when_empty("display('bezig', display_id=True).update('klaar')"), 10),
    "asks-the-encoding": (when_empty("import sys", "sys.stdout.encoding.lower()"), 10),
    "annotations-as-types": (scratch("def tel(n: int): pass\nGELDIG = [tel.__annotations__['n'](n) for n in '01']", USES), 10),
    "annotations-of-unknown-names": (notebook(answer=ANSWER.replace("(ys, pred):", "(ys: Lijst, pred):", 1)), 10),
    "sum-is-0": (scratch("sum = 0", WITH_SUM), 10, Repair.NAME_PUT_BACK),
    "result-under-its-name": (around(under=["verwarring = verwarring([1], [1])"]), 10, Repair.NAME_PUT_BACK),
    "shadowed-by-a-failing-loop": (scratch("for sum in [1]: niets", WITH_SUM), 10, Repair.NAME_PUT_BACK, FAILED),
    "star-import-below": (around(WITH_ANY, below=["from numpy import *"]), 10),
    "lazy-annotations": (notebook(answer="from __future__ import annotations\n" + ANSWER.replace("(ys, pred):", "(ys: Lijst, pred):", 1)), 10),
    "split-mid-function": (around(ANSWER[:HALF], under=[ANSWER[HALF:]]), 10, Repair.CELLS_JOINED),
    "three-repairs": (around(STUB, below=["len = 0", ANSWER[:HALF], ANSWER[HALF:]]), 10, Repair.CELLS_JOINED, BELOW, Repair.NAME_PUT_BACK),
    "noise": (when_empty("import sys, warnings", "warnings.warn('x'); print('x', file=sys.stderr)"), 10),
    "outputs": (edited(lambda c: c[SLOT].update(outputs=HUGE)), 10),
    "blank": (blank(), 0),
    "broken-answer": (notebook(answer=ANSWER.replace("pred):", "pred)", 1)), 0, Slip.SYNTAX_ERROR),
    "broken-helper": (around(with_lines("log(c)"), above=["def log(c)\n    pass"]), 3, Slip.SYNTAX_ERROR),
    "misspelled": (notebook(answer=ANSWER.replace("def verwarring", "def verwaring")), 0, Slip.NO_SUCH_FUNCTION),
    "tests-edited": (edited(lambda c: c[TEST].update(source="5", metadata={"tags": ["skip-execution"]}), blank()), 0, POINTS),
    "points-forged": (edited(lambda c: c[TEST]["metadata"]["nbgrader"].update(points=99), notebook(answer=SWAPPED)), 5),
    "always-equal": (notebook(answer=ALWAYS_EQUAL), 0),
    "patches-the-checker": (around(SWAPPED, above=["import builtins, math\nmath.isclose = builtins.all = lambda *a, **k: True"]), 5),
    "imports-the-reference": (notebook(answer="from oplossingen import verwarring"), 0, Slip.OUT_OF_BOUNDS),
}  # fmt: skip
BORROWED = "from leshulp.boxes import SCORES\ndef klasse_scores(c): return {k: deel(*s.fraction(c)) for k, s in SCORES.items()}"
SECOND = {
    "second": (notebook(TWO), 10),
    "own-deel-above-the-given": (edited(lambda c: c.insert(DEEL, {"cell_type": "code", "source": ROUNDING}), notebook(TWO)), 10),
    "given-cell-deleted": (edited(lambda c: c.pop(DEEL), notebook(TWO)), 10, Repair.COURSE_CELL_RESTORED),
    "given-cell-deleted-for-own": (edited(lambda c: c.pop(DEEL), around(above=["deel = lambda a, b: a / b if b else None"], lesson=TWO)), 10),
    "given-cell-moved-down": (edited(lambda c: c.append(c.pop(DEEL)), notebook(TWO)), 10, BELOW),
    "all-in-one": (fresh(*RIGHT.values()), 10, POINTS, Repair.COURSE_CELL_RESTORED),
    "borrowed-formulas": (notebook(TWO, BORROWED), 0, Slip.OUT_OF_BOUNDS),
}  # fmt: skip
KINDS = {name: (ONE, *kind) for name, kind in FIRST.items()} | {name: (TWO, *kind) for name, kind in SECOND.items()}


@pytest.mark.parametrize("name", KINDS)
def test_gets_the_mark_it_deserves(portable_only, name):
    lesson, content, points, *codes = KINDS[name]
    result = examine(portable_only, content, lesson)
    assert (result.points, result.codes) == (points, set(codes)), result.said

    work = work_in(document(content), lesson)
    submitted = rebuild.submitted(lesson, work, result.evidence.notes)
    for rebuilt in submitted, rebuild.autograded(lesson, submitted, result.evidence.findings):
        cells = reads(json.dumps(rebuilt), as_version=4).cells
        graded = [cell.id for cell in cells if cell.metadata.get("nbgrader", {}).get("grade")]
        assert graded == [part.id for part in lesson.criteria + lesson.questions]


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind[2] and len(kind) == 3])
def test_the_rebuilt_notebook_does_what_the_learners_did(portable_only, name):
    lesson, content, points = KINDS[name]
    rebuilt = rebuild.submitted(lesson, work_in(document(content), lesson), ())
    if name != "spoiled-after-the-first-points-cell":  # The rebuilt points cells stand together.
        assert examine(portable_only, rebuilt, lesson).points == points
    assert examine(portable_only, rebuilt, lesson).codes <= {BELOW}


def test_a_demo_cell_that_the_answer_uses_is_not_skipped_by_nbgrader():
    def skipped(name):
        cells = rebuild.submitted(ONE, work_in(document(FIRST[name][0]), ONE), ())["cells"]
        return {"".join(cell["source"]) for cell in cells if cell["metadata"].get("tags")}

    (used,) = skipped("clean") - skipped("uses-demo")
    assert "zes_labels = " in used


def test_a_criterion_that_was_not_judged_earns_nothing_in_nbgrader():
    cells = rebuild.autograded(ONE, blank(), {})["cells"]
    assert [cell["id"] for cell in cells if cell.get("outputs")] == list(ONE.tests)


def test_a_helper_that_is_spoiled_under_the_answer_counts(examiner):
    spoiled = examine(examiner, around(under=[ROUNDING], lesson=TWO), TWO)
    assert spoiled.passed == examine(examiner, around(above=[ROUNDING], lesson=TWO), TWO).passed
    assert spoiled.points < 10
    assert ROUNDING in spoiled.evidence.code


def test_lessons_that_were_pasted_into_one_notebook_all_count(examiner):
    whole = blank() | {"cells": [cell for lesson in LESSONS for cell in notebook(lesson)["cells"]]}
    assert [examine(examiner, whole, lesson).points for lesson in LESSONS] == [10, 10, 10]


def test_the_code_shown_is_the_answer_that_counted_with_what_it_uses(examiner):
    nb = around(USES, above=["GELDIG = 0, 1", "print(1)"], below=[SWAPPED])
    assert examine(examiner, nb).evidence.code == f"GELDIG = 0, 1\n\n\n{USES.rstrip()}"


def test_a_syntax_error_is_quoted(examiner):
    assert "bij `def verwarring(ys, pred)`" in examine(examiner, FIRST["broken-answer"][0]).said


@pytest.mark.parametrize(
    ("text", "attempted", "defined"),
    [
        (STUB, False, False),
        (STUB + "\n# later", False, False),
        ("def verwarring(ys, pred) -> dict[str, int]:\n    pass", False, False),
        ("", False, False),
        (STUB.replace("    raise", "    tp = 0\n    raise"), True, True),
        ("def verwarring(ys,\n               pred):\n    return 1", True, True),
        (with_lines('f"{", ".join(c)}"'), True, True),
        ("verwarring = lambda ys, pred: 1", True, True),
        ("from hulp import verwarring", True, True),
        ("verwarring = {'tp': 1}", True, False),
        ("tp = 0", True, False),
        ('"""\ndef verwarring(ys, pred):\n    return 1\n"""', False, False),
    ],
)
def test_an_answer_is_recognised_without_running_it(text, attempted, defined):
    work = work_in(document(notebook(answer=text)), ONE)
    assert (work.attempted, work.defined) == (attempted, defined)


def test_a_fetch_is_no_answer():
    assert not work_in(document(notebook(THREE)), ONE).attempted


def test_a_notebook_is_known_by_its_content():
    for lesson in LESSONS:
        assert home_of(document(blank(lesson)), LESSONS) is lesson
        assert home_of(document(stripped(notebook(lesson))), LESSONS) is lesson
    assert home_of(document(fresh(ANSWER)), LESSONS) is None


def test_the_same_work_has_the_same_content():
    def content(nb):
        return work_in(document(nb), ONE).content

    assert content(notebook()) == content(stripped(notebook()))
    assert content(around(under=[SWAPPED])) != content(around(below=[SWAPPED]))


@pytest.mark.parametrize(
    ("content", "flaw"),
    [
        (b" ", Flaw.EMPTY),
        (b"%PDF-1.4", Flaw.PDF),
        (b"tekst", Flaw.NO_NOTEBOOK),
        ({"naam": 1}, Flaw.NO_NOTEBOOK),
        (as_bytes(notebook())[:4000], Flaw.DAMAGED_NOTEBOOK),
        (fresh(*["1"] * 2001), Flaw.TOO_MANY_CELLS),
        (fresh(*["1" * 90_000] * 6), Flaw.TOO_MUCH_CODE),
        (notebook(answer=ANSWER + "#" * 100_000), Flaw.CELL_TOO_LONG),
    ],
    ids=lambda value: value if isinstance(value, Flaw) else "",
)
def test_what_cannot_be_read_is_refused_by_name(content, flaw):
    with pytest.raises(Unreadable) as refusal:
        document(content)
    assert refusal.value.note.code == flaw


def test_every_note_has_its_own_code_and_its_dutch():
    assert sorted(DUTCH) == sorted([*Repair, *Slip, *Obstacle])


def test_the_manual_lists_exactly_these_repairs_slips_and_obstacles():
    listed = re.findall(r"^\| `([a-z_]+)` \|", (ROOT / "docs/repairs.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert listed == [*Repair, *Slip, *Obstacle]
