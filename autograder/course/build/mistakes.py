"""Run an exercise's known mistakes, and keep only the fingerprints of how they fail."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from autograder.errors import UserError
from leshulp.authoring import Opgave, patched
from leshulp.check import calls, symptoms
from leshulp.check.compare import judge_here
from leshulp.check.exercise import Exercise
from leshulp.check.fingerprint import fingerprints


def _pairs(opgave: Opgave, specific: list[int]) -> Iterator[tuple[tuple[int, int], calls.Function]]:
    for pair in combinations(specific, 2):
        first, second = (opgave.fouten[index].varianten[0] for index in pair)
        try:
            function = opgave.compile(patched(patched(opgave.source, first), second))
        except (LookupError, SyntaxError):
            continue  # Both change the same text.
        yield pair, function


def public_exercise(opgave: Opgave, notebook: str) -> Exercise:
    """The exercise as learners get it. Refuses a known mistake that the public cases let through."""
    criteria = [replace(c, cases=[case for case in c.cases if case.public]) for c in opgave.exercise.criteria]
    exercise = replace(opgave.exercise, criteria=criteria)

    singles = []
    for index, mistake in enumerate(opgave.fouten):
        for patch in mistake.varianten:
            try:
                result = judge_here(exercise, criteria, opgave.compile(patched(opgave.source, patch)))
            except (LookupError, SyntaxError) as error:
                raise UserError(f"{notebook}: de fout ‘{mistake.oorzaak.label}’ past niet: {error}") from error
            if not any(verdict.failures for verdict in result):
                raise UserError(f"{notebook}: de fout ‘{mistake.oorzaak.label}’ kost geen punten ({patch}).")
            if mistake.oorzaak not in symptoms.ALL:
                singles.append((sum(len(verdict.failures) for verdict in result), index, fingerprints(result)))

    # A mistake is recognised by itself only where it is at home: in its first criterion, or in one score.
    # What it drags along elsewhere, such as no answer for empty lists, has many other causes too.
    keyed = {criterion.name for criterion in exercise.criteria if criterion.key}
    known: dict[str, list[int]] = {}
    for _, index, found in sorted(singles, key=lambda single: single[:2]):  # The one that claims the least wins.
        for place, (name, hashes) in enumerate(found.items()):
            for value in hashes.values() if place == 0 or name in keyed else [hashes["all"]]:
                known.setdefault(value, [index])

    alone = {index: list(found) for _, index, found in reversed(singles)}
    for pair, function in _pairs(opgave, sorted(alone)):
        for name, hashes in fingerprints(judge_here(exercise, criteria, function)).items():
            blamed = [index for index in pair if name in alone[index]]
            if len(blamed) == 2 and (name in keyed or all(alone[index][0] == name for index in pair)):
                known.setdefault(hashes["criterion"], blamed)
            elif len(blamed) == 1 and known.get(hashes["criterion"]) != blamed:
                known.setdefault(hashes["all"], blamed)
    return replace(exercise, known=known, causes=[mistake.oorzaak for mistake in opgave.fouten])
