"""Whether an attempt met its deadline, as far as its source says. No time is ever invented."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from autograder import moments
from autograder.intake.attempts import Attempt
from autograder.lists import Lms

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


class Timing(Enum):
    IN_TIME = auto()
    LATE = auto()
    FLAGGED = auto()  # Canvas calls it late, and does not say by how much.
    UNKNOWN = auto()  # The source has no times.


@dataclass(frozen=True)
class Lateness:
    timing: Timing
    days: int = 0  # begun since the deadline; for flagged work, the least that it can be

    @property
    def is_late(self) -> bool:
        return self.timing in (Timing.LATE, Timing.FLAGGED)


IN_TIME = Lateness(Timing.IN_TIME)


def of(attempt: Attempt, deadline: datetime | None, extension: datetime | None) -> Lateness:
    if deadline is None:
        return IN_TIME
    end = max(deadline, extension or deadline) + MINUTE

    if handed_in := attempt.origin.handed_in:
        if handed_in < end:
            return IN_TIME
        # A day lasts until the same time on the clock, also when it has 23 or 25 hours.
        overdue = moments.on_the_clock(handed_in) - moments.on_the_clock(end - MINUTE) - MINUTE
        return Lateness(Timing.LATE, max(1, overdue // DAY + 1))

    if attempt.origin.flagged_late:
        return Lateness(Timing.UNKNOWN) if extension and extension >= deadline else Lateness(Timing.FLAGGED, days=1)
    if attempt.origin.lms == Lms.CANVAS or attempt.received < end:
        return IN_TIME
    return Lateness(Timing.UNKNOWN)
