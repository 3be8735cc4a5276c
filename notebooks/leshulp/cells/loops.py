"""Put the guard on a cell that may not end. Other cells run untraced, at full speed."""

import dataclasses
import inspect
import re
from collections.abc import Mapping

from leshulp.check.guard import Allowance, Guard, TooSlow, is_library, learners_lines

# A few slow calls of scikit-learn hardly count. Hundreds of them do.
ONE_CELL = Allowance(seconds=7.0, per_line=4.0, per_library_line=0.025)
MORE_TIME = "# limiet: 60 seconden"

_OWN_LIMIT = re.compile(r"#\s*limiet:\s*(\d+)", re.IGNORECASE)
_NO_LIMIT = re.compile(r"#\s*limiet:\s*geen|%timeit\b", re.IGNORECASE)
_LOOP_OR_FUNCTION = re.compile(r"^\s*(while|for|def)\b|\blambda\b|\bitertools\b", re.MULTILINE)
_GUARDED_ALREADY = re.compile(r"\b(controleer|hint|probeer|toon_punten)\(\s*\w+\s*[,)]")


class CellTooSlow(TooSlow):
    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        lines = ["Deze cel is gestopt, omdat ze te lang duurde. Misschien stopt een lus in je code nooit."]
        for code in learners_lines(self)[-1:]:
            lines += ["Python was bezig met deze regel:", f"    {code}"]
        lines.append("Kijk na of elke lus kan stoppen, en voer je verbeterde code opnieuw uit.")
        lines.append(f"Klopt je code, en heeft ze alleen meer tijd nodig? Zet dan onderaan in deze cel: {MORE_TIME}")
        return lines


def _is_own(value: object) -> bool:
    """Whether this is a function, class or module that the learner wrote."""
    if getattr(value, "__module__", None) == "__main__":
        return True
    file = getattr(inspect.getmodule(value), "__file__", None)
    return file is not None and not is_library(file)


def may_not_end(cell: str, namespace: Mapping[str, object]) -> bool:
    """Whether the cell has a loop or uses the learner's own code. It goes by words, so that magics count too."""
    if _NO_LIMIT.search(cell):
        return False
    if _LOOP_OR_FUNCTION.search(cell):
        return True
    words = set(re.findall(r"\w+", _GUARDED_ALREADY.sub(" ", cell)))
    return any(_is_own(namespace[word]) for word in words if word in namespace)


def guard(cell: str) -> Guard:
    seconds = max(map(float, _OWN_LIMIT.findall(cell)), default=ONE_CELL.seconds)
    return Guard(dataclasses.replace(ONE_CELL, seconds=seconds), CellTooSlow)
