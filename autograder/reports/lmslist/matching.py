"""Find each learner's row. A doubtful match is no match."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from autograder import names
from autograder.record import Identity


class Person(NamedTuple):
    identifiers: list[str]
    aliases: list[str]  # student number, login and the like
    name: str


def _identifier(text: str, lms: str) -> str:
    text = text.strip().lstrip("#").casefold()
    if lms == "Moodle":
        text = re.sub(r"^\D+(?=\d+$)", "", text)
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", text)  # A spreadsheet takes an identifier for a number.


def _keys(identity: Identity, lms: str) -> list[Hashable]:
    """What to look a learner up by, surest first."""
    if identity["lms"] not in (lms, ""):
        return []
    name = identity["name"] or identity["student"]
    by_name: list[Hashable] = [("name", names.words(name)), ("garbled", names.garbled(name))]
    if identity["lms"] == "Brightspace":  # Its download has no identifier that its list has too.
        return [*(_identifier(number, "") for number in re.findall(names.NUMBER, name.casefold())), *by_name]
    own = _identifier(identity["student"], "")
    return [own] if identity["lms"] else [("any", own), *by_name]


def _contradicts(identity: Identity, person: Person) -> bool:
    """Moodle's numbers differ per assignment, and a group's number can equal a participant's."""
    ours, theirs = identity["name"], person.name
    agree = set(names.words(theirs)) <= set(names.words(ours)) or names.alike(ours, theirs)
    return identity["lms"] == "Moodle" and not (agree or names.is_blind(ours) or names.is_blind(theirs))


def match(identities: Sequence[Identity], people: Mapping[int, Person], lms: str) -> list[int | str]:
    """For each learner the index of their row, or the reason why there is none."""
    index: dict[Hashable, set[int]] = {}
    for row, person in people.items():
        keys: list[Hashable] = [_identifier(text, lms) for text in person.identifiers if text]
        keys += [("any", _identifier(text, "")) for text in person.identifiers + person.aliases if text]
        spellings = ("name", names.words(person.name)), ("garbled", names.garbled(person.name))
        for key in keys + [spelling for spelling in spellings if spelling[1]]:
            index.setdefault(key, set()).add(row)

    found: list[int | str] = []
    for identity in identities:
        rows = next((sorted(index[key]) for key in _keys(identity, lms) if key in index), [])
        if len(rows) != 1:
            found.append("past bij meer dan één rij" if rows else "staat niet in de lijst")
        else:
            found.append("heeft in de lijst een andere naam" if _contradicts(identity, people[rows[0]]) else rows[0])
    claims = Counter(found)
    return ["past bij dezelfde rij als een naamgenoot" if isinstance(r, int) and claims[r] > 1 else r for r in found]
