"""`eigen_functie` finds the function that the grader would count, or says truly why it cannot."""

import pytest

from examining import ANSWER, STUB, USES, around
from leshulp import eigen_functie, probeer
from support import ONE, SWAPPED, THREE, blank, notebook, write

ONE_MISS = {"tp": 0, "fp": 0, "fn": 1, "tn": 0}
FIRST_CELL = f"verwarring = eigen_functie('verwarring', '{ONE.file}')"
WORKS = {
    "plain": notebook(),
    "filled-by-calls": around(USES, above=["GELDIG = []", "GELDIG.append(0)\nGELDIG.append(1)"]),
    "filled-by-another-name": around(USES, above=["GELDIG = []\nook = GELDIG\nook += [0, 1]"]),
    "filled-by-a-helper": around(USES, above=["GELDIG = []\ndef vul():\n    GELDIG.extend([0, 1])"], under=["vul()"]),
    "filled-as-an-argument": around(USES, above=["def vul(lijst):\n    lijst += [0, 1]\nGELDIG = []\nvul(GELDIG)"]),
    "with-a-margin": around(USES, under=["    GELDIG = 0, 1"]),
    "from-a-script": around(USES, above=["%run hulp.py"]),
    "above-the-stub": around(STUB, above=[ANSWER]),
    "spoiled-below": around(below=[SWAPPED]),
    "corrected-below": around(SWAPPED, below=[ANSWER]),
    "result-under-its-name": around(under=["verwarring = verwarring([1], [1])"]),
    "among-experiments": around(under=["open('proef', 'w')", "%%writefile proef\n1", "while True: pass", "def ("]),
}


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"hulp.py": b"GELDIG = 0, 1", THREE.file: blank(THREE)}))


@pytest.mark.parametrize("name", WORKS)
def test_the_function_works_and_no_experiment_runs(tmp_path, name):
    write(tmp_path, {ONE.file: WORKS[name]})
    assert eigen_functie("verwarring", ONE.file)([1], [0]) == ONE_MISS
    assert not (tmp_path / "proef").exists()


@pytest.mark.parametrize("left", [{}, {ONE.file: blank()}], ids=["renamed", "copied"])
def test_a_renamed_lesson_is_found_by_its_content(tmp_path, capsys, left):
    write(tmp_path, {"mijn les.ipynb": notebook(), "klad.ipynb": notebook(THREE, SWAPPED), "kapot.ipynb": b"{"} | left)
    assert eigen_functie("verwarring", ONE.file)([1], [0]) == ONE_MISS
    assert "geladen uit mijn les.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "staat niet in deze map"),
        ({ONE.file: blank()}, "Maak die opgave"),
        ({ONE.file: b"{"}, "niet gevonden"),
        ({ONE.file: notebook(answer=ANSWER.replace("pred):", "pred)", 1))}, "syntaxfout, bij: def verwarring(ys, pred)\n"),
    ],
    ids=["absent", "blank", "damaged", "syntax"],
)  # fmt: skip
def test_the_true_cause_is_named(tmp_path, capsys, files, cause):
    write(tmp_path, files)
    with pytest.raises(NotImplementedError):
        eigen_functie("verwarring", ONE.file)([1], [0])
    said = capsys.readouterr().out
    assert cause in said
    assert said.count("\n") == 3


def test_the_lesson_goes_on_without_it(capsys):
    assert probeer(eigen_functie("verwarring", ONE.file), [1], [0]) is None
    assert "Maak eerst de opgave" in capsys.readouterr().out


def test_a_pasted_function_survives_the_first_cell(capsys):
    third = {"eigen_functie": eigen_functie}
    for cell in FIRST_CELL, ANSWER, FIRST_CELL:
        exec(cell, third)
    assert third["verwarring"]([1], [0]) == ONE_MISS
    assert "blijft staan" in capsys.readouterr().out


def test_a_fetched_function_is_fetched_anew(tmp_path):
    third = {"eigen_functie": eigen_functie}
    for answer in SWAPPED, ANSWER:
        write(tmp_path, {ONE.file: notebook(answer=answer)})
        exec(FIRST_CELL, third)
    assert third["verwarring"]([1], [0]) == ONE_MISS
