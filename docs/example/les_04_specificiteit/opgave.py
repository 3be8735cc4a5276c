from itertools import product

from leshulp.authoring import Criterium, Fout, Gevallen, Oorzaak, Opgave


def specificiteit(c):
    """Geef het deel van de gewone mail dat wordt doorgelaten."""
    if c["tn"] + c["fp"] == 0:
        return None
    return c["tn"] / (c["tn"] + c["fp"])


def aanroepen(tp, fp, fn, tn):
    return [({"tp": a, "fp": b, "fn": c, "tn": d},) for a, b, c, d in product(tp, fp, fn, tn)]


OPGAVE = Opgave(
    specificiteit,
    criteria=[
        Criterium(
            "breuk",
            "De breuk",
            3,
            [Gevallen(aanroepen([0, 1], [1, 2], [0, 3], [0, 1, 4]), verborgen=aanroepen([5], [0, 7], [2], [6, 90]))],
        ),
        Criterium(
            "none",
            "Geen gewone mail",
            1,
            [Gevallen(aanroepen([0, 1], [0], [0, 1], [0]), verborgen=aanroepen([8], [0], [3], [0]))],
        ),
    ],
    voorbeelden=aanroepen([2], [2], [1], [1, 6]),
    hints=[
        "In welke rij van de matrix staat de gewone mail?",
        "Welk vak in die rij ging goed?",
        "Kan de noemer 0 zijn?",
    ],
    fouten=[
        Fout(
            Oorzaak("FN in de noemer", "Je deelt door TN + FN.", "Is een FN gewone mail of spam?"),
            {'/ (c["tn"] + c["fp"])': '/ (c["tn"] + c["fn"])'},
            {'c["fp"]': 'c["fn"]'},
        ),
        Fout(
            Oorzaak("0 in plaats van None", "Zonder gewone mail geef je 0.", "Valt er dan iets te beoordelen?"),
            {"return None": "return 0"},
        ),
    ],
)
