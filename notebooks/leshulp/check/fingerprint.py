"""Short hashes of how a function fails the public cases. Equal hashes mean equal behaviour."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from leshulp.check.calls import Kind
from leshulp.check.compare import Observation, Verdict
from leshulp.check.exercise import Criterion
from leshulp.check.values import is_number, view


class Fingerprints(NamedTuple):
    """Of one failed criterion."""

    function: str  # together with all other criteria
    twofold: list[str]  # if it looks at one key: together with each other criterion that does
    criterion: str
    groups: dict[str, str]  # of each group of cases by itself


def digest(*parts: object) -> str:
    return hashlib.blake2s(ascii(parts).encode(), digest_size=6).hexdigest()


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return repr(sorted((key, _text(item)) for key, item in value.items()))
    return f"{value + 0.0:.6g}" if isinstance(value, int | float) else repr(value)


def _symptom(criterion: Criterion, observation: Observation) -> str:
    case, outcome = observation
    if case.refused:
        return "not refused"  # What it computed from bad input says nothing about its validation.
    if outcome.kind == Kind.CRASHED:
        return outcome.type
    if outcome.kind != Kind.RETURNED:
        return f"{outcome.kind} {outcome.deliberate}"
    if outcome.effect:
        return str(outcome.effect)
    seen = view(criterion, outcome.value, case.expected)
    if criterion.margin and is_number(seen):
        seen = round(seen, 2)  # A wrong formula is the same mistake when it is rounded too.
    return _text(seen)


def _by_group(verdict: Verdict) -> dict[str, str]:
    groups: dict[str, list[object]] = {}
    for observation in verdict.failures:
        if observation.case.public:
            symptom = _symptom(verdict.criterion, observation)
            groups.setdefault(observation.case.group, []).append((observation.case.arguments, symptom))
    return {group: digest(verdict.criterion.name, symptoms) for group, symptoms in groups.items()}


def fingerprints(verdicts: Sequence[Verdict]) -> dict[str, Fingerprints]:
    """By the name of each criterion that fails a public case. Built courses store these, so the recipe stays."""
    failed = [(verdict.criterion, _by_group(verdict)) for verdict in verdicts if not verdict.constant]
    groups = {criterion.name: hashes for criterion, hashes in failed if hashes}
    whole = {name: digest({f"group {group}": value for group, value in groups[name].items()}) for name in groups}
    keyed = {criterion.name: next(iter(hashes.values())) for criterion, hashes in failed if hashes and criterion.key}

    found = {}
    for name in groups:
        twofold = [digest(keyed[name], value) for other, value in keyed.items() if name in keyed and other != name]
        found[name] = Fingerprints(digest(name, list(whole.values())), twofold, whole[name], groups[name])
    return found
