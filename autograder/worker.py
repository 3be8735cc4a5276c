"""What a worker does with a learner: keep their files, have their work examined, and place it for nbgrader."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.course import handout, model
from autograder.grading.examine import Examiner
from autograder.grading.marks import Decisions, Marks
from autograder.grading.record import Record
from autograder.grading.standing import Term
from autograder.grading.survey import Surveyor
from autograder.grading.unwalling import Answered
from autograder.intake import deliveries
from autograder.intake.archives import Place
from autograder.sandbox.wall import Walls
from autograder.sandbox.walls import Setup
from autograder.store import stock
from autograder.store.folder import Folder
from autograder.store.results import term_of
from autograder.store.settings import Settings

# Past either of these, a worker takes on no more of its portion.
MAX_BYTES = 10 * 2**20  # of files in memory
MAX_SECONDS = 1.0  # of work that an interruption would lose


@dataclass(frozen=True)
class Job:
    """What is the same for every learner of a run."""

    course: Path
    graded_with: str
    folder: Folder
    settings: Settings
    setup: Setup
    unconfined: bool
    kept_walled: frozenset[Answered]  # also then
    hidden: Sequence[Path]  # from learners' code, even where it lies among Python's libraries


@dataclass(frozen=True)
class Task:
    """One learner."""

    record: Record
    places: dict[str, Place]  # of their files that are not kept yet
    decisions: Decisions


class _Grading:
    """One learner, on their way through the stages."""

    def __init__(self, job: Job, term: Term, surveyor: Surveyor, task: Task) -> None:
        self._folder = job.folder
        self._term = term
        self._surveyor = surveyor
        self._decisions = task.decisions
        self._kept = job.folder.kept(task.record.learner.key)
        attempts = deliveries.keep(task.record.attempts, task.places, self._kept)
        self._unexamined = Record(task.record.learner, tuple(attempts), graded_with=job.graded_with)
        self.record = self._unexamined
        self.size = 0  # of their files in memory

    def go_through(self, stage: Callable[["_Grading"], None]) -> None:
        """A fault of the grader's own ends this learner's grading, and nobody else's."""
        if self.record.fault:
            return
        try:
            stage(self)
        except OSError:
            raise  # Such as a full disk, which stops the run.
        except Exception as error:
            self.record = replace(self._unexamined, fault=f"{type(error).__name__}: {error}")

    def read(self) -> None:
        self._inventory = self._surveyor.inventory(self.record, self._kept)
        self.size = self._inventory.size

    def read_ahead(self) -> None:
        self._inventory.read_ahead()

    def examine(self) -> None:
        self.record, self._works = self._surveyor.survey(self.record, self._inventory)

    def place(self) -> None:
        plan = self._term.plan(self.record, Marks(decisions=self._decisions))
        self.record = stock.place(self._folder, self.record, plan, self._works)


class Worker:
    def __init__(self, job: Job, walls: Walls) -> None:
        course = model.read(job.course)
        data_files = handout.all_data_files(course)
        examiner = Examiner(course, model.import_exercises(job.course), data_files, walls)
        self._job = job
        self._term = term_of(course, job.settings)
        self._surveyor = Surveyor(examiner, course.lessons, self._term.lessons, data_files, job.kept_walled)

    def grade(self, portion: Sequence[Task]) -> list[Record]:
        """The records of the first tasks: of all, unless their files are large or their code is slow.

        The learners go through each stage together. That is quicker, because a guest empties the processor's caches.
        """
        deadline = time.monotonic() + MAX_SECONDS
        read = []
        for task in portion:
            read.append(_Grading(self._job, self._term, self._surveyor, task))
            read[-1].go_through(_Grading.read)
            if sum(grading.size for grading in read) > MAX_BYTES:
                break

        for grading in read:
            grading.go_through(_Grading.read_ahead)

        examined = []
        for grading in read:
            grading.go_through(_Grading.examine)
            examined.append(grading)
            if time.monotonic() > deadline:
                break

        for grading in examined:
            grading.go_through(_Grading.place)
        return [grading.record for grading in examined]
