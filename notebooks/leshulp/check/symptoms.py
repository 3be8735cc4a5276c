"""Causes that one failing call proves, whatever the exercise."""

from typing import Any

from leshulp.check.calls import RUNAWAY, Effect, Kind, Outcome
from leshulp.check.compare import is_number
from leshulp.check.exercise import Case, Cause

ENDLESS = Cause(
    "eindeloze lus",
    "Je functie was na de wachttijd nog niet klaar. Waarschijnlijk stopt een lus nooit.",
    "Wat verandert er in elke ronde, zodat de lus een keer ophoudt?",
)
DIED = Cause(
    "Python stopt",
    "Tijdens deze aanroep hield Python er helemaal mee op.",
    "Gebeurt dat ook als je deze aanroep zelf uitvoert?",
)
PRINTS = Cause(
    "print in plaats van return",
    "Je functie drukt iets af, maar geeft niets terug.",
    "Met welk woord geef je een waarde terug aan wie de functie aanroept?",
)
NO_RETURN = Cause(
    "geen return",
    "Je functie geeft bij deze invoer geen antwoord terug.",
    "Volg je code met deze invoer: kom je langs een `return` met het resultaat?",
)
NOT_A_DICT = Cause(
    "geen dictionary",
    "Je functie geeft iets anders terug dan een dictionary.",
    "Hoe kan de gebruiker van je functie een waarde op naam opzoeken?",
)
KEYS = Cause(
    "andere sleutels",
    "Je dictionary heeft niet de gevraagde sleutels.",
    "Vergelijk ze letter voor letter met de opgave. Staan ze er allemaal in, ook als de waarde 0 is?",
)
TEXT = Cause(
    "tekst in plaats van een waarde",
    "In je antwoord staat tekst waar een getal of `None` hoort.",
    "Kan iemand met jouw antwoord verder rekenen?",
)
CONSTANT = Cause(
    "vast antwoord",
    "Je functie geeft bij elke invoer hetzelfde antwoord.",
    "Waar in je code hangt het antwoord van de argumenten af?",
)
SHARED = Cause(
    "gedeeld tussen aanroepen",
    "Je functie onthoudt iets van een vorige aanroep.",
    "Maak je de dictionary of lijst bij elke aanroep opnieuw, binnen de functie?",
)
CHANGES = Cause(
    "argument overschreven",
    "Je functie verandert wat ze meekrijgt. Wie haar aanroept, is zijn gegevens dan kwijt.",
    "Kun je het resultaat in een nieuwe lijst of dictionary zetten?",
)
OTHER_ERROR = Cause(
    "ander fouttype",
    "Je merkt de ongeldige invoer op, maar geeft een andere fout dan `ValueError`.",
    "Welk type fout vraagt de opgave?",
)
ERROR_NOT_RAISED = Cause(
    "fout zonder raise",
    "Bij ongeldige invoer geef je iets terug of druk je iets af, maar er ontstaat geen fout.",
    "Met welk woord laat je een `ValueError` echt optreden?",
)
REFUSES_VALID = Cause(
    "geldige invoer geweigerd",
    "Deze invoer is geldig, maar je functie geeft een `ValueError`.",
    "Welke voorwaarde in je code is hier waar, terwijl dat niet de bedoeling is?",
)
ZERO_DIVISION = Cause(
    "deling door nul", "Je deelt hier door 0.", "Welke noemer is bij deze invoer 0, en wat vraagt de opgave dan?"
)
USES_NONE = Cause(
    "rekenen met None",
    "Je rekent verder met een waarde die hier `None` is.",
    "Kun je dit uitrekenen zonder die tussenuitkomst?",
)
NUMBER_FOR_NONE = Cause(
    "getal in plaats van None",
    "Je geeft een getal waar de uitkomst niet bestaat.",
    "Wat is hier de noemer, en wat vraagt de opgave in dat geval?",
)
NAN_FOR_NONE = Cause(
    "NaN in plaats van None", "Je geeft NaN waar de opgave `None` vraagt.", "Waar in je code ontstaat die NaN?"
)
NONE_FOR_NUMBER = Cause(
    "None terwijl de uitkomst bestaat",
    "Je geeft `None` voor een uitkomst die wel bestaat.",
    "Is de eigen noemer van deze uitkomst hier echt 0?",
)
WHOLE_LIST = Cause(
    "hele lijst vergeleken",
    "Je vergelijkt een hele lijst met een getal.",
    "Hoe krijg je de elementen een voor een te pakken?",
)
UNKNOWN_NAME = Cause(
    "onbekende naam",
    "Je gebruikt een naam die op dat moment geen waarde heeft.",
    "Is de naam goed gespeld? En is de regel of de cel die hem een waarde geeft, al uitgevoerd?",
)
MISSING_KEY = Cause(
    "sleutel bestaat niet",
    "Je zoekt een sleutel op die niet in de dictionary staat.",
    "Welke sleutels staan er op dat moment wel in? Let ook op hoofdletters.",
)
BAD_INDEX = Cause(
    "index buiten de lijst",
    "Je vraagt een plek op die de lijst niet heeft.",
    "Hoe lang is de lijst hier, en welke index gebruik je?",
)
RECURSION = Cause(
    "eindeloze recursie", "Je functie blijft zichzelf aanroepen.", "Bij welke invoer hoort dat op te houden?"
)
_BY_ERROR = {
    "ZeroDivisionError": ZERO_DIVISION,
    "NameError": UNKNOWN_NAME,
    "UnboundLocalError": UNKNOWN_NAME,
    "KeyError": MISSING_KEY,
    "IndexError": BAD_INDEX,
    "RecursionError": RECURSION,
}
ALL = frozenset(value for value in list(globals().values()) if isinstance(value, Cause))


def certain(case: Case, outcome: Outcome) -> Cause | None:
    """A cause that goes before any known mistake."""
    if outcome.kind in RUNAWAY:
        return ENDLESS if outcome.kind == Kind.STUCK else DIED
    if outcome.effect:
        return CHANGES if outcome.effect == Effect.CHANGED_ARGUMENTS else SHARED
    if outcome.type in ("NameError", "UnboundLocalError") and not case.refused:
        return UNKNOWN_NAME
    if case.refused and outcome.kind == Kind.CRASHED and outcome.deliberate:
        return OTHER_ERROR
    return None


def likely(case: Case, outcome: Outcome) -> Cause | None:
    """A cause for when no known mistake matches."""
    if outcome.kind == Kind.REFUSED:
        return REFUSES_VALID if outcome.deliberate else None
    if outcome.type == "TypeError" and outcome.kind == Kind.CRASHED and not case.refused:
        if "not supported between" in outcome.value and "'list'" in outcome.value:
            return WHOLE_LIST
        return USES_NONE if "NoneType" in outcome.value else None
    if outcome.kind != Kind.RETURNED:
        return _BY_ERROR.get(outcome.type)
    if case.refused:
        return None
    if not isinstance(case.expected, dict):
        return PRINTS if outcome.value is None and outcome.printed else of_value(outcome.value, case.expected)
    if outcome.value is None:
        return PRINTS if outcome.printed else NO_RETURN
    if not isinstance(outcome.value, dict):
        return NOT_A_DICT
    return KEYS if outcome.value.keys() != case.expected.keys() else None


def of_value(got: Any, expected: Any) -> Cause | None:
    if isinstance(got, str) and not isinstance(expected, str) and not got.startswith("<"):
        return TEXT
    if expected is None and isinstance(got, int | float):
        return NUMBER_FOR_NONE if is_number(got) else NAN_FOR_NONE
    return NONE_FOR_NUMBER if got is None and is_number(expected) else None
