"""HTML from template files. Whatever is filled in stays text."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent / "templates"


@lru_cache(maxsize=1024, typed=True)  # A class reads the same few sentences.
def prose(text: str) -> Markup:
    """Text in which backticks mark code."""
    parts = text.split("`")
    return Markup().join(Markup("<code>%s</code>") % part if i % 2 else escape(part) for i, part in enumerate(parts))


def number(value: float | Decimal, decimals: int | None = None) -> str:
    """A number with a decimal comma. Halves go up, also those that a float holds as 9.649999999999999."""
    text = f"{float(value):.10g}"
    if decimals is not None:
        rounded = Decimal(text).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
        text = f"{rounded:f}"
    return text.replace(".", ",")


def count(amount: float, one: str, many: str) -> str:
    return f"{number(amount)} {one if amount == 1 else many}"


@cache
def environment(*folders: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    result = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    result.filters |= {"prose": prose, "number": number, "count": count}
    return result


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


def show(thing: object) -> None:
    from IPython.display import display

    display(thing)


class Page:
    """Shows as HTML in a notebook, and as text elsewhere."""

    def __init__(self, html: str, text: str) -> None:
        self._html, self._text = html, text

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        return self._text
