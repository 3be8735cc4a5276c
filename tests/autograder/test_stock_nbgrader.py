"""The results folder is an ordinary nbgrader course."""

import pytest

from support import (
    BIN,
    LESSONS,
    ONE,
    SWAPPED,
    THREE,
    TWO,
    all_three,
    blank,
    changed,
    cursus,
    grade,
    notebook,
    run,
    sql,
    write,
)

SCORES = """SELECT student_id, cell.name, auto_score FROM grade JOIN base_cell cell ON cell.id = cell_id
    JOIN submitted_notebook n ON n.id = grade.notebook_id JOIN submitted_assignment a ON a.id = n.assignment_id
    ORDER BY 1, 2"""
COURSE_ROWS = [
    "SELECT * FROM alembic_version",
    "SELECT name, course_id FROM assignment",
    "SELECT name, kernelspec FROM notebook ORDER BY 1",
    "SELECT name, cell_type, locked, source, checksum FROM source_cell ORDER BY 1",
    "SELECT name, type, max_score, cell_type FROM base_cell LEFT JOIN grade_cells USING (id) ORDER BY 1, 2",
    """SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c
    WHERE m.type = 'table' AND m.name NOT LIKE 'cursus%' ORDER BY 1, 2""",
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    noisy = changed("klasse_scores", {"deel(tp, tp + fp)": "tp / (tp + fp)\n    __import__('warnings').warn('x')"})
    wrong = {
        ONE.file: notebook(answer=SWAPPED, **{ONE.questions[0].id: "Een antwoord."}),
        TWO.file: notebook(TWO, noisy),
        THREE.file: notebook(THREE, changed("bij_drempel", {"kans >= t": "kans > t"})),
    }
    write(folder / "in", all_three("right/") | {f"blank/{lesson.file}": blank(lesson) for lesson in LESSONS})
    write(folder / "in/wrong", wrong)
    write(folder / "in", {f"third/{THREE.file}": notebook(THREE)})
    rows = grade(folder / "in", folder / "out")
    assert [row["totaal"] for row in rows.values()] == ["0", "30", "10", "21"]
    return folder / "out"


def test_autograde_gives_the_same_points_cell_for_cell(results):
    ours = sql(results, SCORES)
    sql(results, "UPDATE grade SET auto_score = 99")
    run(BIN / "nbgrader", "autograde", "verwarringsmatrix", "--force", cwd=results)
    assert sql(results, SCORES) == ours
    run(BIN / "nbgrader", "export", cwd=results)
    assert ",21.0,30.0" in (results / "grades.csv").read_text()


def test_the_exchange_course_releases_our_notebooks_and_fills_the_gradebook_as_we_do(results, tmp_path):
    cursus("bundel", "--nbgrader", tmp_path)
    released = {lesson: (tmp_path / "release/verwarringsmatrix" / lesson.file).read_text() for lesson in LESSONS}
    run(BIN / "nbgrader", "generate_assignment", "verwarringsmatrix", "--force", cwd=tmp_path)
    for query in COURSE_ROWS:
        assert sql(tmp_path, query) == sql(results, query)
    for lesson in LESSONS:
        assert (tmp_path / "release/verwarringsmatrix" / lesson.file).read_text() == released[lesson]


def test_validate_fails_an_untouched_notebook_and_passes_a_solved_one(results):
    folder = write(results / "release/verwarringsmatrix", all_three() | {"leeg.ipynb": blank()})
    names = [*(lesson.file for lesson in LESSONS), "leeg.ipynb"]
    said = run(BIN / "nbgrader", "validate", *(folder / name for name in names), cwd=results).stdout
    assert said.count("Success! Your notebook passes all the tests.") == 3
    assert "VALIDATION FAILED ON 4 CELL(S)" in said


def test_the_exchange_brings_a_resubmission_and_takes_our_feedback_back(tmp_path):
    hub, home = tmp_path / "hubcursus", tmp_path / "student"
    cursus("bundel", "--nbgrader", hub)
    config = f"c.Exchange.root = {str(tmp_path / 'exchange')!r}\nc.Exchange.cache = {str(tmp_path / 'cache')!r}\n"
    (tmp_path / "exchange").mkdir()
    with (hub / "nbgrader_config.py").open("a") as file:
        file.write(config)
    write(
        home,
        {
            "nbgrader_config.py": f"c = get_config()\nc.CourseDirectory.course_id = 'verwarringsmatrix'\n{config}".encode()
        },
    )

    def nbgrader(command, *options, cwd=hub):
        run(BIN / "nbgrader", command, "verwarringsmatrix", *options, cwd=cwd)

    nbgrader("release_assignment")
    for answer in SWAPPED, None:
        write(home / "verwarringsmatrix", {ONE.file: notebook(answer=answer)})
        nbgrader("submit", cwd=home)
        nbgrader("collect", "--update")
    cursus("nakijken", "submitted", "--les", "1", "--map", "../hubresultaten", cwd=hub)
    nbgrader("release_feedback", "--CourseDirectory.root=../hubresultaten")
    nbgrader("fetch_feedback", cwd=home)
    (page,) = home.glob("verwarringsmatrix/feedback/*/*.html")
    assert "10 van de 10 punten" in page.read_text(encoding="utf-8")
