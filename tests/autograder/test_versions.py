"""Which of a learner's files counts."""

import io
import os
import zipfile
from random import Random

import pytest

from inline import cursus, grade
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
    column,
    grades,
    notebook,
    report,
    sql,
    table,
    write,
    write_zip,
    zipped,
)

GOOD, BAD = notebook(), notebook(answer=SWAPPED)
TRUNCATED = as_bytes(GOOD)[:4000]
WITH_HELPER = "from hulp import GELDIG\n" + changed("verwarring", {"not in (0, 1)": "not in GELDIG"})


def fresh(*texts):
    return {"cells": list(map(code_cell, texts)), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


# name: (the files for the first lesson; what the remark says)
FOUND = {
    "renamed": ({"les (1).ipynb": GOOD}, "les (1).ipynb"),
    "names-swapped": ({TWO.file: GOOD, ONE.file: notebook(TWO)}, TWO.file),
    "extension": ({f"{ONE.file}.txt": GOOD}, ".txt"),
    "subfolders": ({f"a/b/{ONE.file}": GOOD}, ""),
    "zip-in-zip": ({"werk.zip": zipped({"binnen.zip": zipped(all_three())})}, ""),
    "litter": ({ONE.file: GOOD, f".ipynb_checkpoints/{ONE.file}": BAD, "__MACOSX/._a.ipynb": b"\0"}, ""),
    "blank-beside-solved": ({ONE.file: blank(), "kopie.ipynb": GOOD}, "kopie.ipynb"),
    "pdf-beside": ({ONE.file: GOOD, f"{ONE.name}.pdf": b"%PDF-1.4"}, ""),
    "word-file-in-zip": ({"werk.zip": zipped({ONE.file: GOOD, "a.docx": zipped({"[Content_Types].xml": Random(0).randbytes(9999)})})}, ""),
    "own-module": ({ONE.file: notebook(answer=WITH_HELPER), "hulp.py": b"GELDIG = 0, 1"}, ""),
    "equal-versions": ({"a.ipynb": GOOD, "b.ipynb": notebook(answer=RIGHT["verwarring"] + "# b")}, "evenveel punten"),
}  # fmt: skip
HELD = {
    "truncated": ({ONE.file: TRUNCATED}, "beschadigd"),
    "empty-file": ({ONE.file: b""}, "is leeg"),
    "pdf": ({"les1.pdf": b"%PDF-1.4"}, "pdf"),
    "as-script": ({"les1.py": RIGHT["verwarring"].encode()}, "is geen notebook"),
    "damaged-second-version": ({ONE.file: BAD, "nieuw.ipynb": b"{"}, "misschien meetelt"),
    "two-versions": ({"a.ipynb": GOOD, "b.ipynb": BAD}, "niet duidelijk"),
    "many-versions": ({f"{n}.ipynb": notebook(answer=f"{SWAPPED}# {n}") for n in range(7)}, "grens van 5 versies"),
    "too-many-cells": ({ONE.file: fresh(*["1"] * 2001)}, "2000 cellen"),
    "too-long-a-cell": ({ONE.file: notebook(answer=RIGHT["verwarring"] + "#" * 100_001)}, "100000 tekens"),
    "too-deep": ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({ONE.file: GOOD})})})})}, "diep"),
    "bomb": ({"a.zip": zipped({ONE.file: bytes(101 * 2**20)})}, "100 MB"),
}  # fmt: skip
WHOLE = {
    "all-in-one": {"alles.ipynb": fresh("def deel(a, b): return a / b if b else None", *RIGHT.values())},
    "concatenated": {"alles.ipynb": blank() | {"cells": [cell for nb in all_three().values() for cell in nb["cells"]]}},
    "only-three": {THREE.file: notebook(THREE)},
    "wrong-first": all_three() | {ONE.file: BAD},
    "wrong-pasted": all_three() | {THREE.file: notebook(THREE, SWAPPED + RIGHT["bij_drempel"])},
    "other-notebook": all_three() | {TWO.file: fresh("import this")},
    "untouched": {lesson.file: blank(lesson) for lesson in LESSONS},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")
    for name, (files, _) in (FOUND | HELD).items():
        write(folder / "in" / name, {lesson.file: notebook(lesson) for lesson in LESSONS[1:]} | files)
    for name, files in WHOLE.items():
        write(folder / "in" / name, files)
    return grade(folder / "in", folder / "out"), folder / "out"


@pytest.mark.parametrize("name", FOUND)
def test_a_notebook_is_known_by_its_content(graded, name):
    row, remark = graded[0][name], FOUND[name][1]
    assert row["cijfer"] == "10,0", row["opmerking"]
    assert remark in row["opmerking"]
    assert remark in report(graded[1], name)
    assert remark or not row["opmerking"]


@pytest.mark.parametrize("name", HELD)
def test_a_person_must_look(graded, name):
    row = graded[0][name]
    assert (row["cijfer"], row["klasse_scores"], row["bij_drempel"]) == ("", "10", "10")
    assert HELD[name][1] in row["opmerking"]


def test_answers_count_wherever_they_stand_and_an_error_is_charged_once(graded):
    assert {name: [graded[0][name][lesson.function] for lesson in LESSONS] for name in WHOLE} == {
        "all-in-one": ["10", "10", "10"],
        "concatenated": ["10", "10", "10"],
        "only-three": ["0", "0", "10"],
        "wrong-first": ["5", "10", "10"],
        "wrong-pasted": ["10", "10", "10"],
        "other-notebook": ["10", "0", "10"],
        "untouched": ["0", "0", "0"],
    }


def test_what_is_missing_is_named_and_flagged(graded):
    rows, out = graded
    assert "Les 1: Niet ingeleverd." in rows["only-three"]["opmerking"]
    assert f"Les 2: Niet ingeleverd. In ‘{TWO.file}’" in rows["other-notebook"]["opmerking"]
    assert report(out, "untouched").count("geen antwoord gevonden") == 3
    assert "untouched" in (out / "overzicht.html").read_text(encoding="utf-8").partition('<section id="fouten">')[0]


def test_originals_are_kept_and_every_file_is_accounted_for(graded):
    assert TRUNCATED in [path.read_bytes() for path in (graded[1] / "ingeleverd/truncated").iterdir()]
    uses = {row["bestand"]: row["gebruik"] for row in table(graded[1] / "bestanden.csv")}
    assert uses[f"litter/{ONE.file}"] == "gebruikt voor les 1"
    assert uses["litter/.ipynb_checkpoints"] == "niet gebruikt: is een systeembestand of reservekopie"
    assert uses[f"pdf-beside/{ONE.name}.pdf"] == "niet gebruikt: is een pdf en geen notebook"
    assert uses[f"blank-beside-solved/{ONE.file}"] == "niet gebruikt: een andere versie telt"
    assert uses["all-in-one/alles.ipynb"] == "gebruikt voor les 1, 2 en 3"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_a_lesson_a_week(tmp_path, out):
    assert grade(write(tmp_path / "1", all_three("a/")), out, "--les", "1")["a"]["cijfer"] == "10,0"
    assert grade(write(tmp_path / "late", {f"b/{ONE.file}": GOOD}), out)["b"]["cijfer"] == "10,0"
    week = {f"a/{ONE.file}": BAD, f"a/{TWO.file}": notebook(TWO), f"a/{THREE.file}": blank(THREE)}
    rows = grade(write(tmp_path / "2", week), out, "--les", "2")
    assert [(row["verwarring"], row["klasse_scores"], row["maximum"]) for row in rows.values()] == [
        ("10", "10", "20"),
        ("10", "0", "20"),
    ]
    assert grade(None, out, "--les", "3")["a"]["totaal"] == "30"


def test_lesson_3_finds_the_learners_lesson_1_whatever_les_says(tmp_path, out):
    third = f"keuze = eigen_functie('keuze', '{ONE.file}')\n" + changed("bij_drempel", {"kans >= t": "keuze(kans, t)"})
    files = {
        f"a/{ONE.file}": notebook(answer=RIGHT["verwarring"] + "def keuze(k, t): return k >= t"),
        f"a/{THREE.file}": notebook(THREE, third),
    }
    assert grade(write(tmp_path / "in", files), out, "--les", "3")["a"]["cijfer"] == "10,0"


@pytest.mark.parametrize(
    "name", ["a_101_5001_{}", "A B_1_assignsubmission_file_{}", "Les_a_attempt_2026-03-05-18-12-00_{}"]
)
def test_an_own_module_keeps_its_name_in_a_download(tmp_path, out, name):
    files = {name.format(ONE.file): notebook(answer=WITH_HELPER), name.format("hulp.py"): b"GELDIG = 0, 1"}
    (row,) = grade(write_zip(tmp_path / "d.zip", files), out, "--les", "1").values()
    assert row["cijfer"] == "10,0"


def test_an_older_download_does_not_replace_a_newer_attempt(tmp_path, out):
    for date, nb in ("Oct 1, 2024 1005 AM", GOOD), ("Sep 24, 2024 926 PM", BAD):
        rows = grade(write_zip(tmp_path / "d.zip", {f"1-2 - A B - {date}/{ONE.file}": nb}), out)
    assert (rows["1"]["totaal"], rows["1"]["ingeleverd"]) == ("10", "1-10-2024 10:05")


@pytest.mark.parametrize("order", [(0, 1, 0), (1, 0)])
def test_canvas_downloads_are_ordered_by_their_uploads(tmp_path, out, order):
    downloads = [{"a_101_5001_x.ipynb": GOOD}, {"a_101_60001_x-1.ipynb": BAD}]
    for index in order:
        rows = grade(write_zip(tmp_path / "d.zip", downloads[index]), out, "--les", "1")
    assert rows["101"]["cijfer"] == "5,1"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a_101_90002_les1 definitief.ipynb": GOOD, "a_101_90003_les1 oud.ipynb": BAD}, "welke versie"),
        ({"a_101_5001_les1.ipynb": GOOD, "a_101_5002_les1-1.ipynb": TRUNCATED}, "beschadigd"),
        ({"a_101_link.html": b"<a>", "b_102_5001_x.ipynb": GOOD}, "a_101_link.html"),
        ({"a_LATE_101_text.html": b"<p>"}, "text.html"),
    ],
)
def test_one_canvas_download_is_one_attempt(tmp_path, out, files, cause):
    row = grade(write_zip(tmp_path / "d.zip", files), out, "--les", "1")["101"]
    assert (row["cijfer"], cause in row["opmerking"]) == ("", True)


@pytest.mark.parametrize(
    ("downloads", "expected"),
    [
        ([(BAD, 1), (GOOD, 3), (BAD, 5)], "5,1"),
        ([(BAD, 1), (GOOD, 3), (BAD, 1)], ""),
        ([(BAD, 1), (GOOD, 1), (BAD, 1)], ""),
        ([(GOOD, 3), (BAD, 1)], ""),
        ([(GOOD, 1), (BAD, 3), (BAD, 5)], "5,1"),
    ],
    ids=["handed-in-again", "first-download-again", "cannot-tell", "older-download-later", "unchanged"],
)
def test_moodle_downloads_have_no_dates(tmp_path, out, downloads, expected):
    for number, (nb, day) in enumerate(downloads):
        files = {"A B_1_assignsubmission_file/x.ipynb": nb}
        rows = grade(write_zip(tmp_path / f"{number}.zip", files, (2027, 2, day, 9, 0, 0)), out, "--les", "1")
    assert rows["1"]["cijfer"] == expected
    assert grade(tmp_path / "0.zip", out) == rows


def test_the_class_again_does_not_undo_a_better_file(tmp_path, out):
    write(tmp_path, {f"klas/anna/{ONE.file}": BAD, "anna.ipynb": GOOD})
    for source in "klas", "anna.ipynb", "klas":
        rows = grade(tmp_path / source, out)
    assert rows["anna"]["verwarring"] == "10"

    write(tmp_path, {f"klas/anna/{ONE.file}": BAD, f"klas/anna/{TWO.file}": notebook(TWO)})
    assert grade(tmp_path / "klas", out)["anna"]["totaal"] == "20"
    os.rename(tmp_path / "klas", tmp_path / "kopie")  # noqa: PTH104
    assert "niet duidelijk" in grade(tmp_path / "kopie", out)["anna"]["opmerking"]


@pytest.mark.parametrize("spare", [GOOD, TRUNCATED], ids=["version", "damaged"])
def test_taking_the_spare_file_out_of_the_source_ends_the_hold(tmp_path, out, spare):
    source = write(tmp_path / "klas", {"anna/a.ipynb": BAD, "anna/b.ipynb": spare})
    assert grade(source, out, "--les", "1")["anna"]["cijfer"] == ""
    (source / "anna/b.ipynb").unlink()
    assert grade(source, out)["anna"]["cijfer"] == "5,1"


def test_a_damaged_download_is_mended_by_a_good_one(tmp_path, out):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(f"a/{ONE.file}", as_bytes(GOOD))
    write(tmp_path, {"d.zip": buffer.getvalue().replace(b"cells", b"cel1s")})
    assert "beschadigd in de zip" in grade(tmp_path / "d.zip", out, "--les", "1")["a"]["opmerking"]
    write(tmp_path, {"d.zip": buffer.getvalue()})
    assert grade(tmp_path / "d.zip", out)["a"]["cijfer"] == "10,0"


def test_an_untouched_notebook_does_not_replace_an_answer(tmp_path, out):
    files = {f"1-2 - A B - Oct {day}, 2024 1005 AM/{ONE.file}": nb for day, nb in [(1, GOOD), (2, blank())]}
    row = grade(write_zip(tmp_path / "d.zip", files), out)["1"]
    assert (row["totaal"], "laatste versie is leeg" in row["opmerking"]) == ("10", True)


def test_nbgraders_timestamp_is_kept(tmp_path, out):
    files = {f"submitted/a/ps/{ONE.file}": GOOD, "submitted/a/ps/timestamp.txt": b"2027-02-01 22:30:00.123456 UTC"}
    assert grade(write(tmp_path / "hub", files), out)["a"]["ingeleverd"] == "1-2-2027 23:30"
    assert sql(out, "SELECT timestamp FROM submitted_assignment") == [("2027-02-01 22:30:00.123456",)]
    assert (out / "submitted/a/verwarringsmatrix/timestamp.txt").read_bytes() == files["submitted/a/ps/timestamp.txt"]


def test_a_replacement_from_elsewhere_is_pointed_out_and_can_be_taken_back(tmp_path):
    write(tmp_path, {f"x/jan/{ONE.file}": GOOD, f"y/jan/{ONE.file}": BAD, f"y/typo/{ONE.file}": BAD})
    out = tmp_path / "x/out"
    grade(tmp_path / "x", out)
    assert "vervangt werk onder dezelfde naam uit ‘x’" in grade(tmp_path / "y", out)["jan"]["opmerking"]
    assert column(grade(tmp_path / "x", out, "--volledig"), "totaal") == {"jan": "10"}
    assert len(list((out / "ingeleverd/jan").iterdir())) == 1


def test_volledig_leaves_nothing_stale(tmp_path, out):
    grade(write_zip(tmp_path / "d.zip", {"Weg Gegaan_77_assignsubmission_file/x": GOOD}), out)
    cursus("export", out, "--les", "1")
    grade(write(tmp_path / "klas", {f"anna/{ONE.file}": GOOD}), out, "--volledig")
    assert not [path for path in out.rglob("*") if path.stem == "77" or path.name == "feedback.zip"]
    assert (sql(out, "SELECT id FROM student"), set(grades(out / "les-1"))) == ([("anna",)], {"anna"})


def test_without_a_source_the_folder_is_graded_again(tmp_path, out):
    before = grade(write_zip(tmp_path / "d.zip", all_three("a/")), out)
    (tmp_path / "d.zip").unlink()
    assert "1 student nagekeken" in cursus("nakijken", "--map", out)
    assert grades(out) == before


def test_a_newer_answer_in_another_lessons_notebook_counts_but_a_pasted_one_does_not(tmp_path, out):
    wrong = notebook(TWO, changed("klasse_scores", {"deel(2 * tp, 2": "deel(tp, 2"}))
    grade(write(tmp_path / "1", {f"a/{ONE.file}": GOOD, f"a/{TWO.file}": wrong}), out)
    third = notebook(THREE, SWAPPED + RIGHT["klasse_scores"] + RIGHT["bij_drempel"])
    assert grade(write(tmp_path / "2", {f"a/{THREE.file}": third}), out)["a"]["totaal"] == "30"


def test_an_answer_as_a_script_beside_a_notebook_is_a_doubt(tmp_path, out):
    grade(write(tmp_path / "1", {f"a/{ONE.file}": BAD}), out)
    later = {"a/les1.py": RIGHT["verwarring"].encode(), f"a/{TWO.file}": notebook(TWO)}
    assert grade(write(tmp_path / "2", later), out)["a"]["cijfer"] == ""


def test_a_kept_file_that_was_deleted_comes_back_with_its_source(tmp_path, out):
    grade(write(tmp_path / "in", {f"a/{ONE.file}": GOOD}), out, "--les", "1")
    next((out / "ingeleverd/a").iterdir()).unlink()
    assert [grade(source, out)["a"]["cijfer"] for source in (None, tmp_path / "in")] == ["", "10,0"]


def test_a_forgotten_les_is_pointed_out_and_can_be_put_right(tmp_path, out):
    source = write(tmp_path / "week", {f"a/{ONE.file}": GOOD})
    assert "niemand heeft les 2 en 3 ingeleverd" in cursus("nakijken", source, "--map", out)
    cursus("export", out, "--les", "3")
    assert grade(source, out, "--les", "1", "--volledig")["a"]["cijfer"] == "10,0"
    assert not [*out.glob("les-3/*"), *out.glob(f"autograded/*/*/{THREE.file}")]
    later = write(tmp_path / "later", {f"a/{TWO.file}": notebook(TWO)})
    assert "Niet nagekeken: 1 notebook van les 2" in cursus("nakijken", later, "--map", out)


def test_volledig_for_one_learner_takes_back_a_misfiled_notebook(tmp_path, out):
    write(tmp_path, {f"klas/a/{ONE.file}": GOOD, f"klas/b/{ONE.file}": GOOD, "mail.ipynb": BAD})
    grade(tmp_path / "klas", out, "--les", "1")
    grade(tmp_path / "mail.ipynb", out, "--student", "a")
    assert column(grade(tmp_path / "klas/a", out, "--student", "a", "--volledig"), "totaal") == {"a": "10", "b": "10"}
    assert "uit de map gehaald: 1 student (b)" in cursus("nakijken", tmp_path / "klas/a", "--map", out, "--volledig")


def test_a_damaged_file_holds_only_the_lesson_that_it_is_named_after(tmp_path, out):
    grade(write(tmp_path / "klas", {f"a/{ONE.file}": TRUNCATED}), out)
    assert grade(write(tmp_path / "mail", {"a.ipynb": GOOD}), out)["a"]["cijfer"] == "3,7"
