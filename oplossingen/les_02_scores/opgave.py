from collections.abc import Iterable, Sequence
from itertools import product

from leshulp.authoring import Criterium, Gevallen, Opgave
from oplossingen.les_02_scores.fouten import FOUTEN
from oplossingen.referentie import klasse_scores


def calls(counts: Iterable[Sequence[int]]) -> list[tuple[dict[str, int]]]:
    return [(dict(zip(("tp", "fp", "fn", "tn"), four, strict=True)),) for four in sorted(counts, key=sum)]


# With a TP every score exists and is positive. The tiny scores expose rounding at any number of decimals.
SOME_TP = Gevallen(
    calls([*product((1, 2), range(3), range(3), range(3)), (4, 3, 2, 1), (7, 12, 5, 40), (1, 700001, 900001, 2)]),
    calls(
        [(3, 1, 5, 8), (5, 9, 2, 0), (11, 3, 0, 7), (13, 0, 6, 4), (4096, 1522, 1325, 53057), (2, 800021, 600011, 1)]
    ),
)
NO_TP = calls([*product([0], range(3), range(3), range(3)), (0, 0, 40, 360)])
NO_TP_HIDDEN = calls([(0, 0, 5421, 54579), (0, 7, 0, 3), (0, 4, 9, 0), (0, 0, 0, 12), (0, 5, 3, 8)])
SCORES = {"accuracy": ("Accuracy", 1), "precision": ("Precision", 2), "recall": ("Recall", 2), "f1": ("F1", 2)}

OPGAVE = Opgave(
    klasse_scores,
    criteria=[
        *(
            Criterium(key, title, points, [SOME_TP, Gevallen(NO_TP, NO_TP_HIDDEN, mild=True)], sleutel=key)
            for key, (title, points) in SCORES.items()
        ),
        Criterium("none", "None bij een noemer van 0", 2, [Gevallen(NO_TP, NO_TP_HIDDEN)], kijkt_naar="none"),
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
