from itertools import combinations

from leshulp.authoring import Fout, Oorzaak, Patch
from leshulp.check import symptoms

FRACTIONS = {
    "accuracy": ("tp + tn", "tp + fp + fn + tn"),
    "precision": ("tp", "tp + fp"),
    "recall": ("tp", "tp + fn"),
    "f1": ("2 * tp", "2 * tp + fp + fn"),
}
SUMS = [" + ".join(terms) for size in range(1, 5) for terms in combinations(("tp", "fp", "fn", "tn"), size)]
RESULT = '{"accuracy": accuracy, "precision": precision, "recall": recall, "f1": f1}'


def score(name: str, formula: str) -> Patch:
    return {"{} = deel({}, {})\n".format(name, *FRACTIONS[name]): f"{name} = {formula}\n"}


def each(expression: str) -> Patch:
    """Pass every score `s` through an expression."""
    return {f"return {RESULT}": f"scores = {RESULT}\n    return {{k: {expression} for k, s in scores.items()}}"}


def division(expression: str) -> Patch:
    """Divide `a` by `b` in another way than `deel` does."""
    return {"    tp, fp, fn, tn =": f"    def deel(a, b):\n        return {expression}\n\n    tp, fp, fn, tn ="}


def wrong_denominator(name: str) -> list[Patch]:
    top, bottom = FRACTIONS[name]
    return [score(name, f"deel({top}, {other})") for other in SUMS[::-1] if other != bottom]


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
            "Het lijkt erop dat er haakjes ontbreken: Python deelt eerst en telt dan pas op.",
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
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij precision",
            "De noemer van je precision klopt niet.",
            "Precision gaat over alles wat het filter spam noemt. Welke twee vakken zijn dat?",
        ),
        *wrong_denominator("precision"),
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij recall",
            "De noemer van je recall klopt niet.",
            "Recall gaat over alles wat echt spam is. Welke twee vakken zijn dat?",
        ),
        *wrong_denominator("recall"),
    ),
    Fout(
        Oorzaak(
            "verkeerde noemer bij accuracy",
            "De noemer van je accuracy klopt niet.",
            "Accuracy gaat over alle berichten. Hoe haal je dat aantal uit de vier vakken?",
        ),
        *wrong_denominator("accuracy"),
        score("accuracy", "deel(tp + tn, len(c))"),
    ),
    Fout(
        Oorzaak(
            "verkeerde teller bij accuracy",
            "De teller van je accuracy klopt niet.",
            "In welke twee vakken had het filter gelijk?",
        ),
        *(score("accuracy", f"deel({top}, tp + fp + fn + tn)") for top in SUMS if top != "tp + tn"),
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
            "De noemer van je F1 klopt niet.",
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
    ),
    Fout(
        Oorzaak(
            "gehele deling",
            "Je scores worden naar beneden afgerond op een geheel getal.",
            "Wat is het verschil tussen `1 // 2` en `1 / 2`?",
        ),
        division("a // b if b else None"),
    ),
    Fout(
        Oorzaak("afgerond", "Je rondt de scores af.", "Wat zegt de opgave over afronden?"),
        *(each(f"s and round(s, {decimals})") for decimals in (2, 0, 1, 3, 4, 5, 6, 8, 10)),
    ),
    Fout(
        Oorzaak("percentages", "Je geeft percentages.", "Tussen welke twee getallen ligt een score in deze les?"),
        each("s and s * 100"),
        *(each(f"s and round(s * 100, {decimals})") for decimals in range(3)),
    ),
    Fout(
        Oorzaak(
            "klein getal bij de noemer",
            "Je telt iets op bij de noemer. Een score die niet bestaat, lijkt zo een getal.",
            "Kun je vooraf kijken of de noemer 0 is?",
        ),
        *(division(f"a / (b + {epsilon})") for epsilon in ("1e-4", "1e-3", "1e-5", "1e-2", "1")),
    ),
    Fout(
        Oorzaak(
            "0 in plaats van None",
            "Bij een noemer van 0 komt er bij jou 0 uit, door een vaste waarde of een klein getal in de noemer.",
            "Is ‘alles fout’ hetzelfde als ‘niets om over te oordelen’?",
        ),
        division("a / b if b else 0"),
        division("a / (b + 1e-9)"),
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
            "Je F1 gaat mis als precision of recall `None` of 0 is.",
            "F1 heeft een eigen noemer. Kun je F1 rechtstreeks uit de aantallen berekenen?",
        ),
        score("f1", "None if precision is None else deel(2 * tp, 2 * tp + fp + fn)"),
        score("f1", "None if None in (precision, recall) else deel(2 * tp, 2 * tp + fp + fn)"),
        score("f1", "None if None in (precision, recall) else deel(2 * precision * recall, precision + recall)"),
        score("f1", "deel(2 * precision * recall, precision + recall)"),
        score("f1", "2 * precision * recall / (precision + recall)"),
        score("f1", "None if None in (precision, recall) else 2 * precision * recall / (precision + recall)"),
    ),
    Fout(
        Oorzaak(
            "alles None bij één lege noemer",
            "Zodra één noemer 0 is, geef je voor alle scores `None`.",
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
