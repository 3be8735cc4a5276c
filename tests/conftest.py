from hypothesis import settings

from autograder.sandbox.portable import cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Build the WebAssembly wall before any test runs, so that none of them sees its progress or pays for it."""
    cache.image()
