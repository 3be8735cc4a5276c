"""Read what a handed-in file holds: itself or, if it is a zip, all that is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from autograder.course.model import Lesson
from autograder.flaws import Flaw, Unreadable
from autograder.intake import entries, limits
from autograder.intake.entries import Entry
from autograder.notebook import read, recognise
from autograder.notebook.read import Document
from autograder.notes import Note, note

ZIP_START = b"PK"
OFFICE_INDEX = "[Content_Types].xml"  # Word files are zips too.


@dataclass(frozen=True)
class Unparsed:
    """A file that is no readable notebook."""

    name: str
    reason: Note  # a Flaw, or Ignored
    data: bytes = b""


def _members(entry: Entry, depth: int) -> list[Entry]:
    """Notebooks come first, so that other files cannot use up the limits."""
    assert not isinstance(entry.content, Note)
    if depth == limits.NESTING:
        raise Unreadable(Flaw.TOO_DEEP, limit=limits.NESTING)
    members = entries.of_zip(entry.content)
    if not members or any(member.name == OFFICE_INDEX for member in members):
        raise Unreadable(Flaw.NO_NOTEBOOK)
    members.sort(key=lambda member: ".ipynb" not in member.name)
    return [replace(member, parts=entry.parts + member.parts) for member in members]


def of(handed_in: Entry) -> Iterator[Document | Unparsed]:
    pending = [(handed_in, 0)]
    bytes_left, files_left = limits.LEARNER_MB * limits.MB, limits.LEARNER_FILES
    while pending:
        entry, depth = pending.pop()
        if isinstance(entry.content, Note):
            yield Unparsed(entry.name, entry.content)
            continue

        bytes_left -= entry.size
        files_left -= 1
        if bytes_left < 0:
            yield Unparsed(entry.name, note(Flaw.PAST_LEARNERS_SIZE, limit=limits.LEARNER_MB))
            return
        if files_left < 0:
            yield Unparsed(entry.name, note(Flaw.PAST_LEARNERS_FILES, limit=limits.LEARNER_FILES))
            return

        data = b""
        try:
            data = entry.read()
            if data.startswith(ZIP_START):
                pending += [(member, depth + 1) for member in reversed(_members(entry, depth))]
            else:
                yield read.parse(entry.name, data)
        except Unreadable as error:
            yield Unparsed(entry.name, error.note, data)


def lessons_in(entry: Entry, lessons: Sequence[Lesson]) -> set[Lesson]:
    """The lessons that a file holds a notebook or an answer for."""
    found: set[Lesson] = set()
    for document in of(entry):
        if isinstance(document, Unparsed):
            continue
        if home := recognise.home_of(document, lessons):
            found.add(home)
        else:
            found.update(lesson for lesson in lessons if recognise.work_in(document, lesson).attempted)
    return found
