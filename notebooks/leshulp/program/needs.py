"""Which statements a function depends on."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from leshulp.program.names import ANY_NAME
from leshulp.program.statement import Statement

_ASKS_FOR_ANNOTATIONS = re.compile(r"signature|get_type_hints|annotation|singledispatch|\.type\b")


class _Reach(NamedTuple):
    """The names that a statement touches, also through the functions that it calls."""

    binds: set[str]
    reads: set[str]


def _called(statement: Statement, functions: dict[str, Statement]) -> set[Statement]:
    found: set[Statement] = set()
    names = list(statement.calls)
    while names:
        function = functions.get(names.pop())
        if function and function not in found:
            found.add(function)
            names += function.reads
    return found


def _reaches(program: Sequence[Statement]) -> Iterator[_Reach]:
    functions: dict[str, Statement] = {}
    same_object: dict[str, set[str]] = {}
    for statement in program:
        changes = set(statement.changes)
        reads = set(statement.reads)
        for function in _called(statement, functions):
            reads |= function.reads
            changes |= function.function_changes
            if function.function_changes_argument:
                changes |= statement.passes
        for name in changes & same_object.keys():
            changes |= same_object[name]
        yield _Reach(changes | statement.sets, reads)

        for name in statement.sets:
            if statement.holds_function:
                functions[name] = statement
            for other in statement.shares:
                same_object[name] = same_object.setdefault(other, {other})
                same_object[name].add(name)


def needed(
    program: Sequence[Statement],
    names: Iterable[str],
    succeeded: Collection[Statement] = (),
) -> set[int]:
    """The places of the statements that bear on what these names mean at the end of the program.

    A statement that is known to have succeeded makes earlier values of the names that it replaces irrelevant.
    """
    backwards = list(enumerate(_reaches(program)))[::-1]
    wanted_at_end = {ANY_NAME, *names}
    while True:
        chosen = set()
        wanted = set(wanted_at_end)
        for place, reach in backwards:
            if not wanted.isdisjoint(reach.binds):
                chosen.add(place)
                if program[place] in succeeded:
                    wanted -= program[place].replaces
                wanted |= reach.reads

        # A function looks its names up when it is called, so also those that are set below it.
        looked_up = {name for place in chosen if program[place].holds_function for name in program[place].reads}
        annotated = {name for place in chosen for name in program[place].annotates_with}
        if annotated and any(_ASKS_FOR_ANNOTATIONS.search(program[place].source) for place in chosen):
            looked_up |= annotated
        if looked_up <= wanted_at_end:
            return chosen
        wanted_at_end |= looked_up
