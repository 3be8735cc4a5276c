"""What a guest finds behind any wall. This runs inside, before any learner's code does."""

import sys

import leshulp


def furnish() -> None:
    """Load what the lessons import from leshulp. The rest, such as the formulas behind the sliders, is no answer."""
    vars(leshulp).update({name: getattr(leshulp, name) for name in leshulp.__all__})
    for name in list(sys.modules):
        if name.startswith("leshulp."):
            forbid(name)
            vars(leshulp).pop(name.removeprefix("leshulp."), None)
    sys.dont_write_bytecode = True


def forbid(module: str) -> None:
    sys.modules[module] = None  # type: ignore[assignment]
