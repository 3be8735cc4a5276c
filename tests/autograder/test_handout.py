"""What learners get, and the product installed outside the checkout."""

import json
import os
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest

from autograder.course import handout
from autograder.sandbox.portable import cache
from leshulp.authoring import source_of
from support import (
    BIN,
    COURSE,
    ENV,
    LESSONS,
    ONE,
    OPGAVEN,
    ROOT,
    TOKEN,
    all_three,
    changed,
    cursus,
    grades,
    notebook,
    refusal,
    run,
    serving,
    write,
    write_zip,
)

CLEAN = {name: value for name, value in ENV.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    cursus("bundel", cwd=folder)
    with zipfile.ZipFile(folder / "verwarringsmatrix.zip") as archive:
        archive.extractall(folder / "open")
    return folder / "open"


def test_holds_no_solution_and_no_hidden_case(bundle):
    assert {path.name for path in bundle.iterdir()} == {"leshulp", "LEESMIJ.md", "requirements.txt", *all_three()}
    text = "".join(path.read_text(encoding="utf-8") for path in bundle.rglob("*.*") if path.suffix != ".npz")
    assert not re.search(r"BEGIN (SOLUTION|HIDDEN)|import oplossingen|from oplossingen", text)
    shipped = json.loads((bundle / handout.CATALOGUE).read_bytes())
    for exercise, opgave in zip(shipped, OPGAVEN.values(), strict=True):
        longest = max(map(str.strip, source_of(opgave.functie)[1].splitlines()), key=len)
        assert longest not in text.replace('\\"', '"')
        for theirs, ours in zip(exercise["criteria"], opgave.exercise.criteria, strict=True):
            assert [repr(case[0]) for case in theirs["cases"]] == [repr(c.arguments) for c in ours.cases if c.public]
    assert "nbgrader" not in (bundle / "requirements.txt").read_text()


def test_no_function_in_it_gives_an_exercises_answers(bundle):
    """Calls every function and method with each exercise's example."""
    script = """
import contextlib, inspect, io, pkgutil, importlib, leshulp
from leshulp.catalogue import exercises
modules = [importlib.import_module(m.name) for m in pkgutil.walk_packages(leshulp.__path__, "leshulp.")]
things = [t for m in modules for t in vars(m).values() if getattr(t, "__module__", "") == m.__name__]
things += [method for t in things if inspect.isclass(t) for _, method in inspect.getmembers(t, inspect.isfunction)]
for thing in filter(callable, things):
    for exercise in exercises().values():
        case = exercise.examples[-1]
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(io.StringIO()):
            if thing(*case.arguments) == case.expected:
                __import__("os")._exit(1)
print(len(things))
"""
    assert int(run(sys.executable, "-B", "-c", script, cwd=bundle).stdout) > 100


def test_start_never_overwrites_work(tmp_path):
    handout.place(COURSE, tmp_path)
    write(tmp_path, {ONE.file: notebook(), "leshulp/markup.py": b"stuk"})
    (tmp_path / LESSONS[1].file).unlink()
    handout.place(COURSE, tmp_path)
    assert json.loads((tmp_path / ONE.file).read_bytes()) == notebook()
    assert (tmp_path / LESSONS[1].file).exists()
    assert (tmp_path / "leshulp/markup.py").read_bytes() != b"stuk"


def test_one_lessons_bundle(tmp_path):
    cursus("bundel", "les2.zip", "--les", "2", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "les2.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith(".ipynb")] == [LESSONS[1].file]
        assert re.findall(r"\((\w+\.ipynb)\)", archive.read("LEESMIJ.md").decode()) == [LESSONS[1].file]


def test_bundling_does_not_overwrite_another_zip(tmp_path):
    assert "bestaat al" in refusal("bundel", write_zip(tmp_path / "download.zip", all_three()))


def environment(folder, *requirements, python=sys.executable):
    run(BIN / "uv", "venv", "--quiet", "--python", python, folder, env=CLEAN)
    run(BIN / "uv", "pip", "install", "--quiet", "--python", folder, *requirements, env=CLEAN)
    return folder / "bin"


def test_unzipped_in_a_clean_environment(bundle, tmp_path):
    programs = environment(tmp_path / "env", "-r", bundle / "requirements.txt")
    work = write(shutil.copytree(bundle, tmp_path / "work"), all_three())
    env = CLEAN | {"PATH": str(programs)}
    run(programs / "jupyter-execute", "--inplace", *all_three(), cwd=work, env=env)
    assert all("Alles klopt" in (work / name).read_text(encoding="utf-8") for name in all_three())


@pytest.fixture
def shared_folder():
    """Outside pytest's own folders, which only their owner can enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere_it_starts_bundles_and_grades(origin, shared_folder):
    here, options, python = shared_folder, {}, sys.executable
    tracked = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout.splitlines()
    source = write(here / "source", {name: (ROOT / name).read_bytes() for name in tracked if (ROOT / name).exists()})
    if origin == "wheel":
        run(BIN / "uv", "build", "--quiet", "--wheel", "--out-dir", here, source, env=CLEAN)
        requirement = next(here.glob("*.whl"))
        system = Path("/usr/bin/python3")
        if os.geteuid() == 0 and system.exists() and run(system, "-V").stdout.split(".")[1] >= "11":
            options, python = {"user": "nobody", "group": 65534, "extra_groups": []}, system  # The rest ran as root.
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m", "t"],
        ):
            run("git", *command, cwd=source)
        requirement = f"git+{source.as_uri()}"
    programs = environment(here / "env", requirement, python=python)
    shutil.rmtree(source)
    (reference,) = here.glob("env/lib/*/site-packages/oplossingen/referentie.py")
    options |= {
        "cwd": here,
        "env": CLEAN | {"HOME": str(here), "XDG_CACHE_HOME": str(here / "cache"), "PATH": "/usr/bin:/bin"},
    }
    if origin == "git":  # One of the two building its own wall is enough.
        options["env"]["XDG_CACHE_HOME"] = str(cache.folder().parent)

    def with_line(line):
        return notebook(answer=changed("verwarring", {"    return c": f"    if not ys: {line}\n    return c"}))

    lines = {
        "numpy": "import numpy",
        "read": f"open({str(reference)!r}).read()",
        "read-built": f"open({str(reference.with_name('gebouwd.json'))!r}).read()",
        "locks-scratch": "import os; os.mkdir('a'); os.mkdir('a/b', 0)",
    }
    write(here, all_three("in/right/") | {f"in/{name}/{ONE.file}": with_line(line) for name, line in lines.items()})
    for command in ["nakijken", "in"], ["bundel"], ["kopieer", "eigen"]:
        run(programs / "cursus", *command, **options)
    totals = {name: row["totaal"] for name, row in grades(here / "resultaten").items()}
    assert totals == {"right": "30", "numpy": "10", "read": "9", "read-built": "9", "locks-scratch": "10"}
    assert (here / "verwarringsmatrix.zip").read_bytes() == handout.zipped(handout.files(COURSE))
    with serving(programs / "cursus", "start", **options) as address:
        assert ONE.file in urlopen(f"{address}/api/contents?token={TOKEN}").read().decode()
