"""Find out once which walls this system has, and open them in each worker."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wasmtime import WasmtimeError

from autograder.errors import UserError
from autograder.sandbox.native import confined
from autograder.sandbox.native.unconfined import Unconfined
from autograder.sandbox.portable import cache
from autograder.sandbox.portable.wall import Portable
from autograder.sandbox.wall import SandboxError, Wall, Walls

ADDRESS_SPACE = 8 * 2**30  # WebAssembly reserves over half of this for a guest, and uses little of it.
NO_WALL = "De afscherming voor de code van studenten kan niet worden opgebouwd: {}."
TOO_LITTLE_ADDRESS_SPACE = (
    "een proces mag hier maar {} MB aan adresruimte reserveren, en er is {} MB nodig. "
    "Hef die grens op met ‘ulimit -v unlimited’, of vraag dat aan je beheerder"
)


@dataclass(frozen=True)
class Setup:
    image: Path  # the compiled WebAssembly Python
    why_no_native: str | None  # a Dutch clause, or None where the system has a native wall


def _require_address_space() -> None:
    if sys.platform != "win32":
        import resource

        allowed, _ = resource.getrlimit(resource.RLIMIT_AS)
        if allowed != resource.RLIM_INFINITY and allowed < ADDRESS_SPACE:
            raise SandboxError(TOO_LITTLE_ADDRESS_SPACE.format(allowed // 2**20, ADDRESS_SPACE // 2**20))


def _working_image() -> Path:
    image = cache.image()
    try:
        wall = Portable(image)
    except WasmtimeError:  # It comes from another computer with the same home folder.
        image.unlink(missing_ok=True)
        image = cache.image()
        wall = Portable(image)
    with closing(wall), wall.guest({}, ()):
        return image


def prepare() -> Setup:
    """For the main process, before anything is written. Raises UserError if no code can run at all."""
    try:
        _require_address_space()
        with ThreadPoolExecutor(1) as meanwhile:
            obstacle = meanwhile.submit(confined.obstacle)
            return Setup(_working_image(), obstacle.result())
    except OSError as error:
        raise UserError(NO_WALL.format(f"{error.filename or cache.folder()}: {error.strerror}")) from error
    except (SandboxError, WasmtimeError) as error:
        raise UserError(NO_WALL.format(" ".join(str(error).split()))) from error


@contextmanager
def open_walls(hidden: Iterable[Path], unconfined: bool = False, setup: Setup | None = None) -> Iterator[Walls]:
    """`hidden` stays out of a guest's sight, even where it lies among Python's libraries."""
    setup = setup or prepare()
    with ExitStack() as stack:
        portable = stack.enter_context(closing(Portable(setup.image)))
        native: Wall | None = None
        if setup.why_no_native is None:
            native = stack.enter_context(closing(confined.Confined(hidden)))
        elif unconfined:
            native = stack.enter_context(closing(Unconfined()))
        yield Walls(portable, native)
