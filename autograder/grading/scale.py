"""From points to a grade: two straight lines that meet at the pass mark."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

TENTH = Decimal("0.1")
# The lowest grade, the pass, and the share of the points that passes by default.
SCALES = {10: (Decimal(1), Decimal("5.5"), "55"), 20: (Decimal(0), Decimal(10), "50")}


@dataclass(frozen=True)
class Scale:
    top: int = 10
    pass_mark: str | None = None

    @property
    def percentage(self) -> Decimal:
        return Decimal(self.pass_mark or SCALES[self.top][2])

    @property
    def lowest(self) -> Decimal:
        return SCALES[self.top][0]

    @property
    def passing(self) -> Decimal:
        return SCALES[self.top][1]

    def grade(self, score: Decimal, maximum: Decimal) -> Decimal:
        cut, score = maximum * self.percentage / 100, max(Decimal(0), min(score, maximum))
        if score < cut:
            exact = self.lowest + (self.passing - self.lowest) * score / cut
            return min(exact.quantize(TENTH, ROUND_HALF_UP), self.passing - TENTH)  # A fail never rounds to a pass.
        exact = self.passing + (self.top - self.passing) * (score - cut) / (maximum - cut)
        return exact.quantize(TENTH, ROUND_HALF_UP)
