"""The second step of the build, as a program: compile the component for this processor, and add its standard library.

Its arguments are the component, the file to write, and the folder with that library's sources.
"""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

from autograder.sandbox.portable import engine, shelf
from autograder.sandbox.portable.wall import Portable

SECONDS_PER_MODULE = 60.0


def main() -> None:
    component, image, library = map(Path, sys.argv[1:])
    bare = component.with_suffix(".bare")
    bare.write_bytes(engine.compiled(component))
    shutil.copyfile(bare, image)  # Windows lets nobody add to a file that is running.
    with closing(Portable(bare)) as wall, wall.guest({}, ()) as guest:
        shelf.add_to(image, library, lambda source, file: guest.compile(source, file, SECONDS_PER_MODULE))
    with image.open("rb+") as file:
        os.fsync(file.fileno())
