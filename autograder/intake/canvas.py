"""The names in a Canvas download. A plain file can look like one, so they are read together."""

import re
from collections.abc import Sequence

from autograder.intake.origin import Origin
from autograder.lists import Lms

_NAME = r"(?P<name>[\d_]*[^\sA-Z\d_][^\sA-Z]*?)_(?P<late>LATE_)?"
_LONG, _SHORT = r"[1-9]\d{2,18}", r"[1-9]\d{0,18}"
_TYPED = r"(?:link|text)\.html"
ANONYMOUS = re.compile(rf"(?:LATE_)?anon_(?:LATE_)?(?P<id>[^\W_]+)_(?:(?P<file>\d{{1,19}})_.+|{_TYPED})")
# A name can hold digits too, so long numbers are tried first.
NAMED = [re.compile(rf"{_NAME}(?P<id>{number})_(?:(?P<file>{number})_.+|{_TYPED})") for number in (_LONG, _SHORT)]
LESSON_OR_YEAR = re.compile(r"\d\d?|20\d\d")


def _match(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in (ANONYMOUS, *NAMED))), None)


def origin_of(name: str) -> Origin | None:
    if not (found := _match(name)):
        return None
    if found.re is ANONYMOUS:
        return Origin(f"anon_{found['id']}", "", Lms.CANVAS, flagged_late="LATE_" in name[: found.start("id")])
    return Origin(found["id"], found["name"], Lms.CANVAS, flagged_late=bool(found["late"]))


def attachment_of(name: str) -> int | None:
    """Canvas numbers uploads as they come, which orders the attempts of different downloads."""
    found = _match(name)
    return int(found["file"]) if found and found["file"] else None


def is_download(origins: Sequence[Origin]) -> bool:
    """Whether names that each fit are believable together, as `opdracht_1_1234567_anna.ipynb` and its like are not."""
    people = {(origin.student, origin.name) for origin in origins}
    numbers = {number for number, _ in people}
    names = {name for _, name in people}
    if not people or len(numbers) != len(people):
        return False
    return len(names) > 1 or not any(LESSON_OR_YEAR.fullmatch(number) for number in numbers)
