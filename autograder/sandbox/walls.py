"""Find out once which walls this system has, and open them in each worker."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from autograder.sandbox.native import confined
from autograder.sandbox.native.unconfined import Unconfined
from autograder.sandbox.wall import Wall, Walls


@dataclass(frozen=True)
class Setup:
    why_no_native: str | None  # a Dutch clause, or None where the system has a native wall


def prepare(unconfined: bool) -> Setup:
    """For the main process, before anything is written. Raises UserError if no code can run at all."""
    return Setup(confined.obstacle())


@contextmanager
def open_walls(hidden: Iterable[Path], unconfined: bool = False, setup: Setup | None = None) -> Iterator[Walls]:
    """`hidden` stays out of a guest's sight, even where it lies among Python's libraries."""
    setup = setup or prepare(unconfined)
    with ExitStack() as stack:
        native: Wall | None = None
        if setup.why_no_native is None:
            native = stack.enter_context(closing(confined.Confined(hidden)))
        elif unconfined:
            native = stack.enter_context(closing(Unconfined()))
        assert native
        yield Walls(native, native)
