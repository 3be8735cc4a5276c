"""Put a failing call into Dutch. Code stands between backticks."""

import json
import math
from typing import Any

from leshulp.check.calls import Effect, Kind
from leshulp.check.compare import Observation, Verdict
from leshulp.check.values import same, view

SHOWN_ITEMS = 12
EFFECTS: dict[str, str] = {
    Effect.CHANGED_ARGUMENTS: "veranderde een argument",
    Effect.DIFFERS_ON_REPEAT: "gaf de tweede keer een ander antwoord",
    Effect.OVERWRITTEN_LATER: "gaf een antwoord dat bij een latere aanroep veranderde",
}


def literal(value: Any, digits: int | None = None) -> str:
    """Python source for plain data, with long lists cut short."""
    if isinstance(value, dict):
        items = list(value.items())[:SHOWN_ITEMS]
        return "{" + ", ".join(f"{literal(key)}: {literal(item, digits)}" for key, item in items) + "}"
    if isinstance(value, list):
        rest = [f"… en nog {len(value) - SHOWN_ITEMS}"] if len(value) > SHOWN_ITEMS else []
        return "[" + ", ".join([literal(item, digits) for item in value[:SHOWN_ITEMS]] + rest) + "]"
    if isinstance(value, str):
        return value if value.startswith("<") else json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    return repr(float(f"{value:.{digits}g}")) if digits and isinstance(value, float) else repr(value)


def code(text: str) -> str:
    return "`" + text.replace("`", "'") + "`"


def differing(verdict: Verdict, got: Any, expected: Any) -> list[str]:
    """The keys on which two results differ, if both are dictionaries that can be compared by key."""
    if not (isinstance(got, dict) and isinstance(expected, dict)):
        return []
    criterion = verdict.criterion
    if criterion.key:
        return [criterion.key] if criterion.key in got else []
    keys = [key for key in expected if key not in verdict.charged]
    if not all(key in got for key in keys):
        return []
    ours, theirs = view(criterion, expected, expected), view(criterion, got, expected)
    return [key for key in keys if not same(theirs[key], ours[key])]


def describe(name: str, verdict: Verdict, observation: Observation) -> str:
    case, outcome = observation
    call = code(f"{name}({', '.join(map(literal, case.arguments))})")
    if outcome.kind == Kind.STUCK:
        return f"{call} was niet op tijd klaar."
    if outcome.kind == Kind.ASKED:
        return f"{call} vroeg met `input()` om invoer."
    if outcome.kind == Kind.DIED:
        return f"{call} liet Python stoppen."
    if outcome.effect:
        return f"{call} {EFFECTS[outcome.effect]}."

    expected = "een `ValueError`" if case.refused else code(literal(case.expected, 7))
    if outcome.kind != Kind.RETURNED:
        error = f"{outcome.type}: {outcome.value}" if outcome.value else outcome.type
        return f"{call} stopte met {code(error)}; verwacht is {expected}."
    got = code(literal(outcome.value, 7))
    if outcome.type == "tuple":
        got = code(f"({literal(outcome.value, 7)[1:-1]})")
    if keys := differing(verdict, outcome.value, case.expected):
        got, expected = (
            code(", ".join(f"{key} = {literal(result[key], 7)}" for key in keys))
            for result in (outcome.value, case.expected)
        )
    return f"{call} gaf {got}; verwacht is {expected}."
