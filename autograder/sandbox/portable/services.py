"""All that a WebAssembly guest can ask of the outside. Whatever else it tries ends it."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from random import Random
from types import SimpleNamespace

from wasmtime import Store

from autograder.sandbox.portable.shelf import Shelf
from autograder.sandbox.wall import Lost
from leshulp.check.calls import Kind

FUEL_PER_SECOND = 10**10  # instructions: about what one core of a laptop does
SECONDS_PER_CALL = 1e-4  # The work that is done out here is paid for too.
SECONDS_PER_CHARACTER = 1e-8
SECONDS_PER_RANDOM_BYTE = 1e-6
START = 1_767_268_800  # the guest's calendar: noon on 1 January 2026


class Meter:
    """Counts a guest's seconds as fuel, so that it gets exactly as far on every machine."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._granted = 0

    @property
    def spent(self) -> float:
        return (self._granted - self._store.get_fuel()) / FUEL_PER_SECOND

    @property
    def empty(self) -> bool:
        return self._store.get_fuel() == 0

    def allow(self, seconds: float) -> None:
        """From now on, whatever was left."""
        fuel = max(0, round(seconds * FUEL_PER_SECOND))
        self._granted += fuel - self._store.get_fuel()
        self._store.set_fuel(fuel)

    def charge(self, seconds: float) -> None:
        left = self._store.get_fuel()
        if not 0 <= seconds * FUEL_PER_SECOND < left:
            self._store.set_fuel(0)
            raise Lost(Kind.STUCK)
        self._store.set_fuel(left - int(seconds * FUEL_PER_SECOND))


class Services:
    def __init__(self, meter: Meter, files: Mapping[str, bytes], shelf: Shelf) -> None:
        self.meter = meter
        self._files = files
        self._shelf = shelf
        self._draws = 0

    def list_files(self) -> str:
        listing = json.dumps(list(self._files))
        self.meter.charge(len(listing) * SECONDS_PER_CHARACTER)
        return listing

    def read_file(self, path: str) -> str:
        return self._hand_in(path, self._files.get(path, b""))

    def read_module(self, name: str) -> str:
        return self._hand_in(name, self._shelf.bytecode(name) or b"")

    def _hand_in(self, asked_for: str, content: bytes) -> str:
        self.meter.charge((len(asked_for) + len(content)) * SECONDS_PER_CHARACTER)
        return b64encode(content).decode()

    def sleep(self, seconds: float) -> None:
        """Nobody waits: the guest's clock jumps ahead."""
        self.meter.charge(seconds)

    def nanoseconds(self) -> int:
        return round(self.meter.spent * 1e9)

    def moment(self) -> SimpleNamespace:
        seconds, nanoseconds = divmod(self.nanoseconds(), 10**9)
        return SimpleNamespace(seconds=START + seconds, nanoseconds=nanoseconds)

    def random_bytes(self, size: int) -> bytes:
        """The same in every run."""
        self.meter.charge(size * SECONDS_PER_RANDOM_BYTE)
        self._draws += 1
        return Random(self._draws).randbytes(size)

    def resolution(self) -> int:
        return 1

    def nothing(self) -> list[object]:
        """None of the computer's variables, arguments or folders."""
        return []


Functions = Mapping[str, Callable[..., object]]

OWN: Functions = {
    "list-files": Services.list_files,
    "read-file": Services.read_file,
    "read-module": Services.read_module,
    "sleep": Services.sleep,
}
WASI: dict[str, Functions] = {
    "wasi:cli/environment": {"get-environment": Services.nothing, "get-arguments": Services.nothing},
    "wasi:clocks/monotonic-clock": {"now": Services.nanoseconds, "resolution": Services.resolution},
    "wasi:clocks/wall-clock": {"now": Services.moment},
    "wasi:filesystem/preopens": {"get-directories": Services.nothing},
    "wasi:random/random": {"get-random-bytes": Services.random_bytes},
}
