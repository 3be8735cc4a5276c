"""Read what a guest says, and believe nothing of it."""

import json
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta

from autograder.sandbox.wall import Lost
from leshulp import memo
from leshulp.check.calls import HUGE, MAX_ITEMS, MAX_TEXT, Effect, Kind, Outcome
from leshulp.check.console import CUT, MAX_PRINTED
from leshulp.program.statement import Statement

MAX_NAMES = 20
MAX_LINE = 10**6

# What an honest guest can say. `calls.plain` keeps a result within these bounds.
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_Printed = Annotated[str, Meta(max_length=MAX_PRINTED + len(CUT))]
_Line = Annotated[int, Meta(ge=0, lt=MAX_LINE)]
_Simple = Annotated[int, Meta(ge=1 - HUGE, le=HUGE - 1)] | float | _Text | None
_FEW = Meta(max_length=MAX_ITEMS)
_SmallTable = Annotated[dict[_Text, _Simple], _FEW]
_Flat = _Simple | Annotated[list[_Simple], _FEW] | _SmallTable
_Plain = _Simple | Annotated[list[_Flat], _FEW] | Annotated[dict[_Text, _Flat], _FEW]


class _InFull(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """An `Outcome`. A plain tuple beside a dictionary in a union crashes msgspec 0.23."""

    kind: Kind
    type: _Text
    value: _Plain
    line: _Line
    code: _Text
    printed: _Printed
    effect: Effect
    met_breakpoint: bool
    origin: _Text


_Repeat = Annotated[int, Meta(ge=0)]  # the index of an earlier outcome


class _Said(msgspec.Struct):
    outcomes: list[_InFull | _SmallTable | _Repeat]  # as `calls.run_briefly` gives them
    overwritten: list[str]
    misfits: list[str]
    absent: list[str]


@dataclass(frozen=True)
class Reply:
    outcomes: list[Outcome]
    overwritten: frozenset[str] = frozenset()  # the functions and modules that a statement turned into data
    misfits: frozenset[str] = frozenset()  # the given functions that could not be called in that way
    absent: frozenset[str] = frozenset()  # the modules that were looked for in vain


@dataclass(frozen=True)
class Parsed:
    """A cell as the guest's Python reads it."""

    statements: tuple[Statement, ...] = ()
    error: str | None = None
    line: str = ""  # the text of the line with that error


_STRICT_JSON = msgspec.json.Decoder(_Said)


def _said_in(text: str) -> _Said:
    try:
        return _STRICT_JSON.decode(text)
    except msgspec.DecodeError:  # Python's JSON also spells NaN, and half a character, which no file can hold.
        whole_characters = json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
        return msgspec.convert(json.loads(whole_characters), _Said)


def _outcome(said: _InFull | _SmallTable | _Repeat, earlier: list[Outcome]) -> Outcome:
    if isinstance(said, int):
        if said >= len(earlier):
            raise Lost(Kind.DIED)
        return earlier[said]
    if isinstance(said, dict):
        return Outcome(Kind.RETURNED, dict.__name__, said)
    outcome = Outcome._make(msgspec.structs.astuple(said))
    if outcome.kind is Kind.RETURNED or type(outcome.value) is str:
        return outcome
    return outcome._replace(value="")  # An error's message is text.


def _names(names: list[str]) -> frozenset[str]:
    return frozenset(name[:MAX_TEXT] for name in names[:MAX_NAMES])


@memo.for_short_texts(amount=256, longest=20_000)  # Right answers give the very same text.
def reply_in(text: str, count: int) -> Reply:
    """The reply to `count` calls. A guest that says anything else is as good as dead."""
    try:
        said = _said_in(text)
    except (ValueError, RecursionError):
        raise Lost(Kind.DIED) from None
    if len(said.outcomes) != count:
        raise Lost(Kind.DIED)
    outcomes: list[Outcome] = []
    for each in said.outcomes:
        outcomes.append(_outcome(each, outcomes))
    return Reply(outcomes, _names(said.overwritten), _names(said.misfits), _names(said.absent))


def parsed_in(text: str) -> Parsed:
    """From a guest in which no learner's code has run."""
    return msgspec.json.decode(text, type=Parsed)
