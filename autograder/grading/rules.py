"""The instructor's rules for turning work into a grade."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from autograder.grading.scale import Scale


class Counts(StrEnum):
    LAST = "laatste"
    BEST = "beste"


@dataclass(frozen=True)
class Rules:
    scale: Scale = field(default_factory=Scale)
    deadlines: dict[str, datetime] = field(default_factory=dict)  # by lesson; each includes its minute
    late_penalty: Decimal | None = None  # grade points per day begun; without one, late work waits for a person
    counts: Counts = Counts.LAST
