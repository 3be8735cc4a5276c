"""What a worker does with a learner: keep their files, have their work examined, and place it for nbgrader."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from autograder.course import handout, model
from autograder.grading.examine import Examiner
from autograder.grading.marks import Decisions, Marks
from autograder.grading.record import Record
from autograder.grading.survey import Surveyor
from autograder.intake import deliveries
from autograder.intake.archives import Place
from autograder.sandbox.wall import Walls
from autograder.sandbox.walls import Setup
from autograder.store import stock
from autograder.store.folder import Folder
from autograder.store.results import term_of
from autograder.store.settings import Settings

MAX_WAITING = 10 * 2**20  # bytes of one learner's files that may stay in memory while others have their turn


@dataclass(frozen=True)
class Job:
    """What is the same for every learner of a run."""

    course: Path
    graded_with: str
    folder: Folder
    settings: Settings
    setup: Setup
    unconfined: bool
    hidden: Sequence[Path]  # from learners' code, even where it lies among Python's libraries


@dataclass(frozen=True)
class Task:
    """One learner."""

    record: Record
    places: dict[str, Place]  # of their files that are not kept yet
    decisions: Decisions


class Worker:
    def __init__(self, job: Job, walls: Walls) -> None:
        course = model.read(job.course)
        data_files = handout.data_files(course)
        examiner = Examiner(course, model.import_exercises(job.course), data_files, walls)
        self._job = job
        self._term = term_of(course, job.settings)
        self._surveyor = Surveyor(examiner, course.lessons, self._term.lessons, data_files)

    def grade(self, tasks: Sequence[Task]) -> list[Record]:
        """The learners go through each stage together. That is quicker, as a guest empties the processor's caches."""
        rounds = zip_longest(*map(self._turns, tasks))
        return [record for turns in rounds for record in turns if record]

    def _turns(self, task: Task) -> Iterator[Record | None]:
        """None after each stage, and at last the record."""
        kept = self._job.folder.kept(task.record.learner.key)
        attempts = deliveries.keep(task.record.attempts, task.places, kept)
        record = Record(task.record.learner, tuple(attempts), graded_with=self._job.graded_with)
        yield None
        try:
            record = yield from self._examine(record, kept, task.decisions)
        except OSError:
            raise  # Such as a full disk, which stops the run.
        except Exception as error:
            record = replace(record, fault=f"{type(error).__name__}: {error}")
        yield record

    def _examine(self, record: Record, kept: Path, decisions: Decisions) -> Generator[None, None, Record]:
        inventory = self._surveyor.inventory(record, kept)
        pause = [None] if inventory.size <= MAX_WAITING else []
        yield from pause
        inventory.read_ahead()
        yield from pause
        record, works = self._surveyor.survey(record, inventory)
        yield from pause
        plan = self._term.plan(record, Marks(decisions=decisions))
        return stock.place(self._job.folder, record, plan, works)
