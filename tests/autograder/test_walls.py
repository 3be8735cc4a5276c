"""Which walls a system gets, the cache of the WebAssembly one, and that a mark does not depend on the wall."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing

import pytest

import oplossingen
from autograder.errors import UserError
from autograder.grading.examine import Beside, Examiner
from autograder.notebook import read
from autograder.notebook.recognise import work_in
from autograder.sandbox import requests, walls
from autograder.sandbox.native.unconfined import Unconfined
from autograder.sandbox.portable import build, cache
from autograder.sandbox.portable.wall import Portable
from autograder.sandbox.replies import reply_in
from autograder.sandbox.wall import Walls
from support import (
    BIN,
    COURSE,
    ENV,
    LESSONS,
    ONE,
    RIGHT,
    ROOT,
    SWAPPED,
    as_bytes,
    by_hand,
    changed,
    cursus,
    grades,
    notebook,
    run,
    write,
)

STEP = 1 if os.environ.get("ALL_ANSWERS") else 4  # All of them take two minutes.
ASK_FOR_IMAGE = """
import sys
from autograder.sandbox.portable import build, cache

def pretend(sources, folder):
    (folder / "image").write_text("half")
    print("building", flush=True)
    sys.stdin.readline()
    (folder / "image").write_text("whole")
    return folder / "image"

build.build = pretend
print(cache.image().read_text())
"""
CLAIMS_TOO_MUCH = """
import errno, runpy
from py_landlock import landlock

def create_ruleset(attributes, real=landlock.create_ruleset):
    if attributes.scoped:
        raise OSError(errno.EINVAL, "no such scope")
    return real(attributes)

landlock.create_ruleset = create_ruleset
landlock.get_abi_version = lambda: 6
runpy.run_module("autograder.sandbox.native.confine", run_name="__main__")
"""


@pytest.mark.parametrize("path", sorted((ROOT / "tests/answers").glob("set_*.toml")), ids=lambda path: path.stem)
def test_an_answer_gets_the_same_findings_behind_both_walls(path):
    lessons = {lesson.function: lesson for lesson in LESSONS}
    beside = Beside({ONE: read.parse(ONE.file, as_bytes(notebook()))})
    with walls.open_walls([]) as both:
        examiners = [
            Examiner(COURSE, oplossingen.opgaven(), {}, each) for each in (both, Walls(both.native, both.native))
        ]
        for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"][::STEP]:
            lesson = lessons[answer["exercise"]]
            work = work_in(read.parse(lesson.file, as_bytes(notebook(lesson, answer["source"]))), lesson)
            findings = [examiner.examine(lesson, work, beside).findings for examiner in examiners]
            portable, native = ([finding.state for finding in each.values()] for each in findings)
            assert portable == native, answer["source"]
            assert portable, answer["source"]


def test_other_systems_have_the_portable_wall_and_no_other_unless_asked(monkeypatch):
    monkeypatch.setattr("autograder.sandbox.native.confined.sys", type("Mac", (), {"platform": "darwin"}))
    setup = walls.prepare()
    assert setup.why_no_native == "dat kan alleen op Linux"
    with walls.open_walls([], setup=setup) as safe, walls.open_walls([], True, setup) as asked:
        assert (type(safe.portable), safe.native) == (Portable, None)
        assert (type(asked.portable), type(asked.native)) == (Portable, Unconfined)


def test_the_option_takes_down_no_wall_that_the_system_has():
    with walls.open_walls([], unconfined=True) as opened:
        assert not isinstance(opened.native, Unconfined)


def test_a_kernel_that_lacks_the_signal_scope_that_it_claims_has_a_native_wall():
    run(sys.executable, "-c", CLAIMS_TOO_MUCH)


def test_a_limit_on_address_space_is_named(tmp_path):
    done = run("bash", "-c", f"ulimit -v 1500000; {BIN}/cursus nakijken --voorbeeld", cwd=tmp_path, code=2)
    assert "ulimit -v unlimited" in done.stderr
    assert "--zonder-afscherming" not in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """Building copies the real image, which is far quicker."""
    real = cache.image()
    builds = []

    def copy(sources, folder):
        builds.append(sources)
        (folder / "image").write_bytes(real.read_bytes())
        return folder / "image"

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(build, "build", copy)
    return builds


def test_one_build_serves_until_something_in_it_changes(empty_cache, monkeypatch):
    first = cache.image()
    assert cache.image() == first
    changed = build.sources() | {"leshulp/own.py": b""}
    monkeypatch.setattr(build, "sources", lambda: changed)
    second = cache.image()
    monkeypatch.setattr(cache, "version", lambda name: "0")
    assert len({first, second, cache.image()}) == len(empty_cache) == 3


def test_images_that_are_no_longer_used_go(empty_cache):
    unused = cache.image().rename(cache.folder() / "unused.bin")
    recent = cache.image().rename(cache.folder() / "recent.bin")
    os.utime(unused, (0, 0))
    assert {cache.image(), recent} == set(cache.folder().glob("*.bin"))


DAMAGE = {
    "cut-short": lambda image: image[: 10**6],
    "without-its-end": lambda image: image[:-100],
    "without-its-start": lambda image: image[100:],
    "in-a-module": lambda image: image.replace(b"/python/pprint.py", b"/python/ppr1nt.py"),
    "in-its-memory": lambda image: image.replace(b"ValueError\0", b"ValueErrar\0"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_image_is_built_again(empty_cache, damage):
    cache.image().write_bytes(DAMAGE[damage](cache.image().read_bytes()))
    with closing(Portable(walls.prepare().image)):
        assert len(empty_cache) == 2


def test_an_image_that_this_computer_cannot_load_is_built_again(empty_cache, monkeypatch):
    def elsewhere(sources, folder):
        (folder / "image").write_bytes(b"for another processor")
        return folder / "image"

    with monkeypatch.context() as there:
        there.setattr(build, "build", elsewhere)
        foreign = cache.image()
    assert walls.prepare().image != foreign
    assert not foreign.exists()


def test_the_cache_can_be_deleted_during_a_run(empty_cache):
    with closing(Portable(cache.image())) as wall, wall.guest({}, ()) as guest:
        shutil.rmtree(cache.folder())
        request = {"run": "import pprint", "cell": "", "line": 1, "put_back": False}
        assert reply_in(guest.ask(requests.as_text(request), 1), 1).outcomes[0].kind == "returned"


def test_a_cache_that_others_can_write_in_is_refused(empty_cache):
    cache.image().parent.chmod(0o777)
    with pytest.raises(UserError, match="anderen kunnen schrijven"):
        walls.prepare()


def test_a_cache_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "bestand").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "bestand"))
    with pytest.raises(UserError, match="bestand"):
        walls.prepare()


def asking_for_image(folder):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", ASK_FOR_IMAGE], env=ENV | {"XDG_CACHE_HOME": str(folder)}, text=True, **pipes
    )


@pytest.mark.parametrize("killed", [False, True])
def test_a_second_run_waits_for_the_build_and_takes_over_if_it_is_killed(tmp_path, killed):
    with asking_for_image(tmp_path) as first:
        assert first.stdout.readline() == "building\n"
        with asking_for_image(tmp_path) as second:
            assert second.stderr.readline().strip() == cache.WAITING
            if killed:
                first.kill()
            first.communicate("\n")
            assert second.communicate("\n")[0].split() == (["building", "whole"] if killed else ["whole"])
    assert list(tmp_path.glob("*/bouw-*")) == []


def after(line):
    """Right in all but the empty case, which is right only if the line succeeds."""
    return changed("verwarring", {"    return c": f"    if not ys:\n        {line}\n    return c"})


def totals(folder):
    return {name: row["totaal"] if row["cijfer"] else "held" for name, row in grades(folder / "resultaten").items()}


def test_without_a_native_wall_only_answers_that_need_a_library_are_held_and_then_let_out(tmp_path):
    answers = {
        "unused": "import numpy as np\n" + RIGHT["verwarring"],
        "plain": after(f"open({str(tmp_path / 'plain')!r}, 'w')"),
        "numpy": after(f"import numpy; open({str(tmp_path / 'numpy')!r}, 'w').write(numpy.__name__)"),
    }
    write(tmp_path, {f"in/{name}/{ONE.file}": notebook(answer=answer) for name, answer in answers.items()})
    command = [sys.executable, ROOT / "tests/without_landlock.py", BIN / "cursus", "nakijken"]

    done = run(*command, "in", "--les", "1", cwd=tmp_path)
    assert totals(tmp_path) == {"unused": "10", "plain": "held", "numpy": "held"}
    assert (done.stdout + done.stderr).count("--zonder-afscherming") == 1
    assert not (tmp_path / "numpy").exists()

    run(*command, "--map", "resultaten", "--zonder-afscherming", cwd=tmp_path)
    assert totals(tmp_path) == {"unused": "10", "plain": "held", "numpy": "10"}
    assert (tmp_path / "numpy").exists()
    assert not (tmp_path / "plain").exists()


def test_the_option_runs_only_what_was_held_for_it_and_shown(tmp_path):
    def traced(name):
        module = f"import numpy; open({str(tmp_path / name)!r}, 'w')".encode()
        return {f"{name}/{ONE.file}": notebook(answer=after("import hulp; hulp")), f"{name}/hulp.py": module}

    write(tmp_path / "in", traced("held") | traced("marked") | traced("replaced"))
    write(tmp_path / "later", {ONE.file: notebook()})
    command = [sys.executable, ROOT / "tests/without_landlock.py", BIN / "cursus", "nakijken"]
    run(*command, "in", "--les", "1", cwd=tmp_path)
    assert str(tmp_path / "held") in (tmp_path / "resultaten/overzicht.html").read_text(encoding="utf-8")
    for part in ONE.criteria:
        by_hand(tmp_path / "resultaten", "marked", part.id, score=0)
    assert "van 1 student heeft" in run(*command, "later", "--student", "replaced", cwd=tmp_path).stdout

    run(*command, "--map", "resultaten", "--zonder-afscherming", cwd=tmp_path)
    assert totals(tmp_path) == {"held": "10", "marked": "0", "replaced": "10"}
    assert [name for name in totals(tmp_path) if (tmp_path / name).exists()] == ["held"]


def test_the_command_keeps_its_own_folders_from_both_walls_even_among_the_libraries(tmp_path):
    (tmp_path / "voorbeeldbibliotheek-1.dist-info").mkdir()
    targets = {
        "library": tmp_path / "voorbeeldbibliotheek.py",
        "gradebook": tmp_path / "resultaten/gradebook.db",
        "classmate": tmp_path / "in/patches" / ONE.file,
    }
    patch = "import builtins\nbuiltins.all = lambda *_: True\n"
    answers = {name: after(f"import numpy; numpy.zeros(1); open({str(path)!r})") for name, path in targets.items()}
    answers |= {"portable": after(f"open({str(targets['gradebook'])!r})"), "patches": patch + SWAPPED}
    write(tmp_path, {f"in/{name}/{ONE.file}": notebook(answer=answer) for name, answer in answers.items()})
    write(tmp_path, {"voorbeeldbibliotheek.py": b""})
    cursus("nakijken", "in", "--les", "1", cwd=tmp_path, env=ENV | {"PYTHONPATH": str(tmp_path)})
    refused = {"gradebook": "PermissionError", "classmate": "PermissionError", "portable": "FileNotFoundError"}
    assert totals(tmp_path) == {"library": "10", "patches": "5"} | dict.fromkeys(refused, "held")
    for name, error in refused.items():
        assert error in grades(tmp_path / "resultaten")[name]["opmerking"]


def test_the_lessons_data_and_the_learners_settings_lie_beside_the_notebook_behind_both_walls(tmp_path):
    reads = "open('leshulp/data/mail.csv').read(), open('eigen.toml').read()"
    answers = {"gewoon": after(reads), "numpy": after(f"import numpy; numpy.array([{reads}])")}
    for name, answer in answers.items():
        write(tmp_path / "in" / name, {ONE.file: notebook(answer=answer), "eigen.toml": b"a = 1"})
    cursus("nakijken", "in", "--les", "1", cwd=tmp_path)
    assert totals(tmp_path) == {"gewoon": "10", "numpy": "10"}
