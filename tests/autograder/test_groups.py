"""Pairs, the same text from unrelated learners, and erasing a learner."""

import zipfile

import pytest

from inline import cursus, grade, refusal
from support import ONE, RIGHT, SWAPPED, TWO, by_hand, column, grades, notebook, report, snapshot, write, write_zip

GOOD, BAD = notebook(), notebook(answer=SWAPPED)
CANVAS = {"anna_101_501_x.ipynb": GOOD, "cem_103_502_x.ipynb": BAD}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def with_groups(tmp_path, files, text):
    groups = write(tmp_path, {"groepen.csv": text.encode()}) / "groepen.csv"
    return grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out", "--les", "1", "--groepen", groups)


@pytest.mark.parametrize(
    "text",
    [
        "101,102\n103,104\n103,105\n",
        "\ufeffLid 1;Student;Lid 2;Notitie\r\n102;101;;gezien\r\n\r\n104;103;105\r\n;\r\n",
        "Duo's week 1\n\nstudent\tlid\n101.0\t102\n104\t103\n103\t105\n103\t103",
    ],
)
def test_each_member_gets_the_grade_and_the_feedback(tmp_path, out, text):
    rows = with_groups(tmp_path, CANVAS, text)
    assert column(rows, "cijfer") == {"101": "10,0", "102": "10,0", "103": "5,1", "104": "5,1", "105": "5,1"}
    assert rows["104"]["ingeleverd_door"] == "103"
    by_hand(out, "103", "verwarring-tellen", score=4)
    write(tmp_path, {"l.csv": b"Student,ID,Section,Les (7)\nB,102,A,\nD,104,A,\n"})
    cursus("export", out, "--lijst", tmp_path / "l.csv")
    assert (out / "l-ingevuld.csv").read_bytes().endswith(b"B,102,A,10.0\nD,104,A,9.0\n")
    assert "Groepswerk, ingeleverd door cem" in report(out, "104")


@pytest.mark.parametrize("text", ["", "101\n", "student,lid\n", "101,102,gezien\n", "groep,student\nA,101\nA,102\n"])
def test_a_groups_file_of_another_shape_is_refused(tmp_path, text):
    write(tmp_path, {"groepen.csv": text.encode(), f"klas/a/{ONE.file}": GOOD})
    assert "twee kolommen" in refusal("nakijken", "klas", "--groepen", "groepen.csv", cwd=tmp_path)


def test_a_member_with_other_work_of_their_own_is_held(tmp_path):
    rows = with_groups(tmp_path, CANVAS | {"bob_102_503_x.ipynb": GOOD}, "101,102\n101,103")
    assert column(rows, "cijfer") == {"101": "10,0", "102": "10,0", "103": ""}


def test_a_group_without_work_is_named(tmp_path, out):
    with_groups(tmp_path, CANVAS, "108,109")
    assert "zonder ingeleverd werk: 108" in cursus("export", out)


def test_a_members_extension_is_the_groups(tmp_path, out):
    with_groups(tmp_path, {f"1-9 - A - Feb 3, 2026 900 AM/{ONE.file}": GOOD}, "1,Bob B")
    assert column(grade(None, out, "--deadline", "2-2-2026"), "cijfer") == {"1": "", "Bob B": ""}
    assert column(grade(None, out, "--uitstel", "Bob B=3-2-2026"), "cijfer") == {"1": "10,0", "Bob B": "10,0"}


@pytest.mark.parametrize("name", ["Participant {}", "Voorbeeld Nummer{}"], ids=["blind", "named"])
def test_moodle_teams_are_matched_by_group_and_never_by_number(tmp_path, out, name):
    files = {"Team 1_12_assignsubmission_file/x": GOOD, "Team 2_13_assignsubmission_file/x": BAD}
    grade(write_zip(tmp_path / "d.zip", files), out, "--les", "1")
    people = [(12, "Team 2", "5.1"), (13, "Team 1", "10.0"), (14, "Team 1", "10.0"), (15, "Team 3", "")]

    def worksheet(is_filled):
        rows = (f"Participant {n},{name.format(n)},{team},{value * is_filled}\n" for n, team, value in people)
        return ("Identifier,Full name,Group,Grade\n" + "".join(rows)).encode()

    cursus("export", out, "--lijst", write(tmp_path, {"l.csv": worksheet(False)}) / "l.csv")
    assert (out / "l-ingevuld.csv").read_bytes() == worksheet(True)
    assert column(grades(out), "cijfer") == {"12": "5,1", "13": "10,0", "14": "10,0"}
    assert len(list((out / "rapporten").iterdir())) == 3
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert archive.namelist() == [name.replace("/x", "/feedback.html") for name in files]


def test_the_same_text_is_pointed_out_and_costs_nothing(tmp_path, out):
    long = {ONE.questions[0].id: "Een gemiste ziekte vind ik erger dan een vals alarm, " * 3}
    commented = notebook(answer=RIGHT["verwarring"] + "# eerst kijk ik of alles wel klopt")
    work = {"a": notebook(**long), "b": notebook(**long), "c": commented, "d": commented, "e": GOOD, "f": GOOD}
    work |= {name: notebook(**{ONE.questions[0].id: "De FN is erger."}) for name in "gh"}
    files = {f"{name}/{ONE.file}": nb for name, nb in work.items()}

    rows = grade(write_zip(tmp_path / "d.zip", files), out, "--les", "1")
    assert set(column(rows, "cijfer").values()) == {"10,0"}
    assert [name for name, row in rows.items() if row["opmerking"]] == list("abcd")
    assert rows["a"]["opmerking"] == "Les 1: Hetzelfde antwoord op de open vraag als b."
    assert "Dezelfde code" not in report(out, "c")
    assert "Dezelfde" not in with_groups(tmp_path, files, "c,d")["c"]["opmerking"]


def everything_in(folder):
    """With the names of the files, and zips unpacked."""
    found = []
    for path, data in snapshot(folder).items():
        found += [str(path.relative_to(folder)).encode(), data]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                found += map(archive.read, archive.namelist())
    return b"\n".join(found)


def test_vergeet_leaves_no_trace(tmp_path, out):
    def download(answer):
        own = notebook(answer=SWAPPED + answer, **{ONE.questions[0].id: "Geheimantwoord. " * 300})
        files = {
            "Xantippe Quast_987654_assignsubmission_file/werkstuk.ipynb": own,
            "A B_1_assignsubmission_file/x": GOOD,
        }
        return write_zip(tmp_path / "d.zip", files | {"notitie Xantippe Quast.txt": b""})

    grade(download("# geheimcode 1"), out, "--les", "1", "--les", "2")
    by_hand(out, "987654", "verwarring", comment="Geheimopmerking")
    write(
        tmp_path,
        {
            "g.csv": b"1,987654",
            "l.csv": b"Identifier,Full name,Grade\nParticipant 987654,Xantippe Quast,\nParticipant 1,A B,\n",
        },
    )
    grade(
        download("# geheimcode 2"),
        out,
        "--deadline",
        "1-2-2027",
        "--uitstel",
        "987654=2-2-2027",
        "--groepen",
        tmp_path / "g.csv",
    )
    write(out, {"cijfers.csv": (out / "cijfers.csv").read_bytes() + b"notitie\r\n"})
    cursus("export", out, "--les", "1", "--lijst", tmp_path / "l.csv")

    traces = [b"Xantippe", b"Quast", b"987654", b"werkstuk", b"Geheimantwoord", b"geheimcode", b"Geheimopmerking"]
    assert [trace for trace in traces if trace in everything_in(out)] == traces
    assert "is uit" in cursus("vergeet", out, "987654")
    assert [trace for trace in traces if trace in everything_in(out)] == []
    assert (out / "l-ingevuld.csv").read_bytes().endswith(b"Participant 1,A B,10.0\n")
    assert b"notitie" in (out / "cijfers-bewaard-1.csv").read_bytes()
    assert "geen student" in refusal("vergeet", out, "987654")
    cursus("vergeet", out, "1")
    assert grades(out) == {}


def test_vergeet_does_not_take_a_partners_work(tmp_path, out):
    with_groups(tmp_path, CANVAS, "101,102")
    assert "‘102’" in refusal("vergeet", out, "101")
    for student in "102", "101":
        cursus("vergeet", out, student)
    assert set(grades(out)) == {"103"}


def test_partners_may_take_turns_and_new_groups_leave_earlier_lessons_alone(tmp_path, out):
    with_groups(tmp_path, CANVAS, "101,102\n103,104")
    week = write_zip(tmp_path / "2.zip", {"bob_102_601_x.ipynb": notebook(TWO)})
    assert column(grade(week, out, "--les", "2"), "totaal") == {"101": "20", "102": "20", "103": "5", "104": "5"}

    groups = write(tmp_path, {"week2.csv": b"102,104\n102,105"}) / "week2.csv"
    rows = grade(None, out, "--les", "2", "--groepen", groups)
    assert column(rows, "totaal") == {"101": "10", "102": "20", "103": "5", "104": "15", "105": "10"}
    assert all(column(rows, "cijfer").values())
    assert rows["104"]["ingeleverd_door"] == "103, 102"
