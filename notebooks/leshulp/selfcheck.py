"""The check that a learner runs: `controleer`, `hint` and `toon_punten`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from leshulp import markup
from leshulp.catalogue import exercises
from leshulp.check.calls import Function
from leshulp.check.compare import judge_here
from leshulp.check.diagnose import Finding, State, diagnose
from leshulp.check.exercise import Criterion, Exercise

MARKS: dict[str, str] = {State.RIGHT: "✓", State.NOT_ATTEMPTED: "○", State.WRONG: "✗", State.CRASHED: "⚠"}


@dataclass(frozen=True, repr=False)
class Uitslag:
    naam: str
    bevindingen: Sequence[Finding]
    opmerking: str = ""

    @property
    def geslaagd(self) -> bool:
        return all(finding.state == State.RIGHT for finding in self.bevindingen)

    @property
    def misvatting(self) -> str | None:
        """The short label of the first mistake that was recognised."""
        return next((cause.label for finding in self.bevindingen for cause in finding.causes), None)

    def _values(self) -> dict[str, object]:
        distinct: dict[object, Finding] = {}
        for finding in self.bevindingen:
            if finding.call:
                distinct.setdefault(tuple(finding.causes) or finding.line or finding.call, finding)
        unfinished = any(finding.state == State.NOT_ATTEMPTED for finding in self.bevindingen)
        return {"result": self, "details": list(distinct.values()), "unfinished": unfinished, "marks": MARKS}

    def _repr_html_(self) -> str:
        return markup.render("uitslag.html", **self._values())

    def __repr__(self) -> str:
        return markup.render("uitslag.txt", **self._values()).strip()


def _exercise_of(function: Function) -> Exercise:
    """Go by the name that the caller's notebook has for the function, since a lambda has none of its own."""
    if not callable(function):
        raise TypeError("Geef de functie zelf mee, zonder haakjes erachter en zonder aanhalingstekens.")
    notebook = sys._getframe(2).f_globals
    for name in [name for name in exercises() if notebook.get(name) is function] + [getattr(function, "__name__", "")]:
        if name in exercises():
            return exercises()[name]
    raise ValueError(f"Deze functie hoort niet bij een opgave. Kies uit: {', '.join(exercises())}.")


def check(exercise: Exercise, function: Function, criteria: Sequence[Criterion] = ()) -> Uitslag:
    verdicts = judge_here(exercise, criteria or exercise.criteria, function)
    return Uitslag(exercise.name, diagnose(exercise, verdicts))


def _faulty_basis(exercise: Exercise, function: Function) -> Uitslag | None:
    """A mistake in the function that this one builds on would be blamed on the wrong code."""
    for name in exercise.builds_on:
        earlier = getattr(function, "__globals__", {}).get(name)
        if callable(earlier) and name in function.__code__.co_names:
            basis = check(exercises()[name], earlier)
            if not basis.geslaagd:
                return basis
    return None


def controleer(functie: Function) -> Uitslag:
    """Controleer je functie, en lees wat er al goed gaat en wat nog niet."""
    exercise = _exercise_of(functie)
    result = check(exercise, functie)
    if not result.geslaagd and (basis := _faulty_basis(exercise, functie)):
        remark = (
            f"`{exercise.name}` gebruikt jouw `{basis.naam}`, en die klopt nog niet. Verbeter haar eerst, "
            "sla dat notebook op en voer de cel met `eigen_functie` opnieuw uit."
        )
        return replace(basis, opmerking=remark)
    return result


def hint(functie: Function) -> markup.Page:
    """Toon drie hints, die je een voor een openklapt."""
    hints = _exercise_of(functie).hints
    text = "\n".join(f"Hint {number}: {hint}" for number, hint in enumerate(hints, 1))
    return markup.Page(markup.render("hints.html", hints=hints), text)


def toon_punten(functie: Function, criterium: str) -> None:
    """Toon of je functie de punten voor één criterium haalt."""
    mode = os.environ.get("NBGRADER_EXECUTION")
    if mode == "autograde":
        return  # The hidden test below it decides.
    exercise = _exercise_of(functie)
    criterion = exercise.criterion(criterium)
    (finding,) = check(exercise, functie, [criterion]).bevindingen
    if finding.state != State.RIGHT and (basis := _faulty_basis(exercise, functie)):
        finding = Finding(criterium, finding.title, f"pas te zien als je {basis.naam} klopt")
    text = f"{finding.title} ({markup.count(criterion.points, 'punt', 'punten')}): {finding.state}"
    if mode == "validate" and finding.state != State.RIGHT:
        raise AssertionError(f"{text}. {finding.call}")
    markup.show(markup.Page(markup.render("punten.html", finding=finding, text=text, marks=MARKS), text))
