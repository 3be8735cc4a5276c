"""Who gets which grade. That is whoever handed in, and the members of their group."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.grading.holds import Person
from autograder.grading.marks import Marks
from autograder.grading.standing import Standing
from autograder.intake.groups import Group
from autograder.intake.register import Learner
from autograder.names import bare
from autograder.notes import note


def _one_of(offers: Sequence[Standing], marks: Marks) -> Standing:
    """For someone who has work of their own and a group's, or two groups'."""
    by_submitter = {offer.record.learner.key: offer for offer in offers}
    if marks.decisions.grade_from in by_submitter:
        return by_submitter[marks.decisions.grade_from]

    def outcome(offer: Standing) -> object:
        return offer.grade, *(each.points for each in offer.lessons)

    if len(set(map(outcome, offers))) == 1:
        return offers[0]
    names = " en ".join(f"‘{offer.record.learner.title}’" for offer in offers)
    return offers[0].with_note(note(Person.TWO_SUBMISSIONS, names=names))


def offers(submissions: Sequence[Standing], groups: Mapping[str, Group]) -> dict[str, list[Standing]]:
    """By learner's key, each grade that could be theirs. That of their own work comes first."""
    found: dict[str, list[Standing]] = {}
    for standing in submissions:
        group = groups.get(standing.learner.key)
        if not (group and group.is_team):
            found[standing.learner.key] = [standing]

    for standing in submissions:
        group = groups.get(standing.learner.key)
        for member in group.members if group else ():
            own = found.setdefault(member.key, [])
            learner: Learner = own[0].learner if own else member
            own.append(
                replace(standing, learner=learner).with_note(note(Person.HANDED_IN_BY, name=standing.learner.title))
            )
    return found


def roster(submissions: Sequence[Standing], groups: Mapping[str, Group], marks: Mapping[str, Marks]) -> list[Standing]:
    """One standing a learner, by name. `groups` are by the key of who handed in."""
    everyone = [_one_of(own, marks.get(key, Marks())) for key, own in offers(submissions, groups).items()]
    holders = Counter(standing.learner.student for standing in everyone)
    everyone = [
        standing.with_note(note(Person.SHARED_NUMBER)) if holders[standing.learner.student] > 1 else standing
        for standing in everyone
    ]
    return sorted(everyone, key=lambda standing: (bare(standing.learner.title), standing.learner.key))
