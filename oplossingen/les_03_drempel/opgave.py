from itertools import product
from math import inf, nan, nextafter
from random import Random

from leshulp.authoring import Criterium, Gevallen, Opgave
from leshulp.datasets import SIX
from oplossingen.les_03_drempel.fouten import (
    BESIDE,
    BOUNDS,
    EQUAL,
    FOUTEN,
    LABELS,
    LENGTHS_DIFFER,
    NAN,
    ONE_MESSAGE,
    PROBABILITY,
    THRESHOLD,
)
from oplossingen.referentie import bij_drempel, verwarring

Call = tuple[list[int], list[float], float]
BAD_LABELS = [2, -1, 0.5, "1", None]
# Multiplying, dividing or a smaller float type blurs the difference with the next number for some of these.
THRESHOLDS = [0.5, 0.3, 0.7, 0.1, 0.55, 0.99]
OUTSIDE = [1.5, -0.1, 50, -1, nextafter(1, 2), -5e-324, inf]


def every(length: int, probabilities: list[float], thresholds: list[float]) -> list[Call]:
    lists = product(product((1, 0), repeat=length), product(probabilities, repeat=length), thresholds)
    return [([*ys], [*probs], t) for ys, probs, t in lists]


def larger(length: int, t: float) -> Call:
    """Unsorted, with probabilities that never equal 0, 1 or the threshold."""
    random = Random(length)
    probs = [random.randrange(1, 100, 2) / 100 for _ in range(length)]
    return [int(random.random() < probability) for probability in probs], probs, t


def relabelled(call: Call, length: int) -> Call:
    """A hidden case that asks for no other choices than this public one."""
    ys, probs, t = call
    return ys[-length:], probs[:length], t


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
                Gevallen(every(1, [0.2, 0.4, 0.6, 0.9], [0.5, 0.3, 0.8]), oorzaak=ONE_MESSAGE),
                Gevallen(
                    [
                        *every(2, [0.2, 0.6, 0.9], [0.3, 0.8])[::2],
                        *((*SIX, t) for t in (0.3, 0.5, 0.6, 0.8)),
                        larger(11, 0.36),
                        larger(270, 0.62),
                    ],
                    [
                        *every(2, [0.4, 0.9], [0.5]),
                        *(relabelled(larger(270, 0.62), length) for length in (9, 25)),
                    ],
                ),
            ],
            kijkt_naar="inhoud",
        ),
        Criterium(
            "randen",
            "Randgevallen",
            2,
            [
                Gevallen(equal(*THRESHOLDS), oorzaak=EQUAL),
                Gevallen(beside(*THRESHOLDS), oorzaak=BESIDE),
                Gevallen(every(1, [0.4], [0, 1, 0.0, 1.0]) + every(1, [0.001, 0.999], [0, 1.0]), oorzaak=BOUNDS),
                Gevallen(every(1, [0, 1, 0.0, 1.0], [0.5]) + every(1, [0, 1.0], [0.001, 0.999]), oorzaak=BOUNDS),
                Gevallen(every(1, [0.0, 1.0], [0.0, 1.0]), every(1, [0, 1], [0, 1])),
                Gevallen([([], [], 0.5)]),
            ],
            kijkt_naar="afwerking",
            volgt_op="keuze",
        ),
        Criterium(
            "validatie",
            "Ongeldige invoer weigeren",
            3,
            [
                Gevallen(bad_threshold(*OUTSIDE), [([0], [0.8], t) for t in OUTSIDE[:2]], oorzaak=THRESHOLD),
                Gevallen(bad_probability(*OUTSIDE), [([0], [p], 0.5) for p in OUTSIDE[:2]], oorzaak=PROBABILITY),
                Gevallen(bad_threshold(nan) + bad_probability(nan), [([0, 0], [0.2, nan], 0.5)], oorzaak=NAN),
                Gevallen(
                    [([1, 0], [0.9], 0.5), ([1], [0.9, 0.8], 0.5), ([], [0.9], 0.5), ([1], [], 0.5)],
                    [([1, 0, 1], [0.9, 0.8], 0.5), ([0, 0], [0.8, 0.8, 0.9], 0.5)],
                    oorzaak=LENGTHS_DIFFER,
                ),
                Gevallen(
                    [(ys, probs, 0.5) for y in BAD_LABELS for ys, probs in [([y], [0.9]), ([0, y], [0.9, 0.2])]],
                    [([1, y], [0.2, 0.9], 0.5) for y in BAD_LABELS],
                    oorzaak=LABELS,
                ),
            ],
        ),
        Criterium(
            "bijwerkingen",
            "Geen bijwerkingen",
            1,
            [Gevallen([([1, 0], [0.9, 0.2], 0.5), (*SIX, 0.3), larger(11, 0.36)], [relabelled(larger(11, 0.36), 9)])],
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
