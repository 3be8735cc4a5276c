"""An open question keeps its id from build to build, and one with points keeps its model answer from learners."""

import json
import re
import shutil
import zipfile

import pytest

from autograder.course import model as course
from autograder.course.build import notebook as building
from autograder.errors import UserError
from support import BIN, OPGAVEN, ROOT, cursus, grade, notebook, run, write

WORST = "Welke fout vind je bij een medische test het ergst, en waarom?"
LAZY = "Wat is de recall van een filter dat alles doorlaat?"
RARE = "Waarom misleidt accuracy als een klasse zeldzaam is?"
REWORDED = "Welke fout vind je bij een medische test erger, en waarom?"
SECRET = "<details><summary>Bekijk een voorbeeldantwoord</summary><blockquote>\n\nGEHEIM\n\n</blockquote></details>"


def question(text, options="punten=1", below=""):
    return f'{text}\n\n<!-- #region rol="open" {options} -->\n<!-- #endregion -->\n\n{below}\n\n'


@pytest.fixture
def build(tmp_path):
    """Build a lesson with these questions, over the build before it. Returns its source and release."""

    def build_lesson(*questions):
        text = '# Les\n\n```python rol="opgave"\n```\n\n```python rol="punten"\n```\n\n' + "".join(questions)
        write(tmp_path, {"les_01/les.md": text.encode()})
        source, release = building.generate(tmp_path / "les_01/les.md", "01", OPGAVEN["verwarring"])
        write(tmp_path, {course.BUILT: {"lessons": [{"release": release}]}})
        return source, release

    return build_lesson


@pytest.fixture
def numbers(build):
    def numbers_of(*texts):
        _, release = build(*(text if "#region" in text else question(text) for text in texts))
        return [int(part.id.removeprefix("verwarring-open-")) for part in course.questions_in(release)]

    return numbers_of


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([RARE, WORST, LAZY], [3, 1, 2]),
        ([LAZY], [2]),
        ([LAZY, WORST], [2, 1]),
        ([LAZY, RARE, REWORDED], [2, 3, 1]),
        ([question(RARE, "id=1"), LAZY], [1, 2]),
        ([question(RARE, "id=7"), LAZY], [7, 2]),
    ],
    ids=["added", "removed", "moved", "reworded", "said to be the same", "said to be new"],
)
def test_a_question_keeps_its_number(numbers, texts, expected):
    assert numbers(WORST, LAZY) == [1, 2]
    assert numbers(*texts) == expected
    assert numbers(*texts) == expected


def test_the_number_of_a_removed_question_is_never_given_again(numbers):
    numbers(WORST, LAZY)
    numbers(WORST)
    numbers()
    assert numbers(RARE) == [3]


def test_questions_with_one_text_keep_their_order(numbers):
    numbers("Leg uit.", "Leg uit.")
    assert numbers(RARE, "Leg uit.", "Leg uit.") == [3, 1, 2]


@pytest.mark.parametrize(
    ("texts", "advice"),
    [
        ([RARE, LAZY], f"id=3 voor een nieuwe vraag, of id=1 voor ‘{WORST}’"),
        ([WORST, WORST, LAZY], "id=3 voor een nieuwe vraag"),
        ([REWORDED, REWORDED + " Leg uit.", LAZY], "id=3 voor een nieuwe vraag"),
        ([question(WORST, "id=1"), question(LAZY, "id=1")], "hetzelfde id"),
        ([question(WORST, 'id="een"')], "geheel getal"),
    ],
)
def test_the_build_refuses_to_guess(numbers, texts, advice):
    numbers(WORST, LAZY)
    with pytest.raises(UserError, match=re.escape(advice)):
        numbers(*texts)


def test_a_damaged_build_is_not_taken_for_a_first_one(numbers, tmp_path):
    write(tmp_path, {course.BUILT: b'{"lessons": ['})
    with pytest.raises(UserError, match="beschadigd"):
        numbers(WORST)


@pytest.mark.parametrize(
    "below",
    [
        SECRET,
        f"{SECRET}\n\n\n{SECRET}",
        f"Vergelijk daarna.\n\n{SECRET}",
        f"```python\nprint()\n```\n\n{SECRET}",
        "<DETAILS open><summary>Kijk</summary><details>Eerst dit.</details>GEHEIM</DETAILS>",
    ],
)
def test_the_model_answer_of_a_question_with_points_is_in_the_source_alone(build, below):
    prediction = "**Voorspel.**\n\n<details><summary>Ja</summary>BLIJFT</details>"
    source, release = build(question(WORST, below=f"{below}\n\n{prediction}"))
    assert "GEHEIM" in json.dumps(source)
    assert "GEHEIM" not in json.dumps(release)
    assert "BLIJFT" in json.dumps(release)


def test_a_question_without_points_keeps_its_model_answer(build):
    _, release = build(question(WORST), question(LAZY, "punten=0", SECRET))
    assert "GEHEIM" in json.dumps(release)


@pytest.mark.parametrize("stub", [course.TEXT_STUB, "*Dubbelklik hier en schrijf je antwoord.*"])
def test_the_instruction_is_no_part_of_an_answer(stub):
    assert course.without_stub(stub) == ""
    assert course.without_stub(f"Een FN.{stub}") == "Een FN."


def test_an_own_course_with_a_model_answer_and_a_criterion_without_points(tmp_path):
    own, exchange = tmp_path / "cursus", tmp_path / "nbgrader"
    cursus("kopieer", own)
    for folder in own.glob("oplossingen/les_*"):
        shutil.rmtree(folder)
    folder = shutil.copytree(ROOT / "docs/example/les_04_specificiteit", own / "oplossingen/les_04_specificiteit")
    text, exercise = ((folder / name).read_text(encoding="utf-8") for name in ("les.md", "opgave.py"))
    free = exercise.replace('"Geen gewone mail",\n            1,', '"Geen gewone mail",\n            0,')
    write(folder, {"les.md": f"{text}\n{SECRET}\n".encode(), "opgave.py": free.encode()})
    cursus("bouw", "--cursus", own)

    cursus("bundel", tmp_path / "les.zip", "--cursus", own)
    with zipfile.ZipFile(tmp_path / "les.zip") as archive:
        assert [name for name in archive.namelist() if b"GEHEIM" in archive.read(name)] == []

    (lesson,) = course.load(own).lessons
    cursus("bundel", "--nbgrader", exchange, "--cursus", own)
    run(BIN / "nbgrader", "generate_assignment", "verwarringsmatrix", "--force", cwd=exchange)
    assert json.loads((exchange / "release/verwarringsmatrix" / lesson.file).read_bytes()) == lesson.release

    answer = "def specificiteit(c):\n    return c['tn'] / (c['tn'] + c['fp'])"
    work = write(tmp_path / "in", {f"a/{lesson.file}": notebook(lesson, answer)})
    row = grade(work, tmp_path / "uit", "--cursus", own)["a"]
    assert (row["totaal"], row["maximum"]) == ("3", "4")
    assert [path for path in (tmp_path / "uit/rapporten").iterdir() if b"GEHEIM" in path.read_bytes()] == []
