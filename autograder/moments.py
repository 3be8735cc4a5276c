"""Dates and times as people and systems write them. Without a zone, they are Dutch and Belgian time."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("Europe/Amsterdam")
MONTHS = ("jan", "feb", "mar|maa|mrt", "apr", "may|mei", "jun", "jul", "aug", "sep", "oct|okt", "nov", "dec")

_CLOCK = r"(?P<hour>\d{1,2})[:._u]?(?P<minute>\d\d)(?::(?P<second>\d\d))?\s*(?:(?P<half>[ap])\.?m\.?)?"
_YEAR_FIRST = r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"
_DAY_FIRST = r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})"
_DAY_AND_NAME = r"(?:[a-z]+\.?,? )?(?P<day>\d\d?) (?P<month>[a-z]+)\.?,? (?P<year>\d{4})"
_NAME_AND_DAY = r"(?:[a-z]+\.?,? )?(?P<month>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})"
_SPELLINGS = [re.compile(rf"{date}\D+{_CLOCK}") for date in (_YEAR_FIRST, _DAY_FIRST, _DAY_AND_NAME, _NAME_AND_DAY)]


def _month(text: str) -> int:
    for number, names in enumerate(MONTHS, 1):
        if re.match(names, text):
            return number
    return int(text)


def parse(text: str) -> datetime | None:
    """A date with a time, such as "1-2-2027 23:59" or "Sep 24, 2024 926 PM". None if it is no such thing."""
    text = " ".join(text.lower().split())
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if not found:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    try:
        day = datetime(int(found["year"]), _month(found["month"]), int(found["day"]), tzinfo=ZONE)
        return day.replace(hour=hour, minute=int(found["minute"]), second=int(found["second"] or 0)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def on_the_clock(moment: datetime) -> datetime:
    """What the clock on the wall showed, without a zone."""
    return moment.astimezone(ZONE).replace(tzinfo=None)


def comes_twice(moment: datetime) -> bool:
    """Whether the clock shows this time twice, in the night in which it is put back."""
    local = moment.astimezone(ZONE)
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def parse_deadline(text: str) -> datetime:
    """A date without a time means the end of that day. Raises ValueError with a Dutch reason."""
    moment = parse(text) or parse(f"{text} 23:59")
    if not moment:
        raise ValueError(f"‘{text}’ is geen tijdstip; schrijf het als 2027-02-01 23:59 of 1-2-2027 23:59")
    # A time that the clock skips comes out an hour later than it was written.
    is_skipped = on_the_clock(moment).hour == 3 and re.search(r"\D0?2[:.u]?\d\d(:\d\d)?\s*$", text)
    if comes_twice(moment) or is_skipped:
        raise ValueError(f"op ‘{text}’ wordt de klok verzet; kies een tijdstip vóór 2:00 of vanaf 3:00")
    return moment.replace(second=0)


def written(moment: datetime) -> str:
    clock = on_the_clock(moment)
    return f"{clock.day}-{clock.month}-{clock.year} {clock:%H:%M}"
