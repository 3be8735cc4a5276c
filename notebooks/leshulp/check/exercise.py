"""An exercise as data: cases with their expected results, and nothing that computes them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from leshulp.check.calls import Batch

# What a criterion looks at:
#   uitkomst      the result, exactly
#   inhoud        the result, in whatever form it comes
#   afwerking     its own cases, and the form that the `inhoud` criteria let pass
#   none          which values of the result are None
#   bijwerkingen  side effects
Aspect = Literal["uitkomst", "inhoud", "afwerking", "none", "bijwerkingen"]


class Cause(NamedTuple):
    label: str
    explanation: str
    question: str


class Case(NamedTuple):
    arguments: list[Any]
    expected: Any
    refused: bool = False  # A ValueError is expected.
    group: str = ""
    lenient: bool = False  # Only a wrong number counts: another criterion judges the rest.
    public: bool = True


@dataclass(frozen=True)
class Criterion:
    name: str
    title: str
    points: float
    aspect: Aspect
    key: str | None  # Look only at this key of the result.
    cases: list[Case]  # The public ones first, smallest first.
    margin: float = 0.0  # How far a number may be off, for `inhoud`.
    follows: str | None = None  # A wrong result that this other criterion charges is not charged again.
    causes: dict[str, Cause] = field(default_factory=dict)  # by group: what any wrong result in it shows

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        cases = [Case(*case) for case in data["cases"]]
        causes = {group: Cause(*cause) for group, cause in data.get("causes", {}).items()}
        nested: dict[str, Any] = {"cases": cases, "causes": causes}
        return cls(**data | nested)


@dataclass(frozen=True)
class Table:
    """What an earlier exercise's reference does on some calls, by the digest of their arguments."""

    parameters: list[str]
    results: dict[str, Any] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)  # the message of its ValueError


@dataclass(frozen=True, eq=False)
class Exercise:
    """A built course stores this: a field keeps its name, and a new one has a default."""

    name: str
    criteria: list[Criterion]
    examples: list[Case]  # Valid calls with different results, which unmask a constant answer.
    hints: list[str]
    builds_on: list[str]
    known: dict[str, list[int]] = field(default_factory=dict)  # fingerprint -> the `causes` that behave so
    causes: list[Cause] = field(default_factory=list)
    clues: dict[str, str] = field(default_factory=dict)  # a cause's label -> what the code must show for it
    tables: dict[str, Table] = field(default_factory=dict)  # for the names in `builds_on`

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "criteria": [Criterion.from_json(criterion) for criterion in data["criteria"]],
            "examples": [Case(*case) for case in data["examples"]],
            "causes": [Cause(*cause) for cause in data["causes"]],
            "tables": {name: Table(**table) for name, table in data.get("tables", {}).items()},
        }
        return cls(**data | nested)

    @cached_property
    def keys(self) -> list[str]:
        expected = self.examples[0].expected
        return list(expected) if isinstance(expected, dict) else []

    def criterion(self, name: str) -> Criterion:
        return {criterion.name: criterion for criterion in self.criteria}[name]

    def batch(self, cases: list[Case], effects: bool = False) -> Batch:
        return Batch([case.arguments for case in cases], self.keys, effects)
