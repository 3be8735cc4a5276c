"""Options' values, as an instructor types them."""

import re
from argparse import ArgumentTypeError
from datetime import datetime
from decimal import Decimal
from typing import Final, Literal

NONE: Final = "geen"  # takes back what the folder remembers
HIGHEST_PORT = 65535
LOWEST_BARE_PERCENTAGE = 35  # A bare 18 or 0,6 is more likely meant as points or as a fraction.


def percentage(text: str) -> str:
    found = re.fullmatch(r"(?P<number>\d{1,2}(?:[.,]\d{1,4})?) *(?P<sign>%?)", text.strip())
    value = found["number"].replace(",", ".") if found else "0"
    if not found or float(value) == 0 or (float(value) < LOWEST_BARE_PERCENTAGE and not found["sign"]):
        raise ArgumentTypeError("geef een percentage van de punten, tussen 0 en 100, zoals 60%")
    return value


def port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= HIGHEST_PORT):
        raise ArgumentTypeError(f"geef een getal van 1 tot en met {HIGHEST_PORT}")
    return int(text)


def student(text: str) -> str:
    from autograder.storage import clean

    if not text.strip():
        raise ArgumentTypeError("geef de waarde uit de kolom student, of een naam")
    return clean(text.strip())


def moment(text: str) -> datetime:
    from autograder import moments

    try:
        return moments.parse_deadline(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def deadline(text: str) -> datetime | Literal["geen"]:
    return NONE if text == NONE else moment(text)


def penalty(text: str) -> Decimal | Literal["geen"]:
    if text == NONE:
        return NONE
    if not re.fullmatch(r"\d{1,2}([.,]\d{1,2})?", text.strip()):
        raise ArgumentTypeError("geef de aftrek per dag in cijferpunten, zoals 1 of 0,5")
    return Decimal(text.strip().replace(",", "."))


def extension(text: str) -> tuple[str, datetime | None]:
    """Without a moment, it is taken back."""
    who, _, until = text.rpartition("=")
    if not who.strip():
        raise ArgumentTypeError('schrijf het als ID=TIJDSTIP, zoals "anna=2027-02-08 23:59"')
    return student(who), None if until == NONE else moment(until)
