"""An answer lost points, and names nothing that it lacks. Could the wall still be to blame?"""

import builtins
import re
import sys
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.course.model import PACKAGE
from autograder.grading import lacks
from autograder.grading.trial import Trial
from leshulp.check.calls import Kind, Outcome
from leshulp.program.names import ANY_NAME

# The standard modules that depend on the computer, and so may fail behind a wall and work on a laptop.
SYSTEM_MODULES = """
    array asyncio concurrent dbm getpass locale mmap multiprocessing os pathlib platform resource select shelve shutil
    signal socket sqlite3 struct subprocess tempfile threading time urllib uuid webbrowser zoneinfo
""".split()  # noqa: SIM905

# The errors of a mistake in the code itself, wherever it runs.
SLIPS = (ArithmeticError, AssertionError, AttributeError, LookupError, NameError, RecursionError, TypeError, ValueError)

_GUARDS_AN_IMPORT = re.compile(r"\b(except|suppress|find_spec)\b")
_RAISES = re.compile(r"(^|: *)raise\b")
_IMPORT_LINE = re.compile(r"^[ \t]*+(?:from +(\w+)|import +(.*))", re.MULTILINE)
_FIRST_OF_EACH = re.compile(r"(?:^|, *)(\w+)")

Files = Mapping[str, bytes]  # what the learner handed in beside the notebook


class _Code(NamedTuple):
    """A statement of the notebook, or a whole module of the learner's."""

    source: str
    imports: frozenset[str]


def _module(content: bytes) -> _Code:
    """Read as text, which is quick at any size and works for any Python's syntax."""
    source = content.decode("utf-8-sig", errors="replace")
    lists = [single or several for single, several in _IMPORT_LINE.findall(source)]
    return _Code(source, frozenset(name for names in lists for name in _FIRST_OF_EACH.findall(names)))


def _code_relied_on(trial: Trial, files: Files) -> list[_Code]:
    statements = [step.statement for step in lacks.relied_on(trial)]
    modules = {PurePosixPath(name).stem: content for name, content in files.items() if name.endswith(".py")}
    scripts = [statement.source for statement in statements if ANY_NAME in statement.sets]

    found = [_Code(statement.source, statement.imports) for statement in statements]
    found += [_module(modules.pop(name)) for name in list(modules) if any(name in line for line in scripts)]
    for code in found:  # It grows while it is read.
        found += [_module(modules.pop(name)) for name in code.imports & modules.keys()]
    return found


def optional_library(trial: Trial, files: Files) -> str | None:
    """A library whose import may have failed unseen, as inside a `try`."""
    if not trial.lost_points:
        return None
    guarded = [code for code in _code_relied_on(trial, files) if _GUARDS_AN_IMPORT.search(code.source)]
    libraries = {name for code in guarded for name in code.imports} - sys.stdlib_module_names
    own = {PurePosixPath(part).stem for name in files for part in PurePosixPath(name).parts}
    return min(libraries - lacks.OUT_OF_BOUNDS - own, default=None)


def _system_module(trial: Trial, files: Files) -> str | None:
    imported = {name for code in _code_relied_on(trial, files) for name in code.imports}
    return min(imported.intersection(SYSTEM_MODULES), default=None)


def _accidents(trial: Trial) -> list[Outcome]:
    """The failures that may have cost points, without what the answer raises itself or gets for seeking solutions."""
    if not trial.lost_points:
        return []
    failures = [each for each in lacks.failures_that_matter(trial) if each.kind in (Kind.CRASHED, Kind.STUB, Kind.DIED)]
    unmeant = [each for each in failures if not _RAISES.search(each.code)]
    return [each for each in unmeant if PACKAGE not in f"{each.value} {each.code}"]


def _is_one_of(outcome: Outcome, *errors: type[Exception]) -> bool:
    error = vars(builtins).get(outcome.type)
    return isinstance(error, type) and issubclass(error, errors)


def _is_unusual_error(outcome: Outcome) -> bool:
    return bool(outcome.type) and not _is_one_of(outcome, *SLIPS)


def _may_be_webassembly(outcome: Outcome) -> bool:
    if _is_one_of(outcome, FileNotFoundError):  # The other wall has the same files.
        return False
    lacks_a_function = bool(outcome.type and lacks.NOT_IN_THIS_MODULE.match(outcome.value))
    lacks_bits = _is_one_of(outcome, OverflowError)
    return outcome.kind == Kind.DIED or lacks_a_function or lacks_bits or _is_unusual_error(outcome)


def incomplete_module(trial: Trial, files: Files) -> str | None:
    """For a trial in WebAssembly: a standard module that the answer uses, and that may work behind the native wall."""
    return _system_module(trial, files) if any(map(_may_be_webassembly, _accidents(trial))) else None


def system_error(trial: Trial, files: Files) -> str | None:
    """An error that the learner may not have had: of a file that is absent here, or of what a wall refuses."""
    unusual = list(filter(_is_unusual_error, _accidents(trial)))
    if not (unusual and _system_module(trial, files)):
        unusual = [outcome for outcome in unusual if _is_one_of(outcome, OSError)]
    return next((f"{outcome.type}: {outcome.value}" for outcome in unusual), None)
