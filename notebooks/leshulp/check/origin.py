"""Which module an error comes from. The grader tells by that whether its own sandbox may have caused it."""

import sys
from collections.abc import Iterator
from itertools import islice
from traceback import walk_tb
from types import ModuleType

OWN_CODE = ""
SYSTEM_CALL = "errno"  # such as opening a file, through whichever module

MAX_CHAIN = 10
_WRONG_USE = (AttributeError, FileExistsError, RecursionError, TypeError, ValueError)


def _package(module: object) -> str:
    return str(module).partition(".")[0]


def _of_one(error: BaseException) -> str:
    if type(error) is AttributeError and isinstance(error.obj, ModuleType):
        return f"{vars(error.obj).get('__name__')}.{error.name}"
    if type(error) in _WRONG_USE:
        return OWN_CODE
    if isinstance(error, FileNotFoundError) or (isinstance(error, OSError) and error.errno):
        return SYSTEM_CALL
    if type(error).__module__ != "builtins":
        packages = [_package(type(error).__module__)]
    else:
        packages = [_package(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__)]
    standard = [package for package in packages if package in sys.stdlib_module_names]
    return standard[-1] if standard and packages[-1] != "__main__" else OWN_CODE


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__


def origin_of(error: BaseException) -> str:
    """A standard module, or `module.name` for a name that a module lacks. An error that led to this one counts too."""
    return next(filter(None, map(_of_one, islice(_chain(error), MAX_CHAIN))), OWN_CODE)
