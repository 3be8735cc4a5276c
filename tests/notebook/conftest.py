import pytest

import oplossingen
from autograder.grading.examine import Examiner
from autograder.sandbox.walls import open_walls
from support import COURSE


@pytest.fixture(scope="session")
def examiner():
    with open_walls([COURSE.root / "oplossingen"]) as walls:
        yield Examiner(COURSE, oplossingen.opgaven(), {}, walls)


@pytest.fixture
def portable_only(examiner):
    """As on Windows and macOS."""
    return examiner.without_native_wall()
