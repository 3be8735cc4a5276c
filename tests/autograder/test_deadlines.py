"""Deadlines, extensions and resits."""

from datetime import datetime
from unittest.mock import patch

import pytest

from autograder import moments
from inline import cursus, grade, refusal
from support import ONE, RIGHT, SWAPPED, TWO, column, grades, notebook, report, write, write_zip

GOOD, BAD = notebook(), notebook(answer=SWAPPED)
DEADLINE = "--deadline", "2026-02-02 23:59"
IN_TIME, ONE_DAY, TWO_DAYS, TWELVE_DAYS = (
    "Feb 2, 2026 1159 PM",
    "Feb 3, 2026 1200 AM",
    "Feb 4, 2026 1200 AM",
    "Feb 14, 2026 900 AM",
)
ATTEMPTS = {
    "1": [(IN_TIME, GOOD)],
    "2": [(ONE_DAY, GOOD)],
    "3": [(IN_TIME, BAD), (TWO_DAYS, GOOD)],
    "4": [(IN_TIME, BAD), (TWELVE_DAYS, GOOD)],
    "5": [(IN_TIME, GOOD), (ONE_DAY, BAD)],
    "6": [(TWELVE_DAYS, GOOD)],
}


@pytest.fixture
def out(tmp_path):
    files = {f"{n}-9 - Voorbeeld {n} - {date}/{ONE.file}": nb for n, own in ATTEMPTS.items() for date, nb in own}
    grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out", "--les", "1")
    return tmp_path / "out"


def results(out, *options):
    return [row["cijfer"] for row in grade(None, out, *options).values()]


def test_without_options_the_last_attempt_counts_and_its_time_is_shown(out):
    assert results(out) == ["10,0", "10,0", "10,0", "10,0", "5,1", "10,0"]
    assert grades(out)["3"]["ingeleverd"] == "4-2-2026 00:00"
    assert "Ingeleverd op 4-2-2026 00:00" in report(out, "3")


def test_the_last_attempt_in_time_counts_and_late_work_waits(out):
    assert results(out, *DEADLINE) == ["10,0", "", "5,1", "5,1", "10,0", ""]
    rows = grades(out)
    assert (rows["6"]["totaal"], rows["6"]["opmerking"]) == ("10", "Les 1: Te laat ingeleverd (12 dagen).")
    assert "te laat ingeleverd en telt niet" in rows["3"]["opmerking"]
    assert "zip(pred, ys)" in (out / "submitted/3/verwarringsmatrix" / ONE.file).read_text(encoding="utf-8")
    assert results(out, "--deadline", "geen") == ["10,0", "10,0", "10,0", "10,0", "5,1", "10,0"]


def test_a_penalty_gives_the_better_of_the_two_and_stands_apart(out):
    assert results(out, *DEADLINE, "--te-laat", "1") == ["10,0", "9,0", "8,0", "5,1", "10,0", "1,0"]
    assert (grades(out)["3"]["totaal"], grades(out)["3"]["aftrek"]) == ("10", "2,0")
    assert "Je punten geven een 10,0. Omdat je werk te laat is ingeleverd, gaat daar 2,0 vanaf." in report(out, "3")
    assert results(out, "--te-laat", "0,25") == ["10,0", "9,8", "9,5", "7,0", "10,0", "7,0"]
    assert results(out, "--te-laat", "0") == ["10,0"] * 6


def test_an_extension_is_remembered(out):
    results(out, "--deadline", "2-2-2026", "--uitstel", "2=3-2-2026 00:00", "--uitstel", "Voorbeeld 6=2026-02-13 23:59")
    assert results(out, "--te-laat", "1") == ["10,0", "10,0", "8,0", "5,1", "10,0", "9,0"]


def test_the_best_attempt_counts(out):
    assert results(out, "--telt", "beste") == ["10,0"] * 6
    assert results(out, *DEADLINE) == ["10,0", "", "5,1", "5,1", "10,0", ""]


def test_each_lesson_has_its_deadline_and_its_share_of_the_penalty(tmp_path):
    out = tmp_path / "out"
    for lesson, date, deadline in (ONE, IN_TIME, "2-2-2026"), (TWO, TWELVE_DAYS, "12-2-2026"):
        source = write_zip(tmp_path / "d.zip", {f"1-{lesson.number} - A - {date}/{lesson.file}": notebook(lesson)})
        grade(source, out, "--les", lesson.number, "--deadline", deadline, "--te-laat", "1")
    assert [grades(out / part)["1"]["cijfer"] for part in ("les-1", "les-2", ".")] == ["10,0", "8,0", "9,0"]
    assert "voor welke les" in refusal("nakijken", "--map", out, "--uitstel", "1=1-3-2026")
    assert "vóór de deadline" in refusal("nakijken", "--map", out, "--les", "2", "--uitstel", "1=1-2-2026")
    assert results(out, "--les", "2", "--uitstel", "1=1-3-2026") == ["10,0"]
    assert results(out, "--uitstel", "1=geen") == ["9,0"]


@pytest.mark.parametrize(
    ("deadline", "utc", "penalty"),
    [
        ("1-2-2027 23:59", "2027-02-01 22:59:59.999999", ""),
        ("1-2-2027 23:59", "2027-02-01 23:00:00.000000", "1,0"),
        ("1-7-2027 23:59", "2027-07-01 22:00:00.000000", "1,0"),
        ("27-3-2027 23:59", "2027-03-28 21:59:59.000000", "1,0"),  # a day of 23 hours
        ("27-3-2027 23:59", "2027-03-28 22:00:00.000000", "2,0"),
        ("30-10-2027 23:59", "2027-10-31 22:59:59.000000", "1,0"),  # a day of 25 hours
        ("30-10-2027 23:59", "2027-10-31 23:00:00.000000", "2,0"),
        ("28-3-2027 1:59", "2027-03-28 00:59:30.000000", ""),
        ("28-3-2027 1:59", "2027-03-28 01:00:00.000000", "1,0"),
        ("31-10-2027 3:00", "2027-10-31 01:30:00.000000", ""),
    ],
)
def test_the_deadline_includes_its_minute_also_when_the_clocks_change(tmp_path, deadline, utc, penalty):
    source = write(tmp_path / "submitted", {f"a/ps/{ONE.file}": GOOD, "a/ps/timestamp.txt": f"{utc} UTC".encode()})
    assert (
        grade(source, tmp_path / "out", "--les", "1", "--deadline", deadline, "--te-laat", "1")["a"]["aftrek"]
        == penalty
    )


@pytest.mark.parametrize("deadline", ["2027-03-28 02:30", "31-10-2027 2:30"])
def test_a_deadline_in_the_hour_that_the_clock_skips_or_repeats_is_refused(deadline):
    assert "klok verzet" in refusal("nakijken", "x", "--deadline", deadline)


def test_two_attempts_in_the_repeated_hour_have_no_order(tmp_path):
    files = {f"1-9 - A - Oct 25, 2026 {time} AM/{ONE.file}": nb for time, nb in [("215", GOOD), ("245", BAD)]}
    assert grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out", "--les", "1")["1"]["cijfer"] == ""


def test_canvas_has_only_its_flag(tmp_path):
    out = tmp_path / "out"
    grade(write_zip(tmp_path / "1.zip", {"a_101_501_x.ipynb": GOOD, "b_102_502_x.ipynb": GOOD}), out, "--les", "1")
    grade(write_zip(tmp_path / "2.zip", {"b_LATE_102_601_x.ipynb": BAD, "c_LATE_103_602_x.ipynb": GOOD}), out)
    assert "Canvas geeft geen tijdstippen" in cursus("nakijken", "--map", out, *DEADLINE)
    assert results(out) == results(out, "--te-laat", "1") == ["10,0", "10,0", ""]
    assert set(column(grades(out), "ingeleverd").values()) == {""}
    assert results(out, "--te-laat", "0") == results(out, "--te-laat", "1", "--uitstel", "103=9-2-2026") == ["10,0"] * 3


WORKSHEET = """Identifier,Full name,Grade,Last modified (submission),Last modified (grade)
Participant 1,A A,,"Monday, 2 February 2026, 11:59 PM","Friday, 6 February 2026, 9:00 AM"
Participant 2,B B,,"dinsdag, 3 februari 2026, 00:00",-
Participant 3,C C,,-,-
"""


@pytest.mark.parametrize("command", [["nakijken", "werkblad.csv"], ["export", "--lijst", "werkblad.csv"]])
def test_moodle_has_its_times_in_the_worksheet(tmp_path, command):
    write_zip(tmp_path / "d.zip", {f"{name}_assignsubmission_file/x": GOOD for name in ("A A_1", "B B_2")})
    write(tmp_path, {"werkblad.csv": WORKSHEET.encode()})
    said = cursus("nakijken", "d.zip", "--les", "1", *DEADLINE, "--te-laat", "1", cwd=tmp_path)
    assert "Bij 2 studenten is de deadline niet toegepast" in said
    cursus(*command, cwd=tmp_path)
    cursus("nakijken", "d.zip", cwd=tmp_path)
    rows = grades(tmp_path / "resultaten")
    assert [(row["cijfer"], row["ingeleverd"]) for row in rows.values()] == [
        ("10,0", "2-2-2026 23:59"),
        ("9,0", "3-2-2026 00:00"),
    ]

    write(tmp_path, {"werkblad.csv": WORKSHEET.replace("3 februari", "3 février").encode()})
    assert "rij 3" in refusal(*command, cwd=tmp_path)


def test_a_plain_folder_has_no_time(tmp_path):
    source = write(tmp_path / "klas", {f"a/{ONE.file}": GOOD})
    row = grade(source, tmp_path / "out", "--les", "1", *DEADLINE)["a"]
    assert (row["cijfer"], row["ingeleverd"], "niet toegepast" in row["opmerking"]) == ("10,0", "", True)
    assert grade(source, tmp_path / "out", "--deadline", "1-1-2100")["a"]["opmerking"] == ""


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("Sep 24, 2024 926 PM", "2024-09-24 21:26"),
        ("05 March 2026 6:12 PM", "2026-03-05 18:12"),
        ("Dec 1, 2025 1205 AM", "2025-12-01 00:05"),
        ("Dec 1, 2025 1205 PM", "2025-12-01 12:05"),
        ("5 mrt. 2026 1812", "2026-03-05 18:12"),
        ("31 oktober 2026 09:05", "2026-10-31 09:05"),
        ("maandag 1 februari 2027 om 23.59", "2027-02-01 23:59"),
        ("01/02/2027 23:59", "2027-02-01 23:59"),
        ("2027-02-01T23:59", "2027-02-01 23:59"),
        ("31 février 2026 1812", None),
        ("30-2-2027 10:00", None),
    ],
)
def test_moments_as_they_are_written(text, clock):
    moment = moments.parse(text)
    assert (moment and moments.on_the_clock(moment)) == (clock and datetime.fromisoformat(clock))


def test_an_extension_never_shortens_a_deadline_and_a_moved_one_is_pointed_out(out):
    assert "0 studenten nagekeken" in cursus("nakijken", "--map", out, *DEADLINE, "--uitstel", "6=5-2-2026")
    assert "voor iedereen vervangen" in cursus("nakijken", "--map", out, "--deadline", "1-3-2026")
    assert grades(out)["6"]["cijfer"] == "10,0"


def test_a_module_that_comes_late_makes_its_notebook_late(tmp_path):
    files = {
        f"1-9 - A - {IN_TIME}/{ONE.file}": notebook(answer="from hulp import verwarring"),
        f"1-9 - A - {TWO_DAYS}/hulp.py": RIGHT["verwarring"].encode(),
    }
    row = grade(write_zip(tmp_path / "d.zip", files), tmp_path / "out", "--les", "1")["1"]
    assert (row["cijfer"], row["ingeleverd"]) == ("10,0", "4-2-2026 00:00")
    assert results(tmp_path / "out", *DEADLINE, "--te-laat", "0") == ["10,0"]
    assert results(tmp_path / "out", "--te-laat", "1") == [""]  # What came in time could not be judged.


def test_an_unreadable_file_in_time_does_not_make_worse_late_work_count(tmp_path):
    files = {f"{IN_TIME}/{ONE.file}": GOOD, f"{IN_TIME}/{TWO.file}": b"{", f"{ONE_DAY}/{ONE.file}": BAD}
    source = write_zip(tmp_path / "d.zip", {f"1-9 - A - {name}": nb for name, nb in files.items()})
    assert grade(source, tmp_path / "out", *DEADLINE, "--te-laat", "1")["1"]["verwarring"] == "10"


def test_canvas_can_take_its_flag_back(tmp_path):
    for day, name in (3, "a_LATE_101_501_x.ipynb"), (4, "a_101_501_x.ipynb"), (3, "a_LATE_101_501_x.ipynb"):
        rows = grade(
            write_zip(tmp_path / "d.zip", {name: GOOD}, (2026, 2, day, 9, 0, 0)),
            tmp_path / "out",
            "--les",
            "1",
            *DEADLINE,
        )
    assert rows["101"]["cijfer"] == "10,0"


def test_a_newer_worksheet_does_not_date_older_work(tmp_path):
    write_zip(tmp_path / "d.zip", {"B B_2_assignsubmission_file/x": GOOD})
    write(tmp_path, {"werkblad.csv": WORKSHEET.encode()})
    with patch("autograder.pipeline.datetime") as clock:
        clock.now.return_value = moments.parse("2-2-2026 12:00")
        cursus("nakijken", "d.zip", "--les", "1", *DEADLINE, "--te-laat", "1", cwd=tmp_path)
    cursus("nakijken", "werkblad.csv", cwd=tmp_path)
    row = grades(tmp_path / "resultaten")["2"]
    assert (row["cijfer"], "nieuwer werk" in row["opmerking"]) == ("10,0", True)


def test_an_interrupted_run_keeps_its_worksheet(tmp_path):
    write_zip(tmp_path / "d.zip", {"B B_2_assignsubmission_file/x": GOOD})
    write(tmp_path, {"werkblad.csv": WORKSHEET.encode()})
    with patch("autograder.worker.Worker.grade", side_effect=KeyboardInterrupt):
        cursus("nakijken", "d.zip", "werkblad.csv", "--les", "1", *DEADLINE, cwd=tmp_path, code=130)
    assert results(tmp_path / "resultaten") == [""]
