"""The mark is what the points cells show in a real kernel, unless a named repair gives the learner more.

NOTEBOOKS=1000 in the environment tries that many.
"""

import os
from collections import Counter
from random import Random

import pytest
from jupyter_client.manager import start_new_kernel

from autograder.grading.evidence import Repair
from examining import ANSWER, ROUNDING, STUB, USES, around, examine, indented, with_lines
from support import ENV, ONE, RIGHT, SWAPPED, THREE, TWO, changed, code_cell, index_of, notebook, write

COUNT = int(os.environ.get("NOTEBOOKS", "24"))
SCRATCH = ["print(1)", "x = 1\nx += 1", "!true", "%time y = 2", "import numpy as np\nz = np.zeros(2)", "import math"]
MISHAPS = ["def (", "niets", "sum = 0", "len = 3"]
OWN_DEEL = "def deel(a, b):\n    return a / b if b else None"
CALLS = ["verwarring(pred, ys)", "verwarring(ys, keuzes(pred))"]
FETCH = f"verwarring = eigen_functie('verwarring', '{ONE.file}')"
FIRST_LESSON = around(above=["def keuzes(lijst):\n    return [int(keuze) for keuze in lijst]"])

# For each lesson: what may stand in the answer cell, and other cells.
PIECES = {
    ONE: (
        [ANSWER, SWAPPED, STUB, USES, USES, "GELDIG = [0, 1]\n" + USES, with_lines("assert sum(c.values()) >= 0")],
        [
            *["GELDIG = [0, 1]", "GELDIG = [0]", "    GELDIG = [1, 0]", "GELDIG = zes_labels", "GELDIG = [0, 1]"],
            *["GELDIG.append(2)", "GELDIG.append(1)", "ook = GELDIG\nook.append(2)", "del GELDIG"],
            "def vul():\n    global GELDIG\n    GELDIG = [0, 1]\nvul()",
            "%%time\nGELDIG = [0, 1, 2]",
            "niets\nGELDIG = [0]",
            indented(ANSWER),
            "print(verwarring([1], [0]))",
            "verwarring = verwarring([1], [1])",
        ],
    ),
    TWO: (
        [RIGHT["klasse_scores"], changed("klasse_scores", {"deel(tp, tp + fp)": "tp / (tp + fp)"})],
        [
            *[OWN_DEEL, ROUNDING, indented(ROUNDING), "deel = 3", "deel = lambda a, b: a / b"],
            "oud = deel\ndef deel(a, b, oud=oud):\n    return oud(a, b) or 0",
            "klasse_scores({'tp': 1, 'fp': 1, 'fn': 0, 'tn': 0})",
        ],
    ),
    THREE: (
        [
            RIGHT["bij_drempel"],
            changed("bij_drempel", {"kans >= t": "kans > t"}),
            *(changed("bij_drempel", {"verwarring(ys, pred)": call}) for call in CALLS),
        ],
        [ANSWER, SWAPPED, FETCH, "keuzes = eigen_functie('keuzes', '01_verwarringsmatrix.ipynb')", "keuzes = list"],
    ),
}


def generated(seed):
    random = Random(seed)
    lesson = random.choice([ONE, ONE, TWO, THREE])
    answers, others = PIECES[lesson]
    nb = notebook(lesson, random.choice(answers))
    last = index_of(nb, lesson.criteria[-1].id)
    nb["cells"] = [cell for cell in nb["cells"][: last + 1] if cell["cell_type"] == "code"]
    for _ in range(random.randint(1, 6)):
        (pile,) = random.choices([answers, others, SCRATCH, MISHAPS], [2, 6, 2, 1])
        nb["cells"].insert(random.randint(1, len(nb["cells"])), code_cell(random.choice(pile)))
    return lesson, nb


@pytest.fixture(scope="module")
def run_cell(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("kernel"), {ONE.file: FIRST_LESSON})
    manager, client = start_new_kernel(cwd=str(folder), env=ENV)

    def run(source):
        shown = []
        reply = client.execute_interactive(source, output_hook=shown.append, stop_on_error=False, timeout=120)
        assert reply["content"]["status"] in ("ok", "error")
        return "".join(message["content"].get("data", {}).get("text/html", "") for message in shown)

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def shown_by(run_cell, lesson, cells):
    """Which points cells have a tick. The demos that only draw are left out, for speed."""
    ticks = {}
    for cell in cells:
        source = "".join(cell["source"])
        if cell.get("id") in lesson.tests:
            ticks[cell["id"]] = "✓" in run_cell(source).rpartition("</style>")[2]
        elif "=" in source or not cell["metadata"].get("tags"):
            run_cell(source)
    return ticks


def test_the_grader_gives_what_a_kernel_shows(portable_only, run_cell):
    seen = Counter()
    repairs = Counter()
    for seed in range(COUNT):
        lesson, nb = generated(seed)
        story = "\n-----\n".join([f"seed {seed}", *("".join(cell["source"]) for cell in nb["cells"])])
        run_cell("get_ipython().reset(new_session=False)")
        ticks = shown_by(run_cell, lesson, nb["cells"])
        points = sum(part.points for part in lesson.criteria if ticks[part.id])
        result = examine(portable_only, nb, lesson, None if lesson is ONE else FIRST_LESSON)

        if result.passed == ticks:
            seen["the same, full marks" if points == 10 else "the same, fewer"] += 1
            continue
        assert result.points >= points, story
        assert result.codes & set(Repair), story
        repairs.update(result.codes)
        seen["repaired"] += 1
        if result.codes == {Repair.CODE_BELOW_COUNTS}:
            again = [cell for cell in nb["cells"] if cell.get("id") in lesson.tests]
            assert result.passed == shown_by(run_cell, lesson, again), story

    print(dict(seen), {str(code): count for code, count in repairs.items()})
    assert len(seen) == 3
    assert seen["repaired"] < COUNT / 2
