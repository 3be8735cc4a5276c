"""Run the learner's function beside a panel's own numbers."""

import sys
from typing import Any

from leshulp.check import calls
from leshulp.check.calls import Batch, Kind
from leshulp.check.compare import same
from leshulp.check.wording import code, literal


class Rival:
    """Looks the function up at each change, so that a panel above the exercise picks it up too."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._stuck: object = None

    def remark(self, arguments: list[Any], expected: dict[str, Any]) -> str:
        function = getattr(sys.modules["__main__"], self.name, None)
        waiting = f"○ Zodra `{self.name}` af is, rekent jouw functie hier mee."
        stuck = f"⚠ Jouw `{self.name}` was niet op tijd klaar."
        if not callable(function):
            return waiting
        if function is self._stuck:
            return stuck  # Waiting again at every step would freeze the slider.

        (outcome,) = calls.run(function, Batch([arguments], list(expected)))
        if outcome.kind == Kind.STUB:
            return waiting
        if outcome.kind == Kind.STUCK:
            self._stuck = function
            return stuck
        if outcome.kind != Kind.RETURNED:
            return f"⚠ Jouw `{self.name}` stopt hier met een {code(outcome.type)}."
        if not (isinstance(outcome.value, dict) and expected.keys() <= outcome.value.keys()):
            return f"✗ Jouw `{self.name}` geeft hier {code(literal(outcome.value, 3))}."
        differences = [
            f"{code(f'{key} = {literal(outcome.value[key], 7)}')} in plaats van {code(literal(value, 7))}"
            for key, value in expected.items()
            if not same(outcome.value[key], value)
        ]
        if differences:
            return f"✗ Jouw `{self.name}` geeft hier {'; '.join(differences)}."
        return f"✓ Jouw `{self.name}` geeft hier hetzelfde."
