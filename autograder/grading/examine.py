"""From one notebook to its evidence. The mark is what the notebook does; docs/repairs.md lists the exceptions."""

import ast
import inspect
import json
import textwrap
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import PurePosixPath

from autograder.course.model import Course, Lesson
from autograder.grading import lacks, repairs, suspicions, trial
from autograder.grading.evidence import Evidence, Hindered, Obstacle, Repair
from autograder.grading.trial import Trial
from autograder.notebook.read import Document
from autograder.notebook.recognise import Work, work_in
from autograder.notebook.script import Reading, Script, script_of
from autograder.notebook.supplied import Provenance
from autograder.notes import Note
from autograder.sandbox import session
from autograder.sandbox.replies import Parsed
from autograder.sandbox.session import Budget, OutOfTime, Pace, Session, Setting
from autograder.sandbox.wall import Wall, Walls
from leshulp.authoring import Opgave, with_helpers
from leshulp.check.calls import Function
from leshulp.check.diagnose import diagnose
from leshulp.program import text
from leshulp.program.magics import as_python
from leshulp.program.statement import Statement, statements

AS_IT_IS: Reading = frozenset()
STATEMENT_COST = 0.002  # seconds of the budget, since planning is not metered


@dataclass(frozen=True)
class Beside:
    """What else the learner handed in."""

    notebooks: Mapping[Lesson, Document] = field(default_factory=dict)  # of earlier lessons
    files: Mapping[str, bytes] = field(default_factory=dict)  # modules and data, by their path from the notebook


class _NeedsLibrary(Exception):
    def __init__(self, library: str) -> None:
        self.library = library


def _stop_at_missing_library(trial: Trial, is_native: bool) -> None:
    if library := lacks.missing_library(trial):
        raise Hindered(Obstacle.LIBRARY_MISSING, library=library) if is_native else _NeedsLibrary(library)


@cache
def _bare_source(function: Function) -> str:
    """With its helpers, and without comments and annotations."""
    sources = [textwrap.dedent(inspect.getsource(each)) for each in with_helpers(function).values()]
    return "from __future__ import annotations\n" + ast.unparse(ast.parse("\n".join(sources)))


def _as_file(document: Document, lesson: Lesson) -> bytes:
    """An earlier notebook for `eigen_functie` to read, in plain Python."""
    work = work_in(document, lesson)
    sources = [as_python(cell.text) for cell in work.cells]
    sources.insert(max(work.judged_after.values()), f'toon_punten({lesson.function}, "")')
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]}).encode()


def _code_of(best: Trial, work: Work) -> str:
    """The answer, with the learner's own cells that it uses."""
    cells = {} if work.answer is None else {work.answer: work.cells[work.answer]}
    used = {step.number: step.cell for step in best.used if step.cell.provenance != Provenance.COURSE}
    if best.found_function and any(text.defines(cell.text, best.lesson.function) for cell in used.values()):
        cells = {}  # A later definition did not count.
    cells |= {
        number: cell
        for number, cell in used.items()
        if cell.provenance == Provenance.OWN or text.defines(cell.text, best.lesson.function)
    }
    return "\n\n\n".join(cells[number].text for number in sorted(cells))


def _all_code(work: Work, beside: Beside, may_run_unwalled: bool) -> str:
    """For a person to read. Before code runs without a wall, that includes the cells that may have been edited."""
    shown = (Provenance.OWN, Provenance.OTHER_BUILD) if may_run_unwalled else (Provenance.OWN,)
    cells = [cell.text for cell in work.cells if cell.provenance in shown]
    modules = {name: data.decode(errors="replace") for name, data in beside.files.items() if name.endswith(".py")}
    return "\n\n\n".join([*cells, *(f"# {name}\n{source}" for name, source in modules.items())])


def _pace_for(script: Script) -> Pace:
    """Waiting for an endless loop takes long, unless it sleeps: the portable wall only counts sleep."""
    related = [step.statement for step in script.related]
    may_loop = any(statement.may_loop for statement in related)
    sleeps = any("sleep" in statement.source for statement in related)
    return session.BRISK if may_loop and not sleeps else session.PATIENT


def _once_each(notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple({repr(each): each for each in notes}.values())


@dataclass(frozen=True)
class Examiner:
    course: Course
    exercises: Mapping[str, Opgave]  # by the lesson's name
    data_files: Mapping[str, bytes]
    walls: Walls

    def without_native_wall(self) -> "Examiner":
        return replace(self, walls=replace(self.walls, native=None))

    def examine(self, lesson: Lesson, work: Work, beside: Beside) -> Evidence:
        """Raises only for a fault of the grader's own."""
        examination = _Examination(self, lesson, work, beside)
        try:
            best = examination.best_trial()
        except Hindered as hindered:
            code = _all_code(work, beside, may_run_unwalled=hindered.note.code == Obstacle.LIBRARY_NEEDS_WALL)
            return Evidence(code, {}, work.answers, _once_each([*work.notes, hindered.note]))

        cells = list({step.number: step.python for step in best.used}.values())
        findings = dict(zip(lesson.tests, diagnose(lesson.exercise, best.verdicts, cells), strict=True))
        notes = [*work.notes, *repairs.notes_on(best, work, examination.unreadable)]
        return Evidence(_code_of(best, work), findings, work.answers, _once_each(notes))


class _Examination:
    def __init__(self, examiner: Examiner, lesson: Lesson, work: Work, beside: Beside) -> None:
        self._examiner = examiner
        self._walls = examiner.walls
        self._lesson = lesson
        self._work = work
        self._beside = beside
        self._budget = Budget()
        self._read_by_guest: dict[str, Parsed] = {}

    @property
    def unreadable(self) -> dict[str, Parsed]:
        return {cell: parsed for cell, parsed in self._read_by_guest.items() if parsed.error}

    def best_trial(self) -> Trial:
        """Behind the portable wall, unless the answer needs a library."""
        try:
            try:
                return self._best_behind(self._walls.portable, is_native=False)
            except _NeedsLibrary as need:
                if self._walls.native is None:
                    raise Hindered(Obstacle.LIBRARY_NEEDS_WALL, library=need.library) from None
                return self._best_behind(self._walls.native, is_native=True)
        except OutOfTime:
            raise Hindered(Obstacle.OUT_OF_TIME) from None

    def _best_behind(self, wall: Wall, is_native: bool) -> Trial:
        """The notebook as it is. While that loses points, also with repairs: the fewest that give the most."""
        best = None
        waiting = deque([AS_IT_IS])
        seen = {AS_IT_IS}
        while waiting and (best is None or best.lost_points):
            latest = self._trial(wall, waiting.popleft(), is_native)
            self._stop_at_lack(latest, is_native)
            if best is None or latest.merit > best.merit:
                best = latest
            for repair in repairs.worth_trying(latest, self._work) if latest.lost_points else ():
                if (reading := latest.reading | {repair}) not in seen:
                    seen.add(reading)
                    waiting.append(reading)
        assert best
        return best

    def _stop_at_lack(self, latest: Trial, is_native: bool) -> None:
        _stop_at_missing_library(latest, is_native)
        if file := lacks.missing_file(latest):
            raise Hindered(Obstacle.FILE_NOT_HANDED_IN, file=file)
        if is_native:
            newer_cells = self._read_by_guest.keys()
            if lacks.needs_newer_python(latest, self._work.document.python, newer_cells):
                raise Hindered(Obstacle.NEWER_PYTHON)
        elif library := suspicions.incomplete_module(latest) or suspicions.optional_library(latest):
            raise _NeedsLibrary(library)
        if lacks.ran_out_of_time(latest):
            raise OutOfTime
        if error := suspicions.system_error(latest):
            raise Hindered(Obstacle.SYSTEM_ERROR, error=error)

    def _parse(self, cell: str) -> Sequence[Statement]:
        """The portable wall has the newest Python, so it has the last word on a cell that ours cannot read."""
        try:
            found = statements(cell)
        except SyntaxError:
            if cell not in self._read_by_guest:
                self._read_by_guest[cell] = session.parse(self._walls.portable, cell, self._budget)
            found = self._read_by_guest[cell].statements
        self._budget.left -= STATEMENT_COST * len(found)
        if self._budget.left <= 0:
            raise OutOfTime
        return found

    def _files(self, script: Script) -> dict[str, bytes]:
        """The learner's files lie around the guest as they lay around the notebook."""
        files = dict(self._beside.files)
        if any(not step.statement.reads.isdisjoint({text.FETCH, "get_ipython"}) for step in script.steps):
            for lesson, document in self._beside.notebooks.items():
                files[lesson.file] = _as_file(document, lesson)
                if (name := PurePosixPath(document.name).name).endswith(".ipynb"):
                    files.setdefault(name, files[lesson.file])
        return files | dict(self._examiner.data_files)

    def _trial(self, wall: Wall, reading: Reading, is_native: bool) -> Trial:
        script = script_of(self._lesson, self._work, reading, self._parse)
        builds_on = self._examiner.exercises[self._lesson.name].bouwt_op
        setting = Setting(
            files=self._files(script),
            libraries={name for step in script.steps for name in step.statement.imports},
            given={function.__name__: _bare_source(function) for function in builds_on},
            use_own=Repair.OWN_FUNCTION_USED in reading,
            put_back=Repair.NAME_PUT_BACK in reading,
        )
        pace = session.WITH_LIBRARIES if is_native else _pace_for(script)
        with closing(Session(wall, setting, self._lesson.function, pace, self._budget)) as stand_in:
            review = partial(_stop_at_missing_library, is_native=is_native)  # There is then no use in judging.
            return trial.run(self._lesson, reading, script, stand_in, review)
