from hypothesis import settings

from autograder.sandbox.portable import cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Build the WebAssembly wall before any test runs, so that none of them sees its progress or pays for it."""
    cache.image()


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no core waits for one at the end."""
    slow = ("browser/", "test_handout", "test_build", "test_stock_nbgrader", "test_interruptions")
    items.sort(key=lambda item: not any(name in item.nodeid.partition("::")[0] for name in slow))
