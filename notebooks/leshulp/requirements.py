"""Say in one sentence what this Python lacks. Every Python 3 must be able to read this file."""

import sys
from importlib.util import find_spec

OLDEST_PYTHON = (3, 11)
LIBRARIES = ("ipywidgets", "jinja2")


class Unfit(ImportError):
    def _render_traceback_(self) -> "list[str]":
        """What IPython shows in place of a traceback."""
        return [str(self)]


def require_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        needed = f"{OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]}"
        present = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise Unfit(
            f"Deze les heeft Python {needed} of nieuwer nodig, maar draait nu op Python {present}: "
            "in LEESMIJ.md staat hoe je een nieuwere installeert."
        )


def require_libraries() -> None:
    missing = [name for name in LIBRARIES if find_spec(name) is None]
    if missing:
        command = f"%pip install {' '.join(missing)}"
        raise Unfit(
            f"Deze les heeft {' en '.join(missing)} nodig: voer in een nieuwe cel `{command}` uit, "
            "laad de pagina opnieuw en voer deze cel nog eens uit."
        )
