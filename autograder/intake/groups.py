"""Who gets a submission's grade too."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from autograder import lists, sheet
from autograder.errors import UserError
from autograder.intake.origin import Origin
from autograder.intake.register import Directory, Learner, Register
from autograder.lists import Lms
from autograder.storage import clean

SUBMITTER = r"student\w*|inzend\w*|inlever\w*|ingeleverd.*|indiener|submi\w*|id|naam|name"
MEMBER = r"((groeps)?(lid|leden|genoot)|(group ?)?members?|partners?|medestudent)[ _]?\d?|student[ _]?[2-9]"


@dataclass(frozen=True)
class Group:
    members: tuple[Learner, ...]
    is_team: bool = False  # Moodle names a group's work after the group, which is nobody.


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


def read(path: Path) -> tuple[Pairing, ...]:
    pairings = [Pairing(submitter, member) for submitter, member in _pairs(path) if submitter and member]
    if not pairings:
        raise UserError(
            f"{path} moet twee kolommen hebben: ‘student’, met wie inleverde, en ‘groepslid’. "
            "Geef elk groepslid een eigen rij."
        )
    return tuple(dict.fromkeys(pairings))


def of_pairings(pairings: Sequence[Pairing], learners: Sequence[Learner]) -> tuple[dict[str, Group], list[str]]:
    """The groups by the key of who handed in, and the submitters who are not among the learners."""
    directory, register = Directory(learners), Register(learners)
    members: dict[str, dict[str, Learner]] = {}
    unknown = []
    for pairing in pairings:
        submitter, member = directory.find(pairing.submitter), directory.find(pairing.member)
        if not submitter and member:  # The pair turned out to hand in the other way round.
            submitter, member, pairing = member, None, Pairing(pairing.member, pairing.submitter)
        if not submitter:
            unknown.append(pairing.submitter)
            continue
        if not member:
            has_numbers = submitter.lms in (Lms.CANVAS, Lms.MOODLE) and pairing.member.isdigit()
            member = register.identify(Origin(pairing.member, lms=submitter.lms if has_numbers else Lms.NONE))
        if member.key != submitter.key:
            members.setdefault(submitter.key, {})[member.key] = member
    return {key: Group(tuple(own.values())) for key, own in members.items()}, list(dict.fromkeys(unknown))
