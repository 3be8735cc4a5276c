"""Every kind of damaged submission, through the command."""

import io
import json
from random import Random

import nbformat
import pytest

from support import (
    LESSONS,
    ONE,
    RIGHT,
    SWAPPED,
    THREE,
    TWO,
    all_three,
    as_bytes,
    blank,
    changed,
    code_cell,
    grade,
    index_of,
    notebook,
    report,
    table,
    write,
    write_zip,
)

ANSWER = RIGHT["verwarring"]
SLOT, TEST = index_of(blank(), "verwarring"), index_of(blank(), "verwarring-tellen")
WITH_SUM = changed("verwarring", {"    return c": "    assert sum(c.values()) == len(ys)\n    return c"})


def edited(edit, nb=None):
    nb = nb or notebook()
    edit(nb["cells"])
    return nb


def scratch(text, answer=ANSWER):
    """The same cell before and after the answer."""
    return edited(lambda cells: [cells.insert(i, code_cell(text)) for i in (SLOT + 1, SLOT)], notebook(answer=answer))


def fresh(*texts):
    return {"cells": list(map(code_cell, texts)), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def stripped(nb, **extra):
    for cell in nb["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
    return nb | extra


def when_empty(*lines):
    """Right, except for what it does with two empty lists."""
    body = "".join(f"        {line}\n" for line in lines)
    return notebook(answer=changed("verwarring", {"    return c": f"    if not ys:\n{body}    return c"}))


def in_given_cell(text, answer):
    return edited(lambda cells: cells[1].update(source=[*cells[1]["source"], "\n", text]), notebook(answer=answer))


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


HUGE = [{"output_type": "stream", "name": "stdout", "text": "x" * 30_000_000}]
SKLEARN = changed(
    "verwarring",
    {
        "    return c": "    from sklearn.metrics import confusion_matrix\n"
        "    if ys: c = dict(zip(['tn', 'fp', 'fn', 'tp'], confusion_matrix(ys, pred, labels=[0, 1]).ravel()))\n    return c"
    },
)
PLOTS = "import matplotlib.pyplot as plt\nplt.plot([0, 1])\nGELDIG = plt.savefig('a.png') or (0, 1)\n"
WITH_ANY = changed("verwarring", {"if label not in (0, 1)": "if any(x not in (0, 1) for x in [label])"})
USES = changed("verwarring", {"label not in (0, 1)": "label not in GELDIG"})

# name: (the first lesson's file, or all files; its points; what the remark says)
KINDS = {
    "clean": (notebook(), 10, ""),
    "solution-twice": (edited(lambda c: c.insert(SLOT, c[SLOT])), 10, "dubbel"),
    "test-twice": (edited(lambda c: c.insert(TEST, c[TEST])), 10, "puntencellen"),
    "answer-below-tests": (edited(lambda c: c.append(c.pop(SLOT))), 10, "verplaatst"),
    "split": (edited(lambda c: c.insert(SLOT, c[SLOT] | {"source": "GELDIG = 0, 1"}), notebook(answer=USES)), 10, "dubbel"),
    "helper-below": (edited(lambda c: c.append(code_cell("GELDIG = 0, 1")), notebook(answer=USES)), 10, ""),
    "test-deleted": (edited(lambda c: c.pop(TEST)), 10, "puntencellen"),
    "new-cell-above-stub": (edited(lambda c: c.insert(SLOT, code_cell(ANSWER)), blank()), 10, "buiten de antwoordcel"),
    "new-cell-below-stub": (edited(lambda c: c.append(code_cell(ANSWER)), blank()), 10, "buiten de antwoordcel"),
    "stub-below-answer": (notebook(answer=ANSWER + "".join(blank()["cells"][SLOT]["source"])), 10, ""),
    "markdown": (edited(lambda c: c[SLOT].update(cell_type="markdown")), 10, "tekstcel"),
    "fenced": (edited(lambda c: c[SLOT].update(cell_type="markdown", source=f"```python\n{ANSWER}```")), 10, "tekstcel"),
    "last-definition": (edited(lambda c: c.append(code_cell(ANSWER)), notebook(answer=SWAPPED)), 10, "laatste definitie"),
    "last-is-wrong": (edited(lambda c: c.append(code_cell(SWAPPED))), 5, "laatste definitie"),
    "in-given-cell": (in_given_cell("GELDIG = 0, 1", USES), 10, "gegeven cel"),
    "in-test-cell": (edited(lambda c: c[TEST].update(source="GELDIG = 0, 1"), notebook(answer=USES)), 10, "puntencellen"),
    "empty-helper": (notebook(answer="def log(*_): pass\n" + changed("verwarring", {"    return c": "    log(c)\n    return c"})), 10, ""),
    "uses-demo": (notebook(answer=changed("verwarring", {"in (0, 1)": "in zes_labels"})), 10, ""),
    "side-effect-helper": (scratch("GELDIG = []\nGELDIG.extend([0, 1])", USES), 10, ""),
    "shadows-on-purpose": (notebook(answer="max = 1\n" + changed("verwarring", {"(0, 1)": "(0, max)"})), 10, ""),
    "no-metadata": (stripped(notebook()), 10, "celgegevens"),
    "pasted": (fresh(ANSWER), 10, "celgegevens"),
    "lambda": (fresh(ANSWER.replace("def verwarring", "def tel"), "verwarring = lambda a, b: tel(a, b)"), 10, "celgegevens"),
    "colab": (stripped(notebook(), nbformat_minor=0, metadata={"colab": {}}), 10, "celgegevens"),
    "vs-code": (edited(lambda c: [cell.pop("id") for cell in c[::2]]), 10, ""),
    "deepnote": (notebook() | {"metadata": {}}, 10, ""),
    "other-kernel": (notebook() | {"metadata": {"kernelspec": {"name": "conda-base"}}}, 10, ""),
    "nbformat-3": (nbformat.writes(nbformat.reads(json.dumps(notebook()), 4), 3).encode(), 10, ""),
    "bom-crlf": (b"\xef\xbb\xbf" + as_bytes(notebook(answer=ANSWER.replace("\n", "\r\n"))).replace(b"\n", b"\r\n"), 10, ""),
    "utf-16": (json.dumps(notebook()).encode("utf-16"), 10, ""),
    "renamed": ({"les (1).ipynb": notebook()}, 10, "les (1).ipynb"),
    "names-swapped": ({TWO.file: notebook(), ONE.file: notebook(TWO)}, 10, TWO.file),
    "extension": ({f"{ONE.file}.txt": notebook()}, 10, ".txt"),
    "subfolders": ({f"a/b/{ONE.file}": notebook()}, 10, ""),
    "zip-in-zip": ({"werk.zip": zipped({"binnen.zip": zipped(all_three())})}, 10, ""),
    "litter": (
        {ONE.file: notebook(), f".ipynb_checkpoints/{ONE.file}": notebook(answer=SWAPPED), "__MACOSX/._a.ipynb": b"\0"},
        10,
        "",
    ),
    "blank-beside-solved": ({ONE.file: blank(), "kopie.ipynb": notebook()}, 10, "kopie.ipynb"),
    "pdf-beside": ({ONE.file: notebook(), "verslag.pdf": b"%PDF-1.4"}, 10, ""),
    "syntax-error": (scratch("def ("), 10, "syntaxfout"),
    "input": (scratch("input()"), 10, "overgeslagen"),
    "exit": (scratch("exit()"), 10, "overgeslagen"),
    "os-exit": (scratch("import os\nos._exit(0)"), 10, "overgeslagen"),
    "endless-scratch": (scratch("while True: pass"), 10, "overgeslagen"),
    "pip": (scratch("%pip install niets"), 10, "overgeslagen"),
    "shell": (scratch("!ls"), 10, "overgeslagen"),
    "sum-is-0": (scratch("sum = 0", WITH_SUM), 10, "sum"),
    "result-under-its-name": (scratch("verwarring = verwarring([1], [1])"), 10, "overschreven"),
    "name-reused-below": (edited(lambda c: c.append(code_cell("GELDIG = ['ham', 'spam']")), notebook(answer="GELDIG = 0, 1\n" + USES)), 10, "overgeslagen"),
    "star-import-below": (edited(lambda c: c.append(code_cell("from numpy import *")), notebook(answer=WITH_ANY)), 10, "overgeslagen"),
    "helper-fixed-below": (edited(lambda c: c.append(code_cell("GELDIG = 0, 1")), notebook(answer="GELDIG = 0,\n" + USES)), 10, ""),
    "shadowed-by-a-failing-loop": (scratch("for sum in [1]: niets", WITH_SUM), 10, "NameError"),
    "lazy-annotations": (notebook(answer="from __future__ import annotations\n" + ANSWER.replace("(ys, pred):", "(ys: Lijst, pred):", 1)), 10, "overgeslagen"),
    "split-mid-function": (edited(lambda c: c.insert(SLOT + 1, code_cell(ANSWER[ANSWER.index("    c = "):])), notebook(answer=ANSWER[: ANSWER.index("    c = ")])), 10, "samengevoegd"),
    "word-file-in-zip": ({"werk.zip": zipped({ONE.file: notebook(), "verslag.docx": zipped({"[Content_Types].xml": Random(0).randbytes(9999)})})}, 10, ""),
    "magics-in-answer": (notebook(answer=f"%%time\n!ls\n%matplotlib inline\n{ANSWER}"), 10, "overgeslagen"),
    "needed-line-dies": (scratch("GELDIG = __import__('os')._exit(0)", "GELDIG = 0, 1\n" + USES), 10, "liep vast"),
    "noise": (when_empty("import sys, warnings", "warnings.warn('x'); print('x', file=sys.stderr)"), 10, ""),
    "outputs": (edited(lambda c: c[SLOT].update(outputs=HUGE)), 10, ""),
    "scikit-learn": (notebook(answer=SKLEARN), 10, ""),
    "matplotlib": (notebook(answer=PLOTS + USES), 10, "overgeslagen"),
    "numpy": (notebook(answer="import numpy as np\n" + changed("verwarring", {"+= 1": "+= np.int64(1)"})), 10, ""),
    "loop": (when_empty("while True: pass"), 9, "eindeloze lus"),
    "loop-prints": (when_empty("while True: print('x' * 999)"), 9, "eindeloze lus"),
    "loop-catches": (when_empty("while True:", "  try:", "    while True: pass", "  except BaseException: pass"), 9, "lus"),
    "loop-in-c": (when_empty("sum(__import__('itertools').count())"), 9, "niet op tijd klaar"),
    "sleeps": (when_empty("__import__('time').sleep(999)"), 9, "niet op tijd klaar"),
    "grows": (when_empty("while True: ys.append(bytes(10**7))"), 9, "lege invoer"),
    "recursion": (when_empty("verwarring(ys, pred)"), 9, "recursie"),
    "segfault": (when_empty("__import__('ctypes').string_at(0)"), 9, "Python stopt"),
    "wrong-with-endless-scratch": (scratch("while True: pass", SWAPPED), 5, "verwisseld"),
    "blank": (blank(), 0, "niet gemaakt"),
    "broken-answer": (notebook(answer=ANSWER.replace("pred):", "pred)", 1)), 0, "syntaxfout in regel 1"),
    "misspelled": (notebook(answer=ANSWER.replace("def verwarring", "def verwaring")), 0, "geen functie"),
    "tests-edited": (edited(lambda c: c[TEST].update(source="5", metadata={"tags": ["skip-execution"]}), blank()), 0, "punten"),
    "points-forged": (edited(lambda c: c[TEST]["metadata"]["nbgrader"].update(points=99), notebook(answer=SWAPPED)), 5, "Tellen"),
}  # fmt: skip
UNREADABLE = {
    "truncated": ({ONE.file: as_bytes(notebook())[:4000]}, "beschadigd"),
    "empty-file": ({ONE.file: b""}, "is leeg"),
    "pdf": ({"les1.pdf": b"%PDF-1.4"}, "pdf"),
    "damaged-second-version": ({ONE.file: notebook(answer=SWAPPED), f"{ONE.name} (1).ipynb": b"{"}, "misschien meetelt"),
    "two-versions": ({"a.ipynb": notebook(), "b.ipynb": notebook(answer=SWAPPED)}, "niet duidelijk"),
    "missing-library": ({ONE.file: notebook(answer="from bibliotheek import GELDIG\n" + USES)}, "bibliotheek"),
    "too-many-cells": ({ONE.file: fresh(*["1"] * 2001)}, "2000 cellen"),
    "too-deep": ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({ONE.file: notebook()})})})})}, "diep"),
    "bomb": ({"a.zip": zipped({ONE.file: bytes(101 * 2**20)})}, "100 MB"),
}  # fmt: skip
WHOLE = {
    "all-in-one": {"alles.ipynb": fresh("def deel(a, b): return a / b if b else None", *RIGHT.values())},
    "concatenated": {"alles.ipynb": blank() | {"cells": [cell for nb in all_three().values() for cell in nb["cells"]]}},
    "fetched-again": all_three() | {
        ONE.file: notebook(answer=SWAPPED),
        THREE.file: notebook(THREE, changed("bij_drempel", {"return verwarring": f"return eigen_functie('verwarring', '{ONE.file}')"})),
    },
    "borrowed-formulas": all_three() | {
        TWO.file: notebook(TWO, "from leshulp.boxes import SCORES\ndef klasse_scores(c): return {k: deel(*s.fraction(c)) for k, s in SCORES.items()}")
    },
    "only-three": {THREE.file: notebook(THREE)},
    "wrong-first": all_three() | {ONE.file: notebook(answer=SWAPPED)},
    "wrong-pasted": all_three() | {THREE.file: notebook(THREE, SWAPPED + RIGHT["bij_drempel"])},
    "relies-on-own": all_three() | {
        ONE.file: notebook(answer=changed("verwarring", {"    if len(": "    pred = list(pred)\n    if len("})),
        THREE.file: notebook(THREE, changed("bij_drempel", {"verwarring(ys, pred)": "verwarring(ys, iter(pred))"})),
    },
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repair")
    for name, (content, *_) in (KINDS | UNREADABLE).items():
        is_notebook = isinstance(content, bytes) or "cells" in content
        rest = {lesson.file: notebook(lesson) for lesson in LESSONS[1:]}
        write(folder / "in" / name, rest | ({ONE.file: content} if is_notebook else content))
    for name, files in WHOLE.items():
        write(folder / "in" / name, files)
    return grade(folder / "in", folder / "out"), folder / "out"


@pytest.mark.parametrize("name", KINDS)
def test_gets_the_mark_it_deserves(graded, name):
    row, (_, points, remark) = graded[0][name], KINDS[name]
    assert (row["verwarring"], row["totaal"]) == (str(points), str(points + 20)), row["opmerking"]
    assert row["cijfer"], row["opmerking"]
    assert remark in row["opmerking"]
    assert remark or not row["opmerking"]
    if points == 10:
        assert remark in report(graded[1], name)


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_person_must_look(graded, name):
    row = graded[0][name]
    assert (row["cijfer"], row["klasse_scores"], row["bij_drempel"]) == ("", "10", "10")
    assert UNREADABLE[name][1] in row["opmerking"]


def test_answers_count_wherever_they_stand_and_an_error_is_charged_once(graded):
    points = {name: [graded[0][name][lesson.function] for lesson in LESSONS] for name in WHOLE}
    assert points == {
        "all-in-one": ["10", "10", "10"],
        "concatenated": ["10", "10", "10"],
        "fetched-again": ["5", "10", "10"],
        "borrowed-formulas": ["10", "0", "10"],
        "only-three": ["0", "0", "10"],
        "wrong-first": ["5", "10", "10"],
        "wrong-pasted": ["10", "10", "10"],
        "relies-on-own": ["10", "10", "10"],
    }
    assert "Les 1: Niet ingeleverd" in graded[0]["only-three"]["opmerking"]


def test_the_call_that_killed_the_process_is_the_one_shown(graded):
    assert "<code>verwarring([], [])</code> liet Python stoppen" in report(graded[1], "segfault")


def test_originals_are_kept_and_every_file_is_accounted_for(graded):
    kept = [path.read_bytes() for path in (graded[1] / "ingeleverd/truncated").iterdir()]
    assert UNREADABLE["truncated"][0][ONE.file] in kept
    uses = {row["bestand"]: row["gebruik"] for row in table(graded[1] / "bestanden.csv")}
    assert uses[f"litter/{ONE.file}"] == "gebruikt voor les 1"
    assert uses["litter/.ipynb_checkpoints"] == "niet gebruikt: systeembestand of reservekopie"
    assert uses["pdf-beside/verslag.pdf"] == "niet gebruikt: is een pdf en geen notebook"
    assert uses[f"blank-beside-solved/{ONE.file}"] == "niet gebruikt: een andere versie telt"


def test_the_rebuilt_notebooks_are_valid_for_nbgrader(graded):
    from nbgrader.nbgraderformat import read

    for path in graded[1].glob(f"[sa]u[bt]*/*/*/{ONE.file}"):
        nb = read(str(path), as_version=4)
        nbformat.validate(nb)
        assert [cell.id for cell in nb.cells if cell.metadata.get("nbgrader", {}).get("grade")] == [
            part.id for part in ONE.criteria + ONE.questions
        ]
