"""What there can be to say about one notebook. Results folders store these values."""

from enum import StrEnum, auto


class Repair(StrEnum):
    """Each way in which the mark may differ from what the points cells show. docs/repairs.md lists the same."""

    # These are always made.
    FAILING_LINE_SKIPPED = auto()  # with the values `line` and `error`
    ASKING_LINE_SKIPPED = auto()  # with the value `line`
    ENDLESS_LINE_SKIPPED = auto()  # with the value `line`
    FATAL_LINE_SKIPPED = auto()  # with the value `line`
    UNREADABLE_CELL_SKIPPED = auto()
    STUB_SKIPPED = auto()  # with the value `name`
    COURSE_CELL_RESTORED = auto()  # with the value `name`
    POINTS_CELL_RESTORED = auto()
    TEXT_READ_AS_CODE = auto()
    BREAKPOINT_IGNORED = auto()
    RIGHT_FUNCTION_GIVEN = auto()  # with the value `name`

    # These are tried when points were lost, and kept if they help.
    CODE_BELOW_COUNTS = auto()
    NAME_PUT_BACK = auto()  # with the value `name`
    CELLS_JOINED = auto()
    REST_OF_CELL_SKIPPED = auto()
    OWN_FUNCTION_USED = auto()  # with the value `name`


class Slip(StrEnum):
    """Something in the notebook that the instructor may want to see."""

    SYNTAX_ERROR = auto()  # with the values `line` and `error`
    NO_SUCH_FUNCTION = auto()  # with the value `name`
    OUT_OF_BOUNDS = auto()
    OPEN_ANSWER_ELSEWHERE = auto()
    OPEN_ANSWER_CUT = auto()  # with the value `limit`
    IMAGE_LEFT_OUT = auto()
