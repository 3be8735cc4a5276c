"""Nothing is lost, whatever happens mid-run."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from autograder.grading.learner import Grader

import oplossingen
from autograder.course import sample
from autograder.sandbox import launch
from autograder.store import gradebook
from autograder.store.folder import Folder
from support import (
    BIN,
    COURSE,
    ENV,
    LESSONS,
    ONE,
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


def test_a_fault_of_the_grader_costs_no_points_and_is_tried_again(work, tmp_path, monkeypatch):
    write(tmp_path, {f"in/a/{ONE.file}": notebook()})
    cursus("nakijken", "in", "--les", "1", cwd=tmp_path)
    folder = Folder(tmp_path / "resultaten")
    monkeypatch.setattr(launch, "BOOT", "raise SystemExit('stuk')")
    with closing(launch.Confined([])) as launcher, gradebook.writing(folder.gradebook, COURSE) as book:
        grader = Grader(COURSE, oplossingen.opgaven(), LESSONS[:1], folder, launcher, {})
        book.add(grader.grade(gradebook.records(folder.gradebook)["a"]))
    cursus("export", cwd=tmp_path)
    row = grades(folder.path)["a"]
    assert row["cijfer"] == ""
    assert "fout in het nakijkprogramma" in row["opmerking"]
    cursus("nakijken", "in", cwd=tmp_path)
    assert grades(folder.path)["a"]["cijfer"] == "10,0"
