"""The WebAssembly runtime, set up alike for compiling and for running."""

from pathlib import Path

from wasmtime import Config, Engine, WasmtimeError, _bindings
from wasmtime.component import Component

from autograder.sandbox import limits

STACK = 16 * limits.MB  # Enough for Python to reach its own limit first, and raise a RecursionError.


def create() -> Engine:
    config = Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK
    # Unused, but it must be the larger of the two, and Config has no property for it.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), 2 * STACK)
    return Engine(config)


def load(engine: Engine, image: Path) -> Component:
    """Raises WasmtimeError if the file was compiled for another processor."""
    try:
        return Component.deserialize_file(engine, str(image))
    except WasmtimeError:  # Mapping is quicker, but not every disk lets a file on it be run.
        return Component.deserialize(engine, image.read_bytes())


def compiled(component: Path) -> bytes:
    return bytes(Component.from_file(create(), component).serialize())
