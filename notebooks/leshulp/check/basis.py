"""Stand in for the reference of an earlier exercise, which the grader supplies and the hand-out may not hold."""

import copy
import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, Signature
from typing import Any

from leshulp.check.calls import Function
from leshulp.check.exercise import Table
from leshulp.check.fingerprint import digest


class BasisNeeded(BaseException):
    """Only a right version of the earlier exercise could answer this call. No `except Exception` may hide that."""


def _normal(value: Any) -> Any:
    """One spelling for what the references treat alike: lists, tuples and arrays, and 1, 1.0 and True."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [item if type(item) is int else _normal(item) for item in value]
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return value


def recording(reference: Function, table: Table) -> Function:
    """The reference, which notes in the table what it does."""

    def record(*positional: Any, **keywords: Any) -> Any:
        arguments = inspect.signature(reference).bind(*positional, **keywords).args
        key = digest(_normal(arguments))
        try:
            result = reference(*arguments)
        except ValueError as error:
            table.refusals[key] = str(error)
            raise
        table.results[key] = copy.deepcopy(result)
        return result

    return record


def replaying(table: Table, own: Function, own_is_right: bool) -> Function:
    """Answers from the table. The learner's `own` version takes the other calls, if it is right.

    As in the grader, it also takes the calls that do not fit the reference's parameters.
    """
    signature = Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in table.parameters])

    def replay(*arguments: Any, **keywords: Any) -> Any:
        try:
            normal = _normal(signature.bind(*arguments, **keywords).args)
        except TypeError:
            return own(*arguments, **keywords)
        key = digest(normal)
        if key in table.results:
            return copy.deepcopy(table.results[key])
        if key in table.refusals:
            raise ValueError(table.refusals[key])
        if not own_is_right:
            raise BasisNeeded
        try:
            return own(*normal)
        except ValueError as error:
            raise ValueError(*error.args) from None  # Without the line that raised it, which is not at fault.

    return replay


@contextmanager
def supplied(answer: Function, functions: Mapping[str, Function]) -> Iterator[None]:
    """For a while, the answer finds these functions under their names, and under any other name for the same thing."""
    namespace: dict[str, Any] = getattr(answer, "__globals__", {})
    before = dict(namespace)
    for name, function in functions.items():
        own = before.get(name)
        aliases = [alias for alias, value in before.items() if value is own and callable(own)]
        namespace.update(dict.fromkeys([name, *aliases], function))
    changed = [name for name, value in namespace.items() if before.get(name) is not value]
    try:
        yield
    finally:
        for name in changed:
            if name in before:
                namespace[name] = before[name]
            else:
                namespace.pop(name, None)
