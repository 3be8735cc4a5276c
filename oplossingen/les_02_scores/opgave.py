from collections.abc import Iterable, Sequence
from itertools import product

from leshulp.authoring import Criterium, Gevallen, Opgave
from oplossingen.les_02_scores.fouten import FORMULAS, FOUTEN
from oplossingen.referentie import klasse_scores

BOXES = ("tp", "fp", "fn", "tn")
MARGIN = 0.051  # Rounding, even to one decimal, leaves a formula right.


def calls(counts: Iterable[Sequence[int]], order: Sequence[str] = BOXES) -> list[tuple[dict[str, int]]]:
    return [(dict(zip(order, four, strict=True)),) for four in sorted(counts, key=sum)]


# With a TP every score exists and is positive. The tiny scores expose rounding at up to nine decimals.
LARGER = [(4, 3, 2, 1), (7, 12, 5, 40), (4096, 1522, 1325, 53057), (1, 7001, 9001, 2)]
SOME_TP = calls([*product((1, 2), range(3), range(3), range(3)), *LARGER])
SOME_TP_HIDDEN = calls([(3, 1, 5, 8), (5, 9, 2, 0), (11, 3, 0, 7), (13, 0, 6, 4), (41, 15, 13, 530)])
NO_TP = calls([*product([0], range(3), range(3), range(3)), (0, 0, 5421, 54579)])
NO_TP_HIDDEN = calls([(0, 0, 40, 360), (0, 7, 0, 3), (0, 4, 9, 0), (0, 0, 0, 12), (0, 5, 3, 8)])
OTHER_ORDER = calls([(1, 2, 3, 4)], ("tn", "fp", "fn", "tp")) + calls([(5, 1, 2, 9)], ("fn", "tp", "tn", "fp"))
SCORES = {"accuracy": ("Accuracy", 1), "precision": ("Precision", 2), "recall": ("Recall", 2), "f1": ("F1", 2)}

OPGAVE = Opgave(
    klasse_scores,
    criteria=[
        *(
            Criterium(
                key,
                title,
                points,
                [Gevallen(SOME_TP, SOME_TP_HIDDEN, oorzaak=FORMULAS[key]), Gevallen(NO_TP, NO_TP_HIDDEN, mild=True)],
                kijkt_naar="inhoud",
                sleutel=key,
                marge=MARGIN,
            )
            for key, (title, points) in SCORES.items()
        ),
        Criterium(
            "none",
            "None en afwerking",
            2,
            [Gevallen(OTHER_ORDER), Gevallen(NO_TP, NO_TP_HIDDEN)],
            kijkt_naar="afwerking",
        ),
        Criterium(
            "bijwerkingen",
            "Geen bijwerkingen",
            1,
            [Gevallen(calls([(1, 0, 0, 1), (2, 1, 1, 2), (4, 3, 2, 1), (7, 12, 5, 40)]), calls([(3, 1, 5, 8)]))],
            kijkt_naar="bijwerkingen",
        ),
    ],
    voorbeelden=calls([(2, 2, 1, 1), (4, 3, 2, 1)]),
    hints=[
        "Haal eerst de vier aantallen uit `c` en geef ze elk een korte naam.",
        "Schrijf voor elke score de teller en de noemer op. Welke functie uit deze les regelt een noemer van 0 al?",
        "Bereken F1 rechtstreeks uit de aantallen. Via precision en recall gaat het mis zodra een van die twee "
        "`None` is, of als ze allebei 0 zijn.",
    ],
    fouten=FOUTEN,
)
