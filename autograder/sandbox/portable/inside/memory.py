"""A guest pays for each page of memory that it writes in, since that page is copied for it first."""

import gc
from collections.abc import Callable
from functools import partial

# From large to small. The last fits in the smallest hole that there is.
PLUGS: list[Callable[[], object]] = [*(partial(bytes, size) for size in (60_000, 4000, 300, 40, 2)), object]

_filling: object = None


def settle() -> None:
    """Fill the holes that the build has left, so that a guest's new objects lie together on a few fresh pages."""
    global _filling
    gc.collect()
    end = id(bytes(2**20))  # No hole is this large.
    for make in PLUGS:
        while id(plug := make()) < end:
            _filling = (_filling, plug)
    gc.freeze()  # A collection would write in every page.
