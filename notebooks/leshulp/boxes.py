"""The four boxes, and which of them each score puts above and below its line."""

from typing import NamedTuple

from leshulp.datasets import Counts

BOXES = ("tn", "fp", "fn", "tp")  # in reading order
MEANINGS = {
    "tn": "terecht doorgelaten",
    "fp": "onterecht tegengehouden",
    "fn": "onterecht doorgelaten",
    "tp": "terecht tegengehouden",
}


class Score(NamedTuple):
    title: str
    above: tuple[str, ...]
    below: tuple[str, ...]

    def fraction(self, counts: Counts) -> tuple[int, int]:
        return sum(counts[box] for box in self.above), sum(counts[box] for box in self.below)

    def value(self, counts: Counts) -> float:
        """Only for counts where the score exists."""
        top, bottom = self.fraction(counts)
        return top / bottom


SCORES = {
    "accuracy": Score("Accuracy", ("tp", "tn"), ("tp", "fp", "fn", "tn")),
    "precision": Score("Precision", ("tp",), ("tp", "fp")),
    "recall": Score("Recall", ("tp",), ("tp", "fn")),
    "f1": Score("F1", ("tp", "tp"), ("tp", "tp", "fp", "fn")),
}
