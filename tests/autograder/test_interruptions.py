"""Nothing is lost, whatever happens mid-run."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

import inline
from autograder.course import sample
from autograder.worker import Worker
from support import (
    BIN,
    COURSE,
    ENV,
    ONE,
    by_hand,
    changed,
    cursus,
    grades,
    notebook,
    program,
    refusal,
    run,
    snapshot,
    sql,
    write,
)


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """A class in which one learner keeps a worker busy, and its undisturbed results."""
    folder = tmp_path_factory.mktemp("class")
    sample.write_class(COURSE, folder / "in")
    write(folder / "in", {f"a/{ONE.file}": notebook(answer="def verwarring(ys, pred):\n    while True: pass")})
    before = snapshot(folder / "in")
    cursus("nakijken", folder / "in", "--map", folder / "out")
    yield folder / "in", folder / "out"
    assert snapshot(folder / "in") == before


def started(source, results):
    """The command, once some learners are done and others are not."""
    command = [BIN / "cursus", "nakijken", source, "--map", results]
    process = subprocess.Popen(command, env=ENV, start_new_session=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    while len(list(results.glob("autograded/*"))) < 2:
        assert process.poll() is None
        time.sleep(0.02)
    return process


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] if process.status() != psutil.STATUS_ZOMBIE else []
    return found


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL)],
    ids=["ctrl-c", "kill", "kill-group"],
)
def test_the_same_command_finishes_an_interrupted_run(work, tmp_path, send, number):
    process = started(work[0], tmp_path)
    family = psutil.Process(process.pid).children(recursive=True)
    send(process.pid, number)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    for _ in range(300):
        time.sleep(0.1 * bool(alive(family)))
    assert len(family) > 2
    assert alive(family) == []
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert "niet afgemaakt" in refusal("export", tmp_path)
    cursus("nakijken", work[0], "--map", tmp_path)
    assert grades(tmp_path) == grades(work[1])


def test_a_second_run_is_turned_away_and_a_busy_machine_changes_no_mark(work, tmp_path):
    hogs = [subprocess.Popen([sys.executable, "-c", "for _ in range(10**10): pass"]) for _ in range(3)]
    try:
        process = started(work[0], tmp_path)
        process.send_signal(signal.SIGSTOP)
        turned_away = refusal("nakijken", work[0], "--map", tmp_path)
        process.send_signal(signal.SIGCONT)
        process.communicate()
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert "andere opdracht is bezig" in turned_away
    assert grades(tmp_path) == grades(work[1])


def test_a_full_disk(work, tmp_path):
    unshare = [program("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "mount", "-t", "tmpfs", "none", tmp_path], capture_output=True).returncode:
        pytest.skip("this system allows no private mount")
    (tmp_path / "disk").mkdir()
    script = """mount -t tmpfs -o size=8m none disk
        cursus nakijken "$0" --map disk/out 2>error; echo $? >code
        mount -o remount,size=200m disk && cursus nakijken "$0" --map disk/out && cp disk/out/cijfers.csv ."""
    run(*unshare, "sh", "-c", script, work[0], cwd=tmp_path)
    assert (tmp_path / "code").read_text() == "2\n"
    assert "de schijf is vol" in (tmp_path / "error").read_text()
    assert grades(tmp_path) == grades(work[1])


def test_a_late_file_after_an_interruption_brings_the_whole_class(work, tmp_path):
    process = started(work[0], tmp_path / "out")
    os.killpg(process.pid, signal.SIGINT)
    process.communicate(timeout=60)
    write(tmp_path, {"laat.ipynb": notebook()})
    cursus("nakijken", tmp_path / "laat.ipynb", "--map", tmp_path / "out")
    rows = grades(tmp_path / "out")
    assert rows.pop("laat")["verwarring"] == "10"
    assert rows == grades(work[1])


def test_an_interrupted_source_that_is_gone_is_named(tmp_path):
    write(tmp_path, {f"klas/a/{ONE.file}": notebook(), "laat.ipynb": notebook()})
    with patch.object(Worker, "grade", side_effect=KeyboardInterrupt):
        inline.cursus("nakijken", "klas", cwd=tmp_path, code=130)
    shutil.rmtree(tmp_path / "klas/a")
    assert "klas was niet afgemaakt" in inline.cursus("nakijken", "laat.ipynb", cwd=tmp_path)


def test_a_comment_can_be_saved_while_a_run_is_busy(work, tmp_path):
    cursus("nakijken", write(tmp_path / "eerder", {f"eerder/{ONE.file}": notebook()}), "--map", tmp_path / "out")
    process, saves = started(work[0], tmp_path / "out"), 0
    while process.poll() is None:
        saves += 1
        by_hand(tmp_path / "out", "eerder", "verwarring", comment=f"Opmerking {saves}.")  # It waits as nbgrader does.
        time.sleep(0.05)
    process.communicate()
    cursus("export", tmp_path / "out")
    assert (process.returncode, saves > 1) == (0, True)
    assert f"Opmerking {saves}." in grades(tmp_path / "out")["eerder"]["opmerking"]


@pytest.mark.parametrize("broken", ["autograder.grading.examine.Examiner.examine", "autograder.notebook.read.parse"])
def test_a_fault_of_the_grader_costs_no_points_and_is_tried_again(tmp_path, broken):
    source, out = write(tmp_path / "in", {f"a/{ONE.file}": notebook()}), tmp_path / "out"
    with patch(broken, side_effect=RuntimeError("stuk")):
        row = inline.grade(source, out, "--les", "1")["a"]
    assert row["cijfer"] == ""
    assert "fout in het nakijkprogramma" in row["opmerking"]
    assert inline.grade(source, out)["a"]["cijfer"] == "10,0"


def test_a_hold_for_a_missing_library_ends_when_it_is_installed(tmp_path):
    answer = "from bibliotheek import GELDIG\n" + changed("verwarring", {"not in (0, 1)": "not in GELDIG"})
    write(tmp_path, {f"in/a/{ONE.file}": notebook(answer=answer), f"in/b/{ONE.file}": notebook()})
    env = ENV | {"PYTHONUSERBASE": str(tmp_path / "user")}
    site = sysconfig.get_path("purelib", "posix_user", {"userbase": env["PYTHONUSERBASE"]})
    env["PYTHONPATH"] = site
    cursus("nakijken", "in", "--les", "1", cwd=tmp_path, env=env)
    assert "bibliotheek" in grades(tmp_path / "resultaten")["a"]["opmerking"]
    write(Path(site), {"bibliotheek.py": b"GELDIG = 0, 1"})
    assert "1 student nagekeken, 1 ongewijzigd" in cursus("nakijken", "in", cwd=tmp_path, env=env).stdout
    assert grades(tmp_path / "resultaten")["a"]["cijfer"] == "10,0"
