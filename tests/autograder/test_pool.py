"""Learners go to the workers in portions, and through each stage together."""

import multiprocessing
import os
from collections import deque
from functools import partial
from unittest.mock import patch

import pytest

import inline
from autograder import pipeline, pool, worker
from autograder.grading.survey import Surveyor
from support import ENV, ONE, SWAPPED, by_hand, column, cursus, grades, notebook, report, write

NAMES = ["anna", "bob", "cem"]


@pytest.fixture
def source(tmp_path):
    answers = {f"{name}/{ONE.file}": notebook(answer=SWAPPED if name == "bob" else None) for name in NAMES}
    return write(tmp_path / "in", answers)


@pytest.mark.parametrize("cores", [1, 2, 61])
@pytest.mark.parametrize("size", [0, 1, 2, 17, 300])
def test_portions_hold_every_task_once_and_leave_no_core_waiting(monkeypatch, size, cores):
    monkeypatch.setattr(pool, "cores", lambda: cores)
    waiting, portions = deque(range(size)), []
    while waiting:
        portions.append(pool.next_portion(waiting))
    assert [task for portion in portions for task in portion] == list(range(size))
    assert [len(portion) for portion in portions[-cores:]] == [1] * min(size, cores)


def test_each_worker_keeps_to_another_of_the_cores_that_it_may_use(monkeypatch):
    chosen = []
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {2, 5, 7})
    monkeypatch.setattr(os, "sched_setaffinity", lambda pid, cores: chosen.extend(cores))
    for number in 1, 2, 3:
        monkeypatch.setattr(multiprocessing.current_process(), "name", f"ForkServerProcess-{number}")
        pool._keep_to_own_core()
    assert sorted(chosen) == [2, 5, 7]


def test_a_fault_with_one_learner_leaves_the_rest_of_the_portion_alone(source, tmp_path):
    def survey(self, record, inventory, real=Surveyor.survey):
        if record.learner.key == "anna":
            raise RuntimeError("stuk")
        return real(self, record, inventory)

    with patch.object(Surveyor, "survey", survey):
        rows = inline.grade(source, tmp_path / "out", "--les", "1")
    assert column(rows, "cijfer") == {"anna": "", "bob": "5,1", "cem": "10,0"}


@pytest.mark.parametrize(
    ("max_bytes", "max_seconds", "order"),
    [(10**9, 999, "RRREEEPPP"), (1000, 999, "REPREPREP"), (10**9, -1, "RRREPRREPREP")],
    ids=["usual", "large", "slow"],
)
def test_large_files_and_slow_code_do_not_wait_for_the_rest(
    source, tmp_path, monkeypatch, max_bytes, max_seconds, order
):
    seen = []

    def noting(letter, method):
        return lambda *arguments: seen.append(letter) or method(*arguments)

    monkeypatch.setattr(worker, "MAX_BYTES", max_bytes)
    monkeypatch.setattr(worker, "MAX_SECONDS", max_seconds)
    monkeypatch.setattr(worker._Grading, "place", noting("P", worker._Grading.place))
    monkeypatch.setattr(Surveyor, "inventory", noting("R", Surveyor.inventory))
    monkeypatch.setattr(Surveyor, "survey", noting("E", Surveyor.survey))
    rows = inline.grade(source, tmp_path / "out", "--les", "1")
    assert "".join(seen) == order
    assert column(rows, "totaal") == {"anna": "10", "bob": "5", "cem": "10"}


def test_what_a_worker_leaves_of_its_portion_is_graded_later(tmp_path):
    """The first learner's files fill a portion by themselves. On one core, a class of this size has portions of two."""
    files = {f"s{number:02}/{ONE.file}": notebook() for number in range(10)}
    files["s00/film.mp4"] = bytes(worker.MAX_BYTES)
    one_core = partial(os.sched_setaffinity, 0, {min(os.sched_getaffinity(0))})
    cursus("nakijken", write(tmp_path / "in", files), "--map", tmp_path / "out", "--les", "1", preexec_fn=one_core)
    assert list(column(grades(tmp_path / "out"), "totaal").values()) == ["10"] * 10


def test_a_mark_that_is_given_after_a_page_was_drafted_is_on_that_page(source, tmp_path):
    def finish(*arguments, real=pipeline._finish):
        by_hand(tmp_path / "out", "bob", "verwarring-tellen", score=2.5)
        by_hand(tmp_path / "out", "cem", "verwarring", comment="Netjes.")
        real(*arguments)

    with patch.object(pipeline, "_finish", finish):
        rows = inline.grade(source, tmp_path / "out", "--les", "1")
    assert column(rows, "totaal") == {"anna": "10", "bob": "7,5", "cem": "10"}
    assert "door je docent beoordeeld" in report(tmp_path / "out", "bob")
    assert "Netjes." in report(tmp_path / "out", "cem")


def test_a_learners_module_in_the_current_folder_does_not_run_outside_the_wall(source, tmp_path):
    leaves_a_trace = f"open({str(tmp_path / 'trace')!r}, 'w')".encode()
    write(
        source,
        {f"{name}.py": leaves_a_trace for name in ["signal", "socket", "pickle", "multiprocessing", "autograder"]},
    )
    cursus("nakijken", "anna", "--student", "anna", "--map", tmp_path / "out", "--les", "1", cwd=source)
    assert not (tmp_path / "trace").exists()
    assert column(grades(tmp_path / "out"), "cijfer") == {"anna": "10,0"}


def test_workers_also_start_where_the_temporary_folder_has_a_long_path(source, tmp_path):
    temporary = tmp_path / ("lang" * 30)
    temporary.mkdir()
    cursus("nakijken", source, "--map", tmp_path / "out", "--les", "1", env=ENV | {"TMPDIR": str(temporary)})
    assert column(grades(tmp_path / "out"), "totaal") == {"anna": "10", "bob": "5", "cem": "10"}
    assert not any(temporary.iterdir())
