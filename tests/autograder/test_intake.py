import io
import zipfile

import pytest

from autograder.intake.lms import brightspace_date
from support import (
    ONE,
    SWAPPED,
    THREE,
    TWO,
    all_three,
    blank,
    cursus,
    grade,
    grades,
    notebook,
    refusal,
    table,
    write,
    write_zip,
)

GOOD, BAD = notebook(), notebook(answer=SWAPPED)


def receipt(label, name, user, *files):
    word = "Filename" if label == "Name" else "Bestandsnaam"
    return (f"{label}: {name} ({user})\r\n\r\n" + "".join(f"\t{word}: {file}\r\n" for file in files)).encode()


# The names are made up.
SOURCES = {
    "canvas": (
        {
            f"voorbeeldzoë_1001_50001_{ONE.file}": BAD,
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
    "wrapped": ({f"klas/a/{ONE.file}": GOOD, f"klas/b/{ONE.file}": BAD}, {"a": ("a", 10), "b": ("b", 5)}),
    "two-classes": (
        {f"klas {c}/{name}/{ONE.file}": nb for c, name, nb in [("A", "a", GOOD), ("A", "b", BAD), ("B", "a", BAD), ("B", "c", GOOD)]},
        {"a (klas A)": ("a (klas A)", 10), "b": ("b", 5), "a (klas B)": ("a (klas B)", 5), "c": ("c", 10)},
    ),
    "by-lesson": ({f"les 2/a/{TWO.file}": notebook(TWO), f"les 2/b/{TWO.file}": notebook(TWO), f"les 1/a/{ONE.file}": GOOD}, {"a": ("a", 10), "b": ("b", 0)}),
    "dated": ({"2026_11_15_a.ipynb": GOOD, "2026_11_16_b.ipynb": BAD}, {"2026_11_15_a": ("2026_11_15_a", 10), "2026_11_16_b": ("2026_11_16_b", 5)}),
    "numbered-lessons": ({"Jan_01.ipynb": GOOD, "jan_02.ipynb": notebook(TWO), "jan_drempel.ipynb": notebook(THREE)}, {"Jan": ("Jan", 10)}),
    "numbered-learners": ({"s_01.ipynb": GOOD, "s_02.ipynb": BAD}, {"s_01": ("s_01", 10), "s_02": ("s_02", 5)}),
    "one-learner": ({f"a/x/{ONE.file}": GOOD, f"a/y/{TWO.file}": notebook(TWO)}, {"a": ("a", 10)}),
    "nbgrader": (
        {f"submitted/a/ps/{ONE.file}": GOOD, "submitted/a/ps/submission_secret.txt": b"1", f"submitted/b/ps/{ONE.file}": blank(), "submitted/b/ps/submission_secret.txt": b"2", f"source/ps/{ONE.file}": BAD},
        {"a": ("a", 10), "b": ("b", 0)},
    ),
    "loose": ({"a.ipynb": GOOD, f"b_{ONE.file}": BAD, f"b_{TWO.file}": notebook(TWO)}, {"a": ("a", 10), "b": ("b", 5)}),
    "own-work": (all_three() | {"leshulp/a.py": b"", "LEESMIJ.md": b""}, {"bron": ("bron", 10)}),
    "download-in-a-folder": (
        {"download.zip": write_zip(io.BytesIO(), {f"A B_1_assignsubmission_file/{ONE.file}": GOOD}).getvalue(), "b.ipynb": BAD},
        {"1": ("A B", 10), "b": ("b", 5)},
    ),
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


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("Sep 24, 2024 926 PM", "2024-09-24T21:26:00"),
        ("05 March 2026 6:12 PM", "2026-03-05T18:12:00"),
        ("Dec 1, 2025 1205 AM", "2025-12-01T00:05:00"),
        ("Dec 1, 2025 1205 PM", "2025-12-01T12:05:00"),
        ("5 mrt. 2026 1812", "2026-03-05T18:12:00"),
        ("31 oktober 2026 09:05", "2026-10-31T09:05:00"),
        ("31 février 2026 1812", ""),
    ],
)
def test_brightspace_dates(text, moment):
    assert brightspace_date(text) == moment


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


def test_a_lesson_a_week(tmp_path):
    out = tmp_path / "out"
    assert grade(write(tmp_path / "1", all_three("a/")), out, "--les", "1")["a"]["cijfer"] == "10,0"
    assert grade(write(tmp_path / "late", {f"b/{ONE.file}": GOOD}), out)["b"]["cijfer"] == "10,0"
    week = {f"a/{ONE.file}": BAD, f"a/{TWO.file}": notebook(TWO), f"a/{THREE.file}": blank(THREE)}
    rows = grade(write(tmp_path / "2", week), out, "--les", "2")
    assert [(row["verwarring"], row["klasse_scores"], row["maximum"]) for row in rows.values()] == [
        ("10", "10", "20"),
        ("10", "0", "20"),
    ]


def test_an_older_download_does_not_replace_a_newer_attempt(tmp_path):
    for date, nb in ("Oct 1, 2024 1005 AM", GOOD), ("Sep 24, 2024 926 PM", BAD):
        rows = grade(write_zip(tmp_path / "d.zip", {f"1-2 - A B - {date}/{ONE.file}": nb}), tmp_path / "out")
    assert rows["1"]["totaal"] == "10"


@pytest.mark.parametrize(
    "names", [("a_101_5001_x", "a_101_6001_x-1"), ("A B_1_assignsubmission_file/x", "A B_1_assignsubmission_file/x")]
)
def test_grading_an_undated_download_again_does_not_bring_it_back(tmp_path, names):
    for index in 0, 1, 0:
        (row,) = grade(write_zip(tmp_path / "d.zip", {names[index]: [BAD, GOOD][index]}), tmp_path / "out").values()
    assert row["totaal"] == "10"


def test_an_untouched_notebook_does_not_replace_an_answer(tmp_path):
    files = {f"1-2 - A B - Oct {day}, 2024 1005 AM/{ONE.file}": nb for day, nb in [(1, GOOD), (2, blank())]}
    row = grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out")["1"]
    assert (row["totaal"], "laatste versie is leeg" in row["opmerking"]) == ("10", True)


def test_moodle_across_runs(tmp_path):
    out = tmp_path / "out"
    for name in "Deelnemer", "A B":
        rows = grade(write_zip(tmp_path / "d.zip", {f"{name}_1_assignsubmission_file/x": GOOD}), out, "--les", "1")
    assert [row["naam"] for row in rows.values()] == ["A B"]
    week = write_zip(tmp_path / "d.zip", {"A B_57_assignsubmission_file/x": notebook(TWO)})
    assert "andere Moodle-opdracht" in refusal("nakijken", week, "--les", "2", "--map", out)


def test_a_replacement_from_elsewhere_is_pointed_out_and_can_be_taken_back(tmp_path):
    write(tmp_path, {f"x/jan/{ONE.file}": GOOD, f"y/jan/{ONE.file}": BAD, f"y/typo/{ONE.file}": BAD})
    out = tmp_path / "x/out"
    grade(tmp_path / "x", out)
    assert "vervangt werk onder dezelfde naam uit ‘x’" in grade(tmp_path / "y", out)["jan"]["opmerking"]
    assert {name: row["totaal"] for name, row in grade(tmp_path / "x", out, "--volledig").items()} == {"jan": "10"}
    assert [path.name for path in (out / "rapporten").iterdir()] == ["jan.html"]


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
    ]:
        assert cause in refusal("nakijken", *arguments, cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["goed", "leeg", "stuk.zip"]
    assert [path.name for path in (tmp_path / "leeg").iterdir()] == ["notities.txt"]
