"""A guest pays for each page of memory that it writes in, since that page is copied for it first."""

import gc

HOLE_SIZES = (60_000, 8000, 1000, 200, 60, 20)

_filling: object = None


def settle() -> None:
    """Fill the holes that the build has left, so that a guest's new objects lie together on a few fresh pages."""
    global _filling
    gc.collect()
    for size in HOLE_SIZES:
        end = id(bytes(2**22))  # No hole is this large.
        while id(plug := bytes(size)) < end:
            _filling = (_filling, plug)
    gc.freeze()  # A collection would write in every page.
