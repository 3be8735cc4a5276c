"""Run the learner's function beside a panel's own numbers, and say whether the two agree."""

import inspect
import sys
from types import FunctionType
from typing import Any

from leshulp import cells
from leshulp.check import calls
from leshulp.check.calls import Batch, Kind, Outcome
from leshulp.check.values import same
from leshulp.check.wording import code, literal

Expected = dict[str, Any]


def _notebook() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _differences(got: Any, expected: Expected) -> list[str]:
    if not (isinstance(got, dict) and expected.keys() <= got.keys()):
        return [code(literal(got, 3))]
    return [
        f"{code(f'{key} = {literal(got[key], 7)}')} in plaats van {code(literal(value, 7))}"
        for key, value in expected.items()
        if not same(got[key], value)
    ]


class OwnFunction:
    """Looks the function up at each change, so that a panel above the exercise picks it up too."""

    def __init__(self, name: str, builds_on: str | None = None) -> None:
        self._name = name
        self._builds_on = builds_on
        self._stuck_with: list[FunctionType] | None = None  # the notebook's functions when a call did not end

    def remark(self, *examples: tuple[list[Any], Expected]) -> str:
        """One line on the first of these arguments for which the function does not give what is expected."""
        if mishap := cells.mishap(self._name):
            return f"⚠ {mishap.text}"
        for arguments, expected in examples:
            outcome = self._call(arguments, expected)
            if outcome.kind == Kind.STUB:
                return self._waiting()
            if complaint := self._complaint(outcome, expected):
                return complaint + self._other_suspect()
        return f"✓ Jouw `{self._name}` geeft hier hetzelfde."

    def _call(self, arguments: list[Any], expected: Expected) -> Outcome:
        function = _notebook().get(self._name)
        if not callable(function):
            return Outcome(Kind.STUB)
        functions = [value for value in _notebook().values() if inspect.isfunction(value)]
        if functions == self._stuck_with:
            return Outcome(Kind.STUCK)  # Waiting again at every step would freeze the slider.
        (outcome,) = calls.run(function, Batch([arguments], list(expected)))
        if outcome.kind == Kind.STUCK:
            self._stuck_with = functions
        return outcome

    def _waiting(self) -> str:
        if self._builds_on:
            return f"○ Zodra `{self._name}` en `{self._builds_on}` af zijn, zie je hier of jouw uitkomst klopt."
        return f"○ Zodra `{self._name}` af is, zie je hier of jouw functie dezelfde uitkomst geeft."

    def _complaint(self, outcome: Outcome, expected: Expected) -> str | None:
        if outcome.kind == Kind.STUCK:
            return f"⚠ Jouw `{self._name}` was niet op tijd klaar."
        if outcome.kind == Kind.ASKED:
            return f"⚠ Jouw `{self._name}` vraagt om invoer. Gebruik alleen de argumenten."
        if outcome.kind != Kind.RETURNED:
            return f"⚠ Jouw `{self._name}` stopt hier met een {code(outcome.type)}."
        if differences := _differences(outcome.value, expected):
            return f"✗ Jouw `{self._name}` geeft hier {'; '.join(differences)}."
        return None

    def _other_suspect(self) -> str:
        if self._builds_on:
            return f" Dat kan ook aan je `{self._builds_on}` liggen: `controleer` zoekt het uit."
        return ""
