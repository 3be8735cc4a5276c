from itertools import product
from math import inf, nan, nextafter
from random import Random

from leshulp.authoring import Criterium, Gevallen, Opgave
from leshulp.datasets import SIX
from oplossingen.les_03_drempel.fouten import FOUTEN
from oplossingen.referentie import bij_drempel, verwarring

Call = tuple[list[int], list[float], float]


def every(length: int, probabilities: list[float], thresholds: list[float]) -> list[Call]:
    lists = product(product((1, 0), repeat=length), product(probabilities, repeat=length), thresholds)
    return [([*ys], [*probs], t) for ys, probs, t in lists]


def larger(length: int, t: float) -> Call:
    """Unsorted, with probabilities that never equal 0, 1 or the threshold."""
    random = Random(length)
    probs = [random.randrange(1, 100, 2) / 100 for _ in range(length)]
    return [int(random.random() < probability) for probability in probs], probs, t


def equal(*thresholds: float) -> list[Call]:
    return [call for t in thresholds for call in every(1, [t], [t])]


def beside(*thresholds: float) -> list[Call]:
    return [call for t in thresholds for call in every(1, [nextafter(t, 0), nextafter(t, 1)], [t])]


def bad_threshold(*values: float) -> list[Call]:
    lists: list[tuple[list[int], list[float]]] = [([], []), ([1], [0.4]), ([0, 1], [0.2, 0.8])]
    return [(ys, probs, t) for t in values for ys, probs in lists]


def bad_probability(*values: float) -> list[Call]:
    lists = [probs for p in values for probs in ([p], [p, 0.2], [0.8, p], [0.2, p, 0.8])]
    return [([1, 0, 1][: len(probs)], probs, 0.5) for probs in lists]


OPGAVE = Opgave(
    bij_drempel,
    criteria=[
        Criterium(
            "keuze",
            "Kiezen met de drempel",
            4,
            [
                Gevallen(
                    [
                        *every(1, [0.2, 0.4, 0.6, 0.9], [0.5, 0.3, 0.8]),
                        *every(2, [0.2, 0.6, 0.9], [0.3, 0.8])[::2],
                        *((*SIX, t) for t in (0.3, 0.5, 0.6, 0.8)),
                        larger(11, 0.36),
                        larger(270, 0.62),
                    ],
                    [*every(1, [0.05, 0.45, 0.95], [0.1, 0.75]), larger(9, 0.2), larger(25, 0.7), larger(280, 0.42)],
                )
            ],
        ),
        Criterium(
            "randen",
            "Randgevallen",
            2,
            [
                Gevallen(equal(0.5, 0.3, 0.7), equal(0.1, 0.55, 0.99)),
                Gevallen(beside(0.5, 0.3, 0.7), beside(0.1, 0.55, 0.99)),
                Gevallen(every(1, [0.4], [0, 1, 0.0, 1.0]), every(1, [0.001, 0.999], [0, 1.0])),
                Gevallen(every(1, [0, 1, 0.0, 1.0], [0.5]), every(1, [0, 1.0], [0.001, 0.999])),
                Gevallen(every(1, [0.0, 1.0], [0.0, 1.0]), [([0, 1, 0], [0, 1, 1], t) for t in (0, 1)]),
                Gevallen([([], [], 0.5)], [([], [], 0.2)]),
            ],
        ),
        Criterium(
            "validatie",
            "Ongeldige invoer weigeren",
            3,
            [
                Gevallen(bad_threshold(1.5, -0.1, 50, nextafter(1, 2), -5e-324, inf), bad_threshold(2, -1, 1.01, -inf)),
                Gevallen(bad_probability(1.5, -0.1, 70, nextafter(1, 2), -5e-324), bad_probability(2, -1, inf)),
                Gevallen(bad_threshold(nan) + bad_probability(nan), [([0, 0, 1, 1], [0.1, 0.2, 0.3, nan], 0.25)]),
                Gevallen(
                    [([1, 0], [0.9], 0.5), ([1], [0.9, 0.2], 0.5), ([], [0.4], 0.5), ([1], [], 0.5)],
                    [([1, 0, 1], [0.3, 0.6], 0.4), ([0, 0], [0.1, 0.2, 0.7], 0.4)],
                ),
                Gevallen(
                    [([y], [p], 0.5) for y in (2, -1, 0.5, "1", None) for p in (0.9, 0.2)],
                    [([0, 1, y], [0.3, 0.6, 0.8], 0.4) for y in (2, -1, 0.5, "1", None)],
                ),
            ],
        ),
        Criterium(
            "bijwerkingen",
            "Geen bijwerkingen",
            1,
            [Gevallen([([1, 0], [0.9, 0.2], 0.5), (*SIX, 0.3), larger(11, 0.36)], [larger(9, 0.2)])],
            kijkt_naar="bijwerkingen",
        ),
    ],
    voorbeelden=[([1], [0.9], 0.5), ([0], [0.2], 0.5), (*SIX, 0.3)],
    hints=[
        "Er zijn drie stappen: de invoer controleren, van elke kans een 0 of een 1 maken, en tellen.",
        "Zet de keuzes in een nieuwe lijst. Het tellen heb je al gebouwd, en die functie controleert ook de "
        "lengtes en de labels.",
        "Voor NaN zijn `<`, `<=` en `>` altijd onwaar. Vraag dus niet of een waarde buiten het bereik ligt, maar of ze "
        "erbinnen ligt, en weiger haar als dat niet zo is. Controleer `t` vóór de lus.",
    ],
    fouten=FOUTEN,
    bouwt_op=[verwarring],
)
