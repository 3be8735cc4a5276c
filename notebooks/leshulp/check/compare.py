"""Decide whether a function meets a criterion."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from leshulp.check.calls import RUNAWAY, Batch, Function, Kind, Outcome, run
from leshulp.check.exercise import Case, Criterion, Exercise

# Wide enough for float32. Cases with tiny scores still expose rounding.
TOLERANCE = 1e-6
MISSING = "<ontbreekt>"

Caller = Callable[[Batch], list[Outcome]]


@dataclass(frozen=True)
class Verdict:
    criterion: Criterion
    failures: list[tuple[Case, Outcome]]
    constant: bool = False  # It met the criterion only by doing the same on every input.
    prints: bool = False


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and value == value


def same(got: Any, expected: Any) -> bool:
    if got == expected:
        return True
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[key], expected[key]) for key in expected)
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(same, got, expected))
    return is_number(got) and is_number(expected) and math.isclose(got, expected, rel_tol=TOLERANCE)


def view(criterion: Criterion, value: Any, expected: Any) -> Any:
    """The part of a result that the criterion looks at."""
    if criterion.key:
        return value.get(criterion.key, MISSING) if isinstance(value, dict) else MISSING
    if criterion.aspect == "none":
        if isinstance(value, dict) and isinstance(expected, dict):
            return {key: view(criterion, value.get(key, MISSING), None) for key in expected}
        return "<getal>" if is_number(value) else value
    return value


def passes(criterion: Criterion, case: Case, outcome: Outcome) -> bool:
    if outcome.kind == Kind.RETURNED and outcome.value == case.expected and not (case.refused or outcome.effect):
        return True
    if outcome.kind in RUNAWAY:
        return False
    if criterion.aspect == "bijwerkingen":
        return not outcome.effect
    if case.refused:
        return outcome.kind == Kind.REFUSED
    if outcome.kind != Kind.RETURNED:
        return case.lenient
    got, expected = (view(criterion, outcome.value, case.expected), view(criterion, case.expected, case.expected))
    return same(got, expected) or (case.lenient and not (is_number(got) and is_number(expected)))


def _varies(outcomes: list[Outcome]) -> bool:
    def gist(outcome: Outcome) -> str:
        return repr(outcome.value) if outcome.kind == Kind.RETURNED else "error " + outcome.kind

    first = gist(outcomes[0])
    return any(gist(outcome) != first for outcome in outcomes[1:])


def judge(exercise: Exercise, criterion: Criterion, call: Caller) -> Verdict:
    cases = criterion.cases
    outcomes = call(exercise.batch(cases, effects=criterion.aspect == "bijwerkingen"))
    failures = [pair for pair in zip(cases, outcomes, strict=False) if not passes(criterion, *pair)]
    if failures or _varies(outcomes):
        return Verdict(criterion, failures, prints=any(outcome.printed for outcome in outcomes))

    # Always raising is not validating, and always giving zeros is not handling empty input.
    others = call(exercise.batch(exercise.examples))
    if _varies([outcomes[0], *others]):
        return Verdict(criterion, [])
    pairs = zip(exercise.examples, others, strict=False)
    return Verdict(criterion, [(c, o) for c, o in pairs if not same(o.value, c.expected)], constant=True)


def judge_here(exercise: Exercise, criteria: Iterable[Criterion], function: Function) -> list[Verdict]:
    """For a function in this process."""
    return [judge(exercise, criterion, partial(run, function)) for criterion in criteria]
