"""`cursus nakijken`: from what was handed in to the list, the feedback and the overview."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from autograder.course import PACKAGE, Course
from autograder.errors import UserError
from autograder.grading import pool, receive
from autograder.intake import learners
from autograder.intake.learners import Delivery
from autograder.record import Record
from autograder.results import gradebook, stock
from autograder.results.folder import Folder, Settings

BAR = "Nakijken: {percentage:3.0f}% {bar} {n_fmt} van {total_fmt}, nog {remaining}"
NO_WALLS = (
    "Op dit systeem kan de code van studenten niet worden afgeschermd ({}). Met --zonder-afscherming draait ze toch, "
    "maar dan kan ze bij al je bestanden en bij de oplossingen."
)


@dataclass(frozen=True)
class Request:
    sources: Sequence[Path]
    lessons: Sequence[int]
    confined: bool


def require_confinement() -> None:
    """Put up the walls once in a process of their own, before anything is written."""
    if sys.platform != "linux":
        raise UserError(NO_WALLS.format("dat kan alleen op Linux"))
    trial = subprocess.run([sys.executable, "-P", "-m", "autograder.sandbox.confine"], capture_output=True, text=True)
    if trial.returncode:
        raise UserError(NO_WALLS.format(trial.stderr.strip().rpartition("\n")[2]))


def _lessons(course: Course, asked: Sequence[int], settings: Settings) -> list[int]:
    """The lessons for the files that come now. Without --les, a folder keeps to the lessons that it has."""
    numbers = [lesson.number for lesson in course.lessons]
    if unknown := [number for number in asked if number not in numbers]:
        raise UserError(f"Les {unknown[0]} bestaat niet: de cursus heeft de lessen 1 tot en met {len(numbers)}.")
    if asked:
        had = settings.lessons or (numbers if settings.graded else [])
        settings.lessons = sorted({*had, *asked})
    return sorted(set(asked)) or settings.lessons or numbers


def _due(
    deliveries: Sequence[Delivery],
    records: Mapping[str, Record],
    folder: Folder,
    lessons: Sequence[int],
    stamp: str,
) -> tuple[int, Iterator[Record]]:
    """Learners with new files, and those last graded with another course. Files are copied when their turn comes."""
    digests = {d.identity["key"]: (d, receive.digest(d, lessons)) for d in deliveries}
    fresh = {key: pair for key, pair in digests.items() if key not in records or records[key]["delivery"] != pair[1]}
    outdated = [record for key, record in records.items() if key not in fresh and record["stamp"] != stamp]
    now = datetime.now().isoformat()

    def each() -> Iterator[Record]:
        for key, (delivery, digest) in fresh.items():
            files = receive.receive(delivery, records.get(key), folder.kept(key), lessons, now)
            yield Record(identity=delivery.identity, files=files, delivery=digest, stamp=stamp, lessons={}, uses=[])
        yield from (record | {"stamp": stamp} for record in outdated)

    return len(fresh) + len(outdated), each()


def grade_class(course: Course, folder: Folder, settings: Settings, request: Request) -> int:
    """Bring the gradebook up to date. Returns how many learners that took."""
    lessons = _lessons(course, request.lessons, settings)
    scope = settings.lessons or [lesson.number for lesson in course.lessons]
    stamp = f"{course.stamp[:16]} {version('verwarringsmatrix')} {scope} {request.confined}"
    gradebook.refuse_loss(folder.gradebook, course)
    records = gradebook.records(folder.gradebook)
    known = {key: record["identity"] for key, record in records.items()}
    deliveries, strays = learners.collect(request.sources, folder.path, course.lessons, known)
    count, due = _due(deliveries, records, folder, lessons, stamp)

    settings.strays |= strays
    settings.graded, settings.finished = True, False
    folder.save(settings)
    stock.write_course(folder.path, course)
    job = pool.Job(course.root, folder, scope, request.confined, [course.root / PACKAGE, folder.path, *request.sources])
    with gradebook.writing(folder.gradebook, course) as book, closing(pool.grade_all(job, due)) as graded:
        for record in tqdm(
            graded,
            total=count,
            bar_format=BAR,
            disable=not count,
            mininterval=0.1 if sys.stderr.isatty() else 5,
        ):
            book.add(record)
    settings.finished = True
    folder.save(settings)
    return count
