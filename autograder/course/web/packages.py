"""What the browser's Python needs and Pyodide does not have. The site carries it, so no visitor asks PyPI."""

from importlib.metadata import distribution
from pathlib import Path

from autograder import storage

# Both are plain Python. The installed ipywidgets is the one that fits the installed half for the page.
COPIED = ("ipywidgets", "comm")
KERNEL = Path(__file__).with_name("kernel")
KERNEL_IN_BROWSER = "cursus_kernel"


def _installed(name: str) -> dict[str, bytes]:
    """Its code and licence, and the metadata by which an installer sees that it is there."""
    return {
        path.as_posix(): path.read_binary()
        for path in distribution(name).files or []
        if "tests" not in path.parts and (path.suffix == ".py" or path.name in ("METADATA", "LICENSE"))
    }


def files() -> dict[str, bytes]:
    """By their path in site-packages."""
    found = {f"{KERNEL_IN_BROWSER}/{name}": data for name, data in storage.read_all(KERNEL).items()}
    for name in COPIED:
        found |= _installed(name)
    return found
