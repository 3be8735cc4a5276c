"""A guest pays for each page of memory that it writes in, since that page is copied for it first.

Using an object is writing in it, for Python counts its references. So what a guest uses had better lie together.
"""

import gc
from collections.abc import Callable
from functools import partial

# From large to small. The last fits in the smallest hole that there is.
PLUGS: list[Callable[[], object]] = [*(partial(bytes, size) for size in (60_000, 4000, 300, 40, 2)), object]

_filling: object = None


def fill_holes() -> None:
    """After this, new objects come after all others, instead of among them."""
    global _filling
    gc.collect()
    end = id(bytes(2**21))  # No hole is this large.
    for make in PLUGS:
        while id(plug := make()) < end:
            _filling = (_filling, plug)


def settle() -> None:
    """The last step of the build."""
    fill_holes()
    gc.freeze()  # A collection would write in every page.
