"""Turn verdicts into what a learner reads: per criterion a state, the smallest failing call and its cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from leshulp.check import wording
from leshulp.check.basis import BasisNeeded
from leshulp.check.calls import Kind
from leshulp.check.causes import Inquiry, explanations
from leshulp.check.compare import Observation, Verdict
from leshulp.check.exercise import Cause, Exercise
from leshulp.check.fingerprint import fingerprints
from leshulp.check.source import Syntax


class State(StrEnum):
    RIGHT = "goed"
    NOT_ATTEMPTED = "nog niet gemaakt"
    WRONG = "nog niet goed"
    CRASHED = "vastgelopen"
    NOT_JUDGED = "niet te beoordelen"  # It earns nothing, but only because of a mistake elsewhere.


@dataclass(frozen=True)
class Finding:
    """Results folders store this: a field keeps its name, and a new one has a default."""

    criterion: str
    title: str
    state: str
    call: str = ""
    line: str = ""
    causes: Sequence[Cause] = ()
    printed: str = ""  # by the failing call


def _accident(observation: Observation) -> object:
    """What keeps a call from giving any usable result, or None if it gave one."""
    case, outcome = observation
    if outcome.kind != Kind.RETURNED:
        return outcome.kind, outcome.type, outcome.line, outcome.code
    if isinstance(case.expected, dict) and not isinstance(outcome.value, dict) and not outcome.effect:
        return outcome.type
    return None


def _follows_from(observation: Observation, verdict: Verdict, earlier: Sequence[Verdict], source: Syntax) -> bool:
    """Whether a wrong value says nothing new, because it rests on something that is wrong already."""
    case, outcome = observation
    criterion = verdict.criterion
    if outcome.kind != Kind.RETURNED or outcome.effect or case.refused or not isinstance(outcome.value, dict):
        return False
    if any(other.criterion.name == criterion.follows for other in earlier):
        return True
    if criterion.key:
        return any(other.criterion.key and source.derives(criterion.key, other.criterion.key) for other in earlier)
    if criterion.aspect == "afwerking" and any(other.criterion.aspect == "inhoud" for other in earlier):
        has_the_rest = case.expected.keys() - verdict.charged <= outcome.value.keys()
        first = earlier[0].failures[0].outcome.value
        if not verdict.charged and isinstance(first, dict) and first.keys() == outcome.value.keys():
            return True  # The same keys as in the call that was shown before.
        return has_the_rest and not (verdict.charged and wording.differing(verdict, outcome.value, case.expected))
    return False


def _own_failure(verdict: Verdict, failed: Sequence[Verdict], source: Syntax) -> Observation | None:
    """The smallest failing call that shows a mistake of this criterion's own."""
    if verdict.constant and not all(other.constant for other in failed):
        return None
    earlier = [other for other in failed[: failed.index(verdict)] if verdict.constant or not other.constant]
    accidents = {
        _accident(observation) for other in earlier for observation in other.failures if not observation.case.refused
    } - {None}
    for observation in verdict.failures:
        if observation.outcome.type == BasisNeeded.__name__ or _accident(observation) in accidents:
            continue
        return None if _follows_from(observation, verdict, earlier, source) else observation
    return None


def diagnose(exercise: Exercise, verdicts: Sequence[Verdict], cells: Sequence[str] = ()) -> list[Finding]:
    """`cells` hold the text of the answer and its helpers. Without them, no cause speaks of the code."""
    source = Syntax(exercise, cells)
    hashes = fingerprints(verdicts)
    failed = [verdict for verdict in verdicts if verdict.failures]

    def finding(verdict: Verdict) -> Finding:
        name, title = verdict.criterion.name, verdict.criterion.title
        if not verdict.failures:
            return Finding(name, title, State.RIGHT)
        if verdict.failures[0].outcome.kind == Kind.STUB:
            return Finding(name, title, State.NOT_ATTEMPTED)
        if not (observation := _own_failure(verdict, failed, source)):
            return Finding(name, title, State.NOT_JUDGED)

        case, outcome = observation
        if outcome.kind == Kind.STUB:
            return Finding(name, title, State.NOT_ATTEMPTED)
        inquiry = Inquiry(exercise, verdicts, verdict, case, outcome, hashes.get(name), source)
        explanation = next(explanations(inquiry), None)
        line = explanation.line if explanation and explanation.line else outcome.code
        return Finding(
            name,
            title,
            State.WRONG if outcome.kind in (Kind.RETURNED, Kind.REFUSED) else State.CRASHED,
            call=wording.describe(exercise.name, verdict, observation),
            line=f"Kijk naar de regel {wording.code(line)}" if line else "",
            causes=[explanation.cause] if explanation else [],
            printed=outcome.printed,
        )

    return [finding(verdict) for verdict in verdicts]


def to_mend(findings: Sequence[Finding]) -> list[Finding]:
    """One finding for each distinct mistake. The first is the one to mend first."""
    distinct: dict[object, Finding] = {}
    for finding in findings:
        if finding.call:
            distinct.setdefault(tuple(finding.causes) or finding.line or finding.call, finding)
    return list(distinct.values())
