"""Who gets a submission's grade too."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations, zip_longest
from pathlib import Path

from autograder import lists, sheet
from autograder.course.scope import ALL, Scope, widened
from autograder.errors import UserError
from autograder.intake.origin import Origin
from autograder.intake.register import Directory, Learner, Register
from autograder.lists import Lms
from autograder.storage import clean

SUBMITTER = r"student\w*( 1)?|inzend\w*|inlever\w*|ingeleverd.*|indiener|submi\w*|id|naam|name"
MEMBER = r"((groeps)?(lid|leden|genoot)|(group ?)?members?|partners?|medestudent)[ _]?\d?|student[ _]?[2-9]"


@dataclass(frozen=True)
class Share:
    """When a submission counts for a member."""

    lessons: Scope = ALL
    only_fills_gaps: bool = False  # The submitter is not the one who should have handed in.


@dataclass(frozen=True)
class Group:
    members: tuple[Learner, ...]
    is_team: bool = False  # Moodle names a group's work after the group, which is nobody.
    shares: dict[str, Share] = field(default_factory=dict)  # by member's key

    def share_of(self, member: Learner) -> Share:
        return self.shares.get(member.key, Share())


def _rows(path: Path) -> list[list[str]]:
    """Those with two or more filled cells, which leaves out a title and empty rows. Empty columns go too."""

    def filled(table: sheet.Sheet) -> list[list[str]]:
        rows = ([" ".join(clean(cell).split()) for cell in table.row(index)] for index in range(len(table.raw)))
        return [row for row in rows if sum(map(bool, row)) > 1]

    rows = max(map(filled, sheet.readings(sheet.bytes_of(path))), key=len)
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    return [list(row) for row in zip(*columns, strict=True)]


def _pairs(path: Path) -> list[tuple[str, str]]:
    """Who handed in, and a member. A header says which columns those are; without one there must be just two."""
    rows = _rows(path)
    for index, header in enumerate(rows):
        members = lists.columns(header, MEMBER)
        submitters = [column for column in lists.columns(header, SUBMITTER) if column not in members]
        if members and submitters:
            return [(row[submitters[0]], row[column]) for row in rows[index + 1 :] for column in members]
        if members or lists.columns(header, lists.GROUP):
            return []
    is_two_columns = bool(rows) and len(rows[0]) == 2
    has_header = is_two_columns and bool(lists.columns(rows[0][:1], SUBMITTER))
    return [(submitter, member) for submitter, member in rows[has_header:]] if is_two_columns else []


@dataclass(frozen=True)
class Pairing:
    """A row of `--groepen`, as it was typed. Its submission may still have to come."""

    submitter: str
    member: str
    lessons: Scope = ALL


def read(path: Path) -> tuple[Pairing, ...]:
    pairings = [Pairing(submitter, member) for submitter, member in _pairs(path) if submitter and member]
    if not pairings:
        raise UserError(
            f"{path} moet twee kolommen hebben: ‘student’, met wie inleverde, en ‘groepslid’. "
            "Geef elk groepslid een eigen rij."
        )
    return tuple(dict.fromkeys(pairings))


def _add(groups: dict[str, Group], submitter: Learner, member: Learner, share: Share) -> None:
    group = groups.get(submitter.key, Group(()))
    if member.key in group.shares:
        before = group.shares[member.key]
        share = Share(widened(before.lessons, share.lessons), before.only_fills_gaps and share.only_fills_gaps)
    members = group.members if member.key in group.shares else (*group.members, member)
    groups[submitter.key] = replace(group, members=members, shares=group.shares | {member.key: share})


def of_pairings(pairings: Sequence[Pairing], learners: Sequence[Learner]) -> tuple[dict[str, Group], list[str]]:
    """The groups by the key of who handed in, and the submitters of whose groups nobody did.

    Partners take turns, so any member's work counts where the others have none.
    """
    rows: dict[tuple[str, Scope], list[str]] = {}
    for pairing in pairings:
        rows.setdefault((pairing.submitter, pairing.lessons), [pairing.submitter]).append(pairing.member)

    directory, register = Directory(learners), Register(learners)
    groups: dict[str, Group] = {}
    unknown = []
    for (first, lessons), typed in rows.items():
        with_work = [learner for text in typed if (learner := directory.find(text))]
        if not with_work:
            unknown.append(first)
            continue
        people = [directory.find(text) or register.identify(_origin(text, with_work[0].lms)) for text in typed]
        for submitter, member in permutations(dict.fromkeys(people), 2):
            if submitter in with_work:
                _add(groups, submitter, member, Share(lessons, only_fills_gaps=submitter != with_work[0]))
    return groups, unknown


def _origin(typed: str, partners_lms: Lms) -> Origin:
    """For a member without work. A number is their LMS's if that numbers its learners."""
    has_numbers = partners_lms in (Lms.CANVAS, Lms.MOODLE) and typed.isdigit()
    return Origin(typed, lms=partners_lms if has_numbers else Lms.NONE)
