"""The data that the lessons use. `data/BRONNEN.md` credits the sources."""

import csv
import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "data"
SIX = ([0, 1, 0, 1, 0, 1], [0.10, 0.25, 0.40, 0.55, 0.70, 0.90])

Counts = dict[str, int]


def echte_mail(deel: str = "validatie") -> tuple[list[int], list[float]]:
    """Geef de labels en spamkansen van 1500 echte mails, uit het deel "validatie" of "test"."""
    with (FOLDER / "mail.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["deel"] == deel]
    if not rows:
        raise ValueError(f'Kies "validatie" of "test", niet {deel!r}.')
    return [int(row["label"]) for row in rows], [float(row["kans"]) for row in rows]


def mnist() -> tuple[Any, Any]:
    """Geef 5000 handgeschreven cijfers (784 pixels van 0 tot 1) en hun labels, in de vorm van OpenML."""
    import numpy as np

    with np.load(FOLDER / "mnist.npz") as data:
        return data["images"] / 255, data["labels"].astype(str).astype(object)


@cache
def counts_by_threshold(name: str) -> list[Counts]:
    """The right counts at 0.00, 0.01, ..., 1.00 for "zes", "validatie" or "test"."""
    counts: list[Counts] = json.loads((FOLDER / "drempels.json").read_bytes())[name]
    return counts


def digit_matrix() -> list[list[int]]:
    """How often a model read each digit (the row) as each digit (the column)."""
    matrix: list[list[int]] = json.loads((FOLDER / "cijfers.json").read_bytes())
    return matrix
