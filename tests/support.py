"""Build submissions and run the command as a user would."""

import copy
import csv
import io
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tarfile
import time
import zipfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

import oplossingen
from autograder.course import model as course
from autograder.course import sample
from leshulp.authoring import patched

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
ENV = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
TOKEN = "test"
COURSE = course.load(None)
LESSONS = ONE, TWO, THREE = COURSE.lessons
OPGAVEN = {opgave.functie.__name__: opgave for opgave in oplossingen.opgaven().values()}
RIGHT = {name: opgave.source for name, opgave in OPGAVEN.items()}


def changed(name, patch):
    return patched(RIGHT[name], patch)


SWAPPED = changed("verwarring", {"zip(ys, pred)": "zip(pred, ys)"})  # worth 5 points


def program(name):
    """A program that a test needs. Without it the test skips, except in CI."""
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def run(*command, cwd=None, code=0, env=ENV, **options):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def cursus(*arguments, **options):
    done = run(BIN / "cursus", *arguments, **options)
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def serving(*command, flags=("--geen-browser", "--poort"), env=ENV, **options):
    """Run a command that starts a Jupyter server, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*map(str, command), *flags, str(port)]
    with subprocess.Popen(command, env=env | {"JUPYTER_TOKEN": TOKEN}, stdin=subprocess.DEVNULL, **options) as server:
        try:
            for _ in range(900):
                assert server.poll() is None
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/api"):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def refusal(*arguments, **options):
    """The one line with which the command declines."""
    (line,) = cursus(*arguments, code=2, **options).stderr.splitlines()
    return line


def notebook(lesson=ONE, answer=None, **texts):
    """Solved, unless another answer is given."""
    source = RIGHT[lesson.function] if answer is None else answer
    return copy.deepcopy(sample.answered(lesson.release, {lesson.function: source} | texts))


def blank(lesson=ONE):
    return copy.deepcopy(lesson.release)


def code_cell(text):
    return {"cell_type": "code", "source": text, "metadata": {}, "outputs": [], "execution_count": None}


def index_of(nb, cell_id):
    return [cell.get("id") for cell in nb["cells"]].index(cell_id)


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()


def all_three(prefix=""):
    return {prefix + lesson.file: notebook(lesson) for lesson in LESSONS}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def write_zip(target, files, saved=None):
    """`saved` is the time that its entries carry, as (year, month, day, hour, minute, second)."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, saved) if saved else name, as_bytes(content))
    return target


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=";"))


def grades(results):
    return {row["student"]: row for row in table(results / "cijfers.csv")}


def grade(source, results, *options):
    cursus("nakijken", source, "--map", results, *options)
    return grades(results)


def sql(results, query, *values):
    with closing(sqlite3.connect(results / "gradebook.db")) as db, db:
        return db.execute(query, values).fetchall()


def by_hand(results, student, cell, score=None, comment=None):
    """What the formgrader does to the gradebook."""
    where = """WHERE cell_id IN (SELECT id FROM base_cell WHERE name = ?) AND notebook_id IN (
        SELECT n.id FROM submitted_notebook n JOIN submitted_assignment a ON a.id = n.assignment_id
        WHERE student_id = ?)"""
    if score is not None:
        sql(results, f"UPDATE grade SET manual_score = ?, needs_manual_grade = 0 {where}", score, cell, student)
    if comment:
        sql(results, f"UPDATE comment SET manual_comment = ? {where}", comment, cell, student)


def report(results, student):
    return (results / "rapporten" / f"{student}.html").read_text(encoding="utf-8")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def column(rows, name):
    return {student: row[name] for student, row in rows.items()}


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def stored(folder, version=1):
    """Unpack what users stored with that format."""
    with tarfile.open(ROOT / f"tests/stored/format-{version}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder
