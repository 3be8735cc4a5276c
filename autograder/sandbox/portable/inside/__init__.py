"""What runs inside the WebAssembly wall. None of it is a defence: it only makes the place look like a computer."""
