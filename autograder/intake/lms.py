"""Read from a name in an LMS's bulk download whose work it is, and from when."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from autograder.intake.entries import Entry, Unreadable
from autograder.storage import clean

MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)_?")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>[^-]*\d{4}[^-]*?|[\d: -]+)(?P<file> - .+)?")
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_(?:attempt|poging)_(?P<date>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt$)|_|\.)")
# A name can hold digits too, so long numbers are tried first.
CANVAS = [
    re.compile(rf"(?P<name>[\d_]*[^\sA-Z\d_][^\sA-Z]*?)_(?P<late>LATE_)?(?P<id>{number})_(?P<file>{number})_.+")
    for number in (r"[1-9]\d{2,18}", r"[1-9]\d{0,18}")
]
ANONYMOUS = re.compile(r"(?:LATE_)?anon_(?:LATE_)?(?P<id>[^\W_]+)_(?P<file>\d{1,19})_.+")
MONTHS = "jan feb mar|maa|mrt apr may|mei jun jul aug sep oct|okt nov dec".split()  # noqa: SIM905


class Origin(NamedTuple):
    student: str
    name: str = ""
    lms: str = ""
    moment: str = ""  # ISO 8601, if the download says
    sequence: int = 0  # orders files that have no date
    late: bool = False
    prefix: str = ""  # what the LMS wants in front of a feedback file's name
    receipt: bool = False
    place: str = ""  # the folder or zip that it lay in, if no LMS says whose it is


def brightspace_date(text: str) -> str:
    """Dates such as "Sep 24, 2024 926 PM" and "5 maart 2026 18:12"; empty when it is none of those."""
    text = text.lower()
    month = next((n for n, names in enumerate(MONTHS, 1) if re.search(rf"\b({names})", text)), 0)
    found = re.search(r"\b(\d{1,2})\b\D+(\d{4})\D+(\d{1,2})[:._u]?(\d\d)\s*([ap])?\.?m?\.?$", text)
    if not found:
        return ""
    day, year, hour, minute = map(int, found.groups()[:4])
    if found[5]:
        hour = hour % 12 + 12 * (found[5] == "p")
    try:
        return datetime(year, month, day, hour, minute).isoformat()
    except ValueError:
        return ""


def canvas(name: str, sure: bool = False) -> Origin | None:
    if found := ANONYMOUS.fullmatch(name):
        return Origin(f"anon_{found['id']}", "", "Canvas", sequence=int(found["file"]), late="LATE_" in name[:12])
    for pattern in CANVAS[: 1 if sure else 2]:
        if found := pattern.fullmatch(name):
            return Origin(found["id"], found["name"], "Canvas", sequence=int(found["file"]), late=bool(found["late"]))
    return None


def _by_name(entry: Entry) -> Origin | None:
    top, in_folder = entry.parts[0], len(entry.parts) > 1
    if found := MOODLE.match(top):
        prefix = top + "/" if in_folder else found[0]
        return Origin(found["id"], found["name"], "Moodle", prefix=prefix if found["plugin"] == "file" else "")
    if found := BRIGHTSPACE.fullmatch(top):
        prefix = top + "/" if in_folder else top[: found.end("date")] + " - "
        return Origin(found["id"], found["name"], "Brightspace", brightspace_date(found["date"]), prefix=prefix)
    return None


def _receipt(entry: Entry) -> str:
    try:
        return "" if entry.problem else clean(entry.read()[:100_000].decode("utf-8-sig", errors="replace"))
    except Unreadable:
        return ""


def _shared_start(stems: Sequence[str]) -> str:
    """The words that all start with, short of anyone's last word."""
    columns = zip(*(stem.split("_")[:-1] for stem in stems), strict=False)
    return "".join(f"{column[0]}_" for column in takewhile(lambda column: len(set(column)) == 1, columns))


def _blackboard(entries: Sequence[Entry]) -> dict[str, Origin]:
    """By top-level name. Titles and usernames can both hold `_`, so the receipts say where one ends."""
    matches = [(entry, found) for entry in entries if (found := BLACKBOARD.match(entry.parts[0]))]
    people: dict[str, tuple[str, str]] = {}
    listed: dict[str, re.Match[str]] = {}
    for entry, found in matches:
        if found["receipt"]:
            text = _receipt(entry)
            if person := re.search(r"^(?:Name|Naam): *(.*) \((.+)\)\s*$", text, re.MULTILINE):
                people[found["who"]] = person[2], person[1]
            listed |= dict.fromkeys(re.findall(r"^\s+(?:Filename|Bestandsnaam): *(.*\S)", text, re.MULTILINE), found)
    titles = {who.removesuffix(user) for who, (user, _) in people.items() if who.endswith(f"_{user}")}
    title = titles.pop() if len(titles) == 1 else _shared_start([found["who"] for _, found in matches])

    origins = {}
    for name, found in ({entry.parts[0]: found for entry, found in matches} | listed).items():
        student, full_name = people.get(found["who"], (found["who"].removeprefix(title), ""))
        moment = "{}-{}-{}T{}:{}:{}".format(*found["date"].split("-"))
        receipt = bool(found["receipt"]) and name == found.string
        origins[name] = Origin(student, full_name, "Blackboard", moment, receipt=receipt)
    return origins


def origins(entries: Sequence[Entry], sure: bool = False) -> list[Origin | None]:
    """For the entries of one folder. `sure` is for a folder that could as well be one learner's."""
    blackboard = _blackboard(entries)
    return [
        blackboard.get(entry.parts[0])
        or _by_name(entry)
        or (canvas(entry.parts[0], sure) if len(entry.parts) == 1 else None)
        for entry in entries
    ]
