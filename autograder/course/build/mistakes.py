"""Run an exercise's known mistakes, and keep only the fingerprints of how they fail."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from autograder.errors import UserError
from leshulp.authoring import Fout, Opgave, Patch, patched
from leshulp.check import basis, calls, symptoms
from leshulp.check.calls import Function
from leshulp.check.compare import Verdict, judge_here
from leshulp.check.exercise import Exercise, Table
from leshulp.check.fingerprint import fingerprints
from leshulp.check.source import Syntax


@dataclass(frozen=True)
class Variant:
    """One way to make a known mistake."""

    mistake: int  # its place in `fouten`
    verdicts: list[Verdict]

    @property
    def failures(self) -> int:
        return sum(len(verdict.failures) for verdict in self.verdicts)

    def hashes(self) -> Iterator[str]:
        """A mistake is recognised by itself only where it is at home: in its first criterion, or in one key.

        What it drags along elsewhere, such as no answer for empty lists, has many other causes too.
        """
        keyed = {verdict.criterion.name for verdict in self.verdicts if verdict.criterion.key}
        for place, (name, found) in enumerate(fingerprints(self.verdicts).items()):
            yield found.function
            yield from found.twofold
            if place == 0 or name in keyed:
                yield found.criterion
                yield from found.groups.values()


def _judge(exercise: Exercise, function: Function, earlier: Mapping[str, Function]) -> list[Verdict]:
    with basis.supplied(function, earlier):
        return judge_here(exercise, exercise.criteria, function, calls.PATIENT)


def _variant_of(opgave: Opgave, exercise: Exercise, mistake: Fout, patch: Patch, where: str) -> Function:
    try:
        text = patched(opgave.source, patch)
        function = opgave.compile(text)
    except (LookupError, SyntaxError) as error:
        raise UserError(f"{where} past niet: {error}") from error
    if mistake.in_code and not mistake.in_code.places(Syntax(exercise, [text])):
        raise UserError(f"{where} heeft een variant zonder {mistake.in_code.name} in de code ({patch}).")
    return function


def _known(variants: Sequence[Variant], mistakes: Sequence[Fout]) -> dict[str, list[int]]:
    """Per fingerprint, the mistakes that the code can confirm, and the first one that needs no confirming."""
    known: dict[str, list[int]] = {}
    for variant in sorted(variants, key=lambda variant: (variant.failures, variant.mistake)):  # Who claims least, wins.
        for value in variant.hashes():
            alike = known.setdefault(value, [])
            has_rival = any(not mistakes[other].in_code for other in alike)
            if variant.mistake not in alike and (mistakes[variant.mistake].in_code or not has_rival):
                alike.append(variant.mistake)
    return known


def public_exercise(opgave: Opgave, notebook: str) -> Exercise:
    """The exercise as learners get it. Refuses a known mistake that the public cases let through."""
    criteria = [replace(c, cases=[case for case in c.cases if case.public]) for c in opgave.exercise.criteria]
    exercise = replace(opgave.exercise, criteria=criteria)

    # While the reference and its variants run, the tables fill with what the earlier exercises answer them.
    tables = {given.__name__: Table(list(inspect.signature(given).parameters)) for given in opgave.bouwt_op}
    earlier = {given.__name__: basis.recording(given, tables[given.__name__]) for given in opgave.bouwt_op}
    reference = opgave.compile(opgave.source)
    _judge(exercise, reference, earlier)
    with basis.supplied(reference, earlier):
        calls.run(reference, exercise.batch(exercise.examples))

    variants = []
    for index, mistake in enumerate(opgave.fouten):
        where = f"{notebook}: de fout ‘{mistake.oorzaak.label}’"
        for patch in mistake.varianten:
            variant = Variant(index, _judge(exercise, _variant_of(opgave, exercise, mistake, patch, where), earlier))
            if not variant.failures:
                raise UserError(f"{where} kost geen punten ({patch}). Haal haar uit fouten.py, of voeg een geval toe.")
            if mistake.oorzaak not in symptoms.ALL:
                variants.append(variant)

    return replace(
        exercise,
        known=_known(variants, opgave.fouten),
        causes=[mistake.oorzaak for mistake in opgave.fouten],
        clues={mistake.oorzaak.label: mistake.in_code for mistake in opgave.fouten if mistake.in_code},
        tables=tables,
    )
