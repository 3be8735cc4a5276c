"""The call gave nothing, or not the dictionary that was asked for."""

import ast
import difflib
from typing import Any

from leshulp.check import symptoms
from leshulp.check.causes.inquiry import Detail, Details, Explanations, Inquiry, told
from leshulp.check.clues import Clue
from leshulp.check.source import called, within
from leshulp.check.wording import code

ALIKE_KEY = 0.6  # how much a misspelt key resembles the right one
_TYPES = {
    "list": "een lijst",
    "tuple": "een tuple",
    "set": "een set",
    "ndarray": "een array",
    "str": "tekst",
    "int": "één getal",
    "float": "één getal",
    "function": "een functie zonder haar aan te roepen",
}


def _nothing_returned(inquiry: Inquiry) -> Details:
    source = inquiry.source
    for function in source.answer:
        inner = {line for helper in within(function, ast.FunctionDef)[1:] for line in within(helper, ast.Return)}
        returns = [line for line in within(function, ast.Return) if line not in inner]
        last = function.body[-1]
        if isinstance(last, ast.Expr) and (name := called(last.value)) in inquiry.exercise.builds_on:
            yield Detail(
                f"Je roept `{name}` aan, maar geeft de uitkomst niet terug met `return`.", source.line_of(last)
            )
        if not returns:
            yield Detail("In je functie staat nog geen `return`.")
        bare = [line for line in returns if ast.unparse(line) in ("return", "return None")]
        always_returns = isinstance(last, ast.Return)
        if len(bare) == 1 and always_returns:
            yield Detail(
                "Hier geef je één losse `None` terug, in plaats van de hele dictionary.", source.line_of(bare[0])
            )
        if not bare and not always_returns:
            yield Detail("Je `return` staat alleen in een tak of lus die deze aanroep niet bereikt.")


def _other_type(inquiry: Inquiry) -> Details:
    if kind := _TYPES.get(inquiry.outcome.type):
        yield Detail(f"Wat je teruggeeft is {kind}, en geen dictionary met een naam bij elke waarde.")


def _absent(inquiry: Inquiry, missing: list[str]) -> Details:
    """Why keys are missing that the result should have."""
    source, main = inquiry.source, inquiry.verdicts[0]
    with_value = [key for key in missing if inquiry.case.expected[key] not in (0, None)]
    if not with_value and (inquiry.verdict is main or not main.failures):
        yield Detail("Je maakt een sleutel alleen aan als er iets in te vullen is. Bij 0 of `None` ontbreekt hij.")
    for key in with_value if source.answer else ():
        if not source.mentions(key):
            yield Detail(f"Je functie is nog niet af: het deel dat `{key}` uitrekent, ontbreekt.")
        yield Detail(f"Je zet `{key}` niet in de dictionary die je hier teruggeeft.")


def _misnamed(got: dict[str, Any], expected: dict[str, Any]) -> Details:
    strange = [key for key in got if key not in expected]
    for key in strange:
        absent = [meant for meant in expected if meant not in got]
        extended = [meant for meant in absent if key.lower().startswith(meant)]
        for meant in extended or difflib.get_close_matches(key.lower(), absent, n=1, cutoff=ALIKE_KEY):
            yield Detail(f"Je noemt een sleutel {code(key)}, terwijl de opgave `{meant}` vraagt.")
    if strange and expected.keys() <= got.keys():
        yield Detail(f"In je antwoord staan ook sleutels die de opgave niet vraagt, zoals {code(strange[0])}.")


def of_form(inquiry: Inquiry) -> Explanations:
    got, expected = inquiry.outcome.value, inquiry.case.expected
    criterion, charged = inquiry.verdict.criterion, inquiry.verdict.charged
    if got is None and inquiry.outcome.printed:
        yield from inquiry.shown(Clue.PRINTS_LAST, symptoms.PRINTS)
    if not isinstance(expected, dict):
        return
    if got is None or isinstance(got, str):
        yield from inquiry.slips({Clue.ALWAYS_TRUE: symptoms.ALWAYS_TRUE}, among=inquiry.source.checks)
    if got is None and inquiry.longest == 0:
        yield from inquiry.shown(Clue.RETURN_IN_LOOP, symptoms.RETURN_IN_LOOP)
    if got is None:
        yield told(symptoms.NO_RETURN, _nothing_returned(inquiry))
    if not isinstance(got, dict):
        yield from inquiry.known_in_code()
        yield told(symptoms.NOT_A_DICT, _other_type(inquiry))
        return

    keys = {key.lower() for key in got} if criterion.aspect == "inhoud" else set(got)
    wanted = [criterion.key] if criterion.key else [key for key in expected if key not in charged]
    missing = [key for key in wanted if key not in keys]
    if missing and keys < expected.keys():
        yield told(symptoms.KEY_ABSENT, _absent(inquiry, missing))
    is_exact = criterion.aspect != "inhoud" and not criterion.key and not charged
    if missing or (is_exact and keys != expected.keys()):
        yield told(symptoms.KEYS, _misnamed(got, expected))
