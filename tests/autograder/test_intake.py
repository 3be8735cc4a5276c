"""Whose a file is."""

import io
import re
import shlex
import zipfile

import pytest

from inline import cursus, grade, refusal
from support import (
    ONE,
    SWAPPED,
    THREE,
    TWO,
    all_three,
    blank,
    by_hand,
    column,
    grades,
    notebook,
    snapshot,
    table,
    write,
    write_zip,
    zipped,
)

GOOD, BAD = notebook(), notebook(answer=SWAPPED)


def receipt(label, name, user, *files):
    word = "Filename" if label == "Name" else "Bestandsnaam"
    return (f"{label}: {name} ({user})\r\n\r\n" + "".join(f"\t{word}: {file}\r\n" for file in files)).encode()


# The names are made up.
SOURCES = {
    "canvas": (
        {
            f"voorbeeldzoë_1001_100002_{ONE.name}-1.ipynb": GOOD,
            f"van_proef_LATE_1002_50003_{ONE.file}": BAD,
            f"student_2_1003_50004_{ONE.file}": GOOD,
            f"anon_77_50005_{ONE.file}": GOOD,
        },
        {"1001": ("voorbeeldzoë", 10), "1002": ("van_proef", 5), "1003": ("student_2", 10), "anon_77": ("anon_77", 10)},
    ),
    "moodle": (
        {
            f"Zoë Voorbeeld_11_assignsubmission_file/{ONE.file}": GOOD,
            f"Zoë Voorbeeld_12_assignsubmission_file_/{ONE.file}": BAD,
            f"Deelnemer_13_assignsubmission_file_{ONE.file}": GOOD,
            "Jan d'Proef_14_assignsubmission_file/werk.zip": write_zip(io.BytesIO(), {ONE.file: BAD}).getvalue(),
        },
        {"11": ("Zoë Voorbeeld", 10), "12": ("Zoë Voorbeeld", 5), "13": ("Deelnemer", 10), "14": ("Jan d'Proef", 5)},
    ),
    "brightspace": (
        {
            "index.html": b"<html>",
            f"21-900 - Zoë Voorbeeld - Sep 24, 2024 926 PM/{ONE.file}": BAD,
            f"21-900 - ZoÃ« Voorbeeld - Oct 1, 2024 1005 AM/{ONE.file}": GOOD,
            f"22-900 - Jan-Piet Proef - 5 maart 2026 1812/{ONE.file}": GOOD,
            f"22-900 - Jan-Piet Proef - 2 april 2026 905/{ONE.file}": BAD,
        },
        {"21": ("Zoë Voorbeeld", 10), "22": ("Jan-Piet Proef", 5)},
    ),
    "blackboard": (
        {
            "Week_1_z_voorbeeld_attempt_2026-03-05-18-12-00.txt": receipt("Name", "Zoë Voorbeeld", "z_voorbeeld"),
            f"Week_1_z_voorbeeld_attempt_2026-03-05-18-12-00_{ONE.file}": BAD,
            f"Week_1_z_voorbeeld_attempt_2026-03-06-08-00-00_{ONE.file}": GOOD,
            "Week_1_jan@example.org_poging_2026-03-05-18-12-00.txt": receipt("Naam", "Jan Proef", "jan@example.org", "a1b2"),
            "a1b2": BAD,
            f"Week_1_j_voorbeeld_poging_2026-03-05-18-12-00_{ONE.file}": GOOD,
        },
        {"z_voorbeeld": ("Zoë Voorbeeld", 10), "jan@example.org": ("Jan Proef", 5), "j_voorbeeld": ("j_voorbeeld", 10)},
    ),
    "folders": ({f"Zoë/{ONE.file}": GOOD, f"zoë/x/{ONE.file}": BAD}, {"Zoë": ("Zoë", 10), "zoë": ("zoë", 5)}),
    "zipped-with-its-folder": ({f"bron/a/{ONE.file}": GOOD, f"bron/b/{ONE.file}": BAD, "__MACOSX/._a": b""}, {"a": ("a", 10), "b": ("b", 5)}),
    "wrapped-download": ({f"x/A B_1_assignsubmission_file/{ONE.file}": GOOD}, {"1": ("A B", 10)}),
    "wrapped-blackboard": ({"x/L_a_attempt_2027-02-01-10-00-00.txt": receipt("Name", "A", "a"), "x/L_a_attempt_2027-02-01-10-00-00_x": GOOD}, {"a": ("A", 10)}),
    "zip-each": ({"a.zip": zipped({f"inleveren/{ONE.file}": GOOD}), "b oud.zip": zipped({f"inleveren/{ONE.file}": BAD})}, {"a": ("a", 10), "b oud": ("b oud", 5)}),
    "loose-like-canvas": (
        {"opdracht_1_1234567_anna.ipynb": GOOD, "opdracht_1_2345678_bob.ipynb": BAD},
        {"opdracht_1_1234567_anna": ("opdracht_1_1234567_anna", 10), "opdracht_1_2345678_bob": ("opdracht_1_2345678_bob", 5)},
    ),
    "one-number-two-names": ({"a_2026_1101_x.ipynb": GOOD, "b_2026_1102_x.ipynb": BAD}, {"a_2026_1101_x": ("a_2026_1101_x", 10), "b_2026_1102_x": ("b_2026_1102_x", 5)}),
    "folders-like-canvas": ({"anna/les1_2026_1234567_def.ipynb": GOOD, "bob/les1_2026_2345678_def.ipynb": BAD}, {"anna": ("anna", 10), "bob": ("bob", 5)}),
    "names-like-versions": (
        {"Lisa.ipynb": GOOD, "Lisa V.ipynb": BAD, "Jan.ipynb": GOOD, "Jan Oud.ipynb": BAD},
        {"Lisa": ("Lisa", 10), "Lisa V": ("Lisa V", 5), "Jan": ("Jan", 10), "Jan Oud": ("Jan Oud", 5)},
    ),
    "folders-like-versions": ({f"anna/{ONE.file}": GOOD, f"v01/{ONE.file}": BAD, f"v02/{ONE.file}": GOOD}, {"anna": ("anna", 10), "v01": ("v01", 5), "v02": ("v02", 10)}),
    "lesson-after-name": ({"Jan_les1.ipynb": GOOD, "jan les 2.ipynb": notebook(TWO), "jan_drempel.ipynb": notebook(THREE)}, {"Jan": ("Jan", 10)}),
    "lesson-before-name": ({f"{ONE.name}_a.ipynb": GOOD, f"{ONE.name}_b.ipynb": BAD}, {"a": ("a", 10), "b": ("b", 5)}),
    "only-lessons": ({"les1.ipynb": GOOD, "Kopie van Les 2 (1).ipynb": notebook(TWO), "hulp.py": b"x = 1"}, {"bron": ("bron", 10)}),
    "brightspace-without-space": (
        {f"5-9 - First Last- Jan 5, 2017 926 PM/{ONE.file}": BAD, f"5-9 - First Last- Jan 6, 2017 926 PM/{ONE.file}": GOOD},
        {"5": ("First Last", 10)},
    ),
    "dated": ({"2026_11_15_a.ipynb": GOOD, "2026_11_16_b.ipynb": BAD}, {"2026_11_15_a": ("2026_11_15_a", 10), "2026_11_16_b": ("2026_11_16_b", 5)}),
    "numbered-learners": ({"s_01.ipynb": GOOD, "s_02.ipynb": BAD}, {"s_01": ("s_01", 10), "s_02": ("s_02", 5)}),
    "one-learner": ({f"a/x/{ONE.file}": GOOD, f"a/y/{TWO.file}": notebook(TWO)}, {"a": ("a", 10)}),
    "nbgrader": (
        {f"submitted/a/ps/{ONE.file}": GOOD, "submitted/a/ps/submission_secret.txt": b"1", f"submitted/b/ps/{ONE.file}": blank(), "submitted/b/ps/submission_secret.txt": b"2", f"source/ps/{ONE.file}": BAD},
        {"a": ("a", 10), "b": ("b", 0)},
    ),
    "loose": ({"a.ipynb": GOOD, f"b_{ONE.file}": BAD, f"b_{TWO.file}": notebook(TWO)}, {"a": ("a", 10), "b": ("b", 5)}),
    "own-work": (all_three() | {"leshulp/a.py": b"", "LEESMIJ.md": b""}, {"bron": ("bron", 10)}),
}  # fmt: skip


@pytest.mark.parametrize("kind", SOURCES)
@pytest.mark.parametrize("packed", [True, False], ids=["zip", "folder"])
def test_recognises_whose_work_it_is(tmp_path, kind, packed):
    files, expected = SOURCES[kind]
    source = write_zip(tmp_path / "bron.zip", files) if packed else write(tmp_path / "bron", files)
    rows = grade(source, tmp_path / "out", "--les", "1")
    if kind == "brightspace":
        rows["21"]["naam"] = rows["21"]["naam"].replace("Ã«", "ë")
    assert {student: (row["naam"], int(row["totaal"])) for student, row in rows.items()} == expected
    assert all(row["cijfer"] and row["maximum"] == "10" and row["klasse_scores"] == "" for row in rows.values())
    assert len(table(tmp_path / "out/bestanden.csv")) == len(files)
    assert len({path.name.casefold() for path in (tmp_path / "out/rapporten").iterdir()}) == len(expected)
    assert [student for student, row in rows.items() if "Te laat" in row["opmerking"]] == ["1002"] * (kind == "canvas")


def test_one_number_with_two_names_is_two_learners(tmp_path):
    files = {
        f"7-{n} - {name} - Sep 24, 2024 926 PM/{ONE.file}": nb for n, name, nb in [(1, "A A", GOOD), (2, "B B", BAD)]
    }
    cursus("nakijken", write_zip(tmp_path / "d.zip", files), "--map", tmp_path / "out")
    rows = table(tmp_path / "out/cijfers.csv")
    assert [(row["naam"], row["totaal"]) for row in rows] == [("A A", "10"), ("B B", "5")]
    assert all("hetzelfde nummer" in row["opmerking"] for row in rows)


def test_namesakes_in_two_sources_stay_apart(tmp_path):
    write(tmp_path, {f"x/jan/{ONE.file}": GOOD, f"y/jan/{ONE.file}": BAD})
    cursus("nakijken", "x", "y", cwd=tmp_path)
    assert {name: row["totaal"] for name, row in grades(tmp_path / "resultaten").items()} == {
        "jan (x)": "10",
        "jan (y)": "5",
    }


def test_single_notebooks(tmp_path):
    write(tmp_path, all_three("anna/") | {"bram.ipynb": BAD})
    cursus("nakijken", *all_three("anna/"), "bram.ipynb", cwd=tmp_path)
    assert {name: row["totaal"] for name, row in grades(tmp_path / "resultaten").items()} == {"anna": "30", "bram": "5"}


def test_accents_in_a_zip_that_does_not_declare_utf8(tmp_path):
    data = write_zip(io.BytesIO(), {f"ZoXXX/{ONE.file}": GOOD, f"RenY/{ONE.file}": GOOD}).getvalue()
    (tmp_path / "a.zip").write_bytes(
        data.replace(b"ZoXXX", "Zoe\u0308".encode()).replace(b"RenY", "René".encode("cp437"))
    )
    assert set(grade(tmp_path / "a.zip", tmp_path / "out")) == {"Zoë", "René"}


def test_paths_stay_inside_and_links_are_not_followed(tmp_path):
    secret = write(tmp_path, {"secret.ipynb": GOOD}) / "secret.ipynb"
    source = write_zip(tmp_path / "a.zip", {"../../escaped.ipynb": GOOD, f"/a/{ONE.file}": BAD})
    with zipfile.ZipFile(source, "a") as archive:
        link = zipfile.ZipInfo(f"b/{ONE.file}")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(secret))
    (tmp_path / "folder/c").mkdir(parents=True)
    (tmp_path / "folder/empty").mkdir()
    (tmp_path / "folder/c" / ONE.file).symlink_to(secret)
    (tmp_path / "folder/d").symlink_to(tmp_path)
    cursus("nakijken", source, tmp_path / "folder", "--map", tmp_path / "x/y/out")
    rows = grades(tmp_path / "x/y/out")
    assert {name: row["totaal"] for name, row in rows.items()} == {"a": "5", "b": "0", "c": "0", "empty": "0"}
    assert all("koppeling" in rows[name]["opmerking"] and not rows[name]["cijfer"] for name in "bc")
    assert not list(tmp_path.rglob("*escaped*"))
    assert "buiten de zip" in (tmp_path / "x/y/out/bestanden.csv").read_text()


def test_moodle_across_runs(tmp_path):
    out = tmp_path / "out"
    for name in "Deelnemer", "A B":
        rows = grade(write_zip(tmp_path / "d.zip", {f"{name}_1_assignsubmission_file/x": GOOD}), out, "--les", "1")
    assert [row["naam"] for row in rows.values()] == ["A B"]
    week = write_zip(tmp_path / "d.zip", {"A B_57_assignsubmission_file/x": notebook(TWO)})
    assert "andere Moodle-opdracht" in refusal("nakijken", week, "--les", "2", "--map", out)


@pytest.mark.parametrize("names", [("A A", "B B"), ("Deelnemer", "Deelnemer")], ids=["named", "blind"])
def test_a_second_moodle_assignment_is_refused_and_a_late_arrival_is_not(tmp_path, names):
    def download(first, nb):
        return write_zip(
            tmp_path / "d.zip", {f"{name}_{n}_assignsubmission_file/x": nb for n, name in enumerate(names, first)}
        )

    grade(download(1, GOOD), tmp_path / "out")
    assert "andere Moodle-opdracht" in refusal("nakijken", download(51, notebook(TWO)), "--map", tmp_path / "out")
    late = write_zip(tmp_path / "d.zip", {"Deelnemer_3_assignsubmission_file/x": GOOD})
    assert set(grade(late, tmp_path / "out")) == {"1", "2", "3"}


def commands_in(message):
    return [shlex.split(command)[1:] for command in re.findall("‘(cursus .*?)’", message)]


CLASSES = {
    f"{folder}/{name}/{ONE.file}": GOOD
    for folder, name in [("op tijd", "anna"), ("op tijd", "bob"), ("op tijd", "cem"), ("te laat", "dirk")]
}


@pytest.mark.parametrize("name", ["klas", "klas.zip"])
def test_folders_of_learners_are_refused_with_a_command_that_works(tmp_path, name):
    (write if name == "klas" else write_zip)(tmp_path / name, CLASSES)
    as_sources, _ = commands_in(refusal("nakijken", name, cwd=tmp_path))
    assert not (tmp_path / "resultaten").exists()
    said = cursus(*as_sources, cwd=tmp_path)
    assert set(grades(tmp_path / "resultaten")) == {"anna", "bob", "cem", "dirk"}
    assert "op tijd is gelezen als een map of bestand per student, met 3 studenten (anna, bob, cem)." in said
    assert "te laat is gelezen als het werk van één student, ‘dirk’." in said


def test_one_learners_two_subfolders_are_settled_with_student(tmp_path):
    write(tmp_path / "klas", {f"anna/v1/{ONE.file}": BAD, f"anna/v2/{ONE.file}": GOOD, f"bob/{ONE.file}": GOOD})
    _, as_student = commands_in(refusal("nakijken", "klas", cwd=tmp_path))
    cursus(*as_student, "--les", "1", cwd=tmp_path)
    cursus("nakijken", "klas", cwd=tmp_path)
    assert column(grades(tmp_path / "resultaten"), "cijfer") == {"anna": "", "bob": "10,0"}


def test_two_versions_in_a_folder_do_not_depend_on_classmates(tmp_path):
    own = {"anna/eerste.ipynb": BAD, "anna/verbeterd.ipynb": GOOD}
    alone = grade(write(tmp_path / "alone", own), tmp_path / "a")
    beside = grade(write(tmp_path / "beside", own | {f"bob/{ONE.file}": GOOD}), tmp_path / "b")
    assert alone == {"anna": beside["anna"]}


@pytest.mark.parametrize(
    "files",
    [
        {f"{ONE.name}_verbeterd.ipynb": GOOD},
        {"eerste.ipynb": GOOD, "tweede.ipynb": notebook(TWO)},
        {ONE.file: GOOD, f"{TWO.name} def.ipynb": notebook(TWO)},
    ],
)
def test_names_that_may_be_one_learners_files_are_refused_with_a_command_that_works(tmp_path, files):
    write(tmp_path / "anna", files)
    (command,) = commands_in(refusal("nakijken", "anna", cwd=tmp_path))
    cursus(*command, cwd=tmp_path)
    assert column(grades(tmp_path / "resultaten"), "verwarring") == {"anna": "10"}


def test_a_folder_named_after_a_known_learner_brings_no_new_ones(tmp_path):
    grade(write(tmp_path / "klas", {f"anna/{ONE.file}": BAD}), tmp_path / "out")
    write(tmp_path / "anna", {"verbeterd.ipynb": GOOD})
    assert "--student anna" in refusal("nakijken", tmp_path / "anna", "--map", tmp_path / "out")


def test_the_same_folder_in_two_learners_zips(tmp_path):
    for name, nb in ("anna", GOOD), ("bob", BAD):
        write_zip(tmp_path / f"{name}.zip", {f"inleveren/{ONE.file}": nb})
    cursus("nakijken", "anna.zip", cwd=tmp_path)
    before = snapshot(tmp_path)
    as_other, _ = commands_in(refusal("nakijken", "bob.zip", cwd=tmp_path))
    assert snapshot(tmp_path) == before
    cursus(*as_other, cwd=tmp_path)
    assert column(grades(tmp_path / "resultaten"), "totaal") == {"inleveren": "10", "bob": "5"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"a_1001_5001_x.ipynb": GOOD, "b_1002_5002_x.ipynb": GOOD, "cem.ipynb": GOOD},
            "‘cem.ipynb’ past daar niet bij",
        ),
        (
            {"d.zip": zipped({"A B_1_assignsubmission_file/x": GOOD}), "b.ipynb": BAD},
            "‘d.zip’ het werk van meer dan één",
        ),
        ({f"klas/a/{ONE.file}": GOOD, f"klas/b/{ONE.file}": BAD}, "bron/klas"),
        ({f"$(x)/a/{ONE.file}": GOOD, f"$(x)/b/{ONE.file}": BAD}, "‘cursus nakijken …’"),
    ],
)
def test_a_mixture_is_refused(tmp_path, files, cause):
    write(tmp_path / "bron", files)
    assert cause in refusal("nakijken", "bron", cwd=tmp_path)


def test_a_namesake_who_comes_later_leaves_the_marked_row_alone(tmp_path):
    write(tmp_path, {f"A/jan/{ONE.file}": BAD, f"B/jan/{ONE.file}": blank(), "jan.ipynb": GOOD})
    out = tmp_path / "resultaten"
    cursus("nakijken", "A", cwd=tmp_path)
    by_hand(out, "jan", "verwarring-tellen", score=4)
    for arguments in ["A", "B"], ["B"], ["B", "A", "--volledig"]:
        cursus("nakijken", *arguments, cwd=tmp_path)
        assert column(grades(out), "totaal") == {"jan": "9", "jan (B)": "0"}
    assert "meer dan één student" in refusal("nakijken", "jan.ipynb", cwd=tmp_path)
    cursus("nakijken", "jan.ipynb", "--student", "jan (B)", cwd=tmp_path)
    assert column(grades(out), "totaal") == {"jan": "9", "jan (B)": "10"}


def test_a_file_by_mail_for_a_learner_from_an_lms(tmp_path):
    grade(write_zip(tmp_path / "d.zip", {"A B_7_assignsubmission_file/x.ipynb": b"{"}), tmp_path / "out")
    write(tmp_path, {"bijlage.ipynb": GOOD})
    rows = grade(tmp_path / "bijlage.ipynb", tmp_path / "out", "--student", "b a")
    assert [(row["naam"], row["verwarring"]) for row in rows.values()] == [("A B", "10")]


def test_what_cannot_start_says_why_and_leaves_nothing(tmp_path):
    write(tmp_path, {"stuk.zip": b"PK nee", "leeg/notities.txt": b"", f"goed/a/{ONE.file}": GOOD})
    for arguments, cause in [
        (["weg"], "bestaat niet"),
        (["stuk.zip"], "geen leesbare zip"),
        (["leeg"], "geen ingeleverd werk"),
        ([], "Geef een zip"),
        (["goed", "--les", "4"], "Les 4 bestaat niet"),
        (["goed", "--cesuur", "0,6"], "percentage"),
        (["goed", "--schaal", "100"], "kies uit"),
        (["goed", "--cursus", "leeg"], "geen cursus"),
        (["goed", "--map", "leeg"], "geen resultatenmap"),
        (["goed", "--map", "."], "ligt in de resultatenmap"),
        (["goed", "--deadline", "morgen"], "geen tijdstip"),
        (["goed", "--te-laat", "1"], "hoort bij een deadline"),
        (["goed", "--deadline", "1-2-2027", "--uitstel", "niemand=2-2-2027"], "geen werk van ‘niemand’"),
        (["goed", "--groepen", "weg.csv"], "bestaat niet"),
    ]:
        assert cause in refusal("nakijken", *arguments, cwd=tmp_path)
    assert "65535" in refusal("start", "--poort", "99999", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["goed", "leeg", "stuk.zip"]
    assert [path.name for path in (tmp_path / "leeg").iterdir()] == ["notities.txt"]


def test_new_and_nearly_equal_names_are_pointed_out(tmp_path):
    write(tmp_path, {f"week1/anna/{ONE.file}": GOOD, f"week2/Anna/{TWO.file}": notebook(TWO)})
    cursus("nakijken", "week1", cwd=tmp_path)
    assert "Nieuw in deze map: Anna." in cursus("nakijken", "week2", cwd=tmp_path)
    assert all("bijna dezelfde naam" in row["opmerking"] for row in grades(tmp_path / "resultaten").values())


def test_a_whole_download_is_not_one_learners(tmp_path):
    write_zip(tmp_path / "d.zip", SOURCES["canvas"][0])
    assert "Laat --student weg" in refusal("nakijken", "d.zip", "--student", "1001", cwd=tmp_path)
