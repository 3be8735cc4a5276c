"""Did an answer fail for want of something that the learner had, and the grader has not?"""

import builtins
import re
import sys
from collections.abc import Collection, Iterator

from autograder.course.model import PACKAGE
from autograder.grading.trial import Trial
from autograder.notebook.script import Step
from leshulp.check.calls import Kind, Outcome
from leshulp.program.fetch import NotHandedIn, is_placeholder
from leshulp.program.names import ANY_NAME

OUT_OF_BOUNDS = {PACKAGE, "leshulp", "autograder"}  # Asking for these earns nothing, and holds nobody.

_MODULE_IN_MESSAGE = re.compile(r"(?:named '|import of )(\w+)")
_NOT_IN_THIS_MODULE = re.compile(r"module '|cannot import name")


def module_missed_by(outcome: Outcome) -> str | None:
    if outcome.type != ModuleNotFoundError.__name__:
        return None
    named = _MODULE_IN_MESSAGE.search(outcome.value)
    return named[1] if named else str(outcome.value)


def _has_unknown_name(trial: Trial) -> bool:
    """Whether the answer uses a name that can only have come from `import *` or `%run`."""
    known = {*vars(builtins), "get_ipython", "display", *trial.lesson.exercise.builds_on}
    for step in trial.used:
        if not is_placeholder(step.statement, trial.lesson.function):
            known |= step.statement.sets
    return not trial.names_used <= known


def relied_on(trial: Trial) -> list[Step]:
    steps = [step for step in trial.used if ANY_NAME not in step.statement.sets]
    return trial.used if len(steps) < len(trial.used) and _has_unknown_name(trial) else steps


def failures_that_matter(trial: Trial) -> Iterator[Outcome]:
    yield from (trial.failed_steps[step] for step in relied_on(trial) if step in trial.failed_steps)
    if trial.lost_points:
        yield from trial.failed_calls


def missing_library(trial: Trial) -> str | None:
    missed = map(module_missed_by, failures_that_matter(trial))
    return next((name for name in missed if name and name not in OUT_OF_BOUNDS), None)


def missing_file(trial: Trial) -> str | None:
    if not trial.lost_points:
        return None
    missed = (outcome.value for outcome in failures_that_matter(trial) if outcome.type == NotHandedIn.__name__)
    return next(missed, None)


def ran_out_of_time(trial: Trial) -> bool:
    """Whether a statement that the answer depends on was stopped. It may only have been slow."""
    stopped = [step for step, outcome in trial.failed_steps.items() if outcome.kind == Kind.STUCK]
    return trial.lost_points and not set(stopped).isdisjoint(relied_on(trial))


def needs_newer_python(trial: Trial, written_with: tuple[int, ...], newer_cells: Collection[str]) -> bool:
    """For a trial in this Python. `newer_cells` are those that only the portable wall could read."""
    for step in trial.used:
        failure = trial.failed_steps.get(step)
        if failure and failure.type == SyntaxError.__name__ and step.python in newer_cells:
            return True
    if written_with <= sys.version_info[:2] or not trial.lost_points:
        return False
    return any(
        outcome.type in (AttributeError.__name__, ImportError.__name__) and _NOT_IN_THIS_MODULE.match(outcome.value)
        for outcome in failures_that_matter(trial)
    )
