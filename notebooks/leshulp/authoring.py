"""What an instructor writes to define an exercise. The names are Dutch because the instructor types them."""

import ast
import inspect
import json
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from leshulp.check import basis, calls
from leshulp.check.calls import Batch, Function, Kind, Outcome
from leshulp.check.clues import Clue
from leshulp.check.compare import Verdict, judge, judge_here
from leshulp.check.exercise import Aspect, Case, Cause, Criterion, Exercise
from leshulp.program import names_in, show_source

Oorzaak = Cause
Patch = dict[str, str]


@dataclass(frozen=True)
class Gevallen:
    """A group of calls, each a tuple of arguments. The reference function supplies the expected results."""

    openbaar: Sequence[Sequence[Any]]
    verborgen: Sequence[Sequence[Any]] = ()
    mild: bool = False
    oorzaak: Cause | None = None  # what any wrong result on these calls shows


@dataclass(frozen=True)
class Criterium:
    naam: str
    titel: str
    punten: float
    gevallen: Sequence[Gevallen]
    kijkt_naar: Aspect = "uitkomst"
    sleutel: str | None = None
    marge: float = 0.0
    volgt_op: str | None = None


class Fout:
    """A known mistake. Each variant turns the reference into a wrong function by replacing text.

    With `in_code`, it is named only for an answer whose code shows that clue.
    """

    def __init__(self, oorzaak: Cause, *varianten: Patch, in_code: Clue | None = None) -> None:
        self.oorzaak = oorzaak
        self.varianten = varianten
        self.in_code = in_code


class Onvoldoende(AssertionError):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__(f"Niet gehaald: {verdict.criterion.title}")
        self.verdict = verdict


class StandIn(ABC):
    """A learner's function that runs elsewhere."""

    @abstractmethod
    def call_batch(self, batch: Batch) -> list[Outcome]: ...


def source_of(function: Function) -> tuple[str, str]:
    """A function's head (without annotations, with its docstring) and its body."""
    source = textwrap.dedent(inspect.getsource(function))
    node = ast.parse(source).body[0]
    if not isinstance(node, ast.FunctionDef) or not ast.get_docstring(node):
        raise ValueError(f"{function.__name__} moet een gewone functie met een docstring zijn")
    lines, docstring = source.splitlines(keepends=True), node.body[0]
    head = f"def {node.name}({', '.join(argument.arg for argument in node.args.args)}):\n"
    return head + "".join(lines[docstring.lineno - 1 : docstring.end_lineno]), "".join(lines[docstring.end_lineno :])


def with_helpers(function: Function) -> dict[str, Function]:
    """The function and those that it calls from its own module: all that a sandbox needs to run it."""
    found, pending = {function.__name__: function}, [function]
    while pending:
        current = pending.pop()
        for name in (set(names_in(current.__code__)) & current.__globals__.keys()) - found.keys():
            if not inspect.isfunction(helper := current.__globals__[name]):
                raise ValueError(f"{function.__name__} staat in bouwt_op en mag {name} dus niet gebruiken")
            found[name] = helper
            pending.append(helper)
    return found


def patched(source: str, patch: Patch) -> str:
    for old, new in patch.items():
        if old not in source:
            raise LookupError(f"{old!r} staat niet in de referentie")
        source = source.replace(old, new)
    return source


@dataclass(frozen=True)
class Opgave:
    functie: Function
    criteria: Sequence[Criterium]
    voorbeelden: Sequence[Sequence[Any]]
    hints: Sequence[str]
    fouten: Sequence[Fout]
    bouwt_op: Sequence[Function] = ()

    @cached_property
    def source(self) -> str:
        return "".join(source_of(self.functie))

    def compile(self, source: str) -> Function:
        """Run a variant of the reference among the reference's own helpers."""
        code, namespace = compile(source, f"<variant {hash(source)}>", "exec"), dict(self.functie.__globals__)
        show_source(code, source)
        exec(code, namespace)
        function: Function = namespace[self.functie.__name__]
        return function

    def _cases(self, arguments: Iterable[Sequence[Any]], **fields: Any) -> list[Case]:
        batch = Batch(json.loads(json.dumps(list(arguments))))
        cases = []
        for call, outcome in zip(batch.calls, calls.run_unguarded(self.functie, batch), strict=True):
            if outcome.kind not in (Kind.RETURNED, Kind.REFUSED):
                raise ValueError(f"de referentie {self.functie.__name__} loopt vast op {call}: {outcome.type}")
            refused = outcome.kind == Kind.REFUSED
            cases.append(Case(list(call), None if refused else outcome.value, refused, **fields))
        return cases

    def _criterion(self, item: Criterium) -> Criterion:
        cases = []
        for number, group in enumerate(item.gevallen):
            cases += self._cases(group.openbaar, group=str(number), lenient=group.mild)
            cases += self._cases(group.verborgen, group=str(number), lenient=group.mild, public=False)
        cases.sort(key=lambda case: (not case.public, case.lenient, len(repr(case.arguments))))
        causes = {str(number): group.oorzaak for number, group in enumerate(item.gevallen) if group.oorzaak}
        return Criterion(
            item.naam, item.titel, item.punten, item.kijkt_naar, item.sleutel, cases, item.marge, item.volgt_op, causes
        )

    @cached_property
    def exercise(self) -> Exercise:
        """The exercise with all its cases, the hidden ones too."""
        aspects = {item.kijkt_naar for item in self.criteria}
        if "inhoud" in aspects and "afwerking" not in aspects:
            raise ValueError('naast kijkt_naar="inhoud" hoort een criterium met kijkt_naar="afwerking"')
        criteria = [self._criterion(item) for item in self.criteria]
        builds_on = [function.__name__ for function in self.bouwt_op]
        return Exercise(self.functie.__name__, criteria, self._cases(self.voorbeelden), [*self.hints], builds_on)

    def toets(self, functie: Function | StandIn, criterium: str) -> None:
        """The body of a hidden test cell: it raises unless the function meets the criterion."""
        criterion = self.exercise.criterion(criterium)
        if isinstance(functie, StandIn):
            verdict = judge(self.exercise, criterion, functie.call_batch)
        else:
            # An error in an earlier exercise has been charged there.
            with basis.supplied(functie, {given.__name__: given for given in self.bouwt_op}):
                (verdict,) = judge_here(self.exercise, [criterion], functie)
        if verdict.failures:
            raise Onvoldoende(verdict)
