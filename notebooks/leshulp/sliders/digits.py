"""Fold the matrix of ten digits into the four boxes of one."""

from typing import Any

from leshulp.boxes import BOXES
from leshulp.datasets import digit_matrix
from leshulp.sliders.panel import buttons, panel


def _box(truth: int, said: int, digit: int) -> str:
    if truth == digit:
        return "tp" if said == digit else "fn"
    return "fp" if said == digit else "tn"


def verken_cijfers() -> None:
    """Kies een cijfer, en zie hoe de matrix van tien bij tien vier vakken wordt."""
    matrix = digit_matrix()

    def values(digit: int) -> dict[str, Any]:
        counts = dict.fromkeys(BOXES, 0)
        cells = []
        for truth, amounts in enumerate(matrix):
            row = [(_box(truth, said, digit), amount) for said, amount in enumerate(amounts)]
            for box, amount in row:
                counts[box] += amount
            cells.append(row)
        return {"digit": digit, "cells": cells, "counts": counts}

    panel("cijfers.html", values, digit=buttons({str(digit): digit for digit in range(10)}, 5, width=38))
