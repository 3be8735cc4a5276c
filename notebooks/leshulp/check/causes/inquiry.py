"""What is known about one failing call, and the ways to confirm a cause with it."""

import ast
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leshulp.check import symptoms
from leshulp.check.calls import Effect, Outcome
from leshulp.check.clues import Clue
from leshulp.check.compare import Verdict
from leshulp.check.exercise import Case, Cause, Exercise
from leshulp.check.fingerprint import Fingerprints
from leshulp.check.source import Snippet, Syntax

# What is a slip wherever it stands, by what it can explain.
IN_A_CONDITION = {
    Clue.WHOLE_LIST: symptoms.WHOLE_LIST,
    Clue.ALWAYS_TRUE: symptoms.ALWAYS_TRUE,
    Clue.TEXT_LABEL: symptoms.TEXT_LABEL,
    Clue.LOOSE_OR: symptoms.HALF_CONDITION,
    Clue.LOOSE_AND: symptoms.HALF_CONDITION,
    Clue.BITWISE: symptoms.BITWISE,
}
IN_ANY_CALL = {Clue.UNUSED_VALUE: symptoms.UNUSED_VALUE, **IN_A_CONDITION}
FROM_THE_SECOND_ITEM = {
    Clue.RETURN_IN_LOOP: symptoms.RETURN_IN_LOOP,
    Clue.RESET_IN_LOOP: symptoms.RESET_IN_LOOP,
    Clue.AFTER_LOOP: symptoms.AFTER_LOOP,
    Clue.PLUS_SIGN: symptoms.PLUS_SIGN,
    Clue.VALUE_AS_INDEX: symptoms.VALUE_AS_INDEX,
}


class Explanation(NamedTuple):
    cause: Cause
    line: str = ""  # the line of code that shows it


class Detail(NamedTuple):
    """How a cause comes about in this very code."""

    sentence: str
    line: str = ""


Explanations = Iterator[Explanation]
Details = Iterator[Detail]
Wordings = Mapping[str, str]  # a pattern for code as `ast.unparse` writes it -> a sentence, with the pattern's groups


@dataclass(frozen=True)
class Inquiry:
    """All that is known about one failing call."""

    exercise: Exercise
    verdicts: Sequence[Verdict]
    verdict: Verdict
    case: Case
    outcome: Outcome
    fingerprints: Fingerprints | None  # None if only hidden cases fail
    source: Syntax

    @property
    def longest(self) -> int | None:
        """The length of the longest list among the arguments."""
        return max((len(value) for value in self.case.arguments if isinstance(value, list)), default=None)

    def has_effect(self, effect: Effect) -> bool:
        return any(outcome.effect == effect for verdict in self.verdicts for _, outcome in verdict.failures)

    def shown(self, clue: Clue, cause: Cause) -> Explanations:
        """The cause, if the code shows its clue."""
        for place in clue.places(self.source):
            is_whole_function = isinstance(place, ast.FunctionDef)
            yield Explanation(cause, "" if is_whole_function else self.source.line_of(place))

    def on_this_line(self, clue: Clue, cause: Cause) -> Explanations:
        """The cause, if its clue is on the line that raised the error."""
        return (explanation for explanation in self.shown(clue, cause) if explanation.line == self.outcome.code)

    def slips(self, slips: dict[Clue, Cause], among: Container[ast.AST] | None = None) -> Explanations:
        """Those that stand `among` these nodes, or else outside the checks on the input."""
        for clue, cause in slips.items():
            for place in clue.places(self.source):
                if place not in self.source.checks if among is None else place in among:
                    yield Explanation(cause, self.source.line_of(place))

    def _alike(self) -> list[Cause]:
        """The known mistakes that fail exactly so, the widest match first."""
        if not (found := self.fingerprints):
            return []
        hashes = [found.function, *found.twofold, found.criterion, found.groups.get(self.case.group, "")]
        return [self.exercise.causes[index] for value in hashes for index in self.exercise.known.get(value, ())]

    def known_in_code(self) -> Explanations:
        for cause in self._alike():
            if clue := self.exercise.clues.get(cause.label):
                yield from self.shown(Clue(clue), cause)

    def known_by_behaviour(self) -> Explanations:
        return (Explanation(cause) for cause in self._alike() if cause.label not in self.exercise.clues)

    @property
    def group_cause(self) -> Cause | None:
        return self.verdict.criterion.causes.get(self.case.group)

    def details(self, wordings: Wordings, places: Iterable[Snippet] | None = None) -> Details:
        """Each wording whose pattern is found in one of these places, or else in any line of the code."""
        texts = {place: ast.unparse(place) for place in (self.source.lines if places is None else places)}
        for pattern, sentence in wordings.items():
            for place, text in texts.items():
                if found := re.search(pattern, text):
                    yield Detail(sentence.format_map(found.groupdict()), self.source.line_of(place))


def told(cause: Cause, details: Iterable[Detail]) -> Explanation:
    """The cause, in the words of its first detail if there is one."""
    for detail in details:
        return Explanation(cause._replace(explanation=detail.sentence), detail.line)
    return Explanation(cause)
