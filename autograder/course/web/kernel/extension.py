"""What IPython loads when it starts in the browser."""

from importlib import import_module
from typing import Any

from . import libraries


def load_ipython_extension(shell: Any) -> None:
    libraries.load_before_each_cell(shell.kernel)
    import_module("leshulp")  # Its guard against endless loops then watches from the first cell on.
    shell.Completer.use_jedi = False  # Tab completes names without that download.
