"""Turn what the sources hold into each learner's attempts, and keep the files as they were handed in."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder import storage
from autograder.course.scope import Scope
from autograder.flaws import Flaw, Unreadable
from autograder.intake import archives, attempts, canvas, limits
from autograder.intake.archives import InZip, Place
from autograder.intake.attempts import Attempt, Download, File
from autograder.intake.entries import Entry
from autograder.intake.identify import History, LearnerFinder
from autograder.intake.origin import Origin
from autograder.intake.ownership import Ownership
from autograder.intake.register import Learner
from autograder.lists import Lms
from autograder.notes import Note


@dataclass
class Delivery:
    """One learner's attempts after this run's sources."""

    learner: Learner
    attempts: list[Attempt]
    offered: set[int] = field(default_factory=set)  # the ids of the attempts that these sources hold
    places: dict[str, Place] = field(default_factory=dict)  # of their files, by the name that each is kept under


def _within_limits(found: Sequence[Entry]) -> list[Entry]:
    """Notebooks come first, so that other files cannot use up the limits."""
    bytes_left, files_left = limits.LEARNER_MB * limits.MB, limits.LEARNER_FILES
    bounded = []
    for entry in sorted(found, key=lambda entry: ".ipynb" not in entry.name):
        if not isinstance(entry.content, Note):
            bytes_left -= entry.size
            files_left -= 1
            if bytes_left < 0:
                entry = entry.set_aside(Flaw.PAST_LEARNERS_SIZE, limit=limits.LEARNER_MB)
            elif files_left < 0:
                entry = entry.set_aside(Flaw.PAST_LEARNERS_FILES, limit=limits.LEARNER_FILES)
        bounded.append(entry)
    return bounded


def _file(entry: Entry, attempt: int) -> File:
    if isinstance(entry.content, Note):
        return File(entry.name, f"{entry.parts[-1]} {entry.size}", entry.content, attempt)
    try:
        checksum = zlib.crc32(entry.read()) if entry.checksum is None else entry.checksum
    except Unreadable as error:
        return _file(replace(entry, content=error.note), attempt)
    content = f"{checksum:08x}"
    return File(entry.name, content, f"{content}-{storage.safe_name(entry.parts[-1][-90:])}", attempt)


def _download(ownership: Ownership, found: Sequence[Entry], is_one_learners: bool) -> Download:
    places = [entry.content for entry in found if not isinstance(entry.content, Note)]
    on_disk = sorted({repr(archives.on_disk(place)) for place in places})
    return Download(
        name=ownership.source.name,
        path=ownership.source.full_path,
        identity=storage.digest(ascii(on_disk)),
        saved=max((entry.saved for entry in found), default=0.0),
        is_zip=any(isinstance(place, InZip) for place in places),
        is_one_learners=is_one_learners,
    )


def _by_attempt(ownership: Ownership) -> dict[Origin, list[Entry]]:
    """Canvas and Moodle hold one attempt a learner, whatever each file's name adds."""
    groups: dict[object, list[tuple[Origin, Entry]]] = {}
    for origin, entry in ownership.claims:
        has_one = origin.lms in (Lms.CANVAS, Lms.MOODLE)
        groups.setdefault((origin.student, origin.name) if has_one else origin, []).append((origin, entry))

    def fullest(claims: list[tuple[Origin, Entry]]) -> Origin:
        return max((origin for origin, _ in claims), key=lambda origin: (origin.flagged_late, bool(origin.prefix)))

    return {fullest(claims): [entry for _, entry in claims] for claims in groups.values()}


def _upload(origin: Origin, found: Sequence[Entry]) -> int | None:
    numbers = (canvas.attachment_of(entry.name) for entry in found if origin.lms == Lms.CANVAS)
    return max(filter(None, numbers), default=None)


def gather(
    owned: Sequence[Ownership],
    history: History,
    lessons: Scope,
    received: datetime,
    student: str | None,
) -> dict[str, Delivery]:
    """By learner's key. With `student`, all is that learner's."""
    finder = LearnerFinder(history, owned)
    earlier = {learner.key: list(own) for learner, own in history.items()}
    deliveries: dict[str, Delivery] = {}
    for ownership in owned:
        is_one_learners = len(ownership.students) == 1 and not student
        for origin, found in _by_attempt(ownership).items():
            learner = finder.named(student) if student else finder.learner(origin, ownership)
            delivery = deliveries.setdefault(learner.key, Delivery(learner, earlier.get(learner.key, [])))
            delivery.learner = learner

            found = _within_limits(found)
            new_id = 1 + max((attempt.id for attempt in delivery.attempts), default=0)
            files = tuple(_file(entry, new_id) for entry in found)
            download = _download(ownership, found, is_one_learners)
            attempt = Attempt(new_id, origin, download, received, _upload(origin, found), lessons, files)

            delivery.attempts, known_as = attempts.added(delivery.attempts, attempt)
            delivery.offered.add(known_as)
            wanted = {
                file.kept for attempt in delivery.attempts for file in attempt.files if isinstance(file.kept, str)
            }
            for file, entry in zip(files, found, strict=True):
                if isinstance(file.kept, str) and file.kept in wanted and not isinstance(entry.content, Note):
                    delivery.places[file.kept] = entry.content
    return deliveries


def keep(own: Sequence[Attempt], places: dict[str, Place], folder: Path) -> list[Attempt]:
    """Copy the files to the learner's folder. One that cannot be read after all says so from then on."""
    flaws: dict[str | Note, Note] = {}
    for name, place in places.items():
        try:
            if not (folder / name).exists():
                storage.put(folder / name, place.read())
        except Unreadable as error:
            flaws[name] = error.note

    def checked(file: File) -> File:
        if isinstance(file.kept, str) and file.kept in flaws:
            # With other contents, an undamaged download of the same file counts as new.
            return replace(file, content=f"{file.content} damaged", kept=flaws[file.kept])
        return file

    return [replace(attempt, files=tuple(map(checked, attempt.files))) for attempt in own]
