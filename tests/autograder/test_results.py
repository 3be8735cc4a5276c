"""The list, the pages, and the instructor's own marks."""

import re
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.grading.scale import Scale
from support import (
    ONE,
    SWAPPED,
    THREE,
    all_three,
    blank,
    by_hand,
    changed,
    cursus,
    grade,
    grades,
    notebook,
    refusal,
    report,
    table,
    write,
    write_zip,
)


@pytest.mark.parametrize(
    ("scale", "score", "expected"),
    [
        (Scale(), "0", "1.0"),
        (Scale(), "16.4", "5.4"),
        (Scale(), "16.5", "5.5"),
        (Scale(), "16.65", "5.6"),
        (Scale(), "24", "8.0"),
        (Scale(), "33", "10.0"),
        (Scale(10, "60"), "18", "5.5"),
        (Scale(10, "60"), "1", "1.3"),
        (Scale(20), "22", "14.7"),
        (Scale(20), "14.99", "9.9"),
        (Scale(20, "60"), "24", "15.0"),
    ],
)
def test_grades_out_of_thirty(scale, score, expected):
    assert str(scale.grade(Decimal(score), Decimal(30))) == expected


@given(st.sampled_from([10, 20]), st.integers(1, 99), st.decimals(0, 30, places=2))
def test_a_pass_is_exactly_a_score_from_the_pass_mark(top, percentage, score):
    scale = Scale(top, str(percentage))
    assert (scale.grade(score, Decimal(30)) >= scale.passing) == (score * 100 >= 30 * percentage)


def test_the_sample_class(tmp_path):
    assert "40 studenten nagekeken" in cursus("nakijken", "--voorbeeld", cwd=tmp_path).stdout
    out = tmp_path / "resultaten"
    header = "\ufeffstudent;naam;verwarring;klasse_scores;bij_drempel;totaal;maximum;cijfer;opmerking\r\n"
    assert (out / "cijfers.csv").read_bytes().startswith(header.encode())
    page = (out / "overzicht.html").read_text(encoding="utf-8")
    assert re.findall(r'<section id="(\w+)"', page) == [
        "bekijken",
        "fouten",
        "criteria",
        "cijfers",
        "open",
        "studenten",
    ]
    assert {out / link for link in re.findall(r'href="([^#].*?)"', page)} == set((out / "rapporten").iterdir())
    label, count = re.search(r"<b>([^<]*)</b> <span class=\"soft\">les.*?(\d+) studenten", page, re.S).groups()
    assert int(count) == sum(label.replace("&gt;", ">") in row["opmerking"] for row in grades(out).values()) > 1
    assert not re.search(r"src=|<link|url\(", page + report(out, "voorbeeld-01"))
    assert "voorbeeldklas" in refusal("nakijken", write(tmp_path / "in", all_three("a/")), cwd=tmp_path)


def test_feedback_gives_the_checks_diagnosis_and_no_solution(tmp_path):
    own = "def verwarring(a, b):\n    return dict(tp=sum(x == y for x, y in zip(a, b)), fp=0, fn=0, tn=0)"
    strict = changed("bij_drempel", {"kans >= t": "kans > t"})
    grade(
        write(tmp_path / "in", {f"a/{ONE.file}": notebook(answer=own), f"a/{THREE.file}": notebook(THREE, strict)}),
        tmp_path / "out",
    )
    page = report(tmp_path / "out", "a")
    assert "<code>bij_drempel([1], [0.5], 0.5)</code> gaf" in page
    assert "precies gelijk is aan de drempel" in page
    assert "sum(x == y for x, y in zip(a, b))" in page
    assert not re.search(r"oplossingen|HIDDEN|even lang zijn|deel\(", page)


def test_learners_text_stays_text(tmp_path):
    attack = "<img src=x onerror=alert(1)>"
    nb = notebook(answer=f"def verwarring(a, b): raise KeyError('{attack}')", **{ONE.questions[0].id: attack})
    names = [f"=cmd|{attack}", 'Broeck; Van den, "X"', "\x1b[2Jcon"]
    files = {f"{name}_{n}_assignsubmission_file/{attack}.ipynb": nb for n, name in enumerate(names)}
    files |= {f"@{attack}/{ONE.file}": nb, "\x1b[2J/a.ipynb": b""}
    out = tmp_path / "out"
    assert "\x1b" not in cursus("nakijken", write_zip(tmp_path / "d.zip", files), "--map", out).stdout
    for path in [*out.glob("*.html"), *out.glob("rapporten/*")]:
        assert "<img" not in path.read_text(encoding="utf-8")
    assert '<img src=x onerror=alert(1)>",' not in (out / "autograded/0/verwarringsmatrix" / ONE.file).read_text()
    assert not [path for path in out.rglob("*") if re.search(r"[<>|\x1b]", path.name)]
    cells = [cell for name in ("cijfers.csv", "bestanden.csv") for row in table(out / name) for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+", "-"))]
    assert grades(out)["1"]["naam"] == names[1]


def test_the_folder_remembers_the_scale(tmp_path):
    source, out = (
        write(tmp_path / "in", all_three("a/") | {f"a/{ONE.file}": notebook(answer=SWAPPED)}),
        tmp_path / "out",
    )
    assert grade(source, out, "--cesuur", "90")["a"]["cijfer"] == "5,2"
    cursus("export", out, "--schaal", "20")
    assert grade(source, out)["a"]["cijfer"] == "9,3"


def test_grading_again_keeps_manual_work_and_skips_what_has_not_changed(tmp_path):
    out = tmp_path / "out"
    source = write(tmp_path / "in", {f"{name}/{ONE.file}": notebook(answer=SWAPPED) for name in "ab"})
    grade(source, out, "--les", "1")
    for name in "ab":
        by_hand(out, name, "verwarring-tellen", score=3.5)
        by_hand(out, name, "verwarring", comment="Bijna <goed>")

    write(source, {f"b/{ONE.file}": notebook(), f"late/{ONE.file}": blank()})
    assert "2 studenten nagekeken, 1 ongewijzigd" in cursus("nakijken", source, "--map", out).stdout
    rows = grades(out)
    assert [(row["totaal"], row["cijfer"]) for row in rows.values()] == [("8,5", "8,5"), ("8,5", ""), ("0", "1,0")]
    assert "gewijzigd na een handmatige score" in rows["b"]["opmerking"]
    assert all("Bijna &lt;goed&gt;" in report(out, name) for name in "ab")

    by_hand(out, "b", "verwarring-tellen", score=5)
    cursus("export", out)
    assert grades(out)["b"]["cijfer"] == "10,0"


def test_an_unreadable_file_waits_for_a_new_one_or_a_manual_score(tmp_path):
    out = tmp_path / "out"
    rows = grade(write(tmp_path / "in", {f"{name}/{ONE.file}": b"{" for name in "ab"}), out, "--les", "1")
    assert [row["cijfer"] for row in rows.values()] == ["", ""]
    by_hand(out, "a", "verwarring-tellen", score=5)
    rows = grade(write(tmp_path / "mail", {"b.ipynb": notebook()}), out)
    assert [row["cijfer"] for row in rows.values()] == ["5,1", "10,0"]
    assert grade(write(tmp_path / "again", {"a.ipynb": b""}), out)["a"]["cijfer"] == ""


def test_feedback_goes_back_under_the_downloads_own_folder_names(tmp_path):
    folders = ["Zoë A_1_assignsubmission_file_/", "B B_2_assignsubmission_file_", "3-9 - C C - Oct 1, 2024 1005 AM/"]
    files = {folder + ONE.file: notebook() for folder in [*folders, "3-9 - C C - Sep 24, 2024 926 PM/"]}
    grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert sorted(archive.namelist()) == sorted(folder + "feedback.html" for folder in folders)
        assert archive.read(folders[0] + "feedback.html").decode() == report(tmp_path / "out", "1")


def test_only_a_results_folder_is_exported_or_reviewed(tmp_path):
    for command in "export", "beoordeel":
        assert "geen resultatenmap" in refusal(command, tmp_path)
    assert list(tmp_path.iterdir()) == []
