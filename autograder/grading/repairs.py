"""Which repairs could help an answer that lost points, and what to say about those that were made."""

from collections.abc import Iterator, Mapping
from itertools import islice

from autograder.grading import lacks
from autograder.grading.trial import Trial
from autograder.notebook.recognise import Work, joined
from autograder.notebook.remarks import Repair, Slip
from autograder.notebook.script import RESTORED, Step, needed_steps
from autograder.notebook.supplied import Provenance
from autograder.notes import Note, note
from autograder.sandbox.replies import Parsed
from leshulp.check.calls import MAX_TEXT, Kind, Outcome
from leshulp.program import text
from leshulp.program.magics import as_python

MAX_LINES_NAMED = 3


def _has_code_below(trial: Trial) -> bool:
    """Whether something under the points cells bears on the answer."""
    below = trial.script.below
    whole = list(dict.fromkeys([*trial.replies, *below]))
    return not set(below).isdisjoint(needed_steps(whole, [trial.lesson.function]))


def _went_on_after_failure(trial: Trial) -> bool:
    """Whether the answer depends on a statement that a kernel would not have reached."""
    stopped_cells = set()
    for step in trial.replies:
        if step.number in stopped_cells and step in trial.used:
            return True
        if step in trial.failed_steps and not lacks.module_missed_by(trial.failed_steps[step]):
            stopped_cells.add(step.number)
    return False


def worth_trying(trial: Trial, work: Work) -> Iterator[Repair]:
    if joined(work.cells) != work.cells:
        yield Repair.CELLS_JOINED
    if trial.overwritten:
        yield Repair.NAME_PUT_BACK
    if _has_code_below(trial):
        yield Repair.CODE_BELOW_COUNTS
    if _went_on_after_failure(trial):
        yield Repair.REST_OF_CELL_SKIPPED
    if trial.misfits:
        yield Repair.OWN_FUNCTION_USED


def _on_reading(trial: Trial) -> Iterator[Note]:
    for repair in Repair:
        if repair not in trial.reading:
            continue
        if repair == Repair.NAME_PUT_BACK:
            yield from (note(repair, name=name) for name in trial.overwritten)
        elif repair == Repair.OWN_FUNCTION_USED:
            yield from (note(repair, name=name) for name in trial.lesson.exercise.builds_on if name in trial.misfits)
        else:
            yield note(repair)


def _on_script(trial: Trial) -> Iterator[Note]:
    if any(step.statement.holds_function for step in trial.script.stubs):
        yield note(Repair.STUB_SKIPPED, name=trial.lesson.function)
    for step in trial.script.outdone:
        for name in step.statement.sets & trial.names_used:
            if text.FETCH not in step.statement.reads:
                yield note(Repair.RIGHT_FUNCTION_GIVEN, name=name)
    for step in trial.used:
        if step.number == RESTORED:
            yield from (note(Repair.COURSE_CELL_RESTORED, name=name) for name in step.statement.sets & trial.names_used)
    if trial.met_breakpoint:
        yield note(Repair.BREAKPOINT_IGNORED)


def _on_failed_step(step: Step, outcome: Outcome, trial: Trial) -> Note:
    line = step.statement.first_line.strip()[:MAX_TEXT]
    if outcome.kind == Kind.ASKED:
        return note(Repair.ASKING_LINE_SKIPPED, line=line)
    if outcome.kind == Kind.STUCK:
        return note(Repair.ENDLESS_LINE_SKIPPED, line=line)
    if outcome.kind == Kind.DIED:
        return note(Repair.FATAL_LINE_SKIPPED, line=line)
    if outcome.type == SyntaxError.__name__ and trial.lost_points:
        return note(Slip.SYNTAX_ERROR, line=line, error=outcome.value.partition(" (<")[0])
    return note(Repair.FAILING_LINE_SKIPPED, line=line, error=outcome.type)


def _on_failed_steps(trial: Trial) -> Iterator[Note]:
    """Of the learner's own lines. An import that only fails here is none of their doing."""
    for step, outcome in trial.failed_steps.items():
        is_theirs = step.cell.provenance == Provenance.OWN or step in trial.used
        if is_theirs and not lacks.module_missed_by(outcome):
            yield _on_failed_step(step, outcome, trial)


def _on_syntax(trial: Trial, work: Work, unreadable: Mapping[str, Parsed]) -> Iterator[Note]:
    cells = joined(work.cells) if Repair.CELLS_JOINED in trial.reading else work.cells
    last = max(trial.script.judged_after.values())
    for number, cell in enumerate(cells):
        if not (parsed := unreadable.get(as_python(cell.text))):
            continue
        may_be_needed = number == work.answer or any(f"def {name}" in cell.text for name in trial.names_used)
        if may_be_needed and trial.lost_points:
            yield note(Slip.SYNTAX_ERROR, line=parsed.line[:MAX_TEXT], error=parsed.error)
        elif number < last:
            yield note(Repair.UNREADABLE_CELL_SKIPPED)


def _on_answer(trial: Trial, work: Work, unreadable: Mapping[str, Parsed]) -> Iterator[Note]:
    if work.answer is not None and not work.defined:
        is_readable = as_python(work.cells[work.answer].text) not in unreadable
        if is_readable and not trial.found_function:
            yield note(Slip.NO_SUCH_FUNCTION, name=trial.lesson.function)
    for outcome in lacks.failures_that_matter(trial):
        if lacks.module_missed_by(outcome) or outcome.type == PermissionError.__name__:
            yield note(Slip.OUT_OF_BOUNDS)
            return


def notes_on(trial: Trial, work: Work, unreadable: Mapping[str, Parsed]) -> Iterator[Note]:
    """`unreadable` has the cells with a syntax error, as Python."""
    yield from _on_reading(trial)
    yield from _on_script(trial)
    yield from _on_syntax(trial, work, unreadable)
    yield from islice(_on_failed_steps(trial), MAX_LINES_NAMED)
    yield from _on_answer(trial, work, unreadable)
