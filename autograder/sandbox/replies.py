"""Read what a guest says, and believe nothing of it."""

import json
from dataclasses import dataclass
from typing import Any

import msgspec

from autograder.sandbox.wall import Lost
from leshulp.check.calls import MAX_TEXT, Effect, Kind, Outcome, plain
from leshulp.check.console import CUT, MAX_PRINTED
from leshulp.program.statement import Statement

MAX_NAMES = 20
MAX_LINE = 10**6
KINDS = frozenset(Kind)
EFFECTS = frozenset(Effect)


@dataclass(frozen=True)
class Reply:
    outcomes: list[Outcome]
    overwritten: frozenset[str] = frozenset()  # the functions and modules that a statement turned into data
    misfits: frozenset[str] = frozenset()  # the given functions that could not be called in that way


@dataclass(frozen=True)
class Parsed:
    """A cell as the guest's Python reads it."""

    statements: tuple[Statement, ...] = ()
    error: str | None = None
    line: str = ""  # the text of the line with that error


def _text(value: object, limit: int = MAX_TEXT) -> str:
    return str(value)[:limit]


def _loaded(text: str) -> Any:
    """JSON can spell half a character, which no file can hold."""
    data = json.loads(text)
    if text.isascii() and "\\u" not in text:
        return data
    return json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))


def _outcome(fields: Any) -> Outcome:
    kind, name, value, line, code, printed, effect, met_breakpoint = fields
    if kind not in KINDS or effect not in EFFECTS or type(line) is not int or not 0 <= line < MAX_LINE:
        raise ValueError("no outcome")
    value = plain(value) if kind == Kind.RETURNED else _text(value or "")
    printed = _text(printed, MAX_PRINTED + len(CUT))
    return Outcome(kind, _text(name), value, line, _text(code), printed, effect, bool(met_breakpoint))


def _names(names: Any) -> frozenset[str]:
    return frozenset(map(_text, names[:MAX_NAMES]))


def reply_in(text: str, count: int) -> Reply:
    """The reply to `count` calls. A guest that says anything else is as good as dead."""
    try:
        data = _loaded(text)
        reply = Reply(list(map(_outcome, data["outcomes"])), _names(data["overwritten"]), _names(data["misfits"]))
    except (ValueError, TypeError, LookupError, RecursionError):
        raise Lost(Kind.DIED) from None
    if len(reply.outcomes) != count:
        raise Lost(Kind.DIED)
    return reply


def parsed_in(text: str) -> Parsed:
    """From a guest in which no learner's code has run."""
    return msgspec.json.decode(text, type=Parsed)
