"""The guest, on the imitation of a computer that this wall gives it."""

from collections.abc import Callable

import wit_world

from autograder.sandbox import guest, interior
from autograder.sandbox.portable.inside import system
from autograder.sandbox.portable.inside.disk import Disk
from autograder.sandbox.portable.inside.tree import Tree


def set_up() -> Callable[[str], str]:
    """Returns what answers a request."""
    interior.furnish()
    system.replace_time(wit_world.sleep)
    system.replace_files(Disk(Tree(wit_world.list_files, wit_world.read_file)))
    system.replace_streams()
    system.replace_environment()
    system.refuse_the_rest()
    interior.seed()
    return guest.answer
