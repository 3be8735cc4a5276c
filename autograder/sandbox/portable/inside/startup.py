"""Before a guest's first request, componentize-py fills in its environment and arguments, and then draws a new seed.

That takes longer than most answers do, and all three are the same for every guest.
"""

import os
import random
import sys


def skip() -> None:
    """Show it stand-ins, which its last step takes away again."""
    real = os.environ, sys.argv, random.seed

    def put_back() -> None:
        os.environ, sys.argv, random.seed = real

    os.environ, sys.argv, random.seed = {}, [], put_back  # type: ignore[assignment]
