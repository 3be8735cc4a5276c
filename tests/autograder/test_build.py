"""The build, and an instructor's own course with the manual's fourth lesson."""

import json
import re
import shutil
import zipfile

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
    write_zip,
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


def test_a_mark_is_held_when_its_maximum_changes(own, tmp_path):
    out = tmp_path / "out"
    for folder in own.glob("oplossingen/les_0[234]*"):
        shutil.rmtree(folder)
    grade(write(tmp_path / "in", {f"a/{ONE.file}": notebook(answer=SWAPPED)}), out, "--les", "1")
    by_hand(out, "a", "verwarring-tellen", score=5)
    exercise = own / "oplossingen/les_01_verwarringsmatrix/opgave.py"
    exercise.write_text(re.sub(r'("Tellen",\s*)5', r"\g<1>20", exercise.read_text(encoding="utf-8")), encoding="utf-8")
    cursus("bouw", "--cursus", own)
    row = grade(tmp_path / "in", out, "--cursus", own)["a"]
    assert (row["totaal"], row["maximum"], row["cijfer"]) == ("10", "25", "")
    assert "ging van 5 naar 20" in row["opmerking"]


def test_results_and_work_beside_the_notebooks_are_never_handed_out(own):
    inside = own / "notebooks"
    peek = changed("verwarring", {"    return c": "    ys or open('resultaten/cursus.json')\n    return c"})
    files = {f"klas/a/{ONE.file}": notebook(answer=peek), "klas/a/hulp.py": b"", "data/labels.txt": b"01"}
    write(inside, files | {"lijst.csv": b"Student,ID,Section,Les (7)\nA,1,A,9\n"})
    write_zip(inside / "download.zip", all_three("b/"))
    cursus("nakijken", "klas", "download.zip", "--cursus", "..", cwd=inside)
    assert grades(inside / "resultaten")["a"]["verwarring"] != "10"
    shutil.copy(inside / "resultaten/cijfers.csv", inside)
    cursus("bundel", "--nbgrader", "hub", "--cursus", "..", cwd=inside)
    for _ in range(2):
        assert "gaan mee: data/labels.txt." in cursus("bundel", "--cursus", "..", cwd=inside).stdout
    with zipfile.ZipFile(inside / "verwarringsmatrix.zip") as archive:
        tops = {name.partition("/")[0] for name in archive.namelist() if not name.endswith(".ipynb")}
    assert tops == {"leshulp", "data", "LEESMIJ.md", "requirements.txt"}


def test_a_course_on_another_topic_speaks_of_its_own(own, tmp_path):
    only_the_example(own)
    cursus("bouw", "--cursus", own)
    cursus("nakijken", "--voorbeeld", "--cursus", own, "--map", tmp_path / "out")
    pages = [
        own / "notebooks/LEESMIJ.md",
        tmp_path / "out/overzicht.html",
        tmp_path / "out/rapporten/voorbeeld-01.html",
    ]
    for page in pages:
        text = page.read_text(encoding="utf-8")
        assert "pecificiteit" in text
        assert not re.search(r"matrix(?!\.zip)|verwarring\b|drempel|drie lessen", text)
