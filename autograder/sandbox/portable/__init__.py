"""The wall of every system: CPython compiled to WebAssembly, with no way to reach anything outside."""
