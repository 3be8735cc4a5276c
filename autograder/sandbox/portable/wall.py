"""Run each guest as a fresh instance of the compiled WebAssembly Python."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from wasmtime import Store, WasmtimeError
from wasmtime.component import Func, Linker

import leshulp
from autograder import storage
from autograder.sandbox import limits, requests
from autograder.sandbox.portable import binding, engine, services
from autograder.sandbox.portable.inside.tree import HOME, LIBRARY
from autograder.sandbox.portable.services import Meter, Services
from autograder.sandbox.portable.shelf import Shelf
from autograder.sandbox.portable.thread import on_deep_stack
from autograder.sandbox.wall import Lost, SandboxError
from leshulp.check.calls import Kind

SECONDS_TO_START = 1.0


class Instance:
    def __init__(self, answer: Callable[[str], str], meter: Meter) -> None:
        self._answer = answer
        self._meter = meter
        self._spent_to_start = meter.spent

    @property
    def spent(self) -> float:
        return self._meter.spent - self._spent_to_start

    def ask(self, request: str, seconds: float) -> str:
        self._meter.allow(seconds)
        try:
            reply = self._answer(request)
        except WasmtimeError:
            raise Lost(Kind.STUCK if self._meter.empty else Kind.DIED) from None
        if len(reply) > limits.REPLY:
            raise Lost(Kind.DIED)
        return reply

    def compile(self, source: str, file: str, seconds: float) -> bytes:
        """Only for a guest in which no learner's code runs."""
        reply = self.ask(requests.as_text({"compile": source, "file": file}), seconds)
        return bytes.fromhex(json.loads(reply)["bytecode"])


class Portable:
    def __init__(self, image: Path) -> None:
        self._engine = engine.create()
        self._component = engine.load(self._engine, image)
        self._linker = self._link()
        self._shelf = Shelf(image)
        self._running: Services
        self._bytecode: dict[str, bytes] = {}
        data = storage.read_all(Path(leshulp.__path__[0], "data"))
        self._data = {f"{LIBRARY}/leshulp/data/{name}": content for name, content in data.items()}

    def _link(self) -> Linker:
        linker = Linker(self._engine)
        with linker.root() as root:
            for name, service in services.OWN.items():
                root.add_func(name, partial(self._serve, service))
            for versioned in self._component.type.imports(self._engine):
                if functions := services.WASI.get(versioned.partition("@")[0]):
                    with root.add_instance(versioned) as interface:
                        for name, service in functions.items():
                            interface.add_func(name, partial(self._serve, service))
        linker.allow_shadowing = True  # so that an interface can be defined in part
        linker.define_unknown_imports_as_traps(self._component)
        return linker

    def _serve(self, service: Callable[..., object], context: object, *arguments: object) -> object:
        self._running.meter.charge(services.SECONDS_PER_CALL)
        return service(self._running, *arguments)

    def _call(self, function: Func, store: Store, served_by: Services, request: str) -> str:
        self._running = served_by
        return binding.call(function, store, request)

    @contextmanager
    def guest(self, files: Mapping[str, bytes], libraries: Collection[str]) -> Iterator[Instance]:
        store = Store(self._engine)
        try:
            store.set_limits(memory_size=limits.MEMORY)
            meter = Meter(store)
            meter.allow(SECONDS_TO_START)
            at_home = {f"{HOME}/{name}": content for name, content in files.items()}
            served_by = Services(meter, self._data | at_home, self._shelf)
            try:
                function = self._linker.instantiate(store, self._component).get_func(store, "answer")
            except WasmtimeError as error:
                raise SandboxError(str(error).strip().splitlines()[-1].strip()) from error
            assert function
            call = partial(self._call, function, store, served_by)
            yield Instance(lambda request: on_deep_stack(partial(call, request)), meter)
        finally:
            on_deep_stack(store.close)  # So after a call that was interrupted, and is still running.

    def bytecode_of(self, source: str) -> bytes:
        """From a guest that does nothing else."""
        if source not in self._bytecode:
            try:
                with self.guest({}, ()) as guest:
                    self._bytecode[source] = guest.compile(source, requests.NO_FILE, SECONDS_TO_START)
            except Lost as lost:
                raise SandboxError("de afscherming kan een functie uit bouwt_op niet lezen") from lost
        return self._bytecode[source]

    def close(self) -> None:
        self._shelf.close()
