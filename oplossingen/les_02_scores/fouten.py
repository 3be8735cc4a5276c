"""A cause without `in_code` says only what the function does. One with it may say what the code looks like."""

from itertools import combinations

from leshulp.authoring import Fout, Oorzaak, Patch
from leshulp.check import symptoms
from leshulp.check.clues import Clue

FRACTIONS = {
    "accuracy": ("tp + tn", "tp + fp + fn + tn"),
    "precision": ("tp", "tp + fp"),
    "recall": ("tp", "tp + fn"),
    "f1": ("2 * tp", "2 * tp + fp + fn"),
}
SUMS = [" + ".join(terms) for size in range(1, 5) for terms in combinations(("tp", "fp", "fn", "tn"), size)]
RESULT = '{"accuracy": accuracy, "precision": precision, "recall": recall, "f1": f1}'
LOOKUPS = 'tp = c["tp"]\n    fp = c["fp"]\n    fn = c["fn"]\n    tn = c["tn"]'
HARMONIC = "deel(2 * precision * recall, precision + recall)"

# What any wrong number shows.
FORMULAS = {
    "accuracy": Oorzaak(
        "berekening van accuracy",
        "Wat je als accuracy teruggeeft, is niet het deel van alle berichten dat goed ging.",
        "Welke vakken horen boven de streep en welke eronder? Vergelijk dat met je code.",
    ),
    "precision": Oorzaak(
        "berekening van precision",
        "Wat je als precision teruggeeft, is niet het deel van de tegengehouden berichten dat echt spam is.",
        "Welk vak hoort boven de streep en welke eronder? Vergelijk dat met je code.",
    ),
    "recall": Oorzaak(
        "berekening van recall",
        "Wat je als recall teruggeeft, is niet het deel van de spam dat wordt tegengehouden.",
        "Welk vak hoort boven de streep en welke eronder? Vergelijk dat met je code.",
    ),
    "f1": Oorzaak(
        "berekening van F1",
        "Wat je als F1 teruggeeft, volgt niet de formule uit de tabel.",
        "Hoe vaak telt elk vak in de teller, en hoe vaak in de noemer? Let ook op de haakjes.",
    ),
}


def score(name: str, formula: str) -> Patch:
    return {"{} = deel({}, {})\n".format(name, *FRACTIONS[name]): f"{name} = {formula}\n"}


def each(expression: str) -> Patch:
    """Pass every score `s` through an expression."""
    return {f"return {RESULT}": f"scores = {RESULT}\n    return {{k: {expression} for k, s in scores.items()}}"}


def division(expression: str) -> Patch:
    """Divide `a` by `b` in another way than `deel` does."""
    return {"    accuracy =": f"    def deel(a, b):\n        return {expression}\n\n    accuracy ="}


def wrong_denominator(name: str) -> list[Patch]:
    top, bottom = FRACTIONS[name]
    return [score(name, f"deel({top}, {other})") for other in SUMS[::-1] if other not in (top, bottom)]


def wrong_numerator(name: str) -> list[Patch]:
    top, bottom = FRACTIONS[name]
    return [score(name, f"deel({other}, {bottom})") for other in SUMS if other != top]


def from_both(formula: str) -> Patch:
    return score("f1", f"{formula} if tp else deel(0, fp + fn)")


FOUTEN = [
    Fout(
        Oorzaak(
            "precision en recall verwisseld",
            "Je lijkt precision en recall te verwisselen, of FP en FN.",
            "Welke score gaat over alles wat het filter tegenhoudt, en welke over alle echte spam?",
        ),
        score("precision", "deel(tp, tp + fn)") | score("recall", "deel(tp, tp + fp)"),
    ),
    Fout(
        Oorzaak(
            "haakjes vergeten",
            "Er ontbreken haakjes: Python deelt eerst en telt dan pas op.",
            "Wat is `1 / 1 + 1`, en wat is `1 / (1 + 1)`?",
        ),
        score("precision", "tp / tp + fp if tp + fp else None"),
        score("recall", "tp / tp + fn if tp + fn else None"),
        score("accuracy", "tp + tn / (tp + fp + fn + tn) if tp + fp + fn + tn else None"),
        score("accuracy", "(tp + tn) / tp + fp + fn + tn if tp + fp + fn + tn else None"),
        score("accuracy", "tp + tn / tp + fp + fn + tn if tp + fp + fn + tn else None"),
        score("f1", "2 * tp / 2 * tp + fp + fn if tp + fp + fn else None"),
        score("f1", "2 * tp / (2 * tp) + fp + fn if tp + fp + fn else None"),
        from_both("2 * precision * recall / precision + recall"),
        in_code=Clue.NO_BRACKETS,
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij precision",
            "Je precision komt uit op een breuk met de verkeerde noemer.",
            "Precision gaat over alles wat het filter spam noemt. Welke twee vakken zijn dat?",
        ),
        *wrong_denominator("precision"),
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij recall",
            "Je recall komt uit op een breuk met de verkeerde noemer.",
            "Recall gaat over alles wat echt spam is. Welke twee vakken zijn dat?",
        ),
        *wrong_denominator("recall"),
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij accuracy",
            "Je accuracy komt uit op een breuk met de verkeerde noemer.",
            "Accuracy gaat over alle berichten. Hoe haal je dat aantal uit de vier vakken?",
        ),
        *wrong_denominator("accuracy"),
        score("accuracy", "deel(tp + tn, len(c))"),
    ),
    Fout(
        Oorzaak(
            "verkeerde teller bij accuracy",
            "Je accuracy komt uit op een breuk met de verkeerde teller.",
            "In welke twee vakken had het filter gelijk?",
        ),
        *wrong_numerator("accuracy")[:-1],
    ),
    Fout(
        Oorzaak(
            "verkeerde vakken",
            "Je rekent deze score uit met een ander vak in de teller.",
            "Precision en recall gaan allebei over spam die gevonden is. Welk vak is dat?",
        ),
        *(
            score(name, f"deel({top}, {bottom})")
            for name in ("precision", "recall")
            for top, bottom in [("tn", "tn + fp"), ("tn", "tn + fn"), ("fp", "tp + fp"), ("fn", "tp + fn")]
        ),
    ),
    Fout(
        Oorzaak(
            "F1 als gewoon gemiddelde",
            "Je F1 is het gewone gemiddelde van precision en recall.",
            "F1 ligt dichter bij de laagste van de twee. Welke formule uit de les zorgt daarvoor?",
        ),
        from_both("(precision + recall) / 2"),
    ),
    Fout(
        Oorzaak(
            "factor 2 bij F1",
            "De factor 2 staat in je F1 niet op de goede plekken.",
            "Een filter zonder fouten hoort F1 = 1 te halen. Hoe vaak telt TP in de teller, en hoe vaak in de noemer?",
        ),
        score("f1", "deel(tp, 2 * tp + fp + fn)"),
        score("f1", "deel(2 * tp, tp + fp + fn)"),
        score("f1", "deel(tp, tp + fp + fn)"),
        score("f1", "deel(2 * tp, 2 * (tp + fp + fn))"),
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij F1",
            "Je F1 komt uit op een breuk met de verkeerde noemer.",
            "F1 telt beide soorten fouten mee en negeert één vak. Welk?",
        ),
        *(score("f1", f"deel(2 * tp, 2 * tp + {rest})") for rest in SUMS if "tp" not in rest and rest != "fp + fn"),
    ),
    Fout(
        Oorzaak(
            "teller en noemer omgedraaid",
            "Je deelt de noemer door de teller.",
            "Een score ligt tussen 0 en 1. Wat hoort dan boven de streep: het deel of het geheel?",
        ),
        division("b / a if a else None"),
        *(score(name, f"deel({bottom}, {top})") for name, (top, bottom) in FRACTIONS.items()),
    ),
    Fout(
        Oorzaak(
            "gehele deling",
            "Met `//` rond je naar beneden af op een geheel getal.",
            "Wat is het verschil tussen `1 // 2` en `1 / 2`?",
        ),
        division("a // b if b else None"),
        in_code=Clue.FLOOR_DIVISION,
    ),
    Fout(symptoms.OTHER_ORDER, {LOOKUPS: "tn, fp, fn, tp = c.values()"}),
    Fout(symptoms.BY_POSITION, {LOOKUPS: "tp, fp, fn, tn = c.values()"}),
    Fout(symptoms.OTHER_KEY, {'fn = c["fn"]': 'fn = c["tn"]'}),
    Fout(symptoms.ROUNDED, *(each(f"s and round(s, {decimals})") for decimals in (2, 1, 3, 4, 6, 8))),
    Fout(symptoms.PERCENTAGES, each("s and s * 100"), each("s and round(s * 100, 1)")),
    Fout(symptoms.EPSILON, *(division(f"a / (b + {epsilon})") for epsilon in ("1e-10", "1e-7", "1e-4", "1e-2"))),
    Fout(
        Oorzaak(
            "0 in plaats van None",
            "Bij een noemer van 0 komt er bij jou 0 uit.",
            "Is ‘alles fout’ hetzelfde als ‘niets om over te oordelen’?",
        ),
        division("a / b if b else 0"),
    ),
    Fout(
        Oorzaak(
            "None in plaats van 0",
            "Je geeft `None` voor een score die gewoon 0 is.",
            "Kijk je naar de noemer, of naar de teller of de uitkomst? Voor `if` en `or` telt 0 als onwaar.",
        ),
        each("s or None"),
        *(score(name, "deel({}, {}) or None".format(*FRACTIONS[name])) for name in ("precision", "recall")),
        {"    return {": "    if tp == 0:\n        precision = recall = f1 = None\n    return {"},
    ),
    Fout(
        Oorzaak(
            "F1 via precision en recall",
            "Je rekent F1 uit met precision en recall. Dat gaat mis als die `None` of 0 zijn.",
            "F1 heeft een eigen noemer. Kun je F1 rechtstreeks uit de aantallen berekenen?",
        ),
        score("f1", f"None if None in (precision, recall) else {HARMONIC}"),
        score("f1", f"None if None in (precision, recall) else {HARMONIC} or 0"),
        score("f1", f"{HARMONIC} if tp else 0"),
        score("f1", HARMONIC),
        score("f1", "2 * precision * recall / (precision + recall)"),
        score("f1", "None if None in (precision, recall) else 2 * precision * recall / (precision + recall)"),
        in_code=Clue.HARMONIC_MEAN,
    ),
    Fout(
        Oorzaak(
            "alles None bij één lege noemer",
            "Als één score niet bestaat, geef je hier voor alle scores `None`.",
            "Bestaat de accuracy nog als het filter niets tegenhoudt?",
        ),
        each("None if None in scores.values() else s"),
        each("None if precision is None else s"),
    ),
    Fout(symptoms.ZERO_DIVISION, division("a / b")),
    Fout(symptoms.NAN_FOR_NONE, division('a / b if b else float("nan")')),
    Fout(symptoms.PRINTS, {f"return {RESULT}": f"print({RESULT})"}),
    Fout(symptoms.NOT_A_DICT, {RESULT: "accuracy, precision, recall, f1"}),
    Fout(symptoms.KEYS, {'"f1":': '"F1":'}),
    Fout(symptoms.CHANGES, {'c["tn"]': 'c.pop("tn")'}),
]
