"""Answers that need something outside their notebook: a library, a module of their own, an earlier lesson."""

import sys

import pytest

from autograder.grading.evidence import Obstacle, Repair
from examining import ANSWER, STUB, USES, around, examine, with_lines
from support import ONE, RIGHT, SWAPPED, THREE, blank, changed, notebook

NUMPY = "import numpy as np\n" + changed("verwarring", {"+= 1": "+= np.int64(1)"})
SKLEARN = with_lines(
    "from sklearn.metrics import confusion_matrix",
    "if ys: c = dict(zip(['tn', 'fp', 'fn', 'tp'], confusion_matrix(ys, pred, labels=[0, 1]).ravel()))",
)
GUARDED = "try:\n    from numpy import arange\nexcept ImportError:\n    arange = lambda n: []\nGELDIG = list(arange(2))"
SUPPRESSED = "from contextlib import suppress\nwith suppress(ImportError):\n    import numpy as np"
LOOKED_FOR = "from importlib.util import find_spec\nif find_spec('numpy'):\n    import numpy as np"
COMPLAINS = "try:\n    import numpy as np\nexcept ImportError:\n    raise SystemExit('Installeer NumPy')"
BY_NAME = "try:\n    np = __import__('numpy')\nexcept ImportError:\n    np = None"
ANNOTATED = "@bekijk\n" + ANSWER.replace("(ys, pred):", "(ys: list | np.ndarray, pred):", 1)
READS_ANNOTATIONS = "from typing import get_type_hints\ndef bekijk(f):\n    get_type_hints(f)\n    return f"
IN_A_THREAD = ["import concurrent.futures as cf", "try: cf.ThreadPoolExecutor().submit(int)", "except Exception: raise ValueError"]  # fmt: skip

NEEDS_LIBRARY = {
    "numpy": (notebook(answer=NUMPY), "numpy"),
    "inside-the-function": (notebook(answer=SKLEARN), "sklearn"),
    "through-a-method": (around(USES, above=["import numpy as np\nGELDIG = [0]\nGELDIG.append(np.int64(1))"]), "numpy"),
    "star": (around("GELDIG = arange(2).tolist()\n" + USES, above=["from numpy import *"]), "numpy"),
    "inside-a-try": (around(USES, above=[GUARDED]), "numpy"),
    "suppressed": (around(with_lines("np.int64(1)"), above=[SUPPRESSED]), "numpy"),
    "looked-for-first": (around(with_lines("np.int64(1)"), above=[LOOKED_FOR]), "numpy"),
    "below-the-points": (around(STUB, below=[NUMPY]), "numpy"),
    "with-an-own-complaint": (around(with_lines("np.int64(1)"), above=[COMPLAINS]), "numpy"),
    "by-its-name": (around(with_lines("np.int64(1)"), above=[BY_NAME]), "numpy"),
    "in-an-annotation-that-is-read": (around(ANNOTATED, above=["import numpy as np", READS_ANNOTATIONS]), "numpy"),
    "behind-an-own-error": (notebook(answer=with_lines(*IN_A_THREAD)), "concurrent"),
    "a-time-zone": (around(with_lines("ZoneInfo('UTC')"), above=["from zoneinfo import ZoneInfo"]), "zoneinfo"),
    "a-function-of-the-system": (notebook(answer=with_lines("import time", "assert time.thread_time() >= 0")), "time"),
    "64-bits": (around(USES, above=["import array\nGELDIG = [n % 2 for n in array.array('l', [2**40, 1])]"]), "array"),
}
NEEDS_NONE = {
    "unused": ["import numpy as np\nimport bestaat_niet"],
    "experiment": ["import numpy as np\nys = np.array([1, 0])\npred = ys > 0\nprint(verwarring(ys, pred))"],
    "star": ["from numpy import *"],
    "earlier-try": [NUMPY],
    "same-name-as-a-method": ["from numpy import values, append"],
}


@pytest.mark.parametrize("name", NEEDS_LIBRARY)
def test_an_answer_with_a_library_is_graded_where_that_is_safe_and_held_elsewhere(examiner, portable_only, name):
    content, library = NEEDS_LIBRARY[name]
    assert examine(examiner, content).points == 10
    held = examine(portable_only, content)
    assert (held.points, held.codes) == (None, {Obstacle.LIBRARY_NEEDS_WALL})
    assert f"`{library}`" in held.said


@pytest.mark.parametrize("name", NEEDS_NONE)
@pytest.mark.parametrize(("answer", "points"), [(with_lines("c.values()"), 10), (SWAPPED, 5)], ids=["right", "wrong"])
def test_an_import_that_the_answer_does_not_need_holds_nobody(portable_only, name, answer, points):
    result = examine(portable_only, around(answer, above=NEEDS_NONE[name]))
    assert (result.points, result.said) == (points, "")


@pytest.mark.parametrize(
    "answer",
    [
        "import numpy, math\n" + with_lines("math.floor(1)"),
        with_lines("import numpy as np  # voor later", "from sklearn.metrics import f1_score; é = 1"),
    ],
    ids=["beside-another", "inside-the-function"],
)
def test_nor_where_it_stands_in_the_answers_way(portable_only, answer):
    result = examine(portable_only, notebook(answer=answer))
    assert (result.points, result.said) == (10, "")


def test_a_line_that_needs_a_library_counts_also_when_it_spoils_the_answer(examiner):
    spoiled = around(USES, above=["GELDIG = 0, 1", "import numpy as np\nGELDIG = np.arange(3).tolist()"])
    assert examine(examiner, spoiled).points == 7


def test_a_library_that_is_not_installed_is_named(examiner):
    result = examine(examiner, notebook(answer="from bibliotheek import GELDIG\n" + USES))
    assert (result.points, result.codes) == (None, {Obstacle.LIBRARY_MISSING})
    assert "`bibliotheek`" in result.said


@pytest.mark.parametrize("line", ['f"{", ".join(c)}"', "math.sumprod(ys, pred)"])
def test_a_library_with_a_newer_python_never_costs_points(examiner, line):
    nb = notebook(answer="import math, numpy\n" + with_lines("numpy.int64(1)", line))
    result = examine(examiner, nb | {"metadata": {"language_info": {"version": "3.13.1"}}})
    expected = (10, set()) if sys.version_info >= (3, 12) else (None, {Obstacle.NEWER_PYTHON})
    assert (result.points, result.codes) == expected


@pytest.mark.parametrize("line", ["%run hulp.py", "%run -i hulp", "from hulp import *", "from hulp import GELDIG"])
def test_a_module_that_was_handed_in_too_is_used(portable_only, line):
    result = examine(portable_only, around(USES, above=[line]), files={"hulp.py": "GELDIG = 0, 1"})
    assert (result.points, result.said) == (10, "")


def test_the_answer_itself_may_stand_in_that_module(portable_only):
    assert examine(portable_only, around(STUB, above=["%run hulp.py"]), files={"hulp.py": ANSWER}).points == 10


def test_a_script_that_was_not_handed_in_holds_only_who_needs_it(examiner):
    result = examine(examiner, around(USES, above=["%run hulp.py"]))
    assert (result.points, result.codes) == (None, {Obstacle.FILE_NOT_HANDED_IN})
    assert examine(examiner, around(SWAPPED, above=["%run hulp.py"])).points == 5


@pytest.mark.parametrize("line", ["%run hulp.py", "from hulp import GELDIG", "from tussen import GELDIG"])
def test_an_optional_library_in_such_a_module_is_found_too(examiner, portable_only, line):
    files = {"hulp.py": GUARDED, "tussen.py": "import math, hulp\nGELDIG = hulp.GELDIG"}
    assert examine(examiner, around(USES, above=[line]), files=files).points == 10
    assert examine(portable_only, around(USES, above=[line]), files=files).codes == {Obstacle.LIBRARY_NEEDS_WALL}
    assert examine(portable_only, around(SWAPPED, above=[line]), files=files).points == 5


def test_a_library_that_such_a_module_never_asks_for_holds_nobody(portable_only):
    files = {"hulp.py": "try: GELDIG = 0, 1, 2\nexcept OSError: pass\ndef teken(): import matplotlib"}
    assert examine(portable_only, around(USES, above=["from hulp import GELDIG"]), files=files).points == 7


def test_annotations_stay_text_for_who_asks_for_that(portable_only):
    above = ["from __future__ import annotations", "import inspect\nbekijk = lambda f: inspect.signature(f) and f"]
    assert examine(portable_only, around(ANNOTATED, above=above)).points == 10


def test_a_script_knows_its_own_path(portable_only):
    files = {"hulp.py": "GELDIG = 0, int(__file__.endswith('/hulp.py'))"}
    assert examine(portable_only, around(USES, above=["%run hulp.py"]), files=files).points == 10


REFUSED = {
    "an-absent-file": (around(USES, above=["GELDIG = eval(open('labels.txt').read())"]), "labels.txt"),
    "a-folder-from-a-command": (around(with_lines("open('log/a.txt', 'w')"), above=["!mkdir log"]), "log/a.txt"),
    "a-variable-from-a-magic": (around(with_lines("os.environ['LOG']"), above=["%env LOG=1\nimport os"]), "LOG"),
    "a-process": (notebook(answer=with_lines("import subprocess", "subprocess.run('true')")), "processes"),
    "a-locked-file": (notebook(answer=with_lines("import sqlite3", "sqlite3.connect('a').execute('vacuum')")), "OperationalError"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_an_answer_that_fails_on_what_no_wall_has_is_held(examiner, portable_only, name):
    content, named = REFUSED[name]
    result = examine(examiner, content)
    assert (result.points, result.codes) == (None, {Obstacle.SYSTEM_ERROR})
    assert named in result.said
    assert examine(portable_only, content).points is None


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        (with_lines("import os, time", "time.time(), os.getcwd()", "c['TP']"), 3),
        (with_lines("import time", "time.time()", "raise OSError('zelf')"), 3),
        (with_lines("import decimal, time", "decimal.Decimal(time.time()) / 0"), 3),
        (with_lines("import time", "time.time()", "for key in c: c[key + 'x'] = 0"), 3),
        (with_lines("import time", "time.tijd()"), 3),
        (with_lines("import pathlib", "pathlib.Path(3)"), 3),
        (with_lines("import os", "os.mkdir('log')", "os.mkdir('log')"), 3),
        (with_lines("open('../oplossingen/referentie.py')"), 3),
        ("import os\nos.system('dir')\nopen('labels.txt')\n" + SWAPPED, 5),
    ],
    ids=[
        "a-slip",
        "its-own-error",
        "in-another-module",
        "a-rare-slip",
        "a-typo",
        "wrong-use",
        "a-folder-twice",
        "the-solutions",
        "in-an-experiment",
    ],
)
def test_a_mistake_that_the_wall_has_no_part_in_holds_nobody(portable_only, answer, points):
    assert examine(portable_only, notebook(answer=answer)).points == points


WRAPPER = "def gelogd(f):\n    def wikkel(*a):\n        return f(*a)\n    return wikkel"


@pytest.mark.parametrize("start", ["@gelogd\n", "# geplakt\u2028uit Word\f\n"], ids=["decorated", "odd-line-ends"])
def test_the_line_that_is_quoted_is_the_one_that_failed(portable_only, start):
    result = examine(portable_only, around(start + with_lines("c['TP']"), above=[WRAPPER]))
    assert result.evidence.findings["verwarring-tellen"].line == "Kijk naar de regel `c['TP']`"


def third(call, *above):
    return around(changed("bij_drempel", {"verwarring(ys, pred)": call}), above=above, lesson=THREE)


FETCH = f"eigen_functie('%s', '{ONE.file}')"
OTHER_KEYWORD = ANSWER.replace("pred)", "voorspeld)", 1).replace('."""\n', '."""\n    pred = list(voorspeld)\n', 1)
HELPER = "LEEG = []\nLEEG.append(0)\ndef zelfde(lijst):\n    return lijst + LEEG[1:] if LEEG else None"


@pytest.mark.parametrize("first", [None, blank(), notebook(answer=SWAPPED)], ids=["absent", "blank", "wrong"])
def test_an_error_in_the_first_lesson_is_not_charged_again(portable_only, first):
    for nb in notebook(THREE), third(FETCH % "verwarring" + "(ys, pred)"):
        result = examine(portable_only, nb, THREE, first)
        assert (result.points, result.said) == (10, "")


def test_nor_when_it_was_pasted(portable_only):
    result = examine(portable_only, notebook(THREE, SWAPPED + RIGHT["bij_drempel"]), THREE)
    assert (result.points, result.codes) == (10, {Repair.RIGHT_FUNCTION_GIVEN})


def test_making_up_for_a_wrong_first_lesson_fails_with_or_without_that_notebook(portable_only):
    alone = examine(portable_only, third("verwarring(pred, ys)"), THREE)
    together = examine(portable_only, third("verwarring(pred, ys)"), THREE, notebook(answer=SWAPPED))
    assert alone.points == together.points < 10


@pytest.mark.parametrize("call", ["verwarring(ys, voorspeld=pred)", "verwarring(ys, iter(pred))"])
def test_their_own_first_lesson_is_used_where_ours_cannot_be_called(portable_only, call):
    fetched = examine(portable_only, third(call), THREE, notebook(answer=OTHER_KEYWORD))
    pasted = examine(portable_only, third(call, OTHER_KEYWORD), THREE)
    assert (fetched.points, fetched.codes) == (pasted.points, pasted.codes) == (10, {Repair.OWN_FUNCTION_USED})
    absent = examine(portable_only, third(call), THREE)
    assert (absent.points, absent.codes) == (None, {Obstacle.FILE_NOT_HANDED_IN})


def test_another_type_error_holds_nobody(portable_only):
    assert examine(portable_only, third("verwarring(ys, pred + 1)"), THREE).points is not None


@pytest.mark.parametrize("line", [f"zelfde = {FETCH % 'zelfde'}", "zelfde = eigen_functie('zelfde', 'mijn les.ipynb')", f"%run {ONE.file}"])  # fmt: skip
def test_a_helper_comes_from_their_own_first_lesson(portable_only, line):
    nb = third("verwarring(ys, zelfde(pred))", line)
    result = examine(portable_only, nb, THREE, around(above=[HELPER]))
    assert (result.points, result.said) == (10, "")
    assert examine(portable_only, nb, THREE).codes == {Obstacle.FILE_NOT_HANDED_IN}


def test_a_library_in_such_a_helper_is_found_too(examiner, portable_only):
    nb = third("verwarring(ys, zelfde(pred))", f"zelfde = {FETCH % 'zelfde'}")
    first = around(above=["import numpy as np\ndef zelfde(lijst):\n    return np.array(lijst).tolist()"])
    assert examine(examiner, nb, THREE, first).points == 10
    assert examine(portable_only, nb, THREE, first).codes == {Obstacle.LIBRARY_NEEDS_WALL}
