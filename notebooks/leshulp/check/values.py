"""Compare one result with the expected one."""

import ast
import math
from functools import lru_cache
from typing import Any

from leshulp.check.calls import plain
from leshulp.check.exercise import Criterion

# Wide enough for float32. Cases with tiny scores still expose rounding.
TOLERANCE = 1e-6
MISSING = "<ontbreekt>"
PERCENT = 100


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not math.isnan(value)


def same(got: Any, expected: Any, margin: float = 0.0) -> bool:
    if got == expected:
        return True
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[key], expected[key], margin) for key in expected)
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(same(a, b, margin) for a, b in zip(got, expected, strict=True))
    if is_number(got) and is_number(expected):
        return math.isclose(got, expected, rel_tol=TOLERANCE, abs_tol=margin)
    return False


def is_percentage(got: Any, expected: Any, margin: float) -> bool:
    return is_number(got) and got > 1 and same(got / PERCENT, expected, margin)


@lru_cache(maxsize=256)  # Several criteria look at the same calls.
def printed_value(printed: str) -> Any:
    """The value on the last line that was printed, or None."""
    try:
        return plain(ast.literal_eval(printed.strip().rpartition("\n")[2]))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None


def content_of(value: Any, expected: Any) -> Any:
    """A result under the expected keys, as a teacher would read it.

    Capitals do not matter, other names and a tuple are read in order, and what is left out is 0.
    """
    if not isinstance(expected, dict):
        return value
    if isinstance(value, list) and len(value) == len(expected):
        return dict(zip(expected, value, strict=True))
    if not isinstance(value, dict) or value.keys() == expected.keys():
        return value
    spelling = {key.lower(): key for key in expected}
    named = {spelling.get(key.lower(), key): item for key, item in value.items()}
    others = iter([item for key, item in named.items() if key not in expected])
    return {key: named[key] if key in named else next(others, 0) for key in expected}


def only_nones(value: Any) -> Any:
    return "<getal>" if is_number(value) else value


def view(criterion: Criterion, value: Any, expected: Any) -> Any:
    """The part of a result that the criterion looks at."""
    if criterion.aspect == "inhoud":
        value = content_of(value, expected)
    if criterion.key:
        return value.get(criterion.key, MISSING) if isinstance(value, dict) else MISSING
    if criterion.aspect == "none":
        if isinstance(value, dict) and isinstance(expected, dict):
            return {key: only_nones(value.get(key, MISSING)) for key in expected}
        return only_nones(value)
    return value
