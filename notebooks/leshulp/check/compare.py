"""Decide whether a function meets a criterion, so that one slip is charged once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from leshulp.check import calls
from leshulp.check.calls import RUNAWAY, Batch, Function, Kind, Outcome
from leshulp.check.exercise import Case, Criterion, Exercise
from leshulp.check.guard import Allowance
from leshulp.check.values import MISSING, is_number, is_percentage, only_nones, printed_value, same, view

Caller = Callable[[Batch], list[Outcome]]
Tried = list[tuple[Case, Outcome]]


class Observation(NamedTuple):
    """A case, and what the function did on it."""

    case: Case
    outcome: Outcome


@dataclass(frozen=True)
class Verdict:
    criterion: Criterion
    failures: list[Observation]  # The smallest public one first.
    constant: bool = False  # It met the criterion only by doing the same on every input.
    charged: frozenset[str] = frozenset()  # keys of the result that another criterion has charged


def _is_exact(case: Case, outcome: Outcome) -> bool:
    return outcome.kind == Kind.RETURNED and outcome.value == case.expected and not (case.refused or outcome.effect)


def _returned_or_printed(outcome: Outcome) -> Any:
    return printed_value(outcome.printed) if outcome.value is None and outcome.printed else outcome.value


def passes(criterion: Criterion, case: Case, outcome: Outcome) -> bool:
    if _is_exact(case, outcome):
        return True
    if outcome.kind in RUNAWAY:
        return False
    if criterion.aspect == "bijwerkingen":
        return not outcome.effect
    if case.refused:
        return outcome.kind == Kind.REFUSED
    if outcome.kind != Kind.RETURNED:
        return case.lenient

    result = _returned_or_printed(outcome) if criterion.aspect == "inhoud" else outcome.value
    got = view(criterion, result, case.expected)
    expected = view(criterion, case.expected, case.expected)
    if same(got, expected, criterion.margin):
        return True
    if criterion.margin and is_percentage(got, expected, criterion.margin):
        return True
    return case.lenient and not (is_number(got) and is_number(expected))


def _try(exercise: Exercise, cases: list[Case], call: Caller, effects: bool = False) -> Tried:
    """Fewer than the cases if a call ran away."""
    return list(zip(cases, call(exercise.batch(cases, effects)), strict=False))


def _inexact(tried: Tried) -> Tried:
    return [(case, outcome) for case, outcome in tried if not _is_exact(case, outcome)]


def _failures(criterion: Criterion, tried: Tried) -> list[Observation]:
    return [Observation(case, outcome) for case, outcome in tried if not passes(criterion, case, outcome)]


def _has_failure(criterion: Criterion, tried: Tried) -> bool:
    return not all(passes(criterion, case, outcome) for case, outcome in tried)


def _is_finished(case: Case, outcome: Outcome, wrong: frozenset[str], excused: frozenset[str]) -> bool:
    """Whether a result is exact, apart from its `wrong` keys.

    A wrong key that is not `excused` must still be None exactly where the expected value is.
    """
    if case.refused:
        return outcome.kind == Kind.REFUSED
    if not wrong:
        return outcome.kind == Kind.RETURNED and same(outcome.value, case.expected)
    if outcome.kind != Kind.RETURNED:
        # A wrong formula may be what crashes, except where no formula has an outcome.
        has_outcome = any(value is not None for value in case.expected.values())
        return bool(excused) and has_outcome and outcome.kind not in RUNAWAY
    if not isinstance(outcome.value, dict):
        return False
    for key in case.expected.keys() - excused:
        got, expected = outcome.value.get(key, MISSING), case.expected[key]
        if key in wrong:
            got, expected = only_nones(got), only_nones(expected)
        if not same(got, expected):
            return False
    return True


def _judge_finish(exercise: Exercise, criterion: Criterion, call: Caller) -> tuple[Verdict, Tried]:
    """Judge exactly what the `inhoud` criteria let pass, and nothing that they have charged."""
    contents = [other for other in exercise.criteria if other.aspect == "inhoud"]
    let_pass: Tried = []
    wrong_keys = set()
    for content in contents:
        inexact = _inexact(_try(exercise, content.cases, call))
        if not _has_failure(content, inexact):
            let_pass += [(case, outcome) for case, outcome in inexact if not case.lenient]
        elif content.key:
            wrong_keys.add(content.key)

    # With most keys wrong, excusing them would leave too little to earn the points with.
    wrong = frozenset(wrong_keys)
    excused = wrong if 2 * len(wrong) <= len(contents) else frozenset()
    own = _try(exercise, criterion.cases, call)
    failures = [Observation(*each) for each in let_pass + _inexact(own) if not _is_finished(*each, wrong, excused)]
    failures.sort(key=lambda failure: not failure.case.public)
    return Verdict(criterion, failures, charged=wrong), own


def _judge_cases(exercise: Exercise, criterion: Criterion, call: Caller) -> tuple[Verdict, Tried]:
    tried = _try(exercise, criterion.cases, call, effects=criterion.aspect == "bijwerkingen")
    return Verdict(criterion, _failures(criterion, tried)), tried


def _only_repeats(exercise: Exercise, verdict: Verdict, call: Caller) -> bool:
    """Whether the public failures only repeat a mix-up that the followed criterion has charged.

    In a mix-up, one wrong result always stands for one right one.
    """
    public = [failure for failure in verdict.failures if failure.case.public]
    if not (verdict.criterion.follows and public) or any(outcome.kind != Kind.RETURNED for _, outcome in public):
        return False
    followed = exercise.criterion(verdict.criterion.follows)
    earlier = _try(exercise, followed.cases, call)
    if not _has_failure(followed, earlier):
        return False

    pairs = {(repr(case.expected), _gist(outcome)) for case, outcome in earlier if case.public}
    for case, outcome in public:
        expected, got = repr(case.expected), _gist(outcome)
        if {pair for pair in pairs if expected == pair[0] or got == pair[1]} != {(expected, got)}:
            return False
    return True


def _gist(outcome: Outcome) -> str:
    if outcome.kind != Kind.RETURNED:
        return f"error {outcome.kind}"
    return repr(_returned_or_printed(outcome))


def _varies(tried: Tried) -> bool:
    gists = (_gist(outcome) for _, outcome in tried)
    first = next(gists)
    return any(gist != first for gist in gists)


def judge(exercise: Exercise, criterion: Criterion, call: Caller) -> Verdict:
    how = _judge_finish if criterion.aspect == "afwerking" else _judge_cases
    verdict, tried = how(exercise, criterion, call)
    if _only_repeats(exercise, verdict, call):
        return Verdict(criterion, [])
    if verdict.failures or _varies(tried):
        return verdict

    # Always raising is not validating, and always giving zeros is not handling empty input.
    examples = _try(exercise, exercise.examples, call)
    if _varies([tried[0], *examples]):
        return verdict
    wrong = [Observation(case, outcome) for case, outcome in examples if not same(outcome.value, case.expected)]
    return Verdict(criterion, wrong, constant=True)


def judge_here(
    exercise: Exercise, criteria: Iterable[Criterion], function: Function, allowance: Allowance = calls.ONE_CALL
) -> list[Verdict]:
    """For a function in this process. Criteria that make the same calls share their outcomes."""
    done: list[tuple[Batch, list[Outcome]]] = []

    def call(batch: Batch) -> list[Outcome]:
        for earlier, outcomes in done:
            if earlier == batch:
                return outcomes
        done.append((batch, calls.run(function, batch, allowance)))
        return done[-1][1]

    return [judge(exercise, criterion, call) for criterion in criteria]
