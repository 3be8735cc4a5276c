"""What IPython loads when it starts in the browser."""

import sys
from typing import Any

from . import libraries, printing


def load_ipython_extension(shell: Any) -> None:
    libraries.load_before_each_cell(shell.kernel)

    kernel_package = sys.modules["pyodide_kernel"]  # It is still being imported, and has just made its streams.
    for stream in kernel_package.stdout_stream, kernel_package.stderr_stream:
        printing.limit(stream, shell)

    shell.Completer.use_jedi = False  # Tab completes names without that download.
