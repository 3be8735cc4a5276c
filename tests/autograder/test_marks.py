"""A person's mark stays with what it was given for."""

import pytest

from inline import cursus, grade
from support import ONE, RIGHT, SWAPPED, blank, by_hand, column, grades, notebook, report, sql, write

QUESTION = ONE.questions[0].id
GOOD, BAD = notebook(), notebook(answer=SWAPPED, **{QUESTION: "Mijn antwoord."})


@pytest.fixture
def out(tmp_path):
    grade(write(tmp_path / "in", {f"{name}/{ONE.file}": BAD for name in "ab"}), tmp_path / "out", "--les", "1")
    return tmp_path / "out"


def handed_in(out, files):
    return grade(write(out.parent / "in", files), out)


def exported(out, student="a"):
    cursus("export", out)
    return grades(out)[student]


def test_grading_again_keeps_manual_work_and_skips_what_has_not_changed(out):
    for name in "ab":
        by_hand(out, name, "verwarring-tellen", score=3.5)
        by_hand(out, name, "verwarring", comment="Bijna <goed>")
    source = write(out.parent / "in", {f"b/{ONE.file}": GOOD, f"late/{ONE.file}": blank()})
    assert "2 studenten nagekeken, 1 ongewijzigd" in cursus("nakijken", source, "--map", out)

    rows = grades(out)
    assert [(row["totaal"], row["cijfer"]) for row in rows.values()] == [("8,5", "8,5"), ("8,5", ""), ("0", "1,0")]
    assert "gewijzigd na een handmatige score" in rows["b"]["opmerking"]
    assert all("Bijna &lt;goed&gt;" in report(out, name) for name in "ab")
    by_hand(out, "b", "verwarring-tellen", score=5)
    assert exported(out, "b")["cijfer"] == "10,0"


@pytest.mark.parametrize(("share", "total", "is_told"), [(0.4, "4", True), (0.5, "5", False)])
def test_scores_below_the_best_other_attempt_are_pointed_out(out, share, total, is_told):
    needs_library = RIGHT["verwarring"].replace("return c", "import onbekend\n    return onbekend.tel(c)")
    resit = write(out.parent / "in", {f"a/{ONE.file}": notebook(answer=needs_library)})
    assert grade(resit, out, "--telt", "beste")["a"]["cijfer"] == ""
    for part in ONE.criteria:
        by_hand(out, "a", part.id, score=share * part.points)
    row = exported(out)
    assert row["totaal"] == total
    assert ("andere poging haalde meer punten" in row["opmerking"]) == is_told


def test_the_formgraders_resolve_button_confirms_a_mark(out):
    by_hand(out, "a", "verwarring-tellen", score=3)
    assert handed_in(out, {f"a/{ONE.file}": GOOD})["a"]["cijfer"] == ""
    sql(out, "UPDATE grade SET needs_manual_grade = 0 WHERE needs_manual_grade")
    assert exported(out)["cijfer"] == "8,0"


def test_a_mark_applies_again_when_its_work_is_back(out):
    by_hand(out, "a", "verwarring-tellen", score=3)
    assert [handed_in(out, {f"a/{ONE.file}": nb})["a"]["cijfer"] for nb in (GOOD, BAD)] == ["", "8,0"]


def test_a_mark_outlasts_a_spell_off_the_list(out):
    by_hand(out, "a", "verwarring-tellen", score=3)
    assert set(grade(out.parent / "in/b", out, "--volledig")) == {"b"}
    assert handed_in(out, {})["a"]["cijfer"] == "8,0"


def test_a_comment_on_earlier_work_is_flagged(out):
    by_hand(out, "a", "verwarring", comment="Je verwisselt FP en FN.")
    by_hand(out, "a", QUESTION, comment="Mooi gezegd.")
    row = handed_in(out, {f"a/{ONE.file}": notebook(**{QUESTION: "Mijn antwoord."})})["a"]
    assert row["cijfer"] == "10,0"
    assert "eerdere versie: ‘Je verwisselt FP en FN.’" in row["opmerking"]
    assert report(out, "a").count("over een eerdere versie") == 1


@pytest.mark.parametrize("nb", [BAD, blank()], ids=["wrong", "untouched"])
def test_the_remark_follows_full_marks_by_hand(tmp_path, nb):
    out = tmp_path / "out"
    grade(write(tmp_path / "in", {f"a/{ONE.file}": nb}), out, "--les", "1")
    for part in ONE.criteria:
        by_hand(out, "a", part.id, score=part.points)
    by_hand(out, "a", "verwarring", comment="Mondeling toegelicht.")
    row = exported(out)
    assert (row["cijfer"], "Mondeling toegelicht." in row["opmerking"]) == ("10,0", True)
    assert "Niet gehaald" not in row["opmerking"]
    assert "niet gemaakt" not in row["opmerking"]
    assert "✗" not in report(out, "a")


@pytest.mark.parametrize(("extra", "total", "flagged"), [(1, "6", False), (25, "30", True)])
def test_extra_credit_counts(out, extra, total, flagged):
    # The formgrader sets needs_manual_grade for a question that has no score.
    sql(
        out,
        "UPDATE grade SET extra_credit = ?, needs_manual_grade = 1 WHERE cell_id IN (SELECT id FROM base_cell WHERE name = ?)",
        extra,
        QUESTION,
    )
    row = exported(out)
    assert (row["totaal"], bool(row["cijfer"]), "boven het maximum" in row["opmerking"]) == (total, True, flagged)


@pytest.mark.parametrize("score", [-1, 35])
def test_an_impossible_score_is_held(out, score):
    by_hand(out, "a", "verwarring-tellen", score=score)
    assert exported(out)["cijfer"] == ""


def test_an_unreadable_file_waits_for_a_new_one_or_a_manual_score(tmp_path):
    out = tmp_path / "out"
    rows = grade(write(tmp_path / "in", {f"{name}/{ONE.file}": b"{" for name in "ab"}), out, "--les", "1")
    assert column(rows, "cijfer") == {"a": "", "b": ""}
    by_hand(out, "a", "verwarring-tellen", score=5)
    assert column(grade(write(tmp_path / "mail", {"b.ipynb": GOOD}), out), "cijfer") == {"a": "5,1", "b": "10,0"}
    assert grade(tmp_path / "in", out, "--volledig")["a"]["cijfer"] == "5,1"
    assert grade(write(tmp_path / "again", {"a.ipynb": b""}), out)["a"]["cijfer"] == ""


def test_a_mark_is_held_when_a_module_of_the_learners_changes(out):
    handed_in(out, {f"a/{ONE.file}": notebook(answer="from hulp import verwarring"), "a/hulp.py": SWAPPED.encode()})
    by_hand(out, "a", "verwarring-tellen", score=3)
    assert exported(out)["cijfer"] == "8,0"
    assert handed_in(out, {"a/hulp.py": b"def verwarring(ys, pred): pass"})["a"]["cijfer"] == ""
