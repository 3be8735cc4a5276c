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

from autograder.course.model import PACKAGE, Course
from autograder.errors import UserError
from autograder.grading import pool, receive
from autograder.intake import learners
from autograder.intake.learners import Delivery
from autograder.record import Record
from autograder.store import gradebook, stock
from autograder.store.folder import Folder, Settings, widened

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
    complete: bool  # The sources are all there is: forget other files and learners.


def require_confinement() -> None:
    """Put up the walls once in a process of their own, before anything is written."""
    if sys.platform != "linux":
        raise UserError(NO_WALLS.format("dat kan alleen op Linux"))
    trial = subprocess.run([sys.executable, "-P", "-m", "autograder.sandbox.confine"], capture_output=True, text=True)
    if trial.returncode:
        raise UserError(NO_WALLS.format(trial.stderr.strip().rpartition("\n")[2]))


def _widen(course: Course, numbers: Sequence[int], settings: Settings) -> list[str]:
    """The lessons for the files that come now. Without --les, a folder keeps to the lessons that it has."""
    names = {lesson.number: lesson.name for lesson in course.lessons}
    if unknown := [number for number in numbers if number not in names]:
        raise UserError(f"Les {unknown[0]} bestaat niet: de cursus heeft de lessen 1 tot en met {len(names)}.")
    asked = sorted({names[number] for number in numbers}) or settings.lessons
    settings.lessons = widened(settings.lessons, asked) if settings.graded else asked
    if not settings.scope(course):
        raise UserError("De cursus heeft de lessen van deze resultatenmap niet meer. Kies met --map een nieuwe map.")
    return asked


def _due(
    deliveries: Sequence[Delivery], records: Mapping[str, Record], folder: Folder, lessons: Sequence[str], stamp: str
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
    had = settings.lessons
    lessons = _widen(course, request.lessons, settings)
    gradebook.refuse_loss(folder.gradebook, course)
    records = gradebook.records(folder.gradebook)
    known = {key: record["identity"] for key, record in records.items()}
    deliveries, strays = learners.collect(request.sources, course.lessons, known)
    if settings.lessons != had:
        learners.refuse_other_assignment(deliveries, known)
    stamp = f"{course.stamp[:16]} {version('verwarringsmatrix')} {settings.lessons} {request.confined}"
    count, due = _due(deliveries, {} if request.complete else records, folder, lessons, stamp)

    settings.strays = strays if request.complete else settings.strays | strays
    settings.graded, settings.finished = True, False
    folder.save(settings)
    stock.write_course(folder.path, course)
    hidden = [course.root / PACKAGE, folder.path, *request.sources]
    graded = pool.grade_all(pool.Job(course.root, folder, settings, request.confined, hidden), due)
    with gradebook.writing(folder.gradebook, course) as book, closing(graded):
        for key in records.keys() - {delivery.identity["key"] for delivery in deliveries} if request.complete else ():
            book.forget(key)
            folder.report(key).unlink(missing_ok=True)
        pause = 0.1 if sys.stderr.isatty() else 5
        for record in tqdm(graded, total=count, bar_format=BAR, disable=not count, mininterval=pause):
            book.add(record)
    settings.finished = True
    folder.save(settings)
    return count
