"""A guest pays for each page of memory that it writes in, since that page is copied for it first."""

import gc

HOLE_SIZES = (60_000, 4000, 300)

_filling: object = None


def settle() -> None:
    """Fill the holes that the build has left, so that a guest's new objects lie together on a few fresh pages."""
    global _filling
    gc.collect()
    end = id(bytes(2**22))  # No hole is this large.
    for size in HOLE_SIZES:
        while id(plug := bytes(size)) < end:
            _filling = (_filling, plug)
    while id(_filling := (_filling,)) < end:  # The smallest holes are the most.
        pass
    gc.freeze()  # A collection would write in every page.
