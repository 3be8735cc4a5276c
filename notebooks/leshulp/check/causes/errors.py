"""Valid input got an error."""

import ast

from leshulp.check import symptoms
from leshulp.check.calls import Kind
from leshulp.check.causes import messages
from leshulp.check.causes.inquiry import (
    FROM_THE_SECOND_ITEM,
    IN_A_CONDITION,
    Detail,
    Details,
    Explanation,
    Explanations,
    Inquiry,
    told,
)
from leshulp.check.clues import Clue
from leshulp.check.source import called, within

_TOO_STRICT = {
    r"in range\(": "`range` bevat alleen gehele getallen, zonder de bovengrens. Zo weiger je geldige waarden.",
    r"(set|unique)\(.*\)\)? != (\{0, 1\}|\[0, 1\]|2)": (
        "Je eist dat 0 en 1 allebei voorkomen, maar één klasse is ook geldig."
    ),
}
_OPEN_BOUNDS = {
    r"^not \(?(0 < [\w\[\]]+ <=? 1|0 <= [\w\[\]]+ < 1)\)?$|^\w+ (<= 0 or \w+ >=? 1|< 0 or \w+ >= 1)$": (
        "Je voorwaarde rekent een grens van het bereik er zelf niet bij, terwijl 0 en 1 geldig zijn."
    ),
}
_ONLY_WHOLE = {r"not in [(\[{]0, 1[)\]}]": "Deze voorwaarde laat alleen precies 0 en 1 toe, en niets daartussen."}
_ONLY_FLOATS = {
    r"type\(\w+\) (!=|is not) float|not \(?isinstance\([\w\[\]]+, float\)|^return isinstance\(\w+, float\) and 0": (
        "Je eist het type `float`, maar de gehele getallen 0 en 1 zijn ook geldig."
    )
}
_ANY_OF_NOTHING = {
    r"^any\(\(?0(\.0)? <=": "`any` is onwaar voor een lege lijst. Zo keur je lege lijsten af, terwijl die geldig zijn.",
}
_KEYS_UNPACKED = {
    r"^\(?\w+(, \w+){3}\)? = \w+(\.keys\(\))?$": "Zo pak je de sleutels van de dictionary uit, en niet de aantallen.",
}
_HANDED_ON = {
    r"(append\(|\[|= )'\w+'( if|\)$)": "Je keuzes zijn tekst, terwijl alleen de getallen 0 en 1 geldige labels zijn.",
}


def _too_strict(inquiry: Inquiry, condition: ast.expr) -> Details:
    values = [item for given in inquiry.case.arguments for item in (given if isinstance(given, list) else [given])]
    has_fraction = any(isinstance(item, float) and not item.is_integer() for item in values)
    if inquiry.verdicts[0].failures:
        yield from inquiry.details(_TOO_STRICT | (_ONLY_WHOLE if has_fraction else {}), [condition])
    elif inquiry.longest and any(type(item) is int for item in values[inquiry.longest :]):
        yield from inquiry.details(_ONLY_FLOATS, [condition, *inquiry.source.all(ast.Return)])


def _of_own_refusal(inquiry: Inquiry) -> Explanations:
    condition = inquiry.source.condition_before(inquiry.outcome.line, inquiry.outcome.code)
    line = inquiry.source.line_of(condition) if condition else ""
    if condition:
        yield from inquiry.slips(IN_A_CONDITION, among=set(ast.walk(condition)))
        yield from (told(symptoms.REFUSES_VALID, [detail]) for detail in _too_strict(inquiry, condition))
    else:
        yield from inquiry.slips(IN_A_CONDITION)  # The `raise` is in the last `else` of a row of conditions.
    main = inquiry.verdicts[0]
    if inquiry.longest == 0:
        yield from (
            told(symptoms.REFUSES_VALID, [detail])
            for detail in inquiry.details(_ANY_OF_NOTHING, inquiry.source.all(ast.Call))
        )
    if inquiry.verdict is main or all(other.kind != Kind.REFUSED for _, other in main.failures):
        yield from (Explanation(known.cause, line) for known in inquiry.known_by_behaviour())
    expected = inquiry.case.expected
    if inquiry.verdict is not main and isinstance(expected, dict) and None in expected.values():
        yield told(symptoms.REFUSES_VALID, [Detail("Je geeft een foutmelding waar de opgave `None` vraagt.", line)])
    if condition and inquiry.longest:
        yield from (told(symptoms.REFUSES_VALID, [detail]) for detail in inquiry.details(_OPEN_BOUNDS, [condition]))
    yield Explanation(symptoms.REFUSES_VALID, line)


def helper_without_return(inquiry: Inquiry) -> Details:
    """A helper whose result is used, and that has none."""
    source = inquiry.source
    unused = {line.value for line in source.all(ast.Expr)}
    used = {called(call) for call in source.all(ast.Call) if call not in unused}
    for helper in list(source.functions)[1:]:
        if helper.name in used and not any(line.value for line in within(helper, ast.Return)):
            yield Detail(
                f"Je hulpfunctie `{helper.name}` heeft geen `return`, en geeft dus `None`.", source.line_of(helper)
            )


def _handed_on(inquiry: Inquiry) -> Details:
    source = inquiry.source
    yield from helper_without_return(inquiry)
    yield from inquiry.details(_HANDED_ON)
    for place in Clue.LOOP_VARIABLE_SET.places(source):
        sentence = "Je geeft de lusvariabele een nieuwe waarde, maar daar verandert de lijst zelf niet van."
        yield Detail(sentence, source.line_of(place))


def _of_basis_refusal(inquiry: Inquiry) -> Explanations:
    """The earlier exercise refuses what it is given."""
    yield from inquiry.shown(Clue.SHARED_STATE, symptoms.SHARED)
    if inquiry.longest != 1:
        yield from inquiry.slips(FROM_THE_SECOND_ITEM)
    yield from inquiry.slips({Clue.UNUSED_VALUE: symptoms.UNUSED_VALUE})
    yield from inquiry.shown(Clue.STAYS_EMPTY, symptoms.STAYS_EMPTY)
    yield told(symptoms.BASIS_REFUSES, _handed_on(inquiry))


def of_error(inquiry: Inquiry) -> Explanations:
    outcome = inquiry.outcome
    cause = messages.cause_of(outcome)
    label = cause.label if cause else None
    if messages.is_own_refusal(outcome):
        yield from _of_own_refusal(inquiry)
    if label == symptoms.UNKNOWN_NAME.label:
        if inquiry.longest == 0:
            yield from inquiry.slips({Clue.RESET_IN_LOOP: symptoms.RESET_IN_LOOP, Clue.AFTER_LOOP: symptoms.AFTER_LOOP})
        yield told(symptoms.UNKNOWN_NAME, messages.about_name(inquiry))
    yield from inquiry.known_in_code()

    if label in (symptoms.UNPACKS.label, symptoms.BAD_INDEX.label) and inquiry.longest == 1:
        yield from inquiry.shown(Clue.CONFUSION_MATRIX, symptoms.ONE_CLASS)
    if label in (symptoms.UNPACKS.label, symptoms.NOT_A_LIST.label):
        yield from inquiry.on_this_line(Clue.LOOP_WITHOUT_ZIP, symptoms.NO_ZIP)
    if label in (symptoms.BAD_INDEX.label, symptoms.NOT_AN_INDEX.label):
        yield from inquiry.on_this_line(Clue.VALUE_AS_INDEX, symptoms.VALUE_AS_INDEX)
    if label == symptoms.USES_NONE.label:
        yield from (told(symptoms.USES_NONE, [detail]) for detail in messages.about_none(inquiry))
        yield from (told(symptoms.USES_NONE, [detail]) for detail in helper_without_return(inquiry))
    if label == symptoms.PLACEHOLDER.label:
        yield told(symptoms.PLACEHOLDER, inquiry.details({r"[=,(:] ?\.\.\.": symptoms.PLACEHOLDER.explanation}))
    if "'str'" in outcome.value and any(isinstance(given, dict) for given in inquiry.case.arguments):
        yield from (told(symptoms.WRONG_TYPES, [detail]) for detail in inquiry.details(_KEYS_UNPACKED))
    if label == symptoms.BAD_INDEX.label and inquiry.longest == 0:
        yield told(symptoms.EMPTY, [Detail("Je pakt een element uit de lijst zonder eerst te kijken of die leeg is.")])
    if label == symptoms.EMPTY.label and inquiry.verdict.criterion.aspect == "inhoud":
        # The input is not empty, so the list is one of the learner's own.
        yield from inquiry.shown(Clue.STAYS_EMPTY, symptoms.STAYS_EMPTY)
    elif cause:
        yield Explanation(cause)
    if outcome.kind == Kind.REFUSED and any(f"{name}(" in outcome.code for name in inquiry.exercise.builds_on):
        yield from _of_basis_refusal(inquiry)
    if inquiry.longest == 0:
        yield Explanation(symptoms.EMPTY)
