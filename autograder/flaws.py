"""Why a file cannot be read."""

from enum import StrEnum, auto

from autograder.notes import note


class Flaw(StrEnum):
    """Those about a limit have the value `limit`."""

    CANNOT_OPEN = auto()
    LINK = auto()
    TOO_LARGE = auto()
    PAST_LEARNERS_SIZE = auto()
    PAST_LEARNERS_FILES = auto()

    NO_ZIP = auto()
    DAMAGED_IN_ZIP = auto()
    PASSWORD = auto()
    ODD_COMPRESSION = auto()
    TOO_DEEP = auto()
    TOO_MANY_ENTRIES = auto()
    TOO_LARGE_UNPACKED = auto()

    EMPTY = auto()
    PDF = auto()
    NO_NOTEBOOK = auto()
    SCRIPT = auto()  # that holds an answer
    DAMAGED_NOTEBOOK = auto()
    TOO_MANY_CELLS = auto()
    TOO_MUCH_CODE = auto()
    CELL_TOO_LONG = auto()
    TOO_MANY_VERSIONS = auto()

    STORED_FLAW = auto()  # with the `text` that format 1 kept


class Unreadable(Exception):
    def __init__(self, flaw: str, **values: object) -> None:
        super().__init__(flaw)
        self.note = note(flaw, **values)
