"""The names in a download of Moodle, Brightspace or Blackboard, which no plain file has by chance."""

import re
from collections.abc import Sequence
from itertools import takewhile

from autograder import moments
from autograder.flaws import Unreadable
from autograder.intake.entries import Entry
from autograder.intake.origin import Origin
from autograder.lists import Lms
from autograder.storage import clean

MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)_?")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?P<name>.+?) ?- "
    r"(?P<date>[^-]*\d{4}[^-]*?|[\d: -]+)(?P<file> - .+)?"
)
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_(?:attempt|poging)_(?P<date>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt$)|_|\.)")
RECEIPT_PERSON = re.compile(r"^(?:Name|Naam): *(?P<name>.*) \((?P<username>.+)\)\s*$", re.MULTILINE)
RECEIPT_FILE = re.compile(r"^\s+(?:Filename|Bestandsnaam): *(.*\S)", re.MULTILINE)
MAX_RECEIPT = 100_000


def _moodle(entry: Entry) -> Origin | None:
    top = entry.parts[0]
    if not (found := MOODLE.match(top)):
        return None
    prefix = found[0] if entry.is_loose else f"{top}/"
    return Origin(found["id"], found["name"], Lms.MOODLE, prefix=prefix if found["plugin"] == "file" else None)


def _brightspace(entry: Entry) -> Origin | None:
    top = entry.parts[0]
    if not (found := BRIGHTSPACE.fullmatch(top)):
        return None
    return Origin(
        found["id"],
        found["name"],
        Lms.BRIGHTSPACE,
        handed_in=moments.parse(found["date"]),
        prefix=f"{top[: found.end('date')]} - " if entry.is_loose else f"{top}/",
        assignment=found["assignment"],
    )


def is_receipt(entry: Entry) -> bool:
    found = BLACKBOARD.match(entry.name)
    return bool(entry.is_loose and found and found["receipt"])


def text_of(receipt: Entry) -> str:
    try:
        return clean(receipt.read()[:MAX_RECEIPT].decode("utf-8-sig", errors="replace"))
    except Unreadable:
        return ""


def _shared_start(stems: Sequence[str]) -> str:
    """The words that all start with, short of anyone's last word."""
    columns = zip(*(stem.split("_")[:-1] for stem in stems), strict=False)
    shared = takewhile(lambda column: len(set(column)) == 1, columns)
    return "".join(f"{column[0]}_" for column in shared)


def _blackboard(entries: Sequence[Entry]) -> dict[str, Origin]:
    """By top-level name. Titles and usernames can both hold `_`, so the receipts say where one ends."""
    names = {entry.parts[0]: found for entry in entries if (found := BLACKBOARD.match(entry.parts[0]))}
    people: dict[str, re.Match[str]] = {}
    for receipt in filter(is_receipt, entries):
        found, text = names[receipt.parts[0]], text_of(receipt)
        if person := RECEIPT_PERSON.search(text):
            people[found["who"]] = person
        names |= dict.fromkeys(RECEIPT_FILE.findall(text), found)  # File names are sometimes mangled.

    titles = {who.removesuffix(p["username"]) for who, p in people.items() if who.endswith(f"_{p['username']}")}
    title = titles.pop() if len(titles) == 1 else _shared_start([found["who"] for found in names.values()])

    def origin(found: re.Match[str]) -> Origin:
        handed_in = moments.parse("{}-{}-{} {}:{}:{}".format(*found["date"].split("-")))
        if person := people.get(found["who"]):
            return Origin(person["username"], person["name"], Lms.BLACKBOARD, handed_in)
        return Origin(found["who"].removeprefix(title), "", Lms.BLACKBOARD, handed_in)

    return {name: origin(found) for name, found in names.items()}


def origins(entries: Sequence[Entry]) -> list[Origin | None]:
    """For each entry of one folder its origin, if one of these systems named it."""
    blackboard = _blackboard(entries)
    return [blackboard.get(entry.parts[0]) or _moodle(entry) or _brightspace(entry) for entry in entries]
