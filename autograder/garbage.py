"""Grading makes millions of small objects, and hardly a cycle, so Python's usual search for cycles is wasted."""

import atexit
import gc

THRESHOLD = 100_000  # new objects between two searches


def collect_seldom() -> None:
    gc.set_threshold(THRESHOLD)
    atexit.register(gc.freeze)  # Nor is a last search of any use.
