"""The result has the right form, and is wrong."""

import ast
from typing import Any, NamedTuple

from leshulp.check import symptoms, wording
from leshulp.check.calls import Effect, Kind
from leshulp.check.causes import effects
from leshulp.check.causes.errors import helper_without_return
from leshulp.check.causes.inquiry import (
    FROM_THE_SECOND_ITEM,
    IN_ANY_CALL,
    Detail,
    Details,
    Explanation,
    Explanations,
    Inquiry,
    Wordings,
    told,
)
from leshulp.check.clues import Clue
from leshulp.check.compare import Verdict
from leshulp.check.source import names_set, within
from leshulp.check.values import content_of, is_number, is_percentage, same, view

NEAR = 0.05  # as far as rounding can move a score

_FILLS_IN = {
    r"nan_to_num\(": "Met `nan_to_num` maak je een getal van een uitkomst die niet bestaat.",
    r"zero_division=\d|_score\(": "Scikit-learn geeft een getal voor een score die niet bestaat, en dat neem je over.",
    r"\bmax(imum)?\((1, .*|.*, 1)\)": "Met `max` maak je van een noemer van 0 een 1, zodat er toch een getal uitkomt.",
    r"\) or 0": "Met `or 0` maak je van `None` een 0.",
}
_MAKES_NAN = {
    r"(return|else|=) (np\.nan|math\.nan|float\('nan'\))": "Je vult zelf NaN in waar de opgave `None` vraagt."
}
_WRONG_NUMBER = {
    r"average='(macro|micro|weighted)'": "Met `average` middel je over beide klassen, terwijl het alleen om spam gaat.",
    r"\b(?P<box>fp|fn|tn)( \+ \w+)* \+ (?P=box)\b": "In deze som tel je `{box}` twee keer mee.",
}
_ALWAYS_ONE = {
    r"len\(np\.(where|nonzero)\([^\[]*\)\)$": "`np.where` geeft een tuple met één array erin: de lengte is altijd 1.",
}
_STRAY_COMMA = {r"^[\w\[\]']+ = \(.*,\)$": "Door de komma aan het eind van deze regel wordt de waarde een tuple."}


class Wrong(NamedTuple):
    """One value that differs from the expected one."""

    key: str | None
    got: Any
    expected: Any


def _wrong_values(inquiry: Inquiry) -> list[Wrong]:
    expected = inquiry.case.expected
    got = content_of(inquiry.outcome.value, expected)
    if not isinstance(expected, dict):
        return [Wrong(None, got, expected)]
    return [Wrong(key, got[key], expected[key]) for key in wording.differing(inquiry.verdict, got, expected)]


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


def _has_other_order(inquiry: Inquiry) -> bool:
    usual = inquiry.exercise.examples[0].arguments
    pairs = zip(inquiry.case.arguments, usual, strict=False)
    return any(
        isinstance(given, dict) and isinstance(other, dict) and list(given) != list(other) for given, other in pairs
    )


def _nan_placeholder(key: str | None) -> Wordings:
    return {rf"(^{key} =|'{key}'(:|\] =)) \w+\.nan(,|}}|$)": f"Je rekent `{key}` nog niet uit: er staat een vaste NaN."}


def _nan(inquiry: Inquiry) -> Details:
    yield from inquiry.details(_MAKES_NAN)
    if any(inquiry.details({r"\b(np|numpy)\.": ""})):
        yield Detail("Je deelt met getallen van NumPy zonder eerst de noemer te bekijken. Bij 0 / 0 geeft dat NaN.")


def _stays_none(inquiry: Inquiry, key: str | None) -> Details:
    """The variable that is named after the key gets no other value than None."""
    settings = [name for name in inquiry.source.all(ast.Name) if key in names_set(name)]
    if len(settings) == 1 and not Clue.DECIDES_ON_NONE.places(inquiry.source):
        yield from inquiry.details({rf"^{key} = None$": f"Je rekent `{key}` nog niet uit: er staat een vaste `None`."})


def _of_type(inquiry: Inquiry, wrong: Wrong) -> Explanations:
    """A value that is no number at all."""
    _, got, expected = wrong
    if not (expected is None or is_number(expected)):
        return
    if got == "<ellipsis>":
        yield Explanation(symptoms.PLACEHOLDER)
    if got is None:
        yield from (told(symptoms.PLACEHOLDER, [detail]) for detail in _stays_none(inquiry, wrong.key))
    if isinstance(got, str) and not got.startswith("<"):
        yield Explanation(symptoms.TEXT)
    if isinstance(got, list | dict | str):
        yield told(symptoms.NOT_A_NUMBER, inquiry.details(_STRAY_COMMA) if isinstance(got, list) else [])
    if isinstance(got, float) and not is_number(got):
        yield (
            told(symptoms.NAN_FOR_NONE, _nan(inquiry))
            if expected is None
            else told(symptoms.NAN_FOR_NUMBER, inquiry.details(_nan_placeholder(wrong.key)))
        )


def _number_for_none(inquiry: Inquiry) -> Details:
    yield from inquiry.details(_FILLS_IN)
    if Clue.ZERO_IN_BRANCH.places(inquiry.source):
        yield Detail("Bij een noemer van 0 vul je zelf een getal in, terwijl de uitkomst dan niet bestaat.")


def _none_for_number(inquiry: Inquiry, key: str | None) -> Details:
    source = inquiry.source
    for attempt in source.all(ast.Try):
        if sum(len(within(line, ast.Div)) for line in attempt.body) > 1:
            sentence = "Eén `try` staat om meerdere delingen. Mislukt er één, dan worden ook de andere scores `None`."
            yield Detail(sentence, source.line_of(attempt))
    if (
        key
        and inquiry.verdict.criterion.aspect == "afwerking"
        and any(source.derives(key, other) for other in inquiry.exercise.keys if other != key)
    ):
        yield Detail(f"Je laat `{key}` afhangen van andere scores, in plaats van van zijn eigen noemer.")
    yield from inquiry.details({r"\bor None\b": "Met `or None` wordt ook een uitkomst van 0 `None`."})
    conditions = Clue.DECIDES_ON_NONE.places(source)
    if conditions:
        sentence = "De voorwaarde waarmee je voor `None` kiest, geldt ook als de eigen noemer van deze score niet 0 is."
        yield Detail(sentence, source.line_of(conditions[0]) if len(conditions) == 1 else "")
    if not any(inquiry.details({r"^\w+\[.*\] \S?= |\.update\(": ""})):  # Otherwise it may be filled in later.
        yield from inquiry.details({rf"'{key}': None": f"Voor `{key}` staat hier nog een vaste `None`."})


def _of_none(inquiry: Inquiry, wrong: Wrong) -> Explanations:
    """A number and a None stand in each other's place. A known mistake lends its label, the code the words."""
    known = [explanation.cause for explanation in inquiry.known_by_behaviour()]
    if wrong.expected is None and is_number(wrong.got):
        yield told([*known, symptoms.NUMBER_FOR_NONE][0], _number_for_none(inquiry))
    if wrong.got is None and is_number(wrong.expected):
        is_about_none = inquiry.verdict.criterion.aspect != "inhoud"
        if is_about_none or not known:
            yield told([*known, symptoms.NONE_FOR_NUMBER][0], _none_for_number(inquiry, wrong.key))


def _of_precision(inquiry: Inquiry, wrong: Wrong) -> Explanations:
    """A number that is right but for its finish."""
    if isinstance(wrong.expected, float) and inquiry.verdict.criterion.aspect == "afwerking":
        if is_percentage(wrong.got, wrong.expected, NEAR / 10):
            yield Explanation(symptoms.PERCENTAGES)
        if same(wrong.got, wrong.expected, NEAR):
            yield from inquiry.shown(Clue.ROUNDS, symptoms.ROUNDED)
            yield from inquiry.shown(Clue.EPSILON, symptoms.EPSILON)


def _of_fixed(inquiry: Inquiry, values: list[Wrong]) -> Explanation:
    if not inquiry.verdict.criterion.key:
        return told(symptoms.CONSTANT, inquiry.details(_ALWAYS_ONE))
    gives_none = any(wrong.got is None for wrong in values)
    helpers = list(helper_without_return(inquiry)) if gives_none else []
    return told(symptoms.FIXED_VALUE, helpers if len(helpers) == 1 else [])


def of_value(inquiry: Inquiry) -> Explanations:
    criterion = inquiry.verdict.criterion
    is_main = inquiry.verdict is inquiry.verdicts[0] and not criterion.key
    values = _wrong_values(inquiry)

    # 1. What the code shows.
    for wrong in values:
        yield from _of_precision(inquiry, wrong)
    if _has_other_order(inquiry):
        yield from inquiry.shown(Clue.BY_POSITION, symptoms.BY_POSITION)
    yield from inquiry.shown(Clue.OTHER_ORDER, symptoms.OTHER_ORDER)
    yield from inquiry.shown(Clue.OTHER_KEY, symptoms.OTHER_KEY)
    if any(wrong.expected is None and is_number(wrong.got) for wrong in values):
        yield from inquiry.shown(Clue.EPSILON, symptoms.EPSILON)
    yield from inquiry.known_in_code()
    if is_main and inquiry.longest != 1:
        yield from inquiry.slips(FROM_THE_SECOND_ITEM)
    if is_main:
        yield from inquiry.slips(IN_ANY_CALL)

    # 2. What the results show.
    for wrong in values:
        yield from _of_type(inquiry, wrong)
    if _is_fixed(inquiry.verdict):
        yield from inquiry.shown(Clue.ARGUMENT_REPLACED, symptoms.ARGUMENT_REPLACED)
        yield _of_fixed(inquiry, values)
    for wrong in values:
        yield from _of_none(inquiry, wrong)
    yield from inquiry.known_by_behaviour()

    # 3. What is left to say.
    if is_main:
        yield from inquiry.shown(Clue.UNUSED_ARGUMENT, symptoms.UNUSED_ARGUMENT)
    if is_main and inquiry.has_effect(Effect.CHANGED_ARGUMENTS):
        yield effects.changed_argument(inquiry)
    if inquiry.group_cause:
        yield told(inquiry.group_cause, inquiry.details(_WRONG_NUMBER))
