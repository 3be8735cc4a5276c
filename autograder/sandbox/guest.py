"""Inside the sandbox: run statements and calls on request. Nothing that this module says is trusted."""

import base64
import json
import marshal
import random
import socket
import sys
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import leshulp
from leshulp import own, program
from leshulp.check import calls
from leshulp.check.calls import Batch, Kind, Outcome


def warm_up(libraries: list[str], package: str) -> dict[str, Any]:
    """Start IPython and import the libraries, at no learner's expense. Returns the notebook's namespace."""
    for name in libraries:
        if find_spec(name.partition(".")[0]):
            import_module(name)
    # What the lessons import stays. The rest, such as the formulas behind the sliders, is no answer.
    vars(leshulp).update({name: getattr(leshulp, name) for name in leshulp.__all__})
    for name in [package, *(name for name in sys.modules if name.startswith("leshulp."))]:
        sys.modules[name] = None  # type: ignore[assignment]
        vars(leshulp).pop(name.removeprefix("leshulp."), None)
    sys.dont_write_bytecode = True
    namespace: dict[str, Any] = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}})).user_ns
    calls.run(dict, Batch([[]], effects=True))
    return namespace


def _code(text: str) -> Any:
    return marshal.loads(base64.b64decode(text))


def _answer(request: dict[str, Any], namespace: dict[str, Any]) -> list[Outcome]:
    match request:
        case {"give": name, "codes": codes}:
            module: dict[str, Any] = {"__builtins__": __builtins__}
            module.update({helper: FunctionType(_code(text), module) for helper, text in codes.items()})
            namespace[name] = own.given[name] = module[name]
            return [Outcome(Kind.RETURNED)]
        case {"run": text, "cell": cell, "protect": protect}:
            code = _code(text)
            program.show_source(code, cell)
            return calls.run(partial(program.execute if protect else exec, code, namespace), Batch([[]]))
    function, batch = namespace.get(request["call"]), Batch(*request["batch"])
    return calls.run(function, batch) if callable(function) else [Outcome(Kind.STUB)] * len(batch.calls)


def serve(channel: socket.socket, namespace: dict[str, Any]) -> None:
    random.seed(0)
    channel.sendall(b"[]\n")  # Ready, and no learner's code has run yet.
    for line in channel.makefile("rb"):
        channel.sendall(json.dumps(_answer(json.loads(line), namespace)).encode() + b"\n")
