"""The parts of `bundel --web` that need no browser."""

import json
import shutil
import sys
from dataclasses import replace

import pytest

import offline_pyodide
from autograder.course import handout, markers, model
from autograder.course.model import text_of
from autograder.course.web import folder, front, pyodide
from autograder.course.web.kernel import needs
from autograder.errors import UserError
from inline import refusal
from support import COURSE, ENV, LESSONS, ONE, notebook, run, snapshot, write

# Runs a lesson's cells, and reports for each which heavy libraries it was the first to import.
RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
imported = []
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
    imported.append({name: sys.modules[name].__version__ for name in ("numpy", "matplotlib", "sklearn") if name in sys.modules})
print(json.dumps(imported))
"""


def test_another_folder_is_never_overwritten(tmp_path):
    write(tmp_path, {"eigen/index.html": b"mijn site", "bestand": b""})
    before = snapshot(tmp_path)
    for name in "eigen", "bestand":
        assert "geen eerdere site" in refusal("bundel", "--web", tmp_path / name)
    assert snapshot(tmp_path) == before


def test_a_new_build_removes_only_what_the_last_one_wrote(tmp_path):
    target = tmp_path / "site"
    folder.replace(target, {"index.html": b"oud", "files/les.ipynb": b"oud"})
    write(tmp_path, {"site/CNAME": b"", "site/.git/HEAD": b"", "ernaast": b""})
    with (target / markers.SITE).open("a") as marker:
        marker.write("../ernaast\n")
    folder.replace(target, {"index.html": b"nieuw"})
    assert {path.name for path in target.iterdir()} == {markers.SITE, ".git", "CNAME", "index.html"}
    assert (target / "index.html").read_bytes() == b"nieuw"
    assert (tmp_path / "ernaast").exists()


def test_a_site_is_not_handed_out(tmp_path):
    handout.copy_course(COURSE, tmp_path / "eigen")
    folder.replace(tmp_path / "eigen/notebooks/site", {"index.html": b""})
    write(tmp_path, {"eigen/notebooks/data/mail.csv": b""})
    assert list(handout.data_files(model.load(tmp_path / "eigen"))) == ["data/mail.csv"]


@pytest.mark.parametrize("tail", ["", "/", "/pyodide.mjs"])
def test_pyodide_at_an_address(tail):
    source = pyodide.supply(f"https://school.example/py{tail}", set())
    assert (source.address, source.files) == ("https://school.example/py/", {})
    assert "bij school.example" in front.page(front.Welcome(), LESSONS, source).decode()


def test_the_front_page_has_the_courses_own_words(tmp_path):
    def front_page():
        own = replace(COURSE, root=tmp_path)
        return front.page(front.welcome_of(own), LESSONS, pyodide.Supply(pyodide.ON_SITE)).decode()

    assert "<h1>Welkom bij de lessen</h1>" in front_page()
    write(tmp_path, {"oplossingen/voorpagina.md": b"# Als a < b\n\nVoor **5 vwo**."})
    assert "<h1>Als a &lt; b</h1>" in front_page()
    assert "<strong>5 vwo</strong>" in front_page()
    assert "IP-adres" not in front_page()
    write(tmp_path, {"oplossingen/voorpagina.md": b"Zonder titel"})
    with pytest.raises(UserError, match="titel"):
        front_page()


def test_a_wrong_pyodide_is_refused_before_anything_is_written(tmp_path):
    def cause(where):
        return refusal("bundel", "--web", tmp_path / "site", "--pyodide", where)

    assert "geen adres" in cause("ftp://school.example/py")
    assert "geen map" in cause(tmp_path / "weg")
    copy = shutil.copytree(offline_pyodide.distribution(), tmp_path / "kopie")
    (wheel,) = copy.glob("traitlets-*")
    wheel.unlink()
    assert f"{wheel.name} ontbreekt" in cause(copy)
    (copy / pyodide.LOCKFILE).write_text(json.dumps({"info": {"python": "3.12.7"}, "packages": {}}))
    assert "Python 3.12.7" in cause(copy)
    (copy / pyodide.LOCKFILE).write_text("{")
    assert "beschadigd" in cause(copy)
    assert not (tmp_path / "site").exists()
    assert "--web" in refusal("bundel", "--pyodide", copy, cwd=tmp_path)
    assert "gaat niet samen met" in refusal("bundel", "les.zip", "--web", "site", cwd=tmp_path)


@pytest.mark.parametrize(
    ("cell", "modules"),
    [
        ("from leshulp import mnist", {"leshulp"}),
        ("plaatjes, labels = mnist()", {"numpy"}),
        ("leshulp.mnist()", {"numpy"}),
        ("from leshulp import mnist as cijfers", {"leshulp", "numpy"}),
        ("%matplotlib inline\ndef f():\n    import matplotlib.pyplot as plt", {"matplotlib"}),
        ("import numpy\ndef f(:", set()),
        ("import eigen", {"eigen", "sklearn"}),
        (f"verwarring = eigen_functie('verwarring', '{ONE.file}')", {"leshulp", "pandas"}),
        ("eigen_functie('verwarring', 'weg.ipynb'), 'stuk.ipynb'", set()),
    ],
)
def test_what_a_cell_needs(tmp_path, cell, modules):
    files = {
        ONE.file: notebook(ONE, "import pandas"),
        "eigen.py": b"import eigen, sklearn.metrics",
        "stuk.ipynb": b"[]",
    }
    assert needs.of_cell(cell, write(tmp_path, files)) == modules


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_runs_on_pyodides_versions_and_announces_each_library(tmp_path, lesson):
    """On CPython, since matplotlib and scikit-learn for Pyodide are only in Pyodide's own distribution."""
    write(tmp_path, {each.file: notebook(each) for each in LESSONS})
    cells = [text_of(cell) for cell in notebook(lesson)["cells"] if cell["cell_type"] == "code"]
    env = ENV | {"PYTHONPATH": str(offline_pyodide.libraries_for_cpython()), "IPYTHONDIR": str(tmp_path / "ipython")}
    done = run(sys.executable, "-c", RUN_CELLS, input=json.dumps(cells), cwd=tmp_path, env=env)
    assert not done.stderr

    lockfile = pyodide.read_lockfile(offline_pyodide.distribution())
    fetched = set()
    for cell, imported in zip(cells, json.loads(done.stdout.splitlines()[-1]), strict=True):
        fetched |= lockfile.with_dependencies(lockfile.providers(needs.of_cell(cell, tmp_path)))
        versions = {library: imported[module] for module in imported for library in lockfile.providers({module})}
        assert versions == {name: lockfile.packages[name]["version"] for name in fetched & set(pyodide.FOR_LEARNERS)}, (
            cell
        )
