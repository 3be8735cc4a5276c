"""An instructor's course of format 1, as it was stored: its build, and its `opgave.py` and `fouten.py`."""

import json
import shutil
import tarfile

import pytest

from leshulp import selfcheck
from leshulp.check.exercise import Exercise
from support import OPGAVEN, RIGHT, ROOT, SWAPPED, changed, cursus, grade


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(ROOT / "tests/stored/format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def check(stored, monkeypatch):
    built = json.loads((stored / "eigen/oplossingen/gebouwd.json").read_bytes())
    exercises = {lesson["public"]["name"]: Exercise.from_json(lesson["public"]) for lesson in built["lessons"]}
    monkeypatch.setattr(selfcheck, "exercises", lambda: exercises)

    def check(name, source):
        return selfcheck.check(exercises[name], OPGAVEN["verwarring"].compile(source).__globals__[name])

    return lambda name, source: check(name, RIGHT["verwarring"] + source)


def test_its_fingerprints_still_name_its_mistakes(check):
    assert check("verwarring", SWAPPED).misvatting == "FP en FN verwisseld"
    assert check("bij_drempel", changed("bij_drempel", {"kans >= t": "kans > t"})).misvatting == "> in plaats van >="
    zero = "def specificiteit(c): return c['tn'] / (c['tn'] + c['fp']) if c['tn'] + c['fp'] else 0"
    assert check("specificiteit", zero).misvatting == "0 in plaats van None"


def test_without_a_table_lesson_3_needs_a_right_verwarring(check):
    assert check("bij_drempel", RIGHT["bij_drempel"]).geslaagd
    result = check("bij_drempel", SWAPPED + RIGHT["bij_drempel"])
    assert (result.geslaagd, result.mistakes, result.eerder[0].naam) == (False, [], "verwarring")


def test_it_builds_unchanged_and_then_grades_as_before(stored, tmp_path):
    own = shutil.copytree(stored / "eigen", tmp_path / "eigen")
    before = grade(stored / "eigen-klas", tmp_path / "before", "--cursus", own)
    cursus("bouw", "--cursus", own)
    assert before and grade(stored / "eigen-klas", tmp_path / "after", "--cursus", own) == before
