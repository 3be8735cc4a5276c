"""The list, the pages, and the instructor's own marks."""

import re
import sqlite3
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.grading.scale import Scale
from inline import cursus, grade, refusal
from support import (
    ONE,
    SWAPPED,
    THREE,
    TWO,
    all_three,
    by_hand,
    changed,
    column,
    grades,
    notebook,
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
    assert "40 studenten nagekeken" in cursus("nakijken", "--voorbeeld", cwd=tmp_path)
    out = tmp_path / "resultaten"
    header = "\ufeffstudent;naam;verwarring;klasse_scores;bij_drempel;totaal;maximum;cijfer;opmerking;ingeleverd;aftrek;ingeleverd_door\r\n"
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
    assert "\x1b" not in cursus("nakijken", write_zip(tmp_path / "d.zip", files), "--map", out)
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


def test_every_note_has_its_own_code_and_dutch():
    from autograder.flaws import Flaw
    from autograder.grading import evidence, holds, likeness, record, selection
    from autograder.intake.entries import Ignored
    from autograder.reports.wording import DUTCH

    enums = [Flaw, Ignored, evidence.Repair, evidence.Slip, evidence.Obstacle, record.Unused, record.Stored]
    enums += [selection.Selected, holds.Marked, holds.Timed, holds.Person, likeness.Same]
    assert sorted(code for enum in enums for code in enum) == sorted(DUTCH)


def test_an_edited_list_is_kept_aside(tmp_path):
    out = tmp_path / "out"
    grade(write(tmp_path / "in", all_three("a/")), out)
    assert "bewaard" not in cursus("export", out, "--schaal", "20")
    for number in 1, 2:
        edited = (out / "cijfers.csv").read_bytes().replace(b"20,0", b"%d,5" % number)
        write(out, {"cijfers.csv": edited})
        assert f"cijfers-bewaard-{number}.csv" in cursus("export", out)
        assert (out / f"cijfers-bewaard-{number}.csv").read_bytes() == edited
    assert grades(out)["a"]["cijfer"] == "20,0"
    assert "bewaard" not in cursus("export", out)


def test_class_figures_round_halves_up(tmp_path):
    out = tmp_path / "out"
    grade(write(tmp_path / "two", all_three("a/") | all_three("b/")), out)
    by_hand(out, "a", "verwarring-tellen", score=3)
    assert "Gemiddeld cijfer 9,7" in cursus("export", out)
    assert column(grades(out), "cijfer") == {"a": "9,3", "b": "10,0"}

    files = {f"s{n}/{ONE.file}": notebook(answer=SWAPPED if n < 3 else None) for n in range(13)}
    grade(write(tmp_path / "thirteen", files), tmp_path / "other", "--les", "1")
    assert ">77%<" in (tmp_path / "other/overzicht.html").read_text(encoding="utf-8")


def test_markdown_is_rendered_and_safe(tmp_path):
    text = "**vet** <script>x</script> [a](javascript:alert(1)) ![b](https://example.org/b.png)\n\n- punt"
    out = tmp_path / "out"
    grade(write(tmp_path / "in", {f"a/{ONE.file}": notebook(**{ONE.questions[0].id: text})}), out, "--les", "1")
    by_hand(out, "a", "verwarring", comment="Gebruik `zip`")
    cursus("export", out)
    assert "<code>zip</code>" in report(out, "a")
    for page in report(out, "a"), (out / "overzicht.html").read_text(encoding="utf-8"):
        assert "<strong>vet</strong> &lt;script&gt;" in page
        assert "<li>punt</li>" in page
        assert not re.search(r'href="javascript|<img', page)


def test_the_mistakes_can_be_projected_without_names(tmp_path):
    grade(write(tmp_path / "in", {f"Zoë/{ONE.file}": notebook(answer=SWAPPED)}), tmp_path / "out", "--les", "1")
    page = (tmp_path / "out/overzicht.html").read_text(encoding="utf-8")
    mistakes = page.partition('<section id="fouten">')[2].partition("</section>")[0]
    assert "FP en FN verwisseld" in mistakes
    assert "Zoë" not in mistakes


def test_weekly_assignments_in_one_folder_each_get_their_grade_and_zip(tmp_path):
    out, folders = (
        tmp_path / "out",
        {ONE: "3-91 - A B - Oct 1, 2026 1005 AM/", TWO: "3-92 - A B - Oct 8, 2026 1005 AM/"},
    )
    for lesson, nb in (ONE, notebook(answer=SWAPPED)), (TWO, notebook(TWO)):
        grade(write_zip(tmp_path / "d.zip", {folders[lesson] + lesson.file: nb}), out, "--les", lesson.number)
    assert not (out / "feedback.zip").exists()
    for lesson, folder in folders.items():
        with zipfile.ZipFile(out / f"les-{lesson.number}/feedback.zip") as archive:
            assert archive.namelist() == [f"{folder}feedback.html"]
            assert archive.read(f"{folder}feedback.html").decode().count("<section>") == 1

    write(tmp_path, {"l.csv": b"OrgDefinedId,Last Name,First Name,Les 1 Points Grade,Les 2 Points Grade\n#1,B,A,,\n"})
    cursus("export", out, "--lijst", tmp_path / "l.csv", "--kolom", "Les 1", "--les", "1")
    assert (out / "l-ingevuld.csv").read_bytes().endswith(b"#1,B,A,5.1,\n")
    by_hand(out, "3", "verwarring-tellen", score=5)
    cursus("export", out)
    assert (grades(out)["3"]["cijfer"], grades(out / "les-1")["3"]["cijfer"]) == ("10,0", "10,0")
    assert "niet nagekeken" in refusal("export", out, "--les", "3")


def test_no_statement_needs_a_newer_sqlite_than_3_34(tmp_path, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(statements.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    grade(write(tmp_path / "in", all_three("a/")), tmp_path / "out")
    cursus("vergeet", tmp_path / "out", "a")
    keywords = {
        word
        for statement in statements
        for word in re.findall(r"[A-Za-z_]+|->", re.sub("'.*'", "", statement, flags=re.S))
    }
    assert {"INSERT", "UPDATE", "VACUUM"} <= keywords
    assert not {"RETURNING", "STRICT", "MATERIALIZED", "RIGHT", "FULL", "->", "json_each", "unixepoch"} & keywords
