"""An attempt is what one learner handed in at one time. A learner's attempts stand in their order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder import moments
from autograder.course.scope import Scope, widened
from autograder.intake.origin import Origin
from autograder.lists import Lms
from autograder.notes import Note

CLEARLY = 60  # seconds by which one download must be newer than another, since a zip's times are coarse


@dataclass(frozen=True)
class File:
    name: str  # its path in the source
    content: str  # equal for equal bytes
    kept: str | Note  # its name under `ingeleverd/`, or why it was not read
    since: int  # the attempt that brought it: a new download still holds what was handed in before
    may_be_old: bool = False  # It cannot be told whether it was handed in again, or an old copy came back.


@dataclass(frozen=True)
class Download:
    """The copy of a source that an attempt was read from."""

    name: str
    path: str
    identity: str  # equal only for the very same files on disk
    saved: float  # when its newest file was written
    is_zip: bool
    is_one_learners: bool


@dataclass(frozen=True)
class Attempt:
    id: int  # counts up as attempts come into the results folder
    origin: Origin
    download: Download
    received: datetime  # when it came into the results folder
    upload: int | None  # Canvas's number of its last file
    lessons: Scope  # that it was offered for
    files: tuple[File, ...]
    superseded: datetime | None = None  # by work that the LMS has, and no download has brought yet

    @property
    def contents(self) -> set[str]:
        return {file.content for file in self.files}

    @property
    def channel(self) -> str:
        """Attempts with the same channel are successive states of one hand-in box."""
        return self.download.path if self.origin.lms == Lms.NONE else self.origin.lms

    @property
    def has_own_order(self) -> bool:
        return self.origin.handed_in is not None or self.upload is not None


def are_simultaneous(first: Attempt, second: Attempt) -> bool:
    """Whether nothing says which of the two came last."""
    one, other = first.origin.handed_in, second.origin.handed_in
    if one and other:
        by_wall_clock = Lms.NONE not in (first.origin.lms, second.origin.lms)
        in_doubled_hour = by_wall_clock and one.date() == other.date() and all(map(moments.comes_twice, (one, other)))
        return one == other or in_doubled_hour
    if first.upload and second.upload:
        return first.upload == second.upload
    return first.received == second.received and not (first.has_own_order or second.has_own_order)


def _is_later(known: Attempt, new: Attempt) -> bool:
    if new.origin.handed_in:
        return (known.origin.handed_in or known.received) > new.origin.handed_in
    return bool(known.upload and new.upload and known.upload > new.upload)


def _last_of_channel(attempts: Sequence[Attempt], new: Attempt) -> Attempt | None:
    channels = new.channel, new.download.name  # Format 1 kept only a folder's name.
    return next((attempt for attempt in reversed(attempts) if attempt.channel in channels), None)


def _repeated(attempts: Sequence[Attempt], new: Attempt) -> Attempt | None:
    """The known attempt that this is merely another look at."""
    for known in reversed(attempts):
        if known.contents != new.contents:
            continue
        if new.has_own_order:
            is_same = (known.origin.handed_in, known.upload) == (new.origin.handed_in, new.upload)
        else:
            is_same = known is _last_of_channel(attempts, new) or known.download.identity == new.download.identity
        if is_same:
            return known
    return None


def _with_history(attempts: Sequence[Attempt], new: Attempt) -> Attempt:
    """Without a date, only the attempts before it can say which of its files are new."""
    previous = _last_of_channel(attempts, new)
    unchanged = {file.content: file for file in previous.files} if previous else {}
    seen = {file.content for attempt in attempts for file in attempt.files}
    newer_by = new.download.saved - previous.download.saved if previous else 0
    is_edited_in_place = previous is not None and new.origin.lms == Lms.NONE and not new.download.is_zip
    is_newer = is_edited_in_place or newer_by > CLEARLY
    is_older = not is_edited_in_place and newer_by < -CLEARLY

    def placed(file: File) -> File:
        if before := unchanged.get(file.content):
            return replace(file, since=before.since, may_be_old=before.may_be_old)
        return replace(file, may_be_old=is_older or (file.content in seen and not is_newer))

    return replace(new, files=tuple(map(placed, new.files)))


def added(attempts: Sequence[Attempt], new: Attempt) -> tuple[list[Attempt], int]:
    """The attempts with this one among them, and the id that it has there."""
    if known := _repeated(attempts, new):
        wider = replace(known, lessons=widened(known.lessons, new.lessons))
        # Canvas's flag follows its due date, which can be moved.
        if new.upload and new.origin != known.origin and new.download.saved >= known.download.saved:
            wider = replace(wider, origin=new.origin, download=new.download)
        return [wider if attempt is known else attempt for attempt in attempts], known.id
    if not new.has_own_order:
        return [*attempts, _with_history(attempts, new)], new.id
    place = next((index for index, known in enumerate(attempts) if _is_later(known, new)), len(attempts))
    return [*attempts[:place], new, *attempts[place:]], new.id


def only(attempts: Sequence[Attempt], ids: set[int]) -> list[Attempt]:
    """These attempts, as if the others had never been."""

    def on_its_own(attempt: Attempt) -> Attempt:
        files = (
            replace(file, since=file.since if file.since in ids else attempt.id, may_be_old=False)
            for file in attempt.files
        )
        return replace(attempt, files=tuple(files))

    return [on_its_own(attempt) for attempt in attempts if attempt.id in ids]
