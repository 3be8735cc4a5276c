"""Decide which of a notebook's statements run, and in what order. Nothing runs here."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from autograder.course.model import Lesson, nbgrader_of
from autograder.notebook.recognise import Code, Work, joined
from autograder.notebook.remarks import Repair
from autograder.notebook.supplied import Provenance, supplied_with
from leshulp.program.fetch import is_placeholder
from leshulp.program.magics import as_python
from leshulp.program.names import ANY_NAME
from leshulp.program.needs import needed
from leshulp.program.statement import Statement

RESTORED = -1  # the number of a cell of the course that the notebook lacks. It goes above all others.

Reading = frozenset[Repair]  # the repairs that are being tried
Parser = Callable[[str], Sequence[Statement]]  # It gives none for a cell with a syntax error.


@dataclass(eq=False, slots=True)  # A frozen one takes longer to make.
class Step:
    statement: Statement
    cell: Code
    number: int  # of that cell

    @property
    def python(self) -> str:
        return as_python(self.cell.text)


@dataclass(frozen=True)
class Script:
    steps: Sequence[Step]
    related: Collection[Step]  # those that may bear on the answer
    judged_after: Mapping[str, int]  # by grade id, the number of cells that run first
    stubs: Sequence[Step]  # left out, since they would replace the answer
    outdone: Sequence[Step]  # left out, since the course gives a right version of what they set
    below: Sequence[Step]  # under a points cell


def needed_steps(steps: Sequence[Step], names: Collection[str], succeeded: Collection[Step] = ()) -> list[Step]:
    program = [step.statement for step in steps]
    places = needed(program, names, {step.statement for step in succeeded})
    return [steps[place] for place in sorted(places)]


def libraries_in(statement: Statement) -> frozenset[str]:
    return statement.imports - sys.stdlib_module_names


def is_standard_import(statement: Statement) -> bool:
    """Such a statement ends for certain, though a large module takes longer than an experiment may."""
    is_import = bool(statement.imports) and statement.first_line.startswith(("import ", "from "))
    return is_import and not libraries_in(statement)


@cache
def _supplied_code(lesson: Lesson) -> list[Code]:
    """The course's code cells above the points cells, without the answer cell."""
    cells = takewhile(lambda cell: cell["id"] not in lesson.tests, lesson.release["cells"])
    return [
        Code(supplied_with(lesson).texts[place], Provenance.COURSE, place, cell["id"])
        for place, cell in enumerate(cells)
        if cell["cell_type"] == "code" and not nbgrader_of(cell)
    ]


def _all_steps(lesson: Lesson, cells: Sequence[Code], parse: Parser) -> Iterator[Step]:
    present = {cell.text for cell in cells}
    lost = [(RESTORED, cell) for cell in _supplied_code(lesson) if cell.text not in present]
    for number, cell in [*lost, *enumerate(cells)]:
        for statement in parse(as_python(cell.text)):
            yield Step(statement, cell, number)


def _stubs(steps: Sequence[Step], name: str) -> list[Step]:
    """The stubs and fetches that stand below something that may be the answer."""
    stubs = []
    may_be_defined = False
    for step in steps:
        if not is_placeholder(step.statement, name):
            may_be_defined |= not step.statement.sets.isdisjoint({name, ANY_NAME})
        elif may_be_defined:
            stubs.append(step)
    return stubs


def _needing_a_library(steps: Sequence[Step]) -> set[Step]:
    """Those that import one, and those that use what these make. The lesson's figures and sliders count too."""
    found = set()
    names: set[str] = set()
    for step in steps:
        if libraries_in(step.statement) or not names.isdisjoint(step.statement.reads):
            found.add(step)
            names |= step.statement.sets
        else:
            names -= step.statement.replaces
    return found


def _to_run(steps: Sequence[Step], related: Collection[Step]) -> list[Step]:
    """The learner's own statements, and those of the course that set a name which these use.

    An experiment with a library would only cost time, or fail for want of it.
    """
    idle = _needing_a_library(steps).difference(related)
    own = {step for step in steps if step.cell.provenance == Provenance.OWN and step not in idle}
    read = {name for step in own.difference(related) for name in step.statement.reads}
    chosen = own.union(related, needed_steps(steps, read) if read else ())
    return [step for step in steps if step in chosen and step not in idle]


def script_of(lesson: Lesson, work: Work, reading: Reading, parse: Parser) -> Script:
    cells = joined(work.cells) if Repair.CELLS_JOINED in reading else work.cells
    judged_after = work.judged_after
    if Repair.CODE_BELOW_COUNTS in reading:
        judged_after = dict.fromkeys(judged_after, len(cells))

    steps = list(_all_steps(lesson, cells, parse))
    stubs = _stubs(steps, lesson.function)
    given = set() if Repair.OWN_FUNCTION_USED in reading else set(lesson.exercise.builds_on)
    outdone = [step for step in steps if step.statement.sets and step.statement.sets <= given]
    left_out = {*stubs, *outdone}
    steps = [step for step in steps if step not in left_out]

    first, last = min(judged_after.values()), max(judged_after.values())
    above = [step for step in steps if step.number < last]
    related = set(needed_steps(above, [lesson.function]))
    return Script(
        steps=_to_run(above, related),
        related=related,
        judged_after=judged_after,
        stubs=[step for step in stubs if step.number < last],
        outdone=[step for step in outdone if step.number < last],
        below=[step for step in steps if step.number >= first],
    )
