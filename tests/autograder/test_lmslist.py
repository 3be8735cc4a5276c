"""In each template `¤` marks a cell that must be filled, with its value between two of them."""

import re

import pytest

from inline import cursus, grade, refusal
from support import ONE, SWAPPED, notebook, write, write_zip

GOOD, BAD, DATE = notebook(), notebook(answer=SWAPPED), "Sep 24, 2024 926 PM"
DOWNLOADS = {
    "canvas": {"voorbeeldzoë_101_900_a.ipynb": GOOD, "proefjan_102_901_a.ipynb": BAD, "weg_103_902_a.ipynb": GOOD},
    "moodle": {
        "Zoë Voorbeeld_1_assignsubmission_file/a": GOOD,
        "Jan Proef_2_assignsubmission_file/a": BAD,
        "Groep weg_3_assignsubmission_file/a": GOOD,
        "Stuk Bestand_4_assignsubmission_file/a": b"{",
    },
    "brightspace": {
        f"1-9 - ZoÃ« Voorbeeld - {DATE}/a": GOOD,
        f"2-9 - Proef, Jan van - {DATE}/a": BAD,
        f"3-9 - Kim Weg - {DATE}/a": GOOD,
        f"4-9 - Kim Weg 500004 - {DATE}/a": BAD,
    },
    "blackboard": {
        f"Les_{user}_attempt_2026-03-05-18-12-00_a": nb for user, nb in [("zoe", GOOD), ("jan", BAD), ("weg", BAD)]
    },
}
LISTS = {
    "canvas": """Student,ID,SIS User ID,SIS Login ID,Section,Les 1 (77),Current Score
    Points Possible,,,,,10.00,(read only)
"Voorbeeld, Zoë",101,102,z,A,¤10.0¤,
"Proef, Jan",102.0,007,j,A,¤5.1¤,
"Ander, Iemand",104,103,i,A,6.00,
""",
    "moodle": """Identificatie,"Volledige naam",Status,Cijfer,"Maximum cijfer"
Deelnemer1,"Zoë Voorbeeld","a, b",¤10.0¤,10.00
"Participant 2","Jan Proef",,¤5.1¤,10.00
Deelnemer3,"Iemand Ander",,,10.00
Deelnemer4,"Stuk Bestand",,,10.00
""",
    "brightspace": """OrgDefinedId,Username,Last Name,First Name,Les Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#500001,#z,Voorbeeld,Zoë,¤10.0¤,#
#500002,#j,van Proef,Jan,¤5.1¤,#
#500003,#k,Weg,Kim,,#
#500004,#l,Weg,Kim,¤5.1¤,#
""",
    "blackboard": """"Last Name","First Name","Username","Les [Total Pts: 10] |55"
"Voorbeeld","Zoë","ZOE","¤10.0¤"
"Proef","Jan","jan","¤5.1¤"
""",
}


def excel(text):
    text = re.sub(r'("[^"]*")|,', lambda found: found[1] or ";", text)
    return re.sub(r"(\d)\.(\d)", r"\1,\2", text).replace("\n", "\r\n")


SAVED = {
    "plain": (str, "utf-8"),
    "excel": (excel, "cp1252"),
    "title-and-bom": (lambda text: "Cijfers\r\n\r\n" + excel(text) + ";;\r\n", "utf-8-sig"),
    "tabs": (lambda text: re.sub(r'("[^"]*")|,', lambda found: found[1] or "\t", text), "utf-16"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    for lms, files in DOWNLOADS.items():
        grade(write_zip(folder / f"{lms}.zip", files), folder / lms, "--les", "1")
    return folder


def check(results, tmp_path, template, *options, encoding="utf-8"):
    before = re.sub("¤.*?¤", "", template).encode(encoding)
    said = cursus("export", results, "--lijst", write(tmp_path, {"lijst.csv": before}) / "lijst.csv", *options)
    assert (results / "lijst-ingevuld.csv").read_bytes() == template.replace("¤", "").encode(encoding)
    assert (tmp_path / "lijst.csv").read_bytes() == before
    return said


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("lms", LISTS)
def test_fills_in_the_grades_and_changes_no_other_byte(results, tmp_path, lms, saved):
    convert, encoding = SAVED[saved]
    said = check(results / lms, tmp_path, convert(LISTS[lms]), encoding=encoding)
    assert "weg" in said.partition("Niet ingevuld:")[2].lower()


def test_asks_for_the_column(results, tmp_path):
    template = "Student,ID,Section,Les 1 (77),Toets (78)\nZ,101,A,,¤10.0¤\n"
    write(tmp_path, {"lijst.csv": template.encode()})
    assert "--kolom een uit: ‘Les 1 (77)’, ‘Toets (78)’" in refusal(
        "export", results / "canvas", "--lijst", tmp_path / "lijst.csv"
    )
    assert "--kolom" in refusal("export", results / "canvas", "--lijst", tmp_path / "lijst.csv", "--kolom", "ID")
    check(results / "canvas", tmp_path, template, "--kolom", "toets")


def test_a_column_out_of_100_and_a_decimal_comma(results, tmp_path):
    template = 'Identifier,Full name,Grade,Maximum Grade\nParticipant 2,Jan Proef,¤"51,0"¤,"100,00"\n'
    assert "omgerekend" in check(results / "moodle", tmp_path, template)


@pytest.mark.parametrize(
    ("lms", "template"),
    [
        ("canvas", 'Student,ID,Section,Les (7)\nPoints Possible,,,"1,000.00"\nJ,102,A,¤510.0¤\n'),
        ("blackboard", "Username,Les [Total Pts: up to 100 Score] |5\njan,¤51.0¤\n"),
    ],
)
def test_other_ways_to_write_the_maximum(results, tmp_path, lms, template):
    assert "omgerekend" in check(results / lms, tmp_path, template)


def test_says_what_it_replaces(results, tmp_path):
    write(tmp_path, {"l.csv": b"Student,ID,Section,Toets (9)\nZ,101,A,10.00\nJ,102,A,9.00\n"})
    assert "iets anders:\n  proefjan: 9.00\nNiet" in cursus("export", results / "canvas", "--lijst", tmp_path / "l.csv")


def test_a_folder_named_by_student_number_is_not_taken_for_another_learners_id(tmp_path):
    grade(
        write(tmp_path / "in", {f"{name}/{ONE.file}": GOOD for name in ("55", "4711")}), tmp_path / "out", "--les", "1"
    )
    check(tmp_path / "out", tmp_path, "Student,ID,SIS User ID,Les (7)\nA,1,55,¤10.0¤\nB,2,4711,\nC,4711,3,\n")


def test_learners_from_plain_folders_match_by_username_or_name(tmp_path):
    grade(
        write(tmp_path / "in", {f"zoe/{ONE.file}": GOOD, f"Jan Proef/{ONE.file}": BAD}), tmp_path / "out", "--les", "1"
    )
    check(tmp_path / "out", tmp_path, LISTS["blackboard"])


@pytest.mark.parametrize(
    ("content", "cause"), [(b"a,b\n1,2\n", "geen cijferlijst"), (b"PK\3\4", "geen CSV"), (b"", "geen")]
)
def test_what_is_no_list(results, tmp_path, content, cause):
    assert cause in refusal("export", results / "canvas", "--lijst", write(tmp_path, {"x": content}) / "x")


def test_a_moodle_assignment_with_a_scale_is_refused(results, tmp_path):
    write(tmp_path, {"l.csv": b'Identifier,Full name,Grade,Scale\nParticipant 2,Jan Proef,,"Onvoldoende\nVoldoende"\n'})
    assert "schaal" in refusal("export", results / "moodle", "--lijst", tmp_path / "l.csv")


def test_lesson_1_is_not_the_column_of_lesson_10(results, tmp_path):
    check(
        results / "canvas", tmp_path, "Student,ID,Section,Les 1 (77),Les 10 (78)\nZ,101,A,¤10.0¤,\n", "--kolom", "Les 1"
    )


def test_work_by_mail_matches_a_moodle_number_or_a_name_with_underscores(tmp_path):
    grade(write(tmp_path / "in", {"2.ipynb": BAD, "Zoe_Voorbeeld.ipynb": GOOD}), tmp_path / "out", "--les", "1")
    check(tmp_path / "out", tmp_path, LISTS["moodle"])
