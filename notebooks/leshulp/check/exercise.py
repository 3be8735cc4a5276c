"""An exercise as data: cases with their expected results, and nothing that computes them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from leshulp.check.calls import Batch

# What a criterion looks at: the result, which of its values are None, or side effects.
Aspect = Literal["uitkomst", "none", "bijwerkingen"]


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


@dataclass(frozen=True)
class Exercise:
    name: str
    criteria: list[Criterion]
    examples: list[Case]  # Valid calls with different results, which unmask a constant answer.
    hints: list[str]
    builds_on: list[str]
    known: dict[str, list[int]] = field(default_factory=dict)  # fingerprint -> indices in `causes`
    causes: list[Cause] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        criteria = [Criterion(**item | {"cases": [Case(*c) for c in item["cases"]]}) for item in data["criteria"]]
        examples = [Case(*case) for case in data["examples"]]
        causes = [Cause(*cause) for cause in data["causes"]]
        return cls(data["name"], criteria, examples, data["hints"], data["builds_on"], data["known"], causes)

    @cached_property
    def keys(self) -> list[str]:
        expected = self.examples[0].expected
        return list(expected) if isinstance(expected, dict) else []

    def criterion(self, name: str) -> Criterion:
        return {criterion.name: criterion for criterion in self.criteria}[name]

    def batch(self, cases: list[Case], effects: bool = False) -> Batch:
        return Batch([case.arguments for case in cases], self.keys, effects)
