"""Inside a wall: run statements and calls on request. Nothing that this module says is trusted.

It uses only the standard library and leshulp, since it also runs in WebAssembly.
"""

import builtins
import json
import marshal
import sys
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import leshulp
from autograder.sandbox import requests
from autograder.sandbox.requests import Request
from leshulp.check.calls import Batch, Function, Kind, Outcome, SmallTable, run_briefly, run_unguarded
from leshulp.program import fetch
from leshulp.program.running import compiled, execute, overwriting
from leshulp.program.statement import statements

Outcomes = Sequence[Outcome | SmallTable]

# The notebooks in a guest's folder hold plain Python.
LOADER = fetch.Loader(as_python=str, call=run_unguarded)


def _display(*things: object, display_id: object = None, **options: object) -> SimpleNamespace | None:
    """It shows nothing. Like IPython's, it gives a handle when asked for one."""
    return SimpleNamespace(display=_display, update=_display) if display_id else None


class Kernel:
    """As much of a Jupyter kernel as an answer needs."""

    def __init__(self) -> None:
        self._main = ModuleType("__main__")
        self._namespace = vars(self._main)
        self._given: dict[str, Function] = {}  # the course's right functions of earlier lessons
        self._own: dict[str, Function] = {}  # the learner's versions of those
        self._use_own = False
        self._overwritten: list[str] = []
        self._misfits: set[str] = set()
        self._absent: set[str] = set()

    def begin(self) -> None:
        self._earlier_main = sys.modules.get("__main__")  # It may be running us.
        sys.modules["__main__"] = self._main
        vars(builtins).update(
            get_ipython=partial(fetch.Shell, self._namespace, LOADER, may_write=True),
            display=_display,
            exit=sys.exit,
            quit=sys.exit,
        )
        vars(leshulp).update(eigen_functie=self._fetch)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        """Python asks this for a module that nothing else has, also if the code then does without it."""
        self._absent.add(name)

    def give(self, given: dict[str, bytes], use_own: bool) -> None:
        self._use_own = use_own
        for name, bytecode in given.items():
            module: dict[str, Any] = {}
            exec(marshal.loads(bytecode), module)
            self._given[name] = self._with_fallback(name, module[name])
        self._namespace.update(self._given)

    def _with_fallback(self, name: str, right: Function) -> Function:
        def given(*arguments: Any, **options: Any) -> Any:
            try:
                return right(*arguments, **options)
            except TypeError:
                self._misfits.add(name)
                if name not in self._own:
                    raise
            return self._own[name](*arguments, **options)

        given.__name__ = name
        return given

    def _fetch(self, naam: str, notebook: str) -> Function:
        """`eigen_functie`, with its Dutch keywords."""
        if naam not in self._given:
            return fetch.written_here(naam, self._namespace) or _from_notebook(naam, Path(notebook))
        if self._use_own and naam not in self._own:
            self._own[naam] = _from_notebook(naam, Path(notebook))
        return self._given[naam]

    def _keep_given(self) -> None:
        for name, given in self._given.items():
            found = self._namespace.get(name)
            if self._use_own and found is not given and callable(found):
                self._own[name] = found
            self._namespace[name] = given

    def run(self, cell: str, source: str, line: int, put_back: bool) -> Outcomes:
        def statement() -> None:
            code = compiled(cell, source, line, self._namespace)
            with overwriting(code, self._namespace, put_back) as self._overwritten:
                execute(code, self._namespace)

        outcomes = run_briefly(statement, Batch([[]]))
        self._keep_given()
        return outcomes

    def call(self, name: str, batch: Batch) -> Outcomes:
        function = self._namespace.get(name)
        if not callable(function):
            return [Outcome(Kind.STUB)] * len(batch.calls)
        return run_briefly(function, batch)

    def reply(self, outcomes: Outcomes) -> dict[str, Any]:
        overwritten, self._overwritten = self._overwritten, []
        misfits, self._misfits = self._misfits, set()
        absent, self._absent = self._absent, set()
        return {
            "outcomes": _without_repeats(outcomes),
            "overwritten": overwritten,
            "misfits": sorted(misfits),
            "absent": sorted(absent),
        }


def _without_repeats(outcomes: Outcomes) -> list[Outcome | SmallTable | int]:
    """Calls that fail alike share one outcome. From its second time on, it is given as the index of the first."""
    said: list[Outcome | SmallTable | int] = list(outcomes)
    firsts: dict[int, int] = {}
    for index, outcome in enumerate(outcomes):
        if type(outcome) is not dict and (first := firsts.setdefault(id(outcome), index)) < index:
            said[index] = first
    return said


def _from_notebook(name: str, notebook: Path) -> Function:
    for path in fetch.notebooks_with(name, notebook):
        for version in LOADER.versions(LOADER.cells(path), name):
            for failure in version.failures:
                if failure.type == ModuleNotFoundError.__name__:
                    raise ModuleNotFoundError(failure.value)
            return version.function
    if not notebook.exists():
        raise fetch.NotHandedIn(notebook.name)
    return fetch.unfinished


def _read(cell: str) -> dict[str, Any]:
    try:
        return {"statements": [asdict(statement) for statement in statements(cell)]}
    except SyntaxError as error:
        return {"error": error.msg, "line": (error.text or "").strip()}


_kernel = Kernel()
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=sorted, check_circular=False)


def _answer(request: Request, kernel: Kernel) -> dict[str, Any]:
    match request:
        case {"read": cell}:
            return _read(cell)
        case {"compile": source, "file": file}:
            return {"bytecode": requests.bytecode_of(source, file).hex()}
        case {"given": given, "use_own": use_own}:
            kernel.give(given, use_own)
            return kernel.reply([])
        case {"run": source, "cell": cell, "line": line, "put_back": put_back}:
            return kernel.reply(kernel.run(cell, source, line, put_back))
        case {"call": name, "batch": batch}:
            return kernel.reply(kernel.call(name, Batch(*batch)))
    raise ValueError("unknown request")


def begin() -> None:
    """Make this Python a kernel. After that, a wall calls only `answer`."""
    _kernel.begin()


def answer(request: str, kernel: Kernel = _kernel) -> str:
    return _ENCODER.encode(_answer(requests.from_text(request), kernel))


def warm_up() -> None:
    """Walls call this before they copy the process, so that no learner pays for what Python loads on first use."""
    rehearsal = Kernel()
    source = "def tel(ys):\n    return {'n': len(ys), 'deel': 1 / len(ys)}"
    script: list[Request] = [{"run": source, "cell": source, "line": 1, "put_back": False}]
    script += [{"call": "tel", "batch": ([[[1]], [[]], [[]]], [], effects)} for effects in (False, True)]
    for request in script:
        answer(requests.as_text(request), rehearsal)
