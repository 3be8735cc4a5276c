"""The program of the WebAssembly Python. It is imported once, and every guest starts as a copy of the result."""

import wit_world

from autograder.sandbox import guest, interior
from autograder.sandbox.portable.inside import library, memory, startup, system
from autograder.sandbox.portable.inside.disk import Disk
from autograder.sandbox.portable.inside.tree import LIBRARY, STANDARD_LIBRARY, Tree


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    answer = staticmethod(guest.answer)


library.hand_over(f"{LIBRARY}/{STANDARD_LIBRARY}")
library.import_usual()
interior.furnish()
library.use_shelf(wit_world.read_module)
system.replace_time(wit_world.sleep)
system.replace_files(Disk(Tree(wit_world.list_files, wit_world.read_file)))
system.replace_streams()
system.replace_environment()
system.refuse_the_rest()
interior.seed()
startup.skip()
memory.settle()
