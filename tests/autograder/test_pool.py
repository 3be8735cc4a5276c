"""Learners go to the workers in portions, and through each stage together."""

from unittest.mock import patch

import pytest

import inline
from autograder import pool, worker
from autograder.grading.survey import Surveyor
from support import ONE, SWAPPED, column, notebook, write

NAMES = ["anna", "bob", "cem"]


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Three learners who are one portion."""
    monkeypatch.setattr(pool, "portions", lambda tasks: [tasks])
    answers = {f"{name}/{ONE.file}": notebook(answer=SWAPPED if name == "bob" else None) for name in NAMES}
    return write(tmp_path / "in", answers)


@pytest.mark.parametrize("cores", [1, 2, 61])
@pytest.mark.parametrize("size", [0, 1, 2, 17, 300])
def test_portions_hold_every_task_once_and_leave_no_core_waiting(monkeypatch, size, cores):
    monkeypatch.setattr(pool, "cores", lambda: cores)
    portions = list(pool.portions(range(size)))
    assert [task for portion in portions for task in portion] == list(range(size))
    assert [len(portion) for portion in portions[-cores:]] == [1] * min(size, cores)


def test_a_fault_with_one_learner_leaves_the_rest_of_the_portion_alone(source, tmp_path):
    def survey(self, record, inventory, real=Surveyor.survey):
        if record.learner.key == "anna":
            raise RuntimeError("stuk")
        return real(self, record, inventory)

    with patch.object(Surveyor, "survey", survey):
        rows = inline.grade(source, tmp_path / "out", "--les", "1")
    assert column(rows, "cijfer") == {"anna": "", "bob": "5,1", "cem": "10,0"}


@pytest.mark.parametrize(("room", "order"), [(worker.MAX_WAITING, "RRREEE"), (1000, "RERERE")])
def test_large_files_do_not_wait_in_memory_for_the_rest(source, tmp_path, monkeypatch, room, order):
    seen = []

    def noting(letter, method):
        return lambda *arguments: seen.append(letter) or method(*arguments)

    monkeypatch.setattr(worker, "MAX_WAITING", room)
    monkeypatch.setattr(Surveyor, "inventory", noting("R", Surveyor.inventory))
    monkeypatch.setattr(Surveyor, "survey", noting("E", Surveyor.survey))
    rows = inline.grade(source, tmp_path / "out", "--les", "1")
    assert "".join(seen) == order
    assert column(rows, "totaal") == {"anna": "10", "bob": "5", "cem": "10"}
