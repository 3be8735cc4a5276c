"""How much each note weighs. A note holds a grade only if this table says so."""

from enum import IntEnum, StrEnum, auto

from autograder.grading.evidence import Obstacle, Slip
from autograder.grading.record import Stored
from autograder.grading.selection import Selected
from autograder.notes import Note


class Level(IntEnum):
    INFO = 0  # a repair, or a loss that speaks for itself
    LOOK = 1  # The grade stands, but the instructor may want to see it.
    HOLD = 2  # No grade until a person has settled it.


class Marked(StrEnum):
    """What there is to say about the points."""

    NOT_EXAMINED = auto()
    READING_FAILED = auto()
    CRITERIA_UNSCORED = auto()
    QUESTION_UNMARKED = auto()
    WORK_CHANGED = auto()
    MAXIMUM_CHANGED = auto()
    QUESTION_CHANGED = auto()
    IMPOSSIBLE_SCORE = auto()
    ABOVE_MAXIMUM = auto()
    BELOW_OTHER_ATTEMPT = auto()
    OLD_COMMENT = auto()
    BY_HAND = auto()
    COMMENT = auto()
    NOT_ATTEMPTED = auto()
    NOT_MET = auto()
    NOT_MET_BECAUSE = auto()


class Timed(StrEnum):
    """What there is to say about the deadline."""

    LATE = auto()
    LATE_BY_UNKNOWN = auto()
    LATE_WITH_PENALTY = auto()
    LATE_ACCEPTED = auto()
    LATE_PASSED_OVER = auto()
    LATE_IN_CANVAS = auto()
    NO_TIME_KNOWN = auto()
    EXTENSION = auto()


class Person(StrEnum):
    """What there is to say about who gets the grade."""

    SHARED_NUMBER = auto()
    SIMILAR_NAME = auto()
    HANDED_IN_BY = auto()
    TWO_SUBMISSIONS = auto()


# What is unclear about the work. A person who has given one of its criteria a score has looked at that.
DOUBTS: frozenset[str] = frozenset(
    {
        *Obstacle,
        Selected.NOTHING_READABLE,
        Selected.ALSO_UNREADABLE,
        Selected.WHICH_VERSION,
        Selected.MAYBE_AN_OLD_COPY,
        Stored.STORED_HOLD,
    }
)
ODDITIES: frozenset[str] = frozenset(
    {
        *Slip,
        Selected.NOT_HANDED_IN,
        Selected.OTHER_NOTEBOOK,
        Selected.NO_ANSWER,
        Selected.EQUAL_VERSIONS,
        Selected.LAST_IS_UNTOUCHED,
        Selected.REPLACES_OTHER_SOURCE,
        Selected.FROM_OTHER_LESSON,
        Selected.NEWER_IN_LMS,
        Stored.STORED_LOOK,
    }
)
HOLDS = DOUBTS | {
    Marked.NOT_EXAMINED,
    Marked.READING_FAILED,
    Marked.CRITERIA_UNSCORED,
    Marked.QUESTION_UNMARKED,
    Marked.WORK_CHANGED,
    Marked.MAXIMUM_CHANGED,
    Marked.QUESTION_CHANGED,
    Marked.IMPOSSIBLE_SCORE,
    Timed.LATE,
    Timed.LATE_BY_UNKNOWN,
    Person.TWO_SUBMISSIONS,
}
LOOKS = ODDITIES | {
    Marked.ABOVE_MAXIMUM,
    Marked.BELOW_OTHER_ATTEMPT,
    Marked.OLD_COMMENT,
    Timed.LATE_PASSED_OVER,
    Timed.LATE_IN_CANVAS,
    Timed.NO_TIME_KNOWN,
    Person.SHARED_NUMBER,
    Person.SIMILAR_NAME,
}


def level_of(item: Note, has_been_looked_at: bool = False) -> Level:
    if has_been_looked_at and (item.code in DOUBTS or item.code in ODDITIES):
        return Level.INFO
    if item.code in HOLDS:
        return Level.HOLD
    return Level.LOOK if item.code in LOOKS else Level.INFO
