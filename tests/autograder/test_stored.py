"""What users stored with a released format opens whole."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import inline
from support import ONE, SWAPPED, by_hand, column, cursus, grades, notebook, report, sql, stored, table, write

MARKS = """SELECT id, manual_score FROM grade WHERE manual_score NOT NULL
    UNION SELECT id, manual_comment FROM comment WHERE manual_comment NOT NULL"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("stored"))


@pytest.fixture
def out(unpacked, tmp_path):
    return shutil.copytree(unpacked / "resultaten", tmp_path / "resultaten")


def numbers(folder):
    """The columns up to the grade."""
    return {student: list(row.values())[: list(row).index("cijfer") + 1] for student, row in grades(folder).items()}


def test_a_results_folder_gives_the_same_grades_holds_and_feedback(unpacked, out):
    before = unpacked / "resultaten"
    inline.cursus("export", out)
    assert json.loads((out / "cursus.json").read_bytes())["format"] == 2
    assert numbers(out) == numbers(before)
    assert sql(out, MARKS) == sql(before, MARKS)
    for student, row in grades(before).items():
        assert row["opmerking"].partition(". Les")[0] in grades(out)[student]["opmerking"]
    assert "Alleen FP en FN omgedraaid." in report(out, "2")
    assert "Je lijkt FP en FN te verwisselen" in report(out, "2")
    assert "Een FN is erger." in report(out, "1")
    assert "eerdere versie" not in report(out, "1") + report(out, "2")
    assert sorted(map(str, table(out / "bestanden.csv"))) == sorted(map(str, table(before / "bestanden.csv")))
    assert zipfile.ZipFile(out / "feedback.zip").namelist() == zipfile.ZipFile(before / "feedback.zip").namelist()
    assert (out / "cijfers-bewaard-1.csv").read_bytes() == (before / "cijfers.csv").read_bytes()


@pytest.mark.parametrize("sources", [[], ["download.zip", "klas"]], ids=["what-it-holds", "the-same-sources"])
def test_grading_it_again_keeps_every_mark(unpacked, out, sources):
    inline.cursus("nakijken", *(unpacked / name for name in sources), "--map", out)
    assert numbers(out) == numbers(unpacked / "resultaten")
    assert sql(out, MARKS) == sql(unpacked / "resultaten", MARKS)
    by_hand(out, "dirk", "verwarring-tellen", score=5)
    inline.cursus("export", out)
    assert grades(out)["dirk"]["cijfer"] == "20,0"


def test_its_class_folder_again_does_not_undo_a_later_file(unpacked, out):
    assert "niet duidelijk" not in inline.grade(unpacked / "klas", out)["dirk"]["opmerking"]


def test_its_earlier_attempts_and_their_times_are_there_for_a_deadline(out):
    row = inline.grade(None, out, "--deadline", "30-9-2026")["1"]
    assert (row["verwarring"], row["ingeleverd"]) == ("5", "24-9-2026 21:26")


def test_a_mark_in_it_is_held_when_its_work_changes(out, tmp_path):
    write(tmp_path, {"2.ipynb": notebook(answer=SWAPPED + "# nieuw")})
    row = inline.grade(tmp_path / "2.ipynb", out)["2"]
    assert (row["totaal"], row["cijfer"]) == ("17,5", "")


KILLED = """
import os, sys
from autograder import cli
from autograder.store import folder, journal, migration, records
{} = lambda *arguments, **options: os._exit(9)
cli.main()
"""


@pytest.mark.parametrize("moment", ["records.put", "journal.update", "folder.Folder.save"])
def test_the_migration_survives_a_kill(unpacked, out, moment):
    assert subprocess.run([sys.executable, "-c", KILLED.format(moment), "export", out]).returncode == 9
    inline.cursus("export", out)
    assert numbers(out) == numbers(unpacked / "resultaten")
    assert sql(out, MARKS) == sql(unpacked / "resultaten", MARKS)


def test_saved_notebooks_get_full_marks_without_a_remark(unpacked, tmp_path):
    row = inline.grade(unpacked / "notebooks", tmp_path, "--student", "a")["a"]
    assert (row["cijfer"], row["opmerking"]) == ("10,0", "")
    assert f"Voorbeeldantwoord bij les {ONE.number}." in report(tmp_path, "a")


def test_an_own_course_and_its_results(unpacked, tmp_path):
    out = shutil.copytree(unpacked / "eigen-resultaten", tmp_path / "out")
    for command in ["export", out], ["nakijken", unpacked / "eigen-klas", "--map", out, "--cursus", unpacked / "eigen"]:
        cursus(*command)
        assert column(grades(out), "cijfer") == {"anna": "8,0", "bob": ""}
        assert "Precies." in report(out, "anna")
    cursus("bundel", tmp_path / "b.zip", "--cursus", unpacked / "eigen", "--les", "4")
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith(".ipynb")] == ["04_specificiteit.ipynb"]


@pytest.mark.parametrize(
    "command", [["export", "resultaten"], ["nakijken"], ["nakijken", "download.zip"]], ids=" ".join
)
def test_a_folder_of_format_2_gives_the_very_same_list(tmp_path, command):
    out = stored(tmp_path, version=2) / "resultaten"
    before = (out / "cijfers.csv").read_bytes(), sql(out, MARKS)
    (out / "rapporten/2.html").unlink()
    inline.cursus(*command, cwd=tmp_path)
    assert ((out / "cijfers.csv").read_bytes(), sql(out, MARKS)) == before
    assert not list(out.glob("cijfers-bewaard-*"))
    assert "Alleen FP en FN omgedraaid." in report(out, "2")
