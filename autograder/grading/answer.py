"""Grade one answer: run the lesson's test cells here, against the learner's code in the sandbox."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from types import CodeType

from autograder.course.model import DEMO, Lesson, nbgrader_of, text_of
from autograder.grading import remarks
from autograder.notebook.extract import Extract
from autograder.record import Cause, Finding, Note
from autograder.sandbox import limits
from autograder.sandbox.connection import Budget
from autograder.sandbox.launch import Launcher
from autograder.sandbox.session import Script, Session
from leshulp import program
from leshulp.authoring import Onvoldoende, Opgave
from leshulp.check.calls import RUNAWAY, Kind, Outcome
from leshulp.check.compare import Verdict
from leshulp.check.diagnose import State, diagnose
from leshulp.program import Statement


@dataclass(frozen=True)
class Run:
    verdicts: list[Verdict]
    ran: Mapping[Statement, Outcome]

    @property
    def points(self) -> float:
        return sum(verdict.criterion.points for verdict in self.verdicts if not verdict.failures)

    @property
    def complete(self) -> bool:
        return not any(verdict.failures for verdict in self.verdicts)

    @property
    def outcomes(self) -> list[Outcome]:
        return [*self.ran.values(), *(outcome for v in self.verdicts for _, outcome in v.failures[:1])]


@dataclass(frozen=True)
class Graded:
    work: Extract
    points: float
    findings: dict[str, Finding]
    needed: set[str]  # the cells that the answer depends on
    notes: list[Note]


@cache
def _test_cells(lesson: Lesson) -> list[CodeType]:
    return [compile(text_of(cell), grade_id, "exec") for grade_id, cell in lesson.tests.items()]


@cache
def _course_statements(lesson: Lesson) -> tuple[list[Statement], set[Statement]]:
    """All that the lesson's own cells do, and the part of it that is no demonstration."""
    cells = [cell for cell in lesson.release["cells"] if cell["cell_type"] == "code" and not nbgrader_of(cell)]
    by_cell = [(cell, program.program([text_of(cell)])) for cell in cells]
    always = {s for cell, statements in by_cell if DEMO not in cell["metadata"].get("tags", ()) for s in statements}
    return [statement for _, statements in by_cell for statement in statements], always


def _run(lesson: Lesson, launcher: Launcher, script: Script, budget: Budget) -> Run:
    verdicts = []
    with closing(Session(launcher, script, budget)) as stand_in:
        # The visible line of a test cell only displays.
        namespace = {lesson.function: stand_in, "toon_punten": lambda *_: None}
        for criterion, cell in zip(lesson.exercise.criteria, _test_cells(lesson), strict=True):
            try:
                exec(cell, namespace)
                verdicts.append(Verdict(criterion, []))
            except Onvoldoende as failure:
                verdicts.append(failure.verdict)
    return Run(verdicts, stand_in.ran)


def _findings(lesson: Lesson, run: Run, cells: list[str]) -> dict[str, Finding]:
    return {
        part.id: Finding(
            passed=found.state == State.RIGHT,
            state=found.state,
            call=found.call,
            line=found.line,
            causes=[Cause(label=label, explanation=why, question=ask) for label, why, ask in found.causes],
        )
        for part, found in zip(lesson.criteria, diagnose(lesson.exercise, run.verdicts, cells), strict=True)
    }


def grade(
    lesson: Lesson,
    opgave: Opgave,
    work: Extract,
    launcher: Launcher,
    files: dict[str, bytes],
    earlier: dict[str, bytes],
) -> Graded:
    """Run only what the answer needs, so that no scratch cell can cost points or time.

    If that loses points, the notebook also runs as it did at home, and the best result counts.
    `files` are the lesson's data files, and `earlier` the learner's notebooks that this one builds on.
    """
    supplied, always = _course_statements(lesson)
    own = program.program(work.cells)
    needed = program.needed([*supplied, *own], lesson.function, lesson.exercise.builds_on)
    budget, lean = Budget(), Script(lesson.function, needed, protect=True, given=opgave.bouwt_op, files=files)
    run = _run(lesson, launcher, lean, budget)

    wanted = set(needed).union(always)
    whole = replace(lean, statements=[s for s in supplied if s in wanted] + own, protect=False)
    put_back = any(outcome.kind == Kind.RETURNED and outcome.value for outcome in run.ran.values())
    retries = [whole] if put_back or program.could_matter(own, needed, lesson.function) else []
    retries += [replace(whole, given=(), files=files | earlier)] if earlier else []
    for script in retries if work.defined else ():
        ran_away = budget.spent > limits.SECONDS / 2 or any(outcome.kind in RUNAWAY for outcome in run.outcomes)
        if not (run.complete or ran_away):
            run = max(run, _run(lesson, launcher, script, budget), key=lambda each: each.points)

    notes = [
        *remarks.on_syntax(work, lesson.function, run.complete),
        *remarks.on_statements(own, run.ran, lesson.function),
        *remarks.on_errors(() if run.complete else run.outcomes),
    ]
    return Graded(
        work, run.points, _findings(lesson, run, list(work.cells)), {statement.cell for statement in run.ran}, notes
    )
