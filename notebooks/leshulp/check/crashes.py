"""Read Python's own error messages. The first line of the table that fits counts."""

import re

from leshulp.check import symptoms
from leshulp.check.calls import Outcome
from leshulp.check.exercise import Cause

_NUMPY = "shape|size|ndim|dtype|astype|sum|mean|min|max|any|all|ravel|flatten|reshape|tolist"
_ERRORS: list[tuple[str, Cause]] = [
    (r"^(NameError|UnboundLocalError)", symptoms.UNKNOWN_NAME),
    (r"^(ModuleNotFoundError|ImportError)", symptoms.NO_LIBRARY),
    (r"^(TypeError|AttributeError).*'ellipsis'", symptoms.PLACEHOLDER),
    (r"^(IndexError.*too many indices|TypeError.*list indices .* not tuple)", symptoms.ONE_DIMENSION),
    (r"^KeyError", symptoms.MISSING_KEY),
    (r"^IndexError.*(only integers|arrays used as indices)", symptoms.NOT_AN_INDEX),
    (r"^IndexError.*(out of range|out of bounds|empty list)", symptoms.BAD_INDEX),
    (r"^ZeroDivisionError", symptoms.ZERO_DIVISION),
    (r"^RecursionError", symptoms.RECURSION),
    (r"^(TypeError|AttributeError).*NoneType", symptoms.USES_NONE),
    (r"^TypeError.*exceptions must derive", symptoms.RAISES_TEXT),
    (r"^TypeError.*(indices must be integers|cannot be interpreted as an integer)", symptoms.NOT_AN_INDEX),
    (r"^(TypeError|AttributeError).*'(builtin_function_or_method|function|method)'", symptoms.NOT_CALLED),
    (r"^TypeError.*object is not callable", symptoms.NOT_A_FUNCTION),
    (r"^TypeError.*(int|float|bool)\d*'? (object is not (iterable|subscriptable)|has no len)", symptoms.NOT_A_LIST),
    (r"^TypeError.*(cannot unpack non-iterable|of type '(int|float|bool)' is not)", symptoms.NOT_A_LIST),
    (r"^TypeError.*(positional argument|required argument|keyword argument|takes (exactly|no|at))", symptoms.ARGUMENTS),
    (r"^TypeError.*(not supported between|operand type|real number|argument must be).*\blist\b", symptoms.WHOLE_LIST),
    (r"^TypeError.*can't multiply sequence by non-int of type 'list'", symptoms.WHOLE_LIST),
    (r"^TypeError.*concatenate str \(not \"(int|float)", symptoms.TEXT_AND_NUMBER),
    (r"^TypeError(?=.*'str')(?=.*'(int|float)').*(not supported between|operand type)", symptoms.TEXT_AND_NUMBER),
    (r"^TypeError.*(not supported between|unsupported operand type)", symptoms.WRONG_TYPES),
    (rf"^AttributeError: '(list|dict|int|float|bool)' object has no attribute '({_NUMPY})'", symptoms.NOT_AN_ARRAY),
    (r"^AttributeError.*has no attribute", symptoms.NO_ATTRIBUTE),
    (r"^ValueError.*values to unpack", symptoms.UNPACKS),
    (r"^ValueError.*truth value of", symptoms.ARRAY_AS_CONDITION),
    (
        r"^ValueError.*(empty sequence|argument is empty|zero-size array|empty input|with 0 (sample|feature))",
        symptoms.EMPTY,
    ),
]


def cause_of(outcome: Outcome) -> Cause | None:
    message = f"{outcome.type}: {outcome.value}"
    return next((cause for pattern, cause in _ERRORS if re.search(pattern, message)), None)


def is_own_refusal(outcome: Outcome) -> bool:
    """Whether the learner's line meant to raise this error, and did not stumble on its way there."""
    meant = "assert" if outcome.type == "AssertionError" else outcome.type
    return outcome.deliberate and meant in outcome.code
