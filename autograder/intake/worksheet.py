"""What Moodle's grading worksheet knows and its download does not: times, and the members of groups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from autograder import lists, moments, names
from autograder.errors import UserError
from autograder.intake.attempts import Attempt
from autograder.intake.groups import Group
from autograder.intake.register import Learner
from autograder.lists import Lms, LmsList, Row
from autograder.storage import safe_name

SUBMITTED_AT = r"(last modified|laatst\w* \w+) \((?!grade|cijfer|beoordeling).*\)"


@dataclass(frozen=True)
class Worksheet:
    teams: dict[str, Group]  # by the key of the group's submission
    times: dict[str, datetime]  # by learner's key


def contradicts(learner: Learner, row: Row) -> bool:
    """Moodle's numbers differ per assignment, so a number alone proves nothing."""
    ours, theirs = learner.name, row.name
    if row.group and names.is_blind(theirs):
        return not names.is_blind(ours)  # Then the name in the download is a group's.
    agree = set(names.words(theirs)) <= set(names.words(ours)) or names.alike(ours, theirs)
    return not (agree or names.is_blind(ours) or names.is_blind(theirs))


def _member(row: Row) -> Learner:
    number = lists.identifier(row.identifiers[0], Lms.MOODLE)
    # A group's number can equal a participant's, so their keys must differ.
    return Learner(safe_name(f"deelnemer {number}"), number, row.name, Lms.MOODLE)


def _times(worksheet: LmsList, needs_times: bool) -> dict[int, datetime]:
    times = {}
    for index, texts in worksheet.values(SUBMITTED_AT).items():
        if index in worksheet.people and texts and texts[0] not in ("", "-"):
            if moment := moments.parse(texts[0]):
                times[index] = moment
            elif needs_times:
                raise UserError(
                    f"Het tijdstip ‘{texts[0]}’ in rij {index + 1} van het werkblad is niet te lezen. "
                    "Gebruik het werkblad zoals Moodle het geeft, in het Nederlands of Engels."
                )
    return times


def read(worksheet: LmsList, learners: Sequence[Learner], needs_times: bool) -> Worksheet:
    by_group: dict[tuple[str, ...], list[int]] = {}
    by_number: dict[str, int] = {}
    for index, row in worksheet.people.items():
        by_number[lists.identifier(row.identifiers[0], Lms.MOODLE)] = index
        if row.group:
            by_group.setdefault(names.spelling(row.group), []).append(index)

    row_times = _times(worksheet, needs_times)
    teams, times = {}, {}
    for learner in (learner for learner in learners if learner.lms == Lms.MOODLE):
        rows = by_group.get(names.spelling(learner.name), [])
        if rows:
            teams[learner.key] = Group(tuple(_member(worksheet.people[index]) for index in rows), is_team=True)
        elif learner.student in by_number and not contradicts(learner, worksheet.people[by_number[learner.student]]):
            rows = [by_number[learner.student]]
        if known := [row_times[index] for index in rows if index in row_times]:
            times[learner.key] = max(known)
    return Worksheet(teams, times)


def dated(attempts: Sequence[Attempt], moment: datetime) -> tuple[Attempt, ...]:
    """The worksheet has the time of the last work in Moodle, which need not be the last that was downloaded."""
    from_moodle = [attempt for attempt in attempts if attempt.origin.lms == Lms.MOODLE]
    known = [attempt.origin.handed_in for attempt in from_moodle if attempt.origin.handed_in]
    if not from_moodle or any(moment <= earlier for earlier in known):
        return tuple(attempts)

    last = from_moodle[-1]
    came_after_grading = last.received < moment <= datetime.now(UTC)
    if last.origin.handed_in or came_after_grading:
        changed = replace(last, superseded=moment)
    else:
        changed = replace(last, origin=replace(last.origin, handed_in=moment))
    return tuple(changed if attempt is last else attempt for attempt in attempts)
