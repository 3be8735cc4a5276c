"""Turn verdicts into what a learner reads: per criterion a state, the smallest failing call and its cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from leshulp.check import symptoms, wording
from leshulp.check.calls import Effect, Kind, Outcome
from leshulp.check.compare import Verdict
from leshulp.check.exercise import Case, Cause, Exercise
from leshulp.check.fingerprint import fingerprints


class State(StrEnum):
    RIGHT = "goed"
    NOT_ATTEMPTED = "nog niet gemaakt"
    WRONG = "nog niet goed"
    CRASHED = "vastgelopen"


@dataclass(frozen=True)
class Finding:
    """Results folders store this: a field keeps its name, and a new one has a default."""

    criterion: str
    title: str
    state: str
    call: str = ""
    line: str = ""
    causes: Sequence[Cause] = ()


def _hides_error(exercise: Exercise, case: Case, outcome: Outcome, verdicts: Sequence[Verdict]) -> bool:
    """Whether the function answers bad input in a way in which it answers no valid input."""
    if not case.refused or outcome.kind != Kind.RETURNED:
        return False
    odd = isinstance(outcome.value, str) or (bool(exercise.keys) and not isinstance(outcome.value, dict))
    usual = {o.type for verdict in verdicts for c, o in verdict.failures if not c.refused}
    return (odd and outcome.type not in usual) or (bool(outcome.printed) and not verdicts[0].prints)


def _causes(exercise: Exercise, verdict: Verdict, hashes: dict[str, str], verdicts: Sequence[Verdict]) -> list[Cause]:
    case, outcome = verdict.failures[0]
    if cause := symptoms.certain(case, outcome):
        return [cause]
    forgetful = all(o.effect != Effect.DIFFERS_ON_REPEAT for other in verdicts for _, o in other.failures)
    if not forgetful and not case.refused:
        return [symptoms.SHARED]
    if _hides_error(exercise, case, outcome, verdicts):
        return [symptoms.ERROR_NOT_RAISED]

    for scope in "all", "criterion":
        if known := exercise.known.get(hashes.get(scope, "")):
            return [exercise.causes[index] for index in known]
    # A few cases say little about a crash, or about a function that is wrong in its first criterion already.
    telling = outcome.kind == Kind.RETURNED if verdict is verdicts[0] else not verdicts[0].failures
    if hashes.get(f"group {case.group}") in exercise.known and (case.refused or telling):
        # The hashes stand in the order of their smallest failing call.
        groups = [exercise.known.get(value, []) for scope, value in hashes.items() if scope.startswith("group")]
        return [exercise.causes[index] for index in dict.fromkeys(known[0] for known in groups if known)][:2]

    if cause := symptoms.likely(case, outcome):
        return [cause]
    if outcome.kind == Kind.RETURNED:
        if any(other.constant for other in verdicts) and not case.refused:
            return [symptoms.CONSTANT]
        for key in wording.differing(verdict.criterion, outcome.value, case.expected):
            if cause := symptoms.of_value(outcome.value[key], case.expected[key]):
                return [cause]
    return []


def diagnose(exercise: Exercise, verdicts: Sequence[Verdict]) -> list[Finding]:
    """A mistake is named only where the function behaves exactly like it: a wrong name is worse than none."""
    hashes = fingerprints(verdicts)
    findings: list[Finding] = []
    for verdict in verdicts:
        name, title = verdict.criterion.name, verdict.criterion.title
        if not verdict.failures:
            findings.append(Finding(name, title, State.RIGHT))
            continue
        case, outcome = verdict.failures[0]
        if outcome.kind == Kind.STUB:
            findings.append(Finding(name, title, State.NOT_ATTEMPTED))
            continue
        state = State.WRONG if outcome.kind in (Kind.RETURNED, Kind.REFUSED) else State.CRASHED
        call = wording.describe(exercise.name, verdict.criterion, case, outcome)
        line = f"Regel {outcome.line}: {wording.code(outcome.code)}" if outcome.code else ""
        # Failing on the same line again, or only by doing nothing useful, has the same cause.
        again = line and outcome.kind == Kind.CRASHED
        earlier = [
            f.causes for f in findings if f.call and (verdict.constant or (again and f.line == line and f.causes))
        ]
        causes = earlier[0] if earlier else _causes(exercise, verdict, hashes.get(name, {}), verdicts)
        findings.append(Finding(name, title, state, call, line, causes))
    return findings
