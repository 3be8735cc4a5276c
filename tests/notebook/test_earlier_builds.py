"""Notebooks that were handed out before the lessons' text changed are graded whole."""

import json
import tarfile

import pytest

from autograder.notebook import rebuild
from autograder.notebook.recognise import home_of, work_in
from examining import ROUNDING, USES, document, examine, stripped
from support import LESSONS, ONE, ROOT, TWO, changed, index_of, notebook


@pytest.fixture(scope="module")
def stored():
    with tarfile.open(ROOT / "tests/stored/format-1.tar.xz") as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if ".ipynb" in member.name}
    return lambda folder, lesson: json.loads(files[f"{folder}/{lesson.file}"])


def reworded(nb):
    """As if every text and demo cell had been different in the build that this came from."""
    for cell in nb["cells"]:
        if "-cel-" in cell["id"]:
            cell["id"] += "x"
            cell["source"] = "# Eerder\n" + "".join(cell["source"])
    return nb


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.function)
def test_a_solved_one_gets_full_marks_and_no_remark(portable_only, stored, lesson):
    for nb in stored("notebooks", lesson), reworded(stored("notebooks", lesson)):
        answer, open_answer = ("".join(nb["cells"][index_of(nb, f"{lesson.function}{end}")]["source"]) for end in ("", "-open-1"))  # fmt: skip
        result = examine(portable_only, nb, lesson)
        assert home_of(document(nb), LESSONS) is lesson
        assert (result.points, result.said, result.evidence.code) == (10, "", answer.rstrip())
        assert set(result.evidence.answers.values()) <= {open_answer}

        rebuilt = rebuild.submitted(lesson, work_in(document(nb), lesson), ())
        assert not [cell for cell in rebuilt["cells"] if "sklearn" in cell["source"] and "eigen" in cell["id"]]
        assert examine(portable_only, rebuilt, lesson).points == 10


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.function)
def test_an_untouched_one_is_still_untouched(portable_only, stored, lesson):
    old = stored("eigen/notebooks", lesson)
    for nb in old, reworded(stored("eigen/notebooks", lesson)), stripped(old):
        work = work_in(document(nb), lesson)
        result = examine(portable_only, nb, lesson)
        assert (work.attempted, work.answers) == (False, {})
        assert (result.points, result.said, result.evidence.code) == (0, "", "")
    assert work_in(document(old), lesson).content == work_in(document(lesson.release), lesson).content


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.function)
def test_also_without_its_metadata(portable_only, stored, lesson):
    nb = stored("notebooks", lesson)
    nb["cells"][index_of(nb, f"{lesson.function}-open-1")]["source"] = "Mijn antwoord."
    result = examine(portable_only, stripped(nb), lesson)
    assert (result.points, result.said) == (10, "")
    assert list(result.evidence.answers.values()) == ["Mijn antwoord."]


def test_its_own_demo_cells_and_what_was_typed_into_them_count(portable_only, stored):
    nb = stored("notebooks", ONE)
    nb["cells"][index_of(nb, "verwarring-cel-7")]["source"] += ["\nGELDIG = []\nGELDIG.extend(zes_keuzes)"]
    nb["cells"][index_of(nb, "verwarring")]["source"] = USES
    result = examine(portable_only, nb)
    assert (result.points, result.said) == (10, "")


def test_also_when_that_spoils_the_answer(portable_only, stored):
    nb = stored("notebooks", TWO)
    nb["cells"][index_of(nb, "klasse_scores-cel-7")]["source"] = ROUNDING
    today = notebook(TWO, changed("klasse_scores", {"def klasse_scores": f"{ROUNDING}\ndef klasse_scores"}))
    assert examine(portable_only, nb, TWO).points == examine(portable_only, today, TWO).points < 10
