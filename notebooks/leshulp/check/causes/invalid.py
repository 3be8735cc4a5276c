"""Invalid input got no ValueError. What is said must concern the argument that is invalid in this call."""

import ast
from functools import lru_cache
from typing import Any, NamedTuple

from leshulp.check import flow, symptoms
from leshulp.check.calls import Kind
from leshulp.check.causes import messages
from leshulp.check.causes.inquiry import IN_A_CONDITION, Detail, Details, Explanation, Explanations, Inquiry, told
from leshulp.check.clues import Clue
from leshulp.check.exercise import Exercise
from leshulp.check.source import Snippet, names_read, within
from leshulp.check.values import is_number

_FROM_BAD_INPUT = {
    cause.label
    for cause in (
        symptoms.MISSING_KEY,
        symptoms.BAD_INDEX,
        symptoms.NOT_AN_INDEX,
        symptoms.USES_NONE,
        symptoms.TEXT_AND_NUMBER,
        symptoms.WRONG_TYPES,
    )
}
_CONVERSIONS = {
    r"\bclip\(|\b(min|max)\(([\w.]+, )?(min|max)\([\w.]+, ": (
        "Je duwt de waarde hier binnen het bereik, in plaats van haar te weigeren."
    ),
    r"\bnan_to_num\(": "Je vervangt de ongeldige waarde hier door een getal, in plaats van haar te weigeren.",
    r"(\b(int|bool)\([\w\[\]]+\)|(astype\(|dtype=|map\()(int|bool)\b)": (
        "Je zet de waarde hier om voordat je haar controleert, en daarna is niet meer te zien dat ze ongeldig was."
    ),
}
_WEAK_CONDITIONS = {
    r"\bany\(\(?0(\.0)? <=|\bany\(.* in [(\[{]0, 1(?<!not in .0, 1)": (
        "Met `any` is één geldige waarde al genoeg om de hele lijst goed te keuren."
    ),
    r"\ball\(\(?(not |\w+ < 0|\w+ not in)": "Met `all` weiger je de lijst pas als elke waarde erin ongeldig is.",
}
_BLIND_TO_NAN = {
    r"^(?!not ).*< 0.* or .*> 1|^(?!not ).*> 1.* or .*< 0": (
        "NaN is niet kleiner dan 0 en niet groter dan 1, dus deze voorwaarde laat hem door."
    ),
}
_ONLY_NAN = {
    r"^((\w+) != \2|\w+\.isnan\(\w+\))$": "Deze controle kijkt alleen naar NaN. De controle op het bereik ontbreekt.",
}
_ONE_WAY = {
    r"^len\((\w+)\) != len\(\1\)$": "Je vergelijkt de lengte van een lijst met die van dezelfde lijst.",
    r"^len\(\w+\) [<>] len\(\w+\)$": "Je vergelijkt de lengtes maar in één richting.",
}


class _Fault(NamedTuple):
    """What is invalid about the call."""

    topic: flow.Topic
    name: str | None  # of the argument; None for unequal lengths


def _items(argument: Any) -> list[Any]:
    return argument if isinstance(argument, list) else [argument]


@lru_cache(maxsize=32)
def _valid_numbers(exercise: Exercise, position: int) -> set[float]:
    cases = [case for criterion in exercise.criteria for case in criterion.cases if not case.refused]
    return {item for case in cases for item in _items(case.arguments[position]) if is_number(item)}


def _is_valid(exercise: Exercise, position: int, argument: Any) -> bool:
    """Whether it holds only values like those that valid calls have in this position."""
    valid = _valid_numbers(exercise, position)
    if not valid:
        return True
    if all(isinstance(item, int) for item in valid):
        return all(is_number(item) and item in valid for item in _items(argument))
    return all(is_number(item) and min(valid) <= item <= max(valid) for item in _items(argument))


def _fault(inquiry: Inquiry) -> _Fault | None:
    """None if the code cannot be read, or if it is not clear what is invalid."""
    source, arguments = inquiry.source, inquiry.case.arguments
    for function in source.answer:
        if len({len(argument) for argument in arguments if isinstance(argument, list)}) > 1:
            return _Fault(flow.lengths(source), None)
        for position, (parameter, argument) in enumerate(zip(function.args.args, arguments, strict=False)):
            if not _is_valid(inquiry.exercise, position, argument):
                return _Fault(flow.value_of(source, parameter.arg), parameter.arg)
    return None


def _not_raised(inquiry: Inquiry, fault: _Fault | None) -> Explanations:
    """The input is noticed, and that is all."""
    if inquiry.outcome.printed:
        yield from inquiry.shown(Clue.WARNS, symptoms.ERROR_NOT_RAISED)
    for place in Clue.UNRAISED_ERROR.places(inquiry.source) if fault else ():
        branches = [branch for branch in inquiry.source.all(ast.If) if place in branch.body + branch.orelse]
        if fault and any(fault.topic(branch.test) for branch in branches):
            yield Explanation(symptoms.ERROR_NOT_RAISED, inquiry.source.line_of(place))


def _swallowed(inquiry: Inquiry, fault: _Fault, checks: list[Snippet]) -> Explanations:
    for attempt in Clue.SWALLOWS.places(inquiry.source):
        hands_over = names_read(attempt) & {*inquiry.exercise.builds_on}
        is_handed_over = fault.name is None or any(
            isinstance(argument, ast.Name) and argument.id == fault.name
            for call in within(attempt, ast.Call)
            if names_read(call.func) & hands_over
            for argument in call.args
        )
        if set(checks) & set(ast.walk(attempt)) or (hands_over and is_handed_over):
            yield Explanation(symptoms.SWALLOWED, inquiry.source.line_of(attempt))


def _left_early(inquiry: Inquiry, checks: list[Snippet]) -> Details:
    """The function answers for an empty list before it has checked anything."""
    source = inquiry.source
    for function in source.answer:
        pairs = zip(function.args.args, inquiry.case.arguments, strict=False)
        empty = {parameter.arg for parameter, argument in pairs if argument == []}
        for place in Clue.RETURNS_WHEN_EMPTY.places(source):
            needs_all = isinstance(place, ast.BoolOp) and isinstance(place.op, ast.And)
            read = names_read(place) - {"len"}
            is_taken = read <= empty if needs_all else bool(read & empty)
            if is_taken and all(place.lineno < check.lineno for check in checks):
                sentence = (
                    "Bij een lege lijst geef je hier meteen antwoord, zonder de rest van de invoer te controleren."
                )
                yield Detail(sentence, source.line_of(place))


def _weak(inquiry: Inquiry, fault: _Fault, checks: list[Snippet]) -> Details:
    """How the invalid value gets past the checks that look at it."""
    read = {name for check in checks for name in names_read(check)}
    sources = [binding.value for binding in flow.bindings(inquiry.source) if binding.names & read]
    places = [place for place in sources + checks if fault.topic(place) and isinstance(place, ast.expr)]
    yield from inquiry.details(_CONVERSIONS | _WEAK_CONDITIONS, places)


def _unchecked(inquiry: Inquiry, fault: _Fault, checks: list[Snippet]) -> Details:
    source = inquiry.source
    has_nan = any(item != item for argument in inquiry.case.arguments for item in _items(argument))
    if has_nan:
        yield from inquiry.details(_BLIND_TO_NAN, checks)
    elif len(checks) == 1:
        yield from inquiry.details(_ONLY_NAN, checks)
    if fault.name is None:
        yield from inquiry.details(_ONE_WAY, checks)
    for branch in source.all(ast.If):
        match branch:
            case ast.If(test=ast.BoolOp(op=ast.And(), values=parts), body=[ast.Raise()]) if branch.test in checks:
                if len(checks) == 1 and not all(map(fault.topic, parts)):
                    sentence = (
                        "Door `and` weiger je deze invoer alleen als ook het andere deel van de voorwaarde geldt."
                    )
                    yield Detail(sentence, source.line_of(branch.test))
    if len(checks) == 1:
        subject = f"`{fault.name}`" if fault.name else "de lengtes"
        yield Detail(f"Deze controle kijkt wel naar {subject}, maar laat deze invoer door.", source.line_of(checks[0]))
    if checks:
        return
    if fault.name:
        yield Detail(f"De controle op `{fault.name}` ontbreekt: geen enkele `raise` hangt van die waarde af.")
    elif inquiry.exercise.builds_on and not Clue.NO_BASIS.places(source):
        earlier = inquiry.exercise.builds_on[0]
        yield Detail(f"Je vergelijkt de lengtes zelf nergens, en `{earlier}` krijgt het verschil niet te zien.")
    else:
        yield Detail("De controle op de lengtes ontbreekt: geen enkele `raise` hangt ervan af of ze gelijk zijn.")


def of_answer(inquiry: Inquiry) -> Explanations:
    outcome, source = inquiry.outcome, inquiry.source
    general = inquiry.group_cause or symptoms.UNREFUSED
    fault = _fault(inquiry)
    checks = [check for check in flow.refusals(source) if fault and fault.topic(check)]

    usual = {other.type for verdict in inquiry.verdicts for case, other in verdict.failures if not case.refused}
    is_odd = isinstance(outcome.value, str) or (inquiry.exercise.keys and not isinstance(outcome.value, dict))
    if not Clue.NO_RAISE.places(source):
        yield from (told(general, [detail]) for detail in _left_early(inquiry, checks))
    yield from _not_raised(inquiry, fault)
    if fault:
        yield from _swallowed(inquiry, fault, checks)
    if is_odd and outcome.type not in usual:
        yield Explanation(symptoms.ERROR_NOT_RAISED)
    yield from inquiry.shown(Clue.NO_RAISE, symptoms.NO_RAISE)

    known = [each for each in inquiry.known_by_behaviour() if each.cause != general]
    # What a function refuses says nothing about its checks while it refuses ordinary input too.
    if any(other.kind == Kind.REFUSED for _, other in inquiry.verdicts[0].failures):
        known = []
    if fault:
        inside = {node for check in checks for node in ast.walk(check)}
        yield from (told(known[0].cause if known else general, [detail]) for detail in _weak(inquiry, fault, checks))
        yield from inquiry.slips({Clue.NEVER_TRUE: symptoms.NEVER_TRUE, **IN_A_CONDITION}, among=inside)
        yield from inquiry.slips({Clue.AFTER_LOOP: symptoms.AFTER_LOOP}, among=inside if inquiry.longest != 1 else ())
        lines = set(map(source.line_of, checks))
        yield from (each for each in inquiry.known_in_code() if each.line in lines)
    yield from known
    if fault:
        yield from (told(general, [detail]) for detail in _unchecked(inquiry, fault, checks))
    if inquiry.group_cause:
        yield Explanation(inquiry.group_cause)


def of_other_error(inquiry: Inquiry) -> Explanations:
    outcome = inquiry.outcome
    if messages.is_own_refusal(outcome):
        yield Explanation(symptoms.OTHER_ERROR)
    cause = messages.cause_of(outcome)
    if not outcome.deliberate and (cause is None or cause.label in _FROM_BAD_INPUT):
        yield from _not_raised(inquiry, _fault(inquiry))
        yield Explanation(symptoms.CRASH_BEFORE_CHECK)
    if cause == symptoms.UNKNOWN_NAME:
        yield told(symptoms.UNKNOWN_NAME, messages.about_name(inquiry))
    if cause:
        yield Explanation(cause)
