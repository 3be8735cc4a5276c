"""Keep a learner's files as they were handed in, beside those that came earlier."""

import hashlib
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from autograder import storage
from autograder.intake.entries import MAX_LEARNER, MB, Entry, Unreadable
from autograder.intake.learners import Delivery
from autograder.intake.lms import Origin
from autograder.notebook.read import MAX_FILES
from autograder.record import File, Record
from autograder.store.folder import widened


def _checksum(entry: Entry) -> int | None:
    if entry.known_crc is None and not (entry.problem or entry.ignored):
        with suppress(Unreadable):
            return zlib.crc32(entry.read())
    return entry.known_crc


def digest(delivery: Delivery, lessons: Sequence[str]) -> str:
    """Recognises files that were offered before, without unpacking them."""
    files = [(origin, entry.name, entry.size, _checksum(entry)) for origin, entry in delivery.files]
    return hashlib.sha256(ascii((files, lessons)).encode()).hexdigest()[:16]


def _received(origin: Origin, before: File | None, earlier: Sequence[File], now: str) -> str:
    """Grading an older download again does not make its files the newest."""
    if before and origin.lms:
        return before["received"]
    newer = [file["received"] for file in earlier if 0 < origin.sequence < file["sequence"]]
    return min(newer, default=now)


def receive(delivery: Delivery, earlier: Record | None, kept: Path, lessons: Sequence[str], now: str) -> list[File]:
    files = {(file["name"], file["kept"]): file for file in (earlier["files"] if earlier else ())}
    room, count = MAX_LEARNER, MAX_FILES
    for origin, entry in sorted(delivery.files, key=lambda pair: ".ipynb" not in pair[1].name):
        name, problem = "", entry.problem
        if not (problem or entry.ignored):
            room, count = room - entry.size, count - 1
            try:
                if room < 0 or count < 0:
                    raise Unreadable(
                        f"valt buiten de grens van {MAX_LEARNER // MB} MB en {MAX_FILES} bestanden per student"
                    )
                data = entry.read()
                name = f"{zlib.crc32(data):08x}-{storage.safe_name(entry.parts[-1][-90:])}"
                storage.write(kept / name, data)
            except Unreadable as error:
                problem = str(error)
        # A file that could not be read before is replaced by whatever now has its name.
        files.pop((entry.name, ""), None)
        before = files.pop((entry.name, name), None)
        files[entry.name, name] = File(
            name=entry.name,
            kept=name,
            problem=problem,
            ignored=entry.ignored,
            dated=origin.moment,
            received=_received(origin, before, earlier["files"] if earlier else [], now),
            place=origin.place,
            sequence=origin.sequence,
            late=origin.late,
            prefix=origin.prefix,
            lessons=widened(before["lessons"], lessons) if before else list(lessons),
        )
    return list(files.values())
