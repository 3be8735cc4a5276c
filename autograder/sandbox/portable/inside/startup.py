"""Before a guest's first request, componentize-py fills in its environment and arguments, and then draws a new seed.

That takes longer than most answers do, and all three are the same for every guest.
"""

import os
import random
import sys


def skip() -> None:
    """Give it stand-ins to fill in. Its last step, one call of `random.seed()`, puts the real ones back."""
    real = os.environ, sys.argv, random.seed

    def put_back() -> None:
        os.environ, sys.argv, random.seed = real

    os.environ, sys.argv, random.seed = {}, [], put_back  # type: ignore[assignment]
