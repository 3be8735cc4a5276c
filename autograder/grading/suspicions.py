"""An answer lost points, and names nothing that it lacks. Could the wall still be to blame?"""

import sys
from importlib import import_module

from autograder.course.model import PACKAGE
from autograder.grading import lacks
from autograder.grading.trial import Trial
from leshulp.check.calls import Kind, Outcome
from leshulp.check.origin import SYSTEM_CALL

# The standard modules that depend on the computer, and so may fail behind a wall and work on a laptop.
SYSTEM_MODULES = """
    array asyncio concurrent dbm getpass locale multiprocessing os pathlib platform select shelve shutil signal socket
    sqlite3 struct subprocess tempfile threading time urllib uuid webbrowser zoneinfo
""".split()  # noqa: SIM905


def optional_library(trial: Trial) -> str | None:
    """A library whose import failed unseen, as inside a `try`, or led to another error."""
    if not trial.lost_points:
        return None
    absent = trial.absent_in_calls.union(*(trial.replies[step].absent for step in lacks.relied_on(trial)))
    libraries = absent - sys.stdlib_module_names - lacks.OUT_OF_BOUNDS
    return min((name for name in libraries if name.isidentifier() and not name.startswith("_")), default=None)


def _failures(trial: Trial) -> list[Outcome]:
    """Those that may have cost points, without what the answer gets for seeking the solutions."""
    failures = lacks.failures_that_matter(trial) if trial.lost_points else ()
    return [each for each in failures if each.kind != Kind.RETURNED and PACKAGE not in f"{each.value} {each.code}"]


def _module_at_fault(outcome: Outcome) -> str | None:
    """Not for a name that our own Python lacks too, which is a typing error."""
    module, _, name = outcome.origin.partition(".")
    if module in SYSTEM_MODULES and (not name or hasattr(import_module(module), name)):
        return module
    return None


def incomplete_module(trial: Trial) -> str | None:
    """For a trial in WebAssembly: a standard module that failed there, and may work behind the native wall."""
    failures = _failures(trial)
    modules = set(filter(None, map(_module_at_fault, failures)))
    # Neither a call that the wall ends nor a number past 32 bits says where it comes from.
    if any(each.kind == Kind.DIED or each.type == OverflowError.__name__ for each in failures):
        modules.update(name for step in lacks.relied_on(trial) for name in step.statement.imports)
    return min(modules.intersection(SYSTEM_MODULES), default=None)


def system_error(trial: Trial) -> str | None:
    """An error that the learner may not have had: of a file that is absent here, or of what a wall refuses."""
    suspects = (each for each in _failures(trial) if each.origin in (SYSTEM_CALL, *SYSTEM_MODULES))
    return next((f"{each.type}: {each.value}" for each in suspects), None)
