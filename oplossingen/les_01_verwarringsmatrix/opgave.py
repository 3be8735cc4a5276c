from itertools import product
from random import Random

from leshulp.authoring import Criterium, Gevallen, Opgave
from oplossingen.les_01_verwarringsmatrix.fouten import FOUTEN, LABELS, LENGTHS_DIFFER, MORE_MESSAGES, ONE_MESSAGE
from oplossingen.referentie import verwarring

Call = tuple[list[object], list[object]]
BAD_LABELS = [2, -1, 0.5, "1", None]


def every(length: int) -> list[Call]:
    lists = list(product((0, 1), repeat=length))
    return [(list(ys), list(pred)) for ys, pred in product(lists, lists)]


def shuffled(tp: int, fp: int, fn: int, tn: int) -> Call:
    pairs = [(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn + [(0, 0)] * tn
    Random(len(pairs)).shuffle(pairs)
    return [y for y, _ in pairs], [p for _, p in pairs]


def with_bad_label(*templates: Call) -> list[Call]:
    """Each template with each bad label in the place of `...`."""
    return [
        ([bad if y is ... else y for y in ys], [bad if p is ... else p for p in pred])
        for ys, pred in templates
        for bad in BAD_LABELS
    ]


def mirrored(calls: list[Call]) -> list[Call]:
    return [(pred, ys) for ys, pred in calls]


LARGER = [
    shuffled(1, 2, 3, 4),
    shuffled(4, 3, 1, 2),
    shuffled(0, 5, 0, 7),
    shuffled(6, 0, 4, 0),
    shuffled(0, 6, 5, 0),
    shuffled(19, 14, 12, 260),
]
LARGER_HIDDEN = [shuffled(2, 1, 4, 3), shuffled(3, 5, 7, 2), shuffled(0, 3, 4, 0), shuffled(15, 11, 6, 20)]
UNEQUAL: list[Call] = [([1, 0], [1]), ([1], [1, 0]), ([1, 0, 1], [1]), ([0], [0, 1, 1]), ([], [0]), ([0], [])]
UNEQUAL_HIDDEN: list[Call] = [([0, 0, 1, 1], [0, 1]), ([1, 1], [1, 0, 0]), ([], [1]), ([1], [])]
BAD_YS = with_bad_label(
    ([...], [1]), ([...], [0]), ([..., 0, 1], [1, 0, 0]), ([1, ..., 0], [0, 0, 1]), ([0, 1, ...], [0, 1, 1])
)
BAD_YS_HIDDEN = with_bad_label(([0, ..., 1, 1], [1, 0, 0, 1]))
UNLISTED: list[Call] = [([0, 7], [1, 1]), ([1, 1], [0, 1.5]), (["spam", 0], [1, 0])]  # not among the text's examples
BAD_IN_BOTH = with_bad_label(([...], [...]), ([0, ...], [1, ...]))

OPGAVE = Opgave(
    verwarring,
    criteria=[
        Criterium(
            "tellen",
            "Tellen",
            5,
            [
                Gevallen(every(1), oorzaak=ONE_MESSAGE),
                Gevallen(every(2) + every(3) + LARGER, every(4)[5::17] + LARGER_HIDDEN, oorzaak=MORE_MESSAGES),
            ],
            kijkt_naar="inhoud",
        ),
        Criterium("leeg", "Sleutels en lege invoer", 1, [Gevallen([([], [])])], kijkt_naar="afwerking"),
        Criterium(
            "validatie",
            "Ongeldige invoer weigeren",
            3,
            [
                Gevallen(UNEQUAL, UNEQUAL_HIDDEN, oorzaak=LENGTHS_DIFFER),
                Gevallen(
                    BAD_YS + mirrored(BAD_YS) + BAD_IN_BOTH + UNLISTED,
                    BAD_YS_HIDDEN + mirrored(BAD_YS_HIDDEN),
                    oorzaak=LABELS,
                ),
            ],
        ),
        Criterium(
            "bijwerkingen",
            "Geen bijwerkingen",
            1,
            [Gevallen([([1, 0], [1, 0]), ([0, 1, 1], [1, 0, 1]), *LARGER[:2]], LARGER_HIDDEN[:2])],
            kijkt_naar="bijwerkingen",
        ),
    ],
    voorbeelden=[([1], [1]), ([0], [0]), ([0, 0, 1], [1, 1, 0])],
    hints=[
        "Splits het werk in tweeën. Controleer eerst de invoer, en begin pas daarna met tellen.",
        "Begin binnen de functie met vier tellers op 0. Loop met `zip` langs de paren, zoals in het voorbeeld "
        "hierboven. Welke vier combinaties van label en voorspelling zijn er?",
        "Vergelijk de lengtes vóór de lus, want `zip` stopt zonder klagen bij de kortste lijst. Met `not in` "
        "zie je of een waarde buiten een rijtje toegestane waarden valt. Doe dat voor beide lijsten.",
    ],
    fouten=FOUTEN,
)
