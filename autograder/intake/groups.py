"""Who gets a submission's grade too."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder import lists, sheet
from autograder.errors import UserError
from autograder.intake.origin import Origin
from autograder.intake.register import Directory, Learner, Register
from autograder.lists import Lms
from autograder.storage import clean

HEADER = r"student\w*|inzend\w*|inlever\w*|ingeleverd.*|indiener|submi\w*|id|naam|name"
MEMBER = r"(groeps)?(lid|leden|genoot)|(group ?)?members?|partners?|medestudent|student ?2"


@dataclass(frozen=True)
class Group:
    members: tuple[Learner, ...]
    is_team: bool = False  # Moodle names a group's work after the group, which is nobody.


def _pairs(path: Path) -> list[tuple[str, str]]:
    """Who handed in, and a member. A title, a header and empty rows are passed over."""

    def filled(table: sheet.Sheet) -> dict[int, list[str]]:
        return {index + 1: list(filter(None, table.row(index))) for index in range(len(table.raw))}

    tables = map(filled, sheet.readings(sheet.bytes_of(path)))
    rows = max(tables, key=lambda table: sum(len(cells) > 1 for cells in table.values()))
    rows = {number: cells for number, cells in rows.items() if len(cells) > 1}
    if not rows:
        raise UserError(f"{path} heeft geen twee kolommen: de ‘student’ die inleverde, en een groepslid.")

    for number, cells in rows.items():
        if lists.columns(cells[:1], HEADER) and lists.columns(cells[1:], f"({MEMBER}|{HEADER}).*"):
            rows = {below: cells for below, cells in rows.items() if below > number}
            break
        if lists.columns(cells[:1], MEMBER):
            raise UserError(f"In {path} hoort de ‘student’ die inleverde in de eerste kolom, en het groepslid daarna.")
    return [(cells[0], member) for cells in rows.values() for member in cells[1:]]


@dataclass(frozen=True)
class Pairing:
    """A row of `--groepen`, as it was typed. Its submission may still have to come."""

    submitter: str
    member: str


def read(path: Path) -> tuple[Pairing, ...]:
    return tuple(dict.fromkeys(Pairing(clean(submitter), clean(member)) for submitter, member in _pairs(path)))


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
