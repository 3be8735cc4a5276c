"""The build, and an instructor's own course with the manual's fourth lesson."""

import json
import shutil

import pytest

from autograder.course import model as course
from support import (
    BIN,
    ONE,
    ROOT,
    SWAPPED,
    all_three,
    by_hand,
    changed,
    cursus,
    grade,
    grades,
    notebook,
    refusal,
    run,
    snapshot,
    write,
)

EXAMPLE = "les_04_specificiteit"
ANSWER = "def specificiteit(c):\n    return c['tn'] / (c['tn'] + c['fp'])"


def test_the_committed_notebooks_are_what_a_build_gives():
    assert "al actueel" in cursus("bouw", "--controleer").stdout


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    """The course with the fourth lesson."""
    folder = tmp_path_factory.mktemp("own") / "cursus"
    cursus("kopieer", folder)
    shutil.copytree(ROOT / "docs/example" / EXAMPLE, folder / "oplossingen" / EXAMPLE)
    assert "cursus bouw" in refusal("bundel", folder / "x.zip", "--cursus", folder)
    assert "Verouderd" in cursus("bouw", "--cursus", folder, "--controleer", code=1).stdout
    cursus("bouw", "--cursus", folder)
    return folder


@pytest.fixture
def own(copied, tmp_path):
    return shutil.copytree(copied, tmp_path / "cursus")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def only_the_example(own):
    for folder in own.glob("oplossingen/les_0[123]*"):
        shutil.rmtree(folder)


def test_a_fourth_lesson_is_checked_and_graded(own, tmp_path):
    fourth, out = course.load(own).lessons[3], tmp_path / "out"
    script = f"from leshulp import controleer\n{ANSWER}\nprint(controleer(specificiteit).misvatting)"
    assert run(BIN / "python", "-c", script, cwd=own / "notebooks").stdout == "deling door nul\n"

    work = notebook(fourth, ANSWER, **{fourth.questions[0].id: "Een filter dat alles doorlaat."})
    row = grade(write(tmp_path / "in/a", all_three() | {fourth.file: work}).parent, out, "--cursus", own)["a"]
    assert (row["specificiteit"], row["maximum"], row["cijfer"]) == ("3", "35", "")
    assert "open vraag is nog niet beoordeeld" in row["opmerking"]

    by_hand(out, "a", fourth.questions[0].id, score=1)
    run(BIN / "nbgrader", "autograde", "verwarringsmatrix", "--notebook", fourth.name, "--force", cwd=out)
    by_hand(out, "a", fourth.questions[0].id, score=1)
    cursus("export", out)
    assert (grades(out)["a"]["totaal"], grades(out)["a"]["cijfer"]) == ("34", "9,7")


def test_corrected_tests_regrade_everyone_and_keep_manual_scores(own, tmp_path):
    out, exercise = tmp_path / "out", own / "oplossingen/les_01_verwarringsmatrix/opgave.py"
    for folder in own.glob("oplossingen/les_0[234]*"):
        shutil.rmtree(folder)
    grade(write(tmp_path / "in", {f"a/{ONE.file}": notebook(answer=SWAPPED)}), out, "--les", "1")
    by_hand(out, "a", "verwarring-tellen", score=2)
    late = write(tmp_path / "late", {f"b/{ONE.file}": notebook()})

    edit(exercise, '"leeg", "Sleutels en lege invoer", 1', '"niets", "Sleutels en lege invoer", 3')
    cursus("bouw", "--cursus", own)
    rows = grade(late, out, "--cursus", own)
    assert [(row["totaal"], row["maximum"]) for row in rows.values()] == [("9", "12"), ("12", "12")]
    assert rows["a"]["cijfer"] == "7,5"

    edit(exercise, '"tellen",', '"turven",')
    cursus("bouw", "--cursus", own)
    before = snapshot(out)
    assert "handmatige scores" in refusal("nakijken", late, "--map", out)
    assert snapshot(out) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("        return None\n", "        return NIETS\n", "referentie"),
        ('{"return None": "return 0"}', '{"return None": "return"}', "kost geen punten"),
        ('{"return None": "return 0"}', '{"bestaat niet": ""}', "past niet"),
        ("[2], [2], [1], [1, 6]", "[2], [2], [1], [1]", "twee geldige voorbeelden"),
        ("from itertools", "form itertools", "SyntaxError"),
    ],
)
def test_the_build_refuses_an_unfair_or_broken_lesson(own, old, new, cause):
    only_the_example(own)
    edit(own / "oplossingen" / EXAMPLE / "opgave.py", old, new)
    before = snapshot(own / "notebooks")
    assert cause in refusal("bouw", "--cursus", own)
    assert snapshot(own / "notebooks") == before


def test_the_build_refuses_a_reference_that_needs_what_the_notebook_lacks(own):
    only_the_example(own)
    exercise = own / "oplossingen" / EXAMPLE / "opgave.py"
    edit(exercise, "== 0:", "== NUL:")
    edit(exercise, "def aanroepen", "NUL = 0\n\n\ndef aanroepen")
    assert "de referentie haalt het criterium" in refusal("bouw", "--cursus", own)


def test_the_build_refuses_a_lesson_whose_blank_earns_a_point(own):
    only_the_example(own)
    given_away = '```python\ndef specificiteit(c):\n    return c["tn"] / (c["tn"] + c["fp"])\n```\n\n## Opgave'
    edit(own / "oplossingen" / EXAMPLE / "les.md", "## Opgave", given_away)
    assert "een leeg antwoord haalt" in refusal("bouw", "--cursus", own)


def test_a_lesson_can_build_on_a_function_that_has_a_helper(own, tmp_path):
    only_the_example(own)
    exercise = own / "oplossingen" / EXAMPLE / "opgave.py"
    edit(exercise, "\n\ndef specificiteit", "from oplossingen import klasse_scores\n\n\ndef specificiteit")
    edit(exercise, "    fouten=[", "    bouwt_op=[klasse_scores],\n    fouten=[")
    cursus("bouw", "--cursus", own)
    answer = "def specificiteit(c): return klasse_scores(dict(tp=c['tn'], fn=c['fp'], fp=0, tn=0))['recall']"
    work = write(tmp_path / "in", {"a.ipynb": notebook(course.load(own).lessons[0], answer)})
    assert grade(work, tmp_path / "out", "--cursus", own)["a"]["totaal"] == "4"


def test_a_data_file_beside_the_notebooks_can_be_read_and_handed_back(own, tmp_path):
    write(own / "notebooks", {"labels.txt": b"01"})
    answer = changed("verwarring", {"in (0, 1)": "in list(map(int, open('labels.txt').read()))"})
    work = write(tmp_path / "in", {f"a/{ONE.file}": notebook(answer=answer), "a/labels.txt": b"01"})
    row = grade(work, tmp_path / "out", "--cursus", own)["a"]
    assert (row["totaal"], row["cijfer"]) == ("10", "3,3")


def test_the_build_does_not_overwrite_an_answer(own):
    write(own / "notebooks", {ONE.file: notebook()})
    assert "staat een antwoord" in refusal("bouw", "--cursus", own)
    assert json.loads((own / "notebooks" / ONE.file).read_bytes()) == notebook()
    assert "niet leeg" in refusal("kopieer", own)
