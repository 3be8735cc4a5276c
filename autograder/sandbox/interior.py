"""What a guest finds behind any wall. This runs inside, before any learner's code does."""

import random
import sys
from collections.abc import Callable
from typing import NoReturn

import leshulp
from autograder.sandbox import guest

REHEARSALS = 30  # Python rewrites code that has run often, and each guest would otherwise do that anew.


def furnish() -> None:
    """Load what the lessons import from leshulp. The rest, such as the formulas behind the sliders, is no answer."""
    vars(leshulp).update({name: _load(name) for name in leshulp.__all__})
    for name in list(sys.modules):
        if name.startswith("leshulp."):
            forbid(name)
            vars(leshulp).pop(name.removeprefix("leshulp."), None)
    sys.dont_write_bytecode = True
    for _ in range(REHEARSALS):
        guest.warm_up()
    guest.begin()


def seed() -> None:
    """The last step, since a fork draws a seed of its own."""
    random.seed(0)


def _load(name: str) -> object:
    try:
        return getattr(leshulp, name)
    except ModuleNotFoundError as error:
        return missing(str(error.name))


def forbid(module: str) -> None:
    sys.modules[module] = None  # type: ignore[assignment]


def missing(module: str) -> Callable[..., NoReturn]:
    """In place of a function that cannot work behind this wall, for want of that module."""

    def stand_in(*arguments: object, **options: object) -> NoReturn:
        raise ModuleNotFoundError(f"No module named {module!r}", name=module)

    return stand_in
