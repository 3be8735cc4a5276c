import re


class UserError(Exception):
    """A reason why a command cannot go on, as one Dutch line for whoever typed it."""


def printable(line: str) -> str:
    """Names and messages come from learners, and may not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)
