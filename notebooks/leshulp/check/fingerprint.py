"""Short hashes of how a function fails the public cases. Equal hashes mean equal behaviour."""

import hashlib
from collections.abc import Sequence
from typing import Any

from leshulp.check.calls import Kind, Outcome
from leshulp.check.compare import Verdict, view
from leshulp.check.exercise import Case, Criterion


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return repr(sorted((key, _text(item)) for key, item in value.items()))
    return f"{value + 0.0:.6g}" if isinstance(value, int | float) else repr(value)


def _symptom(criterion: Criterion, case: Case, outcome: Outcome) -> str:
    if case.refused:
        return "not refused"  # What it computed from bad input says nothing about its validation.
    if outcome.kind != Kind.RETURNED:
        return outcome.type if outcome.kind == Kind.CRASHED else f"{outcome.kind} {outcome.deliberate}"
    return str(outcome.effect) or _text(view(criterion, outcome.value, case.expected))


def _hash(*parts: object) -> str:
    return hashlib.blake2s(ascii(parts).encode(), digest_size=6).hexdigest()


def fingerprints(verdicts: Sequence[Verdict]) -> dict[str, dict[str, str]]:
    """Per failed criterion its hashes by scope: "all" criteria, this "criterion", and each group of cases."""
    found: dict[str, dict[str, str]] = {}
    for verdict in verdicts:
        groups: dict[str, list[object]] = {}
        for case, outcome in verdict.failures:
            if case.public and not verdict.constant:
                groups.setdefault(case.group, []).append((case.arguments, _symptom(verdict.criterion, case, outcome)))
        if groups:
            name = verdict.criterion.name
            hashes = {f"group {group}": _hash(name, symptoms) for group, symptoms in groups.items()}
            found[name] = {"criterion": _hash(hashes), **hashes}
    whole = [hashes["criterion"] for hashes in found.values()]
    return {name: {"all": _hash(name, whole), **hashes} for name, hashes in found.items()}
