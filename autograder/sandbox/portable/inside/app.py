"""The program of the WebAssembly Python. It is imported once, and every guest starts as a copy of the result."""

import random

import wit_world

from autograder.sandbox import guest, interior
from autograder.sandbox.portable.inside import library, memory, system
from autograder.sandbox.portable.inside.disk import Disk
from autograder.sandbox.portable.inside.tree import Tree

interior.furnish()
library.keep()
system.replace_time(wit_world.sleep)
system.replace_files(Disk(Tree(wit_world.list_files, wit_world.read_file)))
system.replace_streams()
system.refuse_the_rest()
memory.settle()

# Before a guest's first request the runtime draws a new seed, which takes longer than most answers do.
_seed = random.seed
random.seed = lambda *_: None


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def answer(self, request: str) -> str:
        random.seed = _seed
        return guest.answer(request)
