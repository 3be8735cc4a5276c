"""From points to a grade: two straight lines that meet at the pass mark."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

TENTH = Decimal("0.1")


class Anchors(NamedTuple):
    lowest: Decimal
    passing: Decimal
    percentage: str  # of the points, that passes by default


ANCHORS = {
    10: Anchors(Decimal(1), Decimal("5.5"), "55"),
    20: Anchors(Decimal(0), Decimal(10), "50"),
}


@lru_cache(maxsize=1024)
def decimal(number: float) -> Decimal:
    """Without the noise in a float's last digits, and without a negative zero."""
    return Decimal(f"{number or 0:.10g}")


@dataclass(frozen=True)
class Scale:
    top: int = 10
    pass_mark: str | None = None  # a percentage, if not the usual one

    @property
    def percentage(self) -> Decimal:
        return Decimal(self.pass_mark or ANCHORS[self.top].percentage)

    @property
    def lowest(self) -> Decimal:
        return ANCHORS[self.top].lowest

    @property
    def passing(self) -> Decimal:
        return ANCHORS[self.top].passing

    def grade(self, score: Decimal, maximum: Decimal) -> Decimal:
        cut = maximum * self.percentage / 100
        score = max(Decimal(0), min(score, maximum))
        if score < cut:
            return self._rounded(self.lowest + (self.passing - self.lowest) * score / cut)
        return self._rounded(self.passing + (self.top - self.passing) * (score - cut) / (maximum - cut))

    def lowered(self, grade: Decimal, penalty: Decimal) -> Decimal:
        return self._rounded(max(self.lowest, grade - penalty))

    def _rounded(self, exact: Decimal) -> Decimal:
        rounded = exact.quantize(TENTH, ROUND_HALF_UP)
        return min(rounded, self.passing - TENTH) if exact < self.passing else rounded  # A fail never rounds to a pass.
