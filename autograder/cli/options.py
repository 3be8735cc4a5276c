"""From what was typed, and what the folder remembers, to its new settings."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder import moments
from autograder.cli.values import NONE
from autograder.course import scope
from autograder.course.model import Course
from autograder.course.scope import Scope
from autograder.errors import UserError
from autograder.grading.rules import Counts, Rules
from autograder.grading.scale import Scale
from autograder.intake import groups
from autograder.intake.groups import Pairing
from autograder.store.settings import Settings


def changes_rules(arguments: Namespace) -> bool:
    given = arguments.deadline, arguments.te_laat, arguments.telt, arguments.groepen, arguments.cesuur, arguments.schaal
    return bool(arguments.uitstel) or any(option is not None for option in given)


def with_scale(settings: Settings, arguments: Namespace) -> Settings:
    before = settings.rules.scale
    scale = Scale(arguments.schaal or before.top, arguments.cesuur or before.pass_mark)
    return replace(settings, rules=replace(settings.rules, scale=scale))


def _with_times(rules: Rules, arguments: Namespace, lessons: list[str]) -> Rules:
    if arguments.deadline == NONE:
        rules = replace(rules, deadlines={name: at for name, at in rules.deadlines.items() if name not in lessons})
    elif arguments.deadline:
        rules = replace(rules, deadlines=rules.deadlines | dict.fromkeys(lessons, arguments.deadline))
    if arguments.te_laat is not None:
        rules = replace(rules, late_penalty=None if arguments.te_laat == NONE else arguments.te_laat)

    if arguments.te_laat not in (None, NONE, 0) and not rules.deadlines:
        raise UserError("--te-laat hoort bij een deadline. Geef die op met --deadline.")
    return rules


def _require_fitting_extensions(arguments: Namespace, rules: Rules, lessons: list[str]) -> None:
    deadlines = {rules.deadlines[name] for name in lessons if name in rules.deadlines}
    for student, until in arguments.uitstel:
        if until is None:
            continue
        if not deadlines:
            raise UserError("--uitstel hoort bij een deadline. Geef die op met --deadline.")
        if len(deadlines) > 1 and not arguments.les:
            raise UserError("De lessen hebben verschillende deadlines. Zeg met --les voor welke les het uitstel is.")
        if until < max(deadlines):
            raise UserError(f"Het uitstel van ‘{student}’ ligt vóór de deadline, {moments.written(max(deadlines))}.")


def _with_groups(
    pairings: Sequence[Pairing], path: Path, settled: tuple[str, ...], course: Course
) -> tuple[Pairing, ...]:
    """The new groups hold from now on. `settled` are earlier lessons, which keep theirs."""
    kept = []
    for pairing in pairings:
        if still := tuple(
            lesson.name for lesson in scope.lessons_of(pairing.lessons, course) if lesson.name in settled
        ):
            kept.append(replace(pairing, lessons=still))
    others: Scope = (
        tuple(lesson.name for lesson in course.lessons if lesson.name not in settled) if settled else scope.ALL
    )
    new = () if str(path) == NONE else groups.read(path)
    return (*kept, *(replace(pairing, lessons=others) for pairing in new))


def with_term(settings: Settings, arguments: Namespace, course: Course, lessons: Scope) -> Settings:
    """`lessons` are those of this run."""
    names = [lesson.name for lesson in scope.lessons_of(lessons, course)]
    rules = _with_times(settings.rules, arguments, names)
    _require_fitting_extensions(arguments, rules, names)
    if arguments.telt:
        rules = replace(rules, counts=Counts(arguments.telt))

    pairings = settings.pairings
    if arguments.groepen:
        settled = tuple(
            lesson.name for lesson in scope.lessons_of(settings.lessons, course) if lesson.name not in names
        )
        pairings = _with_groups(pairings, arguments.groepen, settled, course)
    return replace(settings, rules=rules, pairings=pairings)
