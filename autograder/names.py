"""Compare people's names as different systems write them."""

import re
import unicodedata

NUMBER = r"\b[a-z]?\d{5,}\b"  # a student number


def bare(name: str) -> str:
    """Without accents or case."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def words(name: str) -> tuple[str, ...]:
    """The same for "Berg, Zoë van den" and "Zoe van den Berg". A student number in the name is left out."""
    return tuple(sorted(word for word in re.findall(r"\w+", bare(name)) if not re.fullmatch(NUMBER, word)))


def spelling(name: str) -> tuple[str, ...]:
    """A group's name, whose order and numbers matter and whose punctuation a file name loses."""
    return tuple(re.findall(r"[^\W_]+", bare(name)))


def garbled(name: str) -> tuple[str, ...]:
    """What survives when accented letters are mangled; nothing for a name that never had any."""
    marks = r"[^\x00-\x7f]|[?_]"
    return words(re.sub(marks, "", unicodedata.normalize("NFC", name))) if re.search(marks, name) else ()


def is_blind(name: str) -> bool:
    """No name, or what Moodle shows in its place."""
    return words(re.sub(r"\d+$", "", name)) in ((), ("participant",), ("deelnemer",))


def alike(first: str, second: str) -> bool:
    return words(first) == words(second) or garbled(first) == garbled(second) != ()
