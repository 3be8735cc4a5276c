"""The program of the WebAssembly Python. It is imported once, and every guest starts as a copy of the result."""

from importlib import import_module

import wit_world

from autograder.sandbox.portable.inside import library, memory, startup

library.keep()
memory.fill_holes()
answer = import_module("autograder.sandbox.portable.inside.kernel").set_up()


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    answer = staticmethod(answer)


startup.skip()
memory.settle()
