"""The receipts that nbgrader's exchange leaves in `{student}/{assignment}/`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

from autograder.intake import lms
from autograder.intake.entries import Entry, Ignored
from autograder.intake.origin import Collected, Origin

TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"
HOURS_FROM_UTC = {"UTC": 0, "GMT": 0, "CET": 1, "CEST": 2}


def moment_of(timestamp: str) -> datetime | None:
    """nbgrader writes "2027-02-01 22:59:00.123456 UTC". Another zone's name can mean several things."""
    found = re.fullmatch(r"(?P<clock>.+?) ?(?P<zone>[A-Z]{3,5})?", timestamp.strip())
    if not found or (found["zone"] or "UTC") not in HOURS_FROM_UTC:
        return None
    zone = timezone(timedelta(hours=HOURS_FROM_UTC[found["zone"] or "UTC"]))
    try:
        moment = datetime.fromisoformat(found["clock"])
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def is_collected(entries: list[Entry]) -> bool:
    return any(entry.parts[-1] == TIMESTAMP for entry in entries)


def dated(origin: Origin, entries: list[Entry]) -> Iterator[tuple[Origin, Entry]]:
    """One learner's entries. Those in a folder with a timestamp get that time."""
    receipts = {entry.parts: lms.text_of(entry) for entry in entries if entry.parts[-1] in (TIMESTAMP, SECRET)}
    by_folder = {}
    for (*folder, name), text in receipts.items():
        if name == TIMESTAMP:
            secret = receipts.get((*folder, SECRET))
            collected = Collected(folder[-1], text, secret) if secret and folder else None
            by_folder[tuple(folder)] = replace(origin, handed_in=moment_of(text), collected=collected)

    for entry in entries:
        around = (entry.parts[:end] for end in reversed(range(len(entry.parts))))
        own = next((by_folder[folder] for folder in around if folder in by_folder), origin)
        yield own, entry.set_aside(Ignored.RECEIPT) if entry.parts in receipts else entry
