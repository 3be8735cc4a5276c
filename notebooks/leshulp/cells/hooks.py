"""Listen to IPython before and after each cell."""

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from leshulp.cells import loops, output
from leshulp.cells.mishaps import Definitions, Mishap, Run

MAX_LISTENERS = 12  # IPython does not say when a panel leaves the screen, so the oldest ones make way.


class Hooks:
    def __init__(self, shell: Any) -> None:
        self.definitions = Definitions(shell.user_ns)
        self.listeners: deque[Callable[[], object]] = deque(maxlen=MAX_LISTENERS)
        self._shell = shell
        self._limits = ExitStack()

    def before(self, cell: Any) -> None:
        # Limits are still in place when one cell runs another, and after a cell with `await` in JupyterLite.
        self._limits.close()
        self.definitions.before_cell()
        if loops.may_not_end(cell.raw_cell, self._shell.user_ns):
            self._limits.enter_context(output.capped(self._shell))
            self._limits.enter_context(loops.guard(cell.raw_cell))

    def after(self, result: Any) -> None:
        self._limits.close()
        if result is None or result.info is None:  # IPython itself was interrupted.
            return
        cell_id = getattr(result.info, "cell_id", None)  # Colab's IPython has none.
        self.definitions.after_cell(Run(result.info.raw_cell, cell_id, result.error_before_exec, result.error_in_exec))
        self._explain(result.error_in_exec)
        for listener in list(self.listeners):
            listener()

    def _explain(self, error: BaseException | None) -> None:
        """A function that is unknown because its cell failed never reaches the check, which would have said so."""
        if isinstance(error, NameError) and error.name and (found := self.definitions.mishap(error.name)):
            from leshulp import markup

            markup.show(markup.Page(markup.prose(found.text), found.text))


_hooks: Hooks | None = None


def install(shell: Any) -> None:
    global _hooks
    _hooks = Hooks(shell)
    shell.events.register("pre_run_cell", _hooks.before)
    shell.events.register("post_run_cell", _hooks.after)


def mishap(name: str) -> Mishap | None:
    """Why the function of this name, or one that it calls, is not the one that the learner last wrote."""
    return _hooks.definitions.mishap(name) if _hooks else None


def after_each_cell(listener: Callable[[], object]) -> None:
    if _hooks:
        _hooks.listeners.append(listener)
