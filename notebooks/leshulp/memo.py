"""Remember a function's results, without holding on to what a huge text gives."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def for_short_texts(amount: int, longest: int) -> Callable[[Function], Function]:
    """Keep the last `amount` results for which the first argument had at most `longest` characters."""

    def decorate(function: Function) -> Function:
        remembering = lru_cache(maxsize=amount)(function)

        @wraps(function)
        def either(text: str, *others: object) -> object:
            return (remembering if len(text) <= longest else function)(text, *others)

        return either  # type: ignore[return-value]

    return decorate
