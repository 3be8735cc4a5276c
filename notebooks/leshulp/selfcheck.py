"""The check that a learner runs: `controleer`, `hint` and `toon_punten`."""

import inspect
import linecache
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from leshulp import cells, markup
from leshulp.catalogue import exercises
from leshulp.check import basis
from leshulp.check.calls import Function
from leshulp.check.compare import judge_here
from leshulp.check.diagnose import Finding, State, diagnose, to_mend
from leshulp.check.exercise import Criterion, Exercise, Table
from leshulp.program import names_in

MARKS: dict[str, str] = {
    State.RIGHT: "✓",
    State.NOT_ATTEMPTED: "○",
    State.NOT_JUDGED: "○",
    State.WRONG: "✗",
    State.CRASHED: "⚠",
}
BREAKPOINT = "In je code staat nog `breakpoint()`. De controle slaat die over, en het kost geen punten."


@dataclass(frozen=True, repr=False)
class Uitslag:
    naam: str
    bevindingen: Sequence[Finding]  # none if the function could not be judged
    opmerking: str = ""
    eerder: Sequence["Uitslag"] = ()  # of the earlier exercises that this one uses, where they are not right yet

    @property
    def geslaagd(self) -> bool:
        return bool(self.bevindingen) and all(finding.state == State.RIGHT for finding in self.bevindingen)

    @property
    def misvatting(self) -> str | None:
        """The short label of the first mistake that was recognised."""
        return next((cause.label for finding in self.bevindingen for cause in finding.causes), None)

    @property
    def mistakes(self) -> list[Finding]:
        return to_mend(self.bevindingen)

    def has(self, state: str) -> bool:
        return any(finding.state == state for finding in self.bevindingen)

    def _repr_html_(self) -> str:
        return markup.render("uitslag.html", result=self, marks=MARKS, State=State)

    def __repr__(self) -> str:
        return markup.render("uitslag.txt", result=self, marks=MARKS, State=State).strip()


def _exercise_of(function: Function) -> Exercise:
    """Go by the name that the caller's notebook has for the function, since a lambda has none of its own."""
    if not callable(function):
        raise TypeError("Geef de functie zelf mee, zonder haakjes erachter en zonder aanhalingstekens.")
    notebook = sys._getframe(2).f_globals
    names = [name for name in exercises() if notebook.get(name) is function]
    for name in [*names, getattr(function, "__name__", "")]:
        if name in exercises():
            return exercises()[name]
    raise ValueError(f"Deze functie hoort niet bij een opgave. Kies uit: {', '.join(exercises())}.")


def _with_helpers(function: Function) -> list[Function]:
    """The function, then the functions of the same notebook that it calls."""
    found: list[Function] = [function] if inspect.isfunction(function) else []
    for caller in found:  # It grows as helpers are found.
        for name in names_in(caller.__code__):
            helper = caller.__globals__.get(name)
            if inspect.isfunction(helper) and helper.__globals__ is caller.__globals__ and helper not in found:
                found.append(helper)
    return found


def _cells_of(function: Function) -> list[str]:
    """The answer's own cell comes last, so that its definition counts."""
    files = dict.fromkeys(each.__code__.co_filename for each in _with_helpers(function))
    return ["".join(linecache.getlines(file)) for file in reversed(files)]


def _earlier_answers(exercise: Exercise, function: Function) -> dict[str, Function]:
    """The learner's versions of the earlier exercises that the function uses."""
    found = {}
    for caller in _with_helpers(function):
        used = [caller.__globals__.get(name) for name in names_in(caller.__code__)]
        for name in exercise.builds_on:
            own = caller.__globals__.get(name)
            if callable(own) and any(value is own for value in used):  # under whatever name
                found[name] = own
    return found


def _empty_table(earlier: Exercise) -> Table:
    """For a course that was built without tables."""
    return Table([f"argument_{number}" for number in range(len(earlier.examples[0].arguments))])


def check(exercise: Exercise, function: Function, criteria: Sequence[Criterion] = ()) -> Uitslag:
    """As the grader judges it: with a right version of each earlier exercise."""
    earlier, stand_ins = [], {}
    for name, own in _earlier_answers(exercise, function).items():
        result = check(exercises()[name], own)
        table = exercise.tables.get(name) or _empty_table(exercises()[name])
        stand_ins[name] = basis.replaying(table, own, own_is_right=result.geslaagd)
        if not result.geslaagd:
            earlier.append(result)

    with basis.supplied(function, stand_ins):
        verdicts = judge_here(exercise, criteria or exercise.criteria, function)
    findings = diagnose(exercise, verdicts, _cells_of(function))
    pauses = any("breakpoint" in names_in(each.__code__) for each in _with_helpers(function))
    return Uitslag(exercise.name, findings, BREAKPOINT if pauses else "", earlier)


def controleer(functie: Function) -> Uitslag:
    """Controleer je functie, en lees wat er al goed gaat en wat nog niet."""
    exercise = _exercise_of(functie)
    if mishap := cells.mishap(exercise.name):
        return Uitslag(exercise.name, [], mishap.text)
    return check(exercise, functie)


def hint(functie: Function) -> markup.Page:
    """Toon drie hints, die je een voor een openklapt."""
    hints = _exercise_of(functie).hints
    text = "\n".join(f"Hint {number}: {hint}" for number, hint in enumerate(hints, 1))
    return markup.Page(markup.render("hints.html", hints=hints), text)


def _points_line(exercise: Exercise, function: Function, criterion: Criterion) -> tuple[Finding, str]:
    if mishap := cells.mishap(exercise.name):
        finding = Finding(criterion.name, criterion.title, State.NOT_JUDGED)
        return finding, f"{criterion.title}: verbeter eerst de cel met {mishap.name}, en voer die opnieuw uit"

    # The criteria before it say whether this one can be judged.
    up_to_here = exercise.criteria[: exercise.criteria.index(criterion) + 1]
    result = check(exercise, function, up_to_here)
    finding = result.bevindingen[-1]
    maximum = markup.count(criterion.points, "punt", "punten")
    if finding.state == State.RIGHT:
        return finding, f"{criterion.title}: {markup.number(criterion.points)} van {maximum}"
    if finding.state == State.NOT_JUDGED and result.eerder and not result.mistakes:
        return finding, f"{criterion.title}: pas te zien als je {result.eerder[0].naam} klopt"
    return finding, f"{criterion.title}: 0 van {maximum}, {finding.state}"


def toon_punten(functie: Function, criterium: str) -> None:
    """Toon of je functie de punten voor één criterium haalt."""
    mode = os.environ.get("NBGRADER_EXECUTION")
    if mode == "autograde":
        return  # The hidden test below it decides.
    exercise = _exercise_of(functie)
    finding, text = _points_line(exercise, functie, exercise.criterion(criterium))
    if mode == "validate" and finding.state != State.RIGHT:
        raise AssertionError(f"{text}. {finding.call}")
    mark = MARKS[finding.state]
    markup.show(markup.Page(markup.render("punten.html", mark=mark, text=text), f"{mark} {text}"))
