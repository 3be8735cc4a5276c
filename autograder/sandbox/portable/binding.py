"""Call a function from text to text through wasmtime's C interface.

Its Python binding looks up the function's types at every call, which takes longer than a small request does.
"""

import ctypes

from wasmtime import Store, _ffi
from wasmtime.component import Func
from wasmtime.component._enter import enter_wasm


def call(function: Func, store: Store, text: str) -> str:
    """Raises WasmtimeError for a trap, and passes on what a service raises."""
    data = text.encode()  # wasmtime only borrows it.
    argument, result = _ffi.wasmtime_component_val_t(), _ffi.wasmtime_component_val_t()
    argument.kind = _ffi.WASMTIME_COMPONENT_STRING
    argument.of.string.size = len(data)
    argument.of.string.data = ctypes.cast(ctypes.c_char_p(data), ctypes.POINTER(ctypes.c_uint8))
    enter_wasm(lambda: _ffi.wasmtime_component_func_call(function._func, store._context(), argument, 1, result, 1))
    try:
        return ctypes.string_at(result.of.string.data, result.of.string.size).decode()
    finally:
        _ffi.wasmtime_component_val_delete(result)
