"""Grade one answer: run the lesson's test cells here, against the learner's code in the sandbox."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from types import CodeType

from autograder.course import DEMO, PACKAGE, Lesson, nbgrader_of, text_of
from autograder.record import Cause, Finding, Level, Note, note
from autograder.repair.extract import Extract
from autograder.sandbox import limits
from autograder.sandbox.connection import Budget
from autograder.sandbox.launch import Launcher
from autograder.sandbox.session import Script, Session
from leshulp import markup, program
from leshulp.authoring import Onvoldoende, Opgave
from leshulp.check.calls import Kind, Outcome
from leshulp.check.compare import Verdict
from leshulp.check.diagnose import diagnose
from leshulp.check.wording import code
from leshulp.program import Statement

RUNAWAY = (Kind.STUCK, Kind.DIED)


@dataclass(frozen=True)
class Run:
    verdicts: list[Verdict]
    ran: Mapping[Statement, Outcome]

    @property
    def points(self) -> float:
        return sum(verdict.criterion.points for verdict in self.verdicts if not verdict.failures)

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


def _syntax_notes(work: Extract, lesson: Lesson, complete: bool) -> list[Note]:
    notes = []
    for index, cell in enumerate(work.cells):
        try:
            program.statements(cell)
        except SyntaxError as error:
            where = f" in regel {error.lineno}" if error.lineno else ""
            if complete or not (index == work.answer or f"def {lesson.function}" in cell):
                notes.append(note("Een eigen cel met een syntaxfout is overgeslagen."))
            elif work.document.python > sys.version_info[:2]:
                text = f"Het antwoord geeft hier een syntaxfout{where}, maar is met een nieuwere Python geschreven."
                notes.append(note(text, Level.HOLD))
            else:
                notes.append(note(f"Het antwoord heeft een syntaxfout{where}: {code(error.msg)}.", Level.LOOK))
    return notes


def _run_notes(run: Run, own: Sequence[Statement], complete: bool) -> list[Note]:
    notes = []
    for statement in own:
        if (outcome := run.ran.get(statement)) is None:
            continue
        if outcome.kind in RUNAWAY:
            notes.append(note("Een regel buiten de functie liep vast en is overgeslagen."))
        elif outcome.kind != Kind.RETURNED:
            notes.append(note(f"Een regel buiten de functie gaf een {code(outcome.type)} en is overgeslagen."))
        elif isinstance(outcome.value, list) and outcome.value:
            notes.append(note(f"De naam {code(str(outcome.value[0]))} was overschreven; dat is teruggedraaid."))
    if skipped := {statement.cell for statement in own if statement not in run.ran}:
        cells = markup.count(len(skipped), "eigen cel", "eigen cellen")
        notes.append(note(f"In {cells} stond code die niet nodig is voor het antwoord; die is overgeslagen."))
    for outcome in () if complete else run.outcomes:
        if outcome.type == "ModuleNotFoundError" and PACKAGE not in str(outcome.value):
            notes.append(note(f"De code vraagt een module die hier ontbreekt: {code(str(outcome.value))}.", Level.HOLD))
        elif outcome.type in ("ModuleNotFoundError", "PermissionError"):
            notes.append(note("De code probeerde iets wat de afscherming tegenhoudt.", Level.LOOK))
    return notes


def grade(
    lesson: Lesson,
    opgave: Opgave,
    work: Extract,
    launcher: Launcher,
    files: dict[str, bytes],
    earlier: dict[str, bytes],
) -> Graded:
    """Run only what the answer needs, so that no scratch cell can cost points or time.

    If that loses points, the notebook also runs as it did at home, and the better result counts.
    `files` are the lesson's data files, and `earlier` the learner's notebooks that this one builds on.
    """
    supplied, always = _course_statements(lesson)
    own = program.program(work.cells)
    needed = program.needed([*supplied, *own], lesson.function, lesson.exercise.builds_on)
    budget, lean = Budget(), Script(lesson.function, needed, protect=True, given=opgave.bouwt_op, files=files)
    run = _run(lesson, launcher, lean, budget)

    full_marks = sum(part.points for part in lesson.criteria)
    undone = any(outcome.value for outcome in run.ran.values())
    differs = undone or opgave.bouwt_op or any(statement not in run.ran for statement in own)
    ran_away = budget.spent > limits.SECONDS / 2 or any(outcome.kind in RUNAWAY for outcome in run.outcomes)
    if work.defined and run.points < full_marks and differs and not ran_away:
        whole = [s for s in supplied if s in always or s in run.ran] + own
        second = _run(lesson, launcher, replace(lean, statements=whole, protect=False, files=files | earlier), budget)
        run = second if second.points > run.points else run

    complete = run.points == full_marks
    findings = {
        part.id: Finding(
            passed=not verdict.failures,
            state=found.state,
            call=found.call,
            line=found.line,
            causes=[Cause(label=label, explanation=why, question=ask) for label, why, ask in found.causes],
        )
        for part, verdict, found in zip(
            lesson.criteria, run.verdicts, diagnose(lesson.exercise, run.verdicts), strict=True
        )
    }
    notes = _syntax_notes(work, lesson, complete) + _run_notes(run, own, complete)
    return Graded(work, run.points, findings, {statement.cell for statement in needed}, notes)
