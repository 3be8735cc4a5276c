"""From what was typed, and what the folder remembers, to its new settings."""

from argparse import Namespace
from dataclasses import replace

from autograder.cli.values import NONE
from autograder.course import scope
from autograder.course.model import Course
from autograder.course.scope import Scope
from autograder.errors import UserError
from autograder.grading.rules import Counts, Rules
from autograder.grading.scale import Scale
from autograder.intake import groups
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

    if arguments.uitstel and rules.deadlines.keys().isdisjoint(lessons):
        raise UserError("--uitstel hoort bij een deadline. Geef die op met --deadline.")
    if arguments.te_laat not in (None, NONE, 0) and not rules.deadlines:
        raise UserError("--te-laat hoort bij een deadline. Geef die op met --deadline.")
    return rules


def with_term(settings: Settings, arguments: Namespace, course: Course, lessons: Scope) -> Settings:
    """`lessons` are those of this run."""
    rules = _with_times(settings.rules, arguments, [lesson.name for lesson in scope.lessons_of(lessons, course)])
    if arguments.telt:
        rules = replace(rules, counts=Counts(arguments.telt))

    pairings = settings.pairings
    if arguments.groepen:
        pairings = () if str(arguments.groepen) == NONE else groups.read(arguments.groepen)
    return replace(settings, rules=rules, pairings=pairings)
