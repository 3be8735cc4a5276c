import errno
import re


class UserError(Exception):
    """A reason why a command cannot go on, as one Dutch line for whoever typed it."""


def cause_of(error: OSError) -> str:
    causes = {
        errno.ENOSPC: "de schijf is vol",
        errno.EDQUOT: "de schijf is vol",
        errno.EACCES: "geen toegang (staat het bestand nog open, bijvoorbeeld in Excel?)",
        errno.EROFS: "de schijf is alleen-lezen",
    }
    return causes.get(error.errno or 0, error.strerror or str(error))


def printable(line: str) -> str:
    """Names and messages come from learners, and may not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def as_argument(value: object) -> str:
    """For a command in a message. A name that a shell would take for more than text is left to be typed."""
    text = str(value)
    if re.fullmatch(r"[\w./:@+][\w./:@+-]*", text):
        return text
    return "…" if re.search(r'^-|["`$!%\x00-\x1f]|\\$', text) else f'"{text}"'
