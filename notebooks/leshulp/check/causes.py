"""Find the cause of one failing call. A cause is named only when behaviour or code confirms all that it says."""

import ast
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from leshulp.check import crashes, symptoms, wording
from leshulp.check.calls import Effect, Kind, Outcome
from leshulp.check.clues import Clue
from leshulp.check.compare import Verdict
from leshulp.check.exercise import Case, Cause, Exercise
from leshulp.check.fingerprint import Fingerprints
from leshulp.check.source import Source
from leshulp.check.values import content_of, is_number, is_percentage, same, view

NEAR = 0.05  # as far as rounding can move a score

_BY_KIND: dict[str, Cause] = {Kind.STUCK: symptoms.TOO_SLOW, Kind.DIED: symptoms.DIED, Kind.ASKED: symptoms.ASKS}
_FROM_BAD_INPUT = (
    None,
    symptoms.MISSING_KEY,
    symptoms.BAD_INDEX,
    symptoms.NOT_AN_INDEX,
    symptoms.USES_NONE,
    symptoms.TEXT_AND_NUMBER,
    symptoms.WRONG_TYPES,
)

# What is a slip wherever it stands, by what it can explain.
_IN_A_CONDITION = {
    Clue.WHOLE_LIST: symptoms.WHOLE_LIST,
    Clue.ALWAYS_TRUE: symptoms.ALWAYS_TRUE,
    Clue.TEXT_LABEL: symptoms.TEXT_LABEL,
    Clue.LOOSE_OR: symptoms.HALF_CONDITION,
    Clue.LOOSE_AND: symptoms.HALF_CONDITION,
    Clue.BITWISE: symptoms.BITWISE,
}
_IN_ANY_CALL = {Clue.UNUSED_VALUE: symptoms.UNUSED_VALUE, **_IN_A_CONDITION}
_FROM_THE_SECOND_ITEM = {
    Clue.RETURN_IN_LOOP: symptoms.RETURN_IN_LOOP,
    Clue.RESET_IN_LOOP: symptoms.RESET_IN_LOOP,
    Clue.AFTER_LOOP: symptoms.AFTER_LOOP,
    Clue.PLUS_SIGN: symptoms.PLUS_SIGN,
    Clue.VALUE_AS_INDEX: symptoms.VALUE_AS_INDEX,
}


class Explanation(NamedTuple):
    cause: Cause
    line: str = ""  # the line of code that shows it


Explanations = Iterator[Explanation]


@dataclass(frozen=True)
class Inquiry:
    """All that is known about one failing call."""

    exercise: Exercise
    verdicts: Sequence[Verdict]
    verdict: Verdict
    case: Case
    outcome: Outcome
    fingerprints: Fingerprints | None  # None if only hidden cases fail
    source: Source

    @property
    def longest(self) -> int | None:
        """The length of the longest list among the arguments."""
        return max((len(value) for value in self.case.arguments if isinstance(value, list)), default=None)

    def has_effect(self, effect: Effect) -> bool:
        return any(outcome.effect == effect for verdict in self.verdicts for _, outcome in verdict.failures)

    def shown(self, clue: Clue, cause: Cause) -> Explanations:
        """The cause, if the code shows its clue."""
        for place in clue.places(self.source):
            is_whole_function = isinstance(place, ast.FunctionDef)
            yield Explanation(cause, "" if is_whole_function else self.source.line_of(place))

    def on_this_line(self, clue: Clue, cause: Cause) -> Explanations:
        """The cause, if its clue is on the line that raised the error."""
        return (explanation for explanation in self.shown(clue, cause) if explanation.line == self.outcome.code)

    def slips(self, slips: dict[Clue, Cause], among: Container[ast.AST] | None = None) -> Explanations:
        """Those that stand `among` these nodes, or else outside the checks on the input."""
        for clue, cause in slips.items():
            for place in clue.places(self.source):
                if place not in self.source.checks if among is None else place in among:
                    yield Explanation(cause, self.source.line_of(place))

    def _alike(self) -> list[Cause]:
        """The known mistakes that fail exactly so, the widest match first."""
        if not (found := self.fingerprints):
            return []
        hashes = [found.function, *found.twofold, found.criterion, found.groups.get(self.case.group, "")]
        return [self.exercise.causes[index] for value in hashes for index in self.exercise.known.get(value, ())]

    def known_in_code(self) -> Explanations:
        for cause in self._alike():
            if clue := self.exercise.clues.get(cause.label):
                yield from self.shown(Clue(clue), cause)

    def known_by_behaviour(self) -> Explanations:
        return (Explanation(cause) for cause in self._alike() if cause.label not in self.exercise.clues)

    def of_group(self) -> Explanations:
        if cause := self.verdict.criterion.causes.get(self.case.group):
            yield Explanation(cause)


def _of_unrefused(inquiry: Inquiry) -> Explanations:
    """Invalid input got an answer."""
    outcome = inquiry.outcome
    usual = {o.type for verdict in inquiry.verdicts for case, o in verdict.failures if not case.refused}
    is_odd = isinstance(outcome.value, str) or (inquiry.exercise.keys and not isinstance(outcome.value, dict))
    yield from inquiry.shown(Clue.SWALLOWS, symptoms.SWALLOWED)
    if is_odd and outcome.type not in usual:
        yield Explanation(symptoms.ERROR_NOT_RAISED)
    if outcome.printed:
        yield from inquiry.shown(Clue.WARNS, symptoms.ERROR_NOT_RAISED)
    yield from inquiry.shown(Clue.UNRAISED_ERROR, symptoms.ERROR_NOT_RAISED)
    yield from inquiry.shown(Clue.NO_RAISE, symptoms.NO_RAISE)
    # What a function refuses says nothing about its checks while it refuses ordinary input too.
    if all(other.kind != Kind.REFUSED for _, other in inquiry.verdicts[0].failures):
        yield from inquiry.known_in_code()
        yield from inquiry.known_by_behaviour()
    yield from inquiry.of_group()


def _of_other_error(inquiry: Inquiry) -> Explanations:
    """Invalid input got an error, but no ValueError."""
    outcome = inquiry.outcome
    if crashes.is_own_refusal(outcome):
        yield Explanation(symptoms.OTHER_ERROR)
    cause = crashes.cause_of(outcome)
    if not outcome.deliberate and cause in _FROM_BAD_INPUT:
        yield from inquiry.shown(Clue.UNRAISED_ERROR, symptoms.ERROR_NOT_RAISED)
        if outcome.printed:
            yield from inquiry.shown(Clue.WARNS, symptoms.ERROR_NOT_RAISED)
        yield Explanation(symptoms.CRASH_BEFORE_CHECK)
    if cause:
        yield Explanation(cause)


def _of_own_refusal(inquiry: Inquiry) -> Explanations:
    """The learner's check refused valid input."""
    condition = inquiry.source.condition_before(inquiry.outcome.line, inquiry.outcome.code)
    line = inquiry.source.line_of(condition) if condition else ""
    if condition:
        yield from inquiry.slips(_IN_A_CONDITION, among=set(ast.walk(condition)))
    else:
        yield from inquiry.slips(_IN_A_CONDITION)  # The `raise` is in the last `else` of a row of conditions.
    yield from (Explanation(known.cause, line) for known in inquiry.known_by_behaviour())
    yield Explanation(symptoms.REFUSES_VALID, line)


def _of_error(inquiry: Inquiry) -> Explanations:
    """Valid input got an error."""
    outcome = inquiry.outcome
    cause = crashes.cause_of(outcome)
    if crashes.is_own_refusal(outcome):
        yield from _of_own_refusal(inquiry)
    if cause != symptoms.UNKNOWN_NAME:
        yield from inquiry.known_in_code()
    elif inquiry.longest == 0:
        yield from inquiry.slips({Clue.RESET_IN_LOOP: symptoms.RESET_IN_LOOP, Clue.AFTER_LOOP: symptoms.AFTER_LOOP})
    if cause in (symptoms.UNPACKS, symptoms.BAD_INDEX) and inquiry.longest == 1:
        yield from inquiry.shown(Clue.CONFUSION_MATRIX, symptoms.ONE_CLASS)
    if cause in (symptoms.UNPACKS, symptoms.NOT_A_LIST):
        yield from inquiry.on_this_line(Clue.LOOP_WITHOUT_ZIP, symptoms.NO_ZIP)
    if cause in (symptoms.BAD_INDEX, symptoms.NOT_AN_INDEX):
        yield from inquiry.on_this_line(Clue.VALUE_AS_INDEX, symptoms.VALUE_AS_INDEX)
    if cause:
        yield Explanation(cause)
    if outcome.kind == Kind.REFUSED and any(f"{name}(" in outcome.code for name in inquiry.exercise.builds_on):
        yield from inquiry.shown(Clue.SHARED_STATE, symptoms.SHARED)
        if inquiry.longest != 1:
            yield from inquiry.slips(_FROM_THE_SECOND_ITEM)
        yield from inquiry.slips({Clue.UNUSED_VALUE: symptoms.UNUSED_VALUE})
        yield Explanation(symptoms.BASIS_REFUSES)
    if inquiry.longest == 0:
        yield Explanation(symptoms.EMPTY)


def _of_form(inquiry: Inquiry) -> Explanations:
    """Nothing, or not the dictionary that was asked for."""
    got, expected = inquiry.outcome.value, inquiry.case.expected
    criterion = inquiry.verdict.criterion
    if got is None and inquiry.outcome.printed:
        yield from inquiry.shown(Clue.PRINTS_LAST, symptoms.PRINTS)
    if not isinstance(expected, dict):
        return
    if got is None or isinstance(got, str):
        yield from inquiry.slips({Clue.ALWAYS_TRUE: symptoms.ALWAYS_TRUE}, among=inquiry.source.checks)
    if got is None and inquiry.longest == 0:
        yield from inquiry.shown(Clue.RETURN_IN_LOOP, symptoms.RETURN_IN_LOOP)
    if got is None:
        yield Explanation(symptoms.NO_RETURN)
    if not isinstance(got, dict):
        yield from inquiry.known_in_code()
        yield Explanation(symptoms.NOT_A_DICT)
        return

    keys = {key.lower() for key in got} if criterion.aspect == "inhoud" else set(got)
    wanted = {criterion.key} if criterion.key else expected.keys() - inquiry.verdict.charged
    if not wanted <= keys:
        yield Explanation(symptoms.KEY_ABSENT if keys < expected.keys() else symptoms.KEYS)
    if criterion.aspect != "inhoud" and not criterion.key and not inquiry.verdict.charged and keys != expected.keys():
        yield Explanation(symptoms.KEYS)


def _is_fixed(verdict: Verdict) -> bool:
    """Whether the criterion saw one and the same value on calls that should differ."""
    criterion = verdict.criterion
    cases = [case for case in criterion.cases if not (case.lenient or case.refused)]
    failures = [
        observation for observation in verdict.failures if not (observation.case.lenient or observation.case.refused)
    ]
    if len({repr(case.expected) for case, _ in failures}) < 2:
        return False
    seen = [view(criterion, outcome.value, case.expected) for case, outcome in failures]
    if any(value != seen[0] for value in seen) or any(outcome.kind != Kind.RETURNED for _, outcome in failures):
        return False
    failed = {id(case) for case, _ in failures}
    passed = [view(criterion, case.expected, case.expected) for case in cases if id(case) not in failed]
    return all(same(seen[0], value, criterion.margin) for value in passed)


def _of_type(got: Any, expected: Any) -> Explanations:
    """A value that is no number at all."""
    if not (expected is None or is_number(expected)):
        return
    if got == "<ellipsis>":
        yield Explanation(symptoms.PLACEHOLDER)
    if isinstance(got, str) and not got.startswith("<"):
        yield Explanation(symptoms.TEXT)
    if isinstance(got, list | dict | str):
        yield Explanation(symptoms.NOT_A_NUMBER)
    if isinstance(got, float) and not is_number(got):
        yield Explanation(symptoms.NAN_FOR_NONE if expected is None else symptoms.NAN_FOR_NUMBER)


def _of_number(inquiry: Inquiry, got: Any, expected: Any) -> Explanations:
    """What one wrong number, or a None in its place, says by itself."""
    if expected is None and is_number(got):
        yield Explanation(symptoms.NUMBER_FOR_NONE)
    if got is None and is_number(expected):
        yield Explanation(symptoms.NONE_FOR_NUMBER)
    if isinstance(expected, float) and inquiry.verdict.criterion.aspect == "afwerking":
        if is_percentage(got, expected, NEAR / 10):
            yield Explanation(symptoms.PERCENTAGES)
        if same(got, expected, NEAR):
            yield from inquiry.shown(Clue.ROUNDS, symptoms.ROUNDED)
            yield from inquiry.shown(Clue.EPSILON, symptoms.EPSILON)


def _wrong_values(inquiry: Inquiry) -> list[tuple[Any, Any]]:
    """Each value that differs, with the expected one."""
    expected = inquiry.case.expected
    got = content_of(inquiry.outcome.value, expected)
    if not isinstance(expected, dict):
        return [(got, expected)]
    return [(got[key], expected[key]) for key in wording.differing(inquiry.verdict, got, expected)]


def _has_other_order(inquiry: Inquiry) -> bool:
    usual = inquiry.exercise.examples[0].arguments
    pairs = zip(inquiry.case.arguments, usual, strict=False)
    return any(
        isinstance(given, dict) and isinstance(other, dict) and list(given) != list(other) for given, other in pairs
    )


def _of_value(inquiry: Inquiry) -> Explanations:
    """The result has the right form, and is wrong."""
    criterion = inquiry.verdict.criterion
    is_main = inquiry.verdict is inquiry.verdicts[0] and not criterion.key
    values = _wrong_values(inquiry)

    # 1. What the code shows.
    if _has_other_order(inquiry):
        yield from inquiry.shown(Clue.BY_POSITION, symptoms.BY_POSITION)
    yield from inquiry.shown(Clue.OTHER_ORDER, symptoms.OTHER_ORDER)
    yield from inquiry.shown(Clue.OTHER_KEY, symptoms.OTHER_KEY)
    if any(expected is None and is_number(got) for got, expected in values):
        yield from inquiry.shown(Clue.EPSILON, symptoms.EPSILON)
    yield from inquiry.known_in_code()
    if is_main and inquiry.longest != 1:
        yield from inquiry.slips(_FROM_THE_SECOND_ITEM)
    if is_main:
        yield from inquiry.slips(_IN_ANY_CALL)

    # 2. What all the results show together.
    for got, expected in values:
        yield from _of_type(got, expected)
    if _is_fixed(inquiry.verdict):
        yield Explanation(symptoms.FIXED_VALUE if criterion.key else symptoms.CONSTANT)
    yield from inquiry.known_by_behaviour()

    # 3. What this one result shows.
    for got, expected in values:
        yield from _of_number(inquiry, got, expected)
    if is_main:
        yield from inquiry.shown(Clue.UNUSED_ARGUMENT, symptoms.UNUSED_ARGUMENT)
    if is_main and inquiry.has_effect(Effect.CHANGED_ARGUMENTS):
        yield Explanation(symptoms.CHANGES)
    yield from inquiry.of_group()


def explanations(inquiry: Inquiry) -> Explanations:
    """The confirmed causes of the call, the most telling first."""
    outcome = inquiry.outcome
    if outcome.kind == Kind.STUCK:
        yield from inquiry.shown(Clue.WHILE_LOOP, symptoms.ENDLESS)
    if outcome.kind in _BY_KIND:
        yield Explanation(_BY_KIND[outcome.kind])
    elif outcome.effect:
        yield Explanation(symptoms.CHANGES if outcome.effect == Effect.CHANGED_ARGUMENTS else symptoms.SHARED)
    elif inquiry.case.refused:
        yield from _of_unrefused(inquiry) if outcome.kind == Kind.RETURNED else _of_other_error(inquiry)
    elif outcome.kind != Kind.RETURNED:
        yield from _of_error(inquiry)
    else:
        yield from _of_form(inquiry)
        if inquiry.has_effect(Effect.DIFFERS_ON_REPEAT):
            yield Explanation(symptoms.SHARED)
        yield from _of_value(inquiry)
