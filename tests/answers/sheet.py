"""Print what the check tells the writer of each answer in a set, for a judge who has seen nothing else.

python tests/answers/sheet.py SET
"""

import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import oplossingen
from leshulp import controleer
from leshulp.check.diagnose import State

FOLDER = Path(__file__).parent
OPGAVEN = {opgave.functie.__name__: opgave for opgave in oplossingen.opgaven().values()}
STUB = "Je functie stopt nog bij `raise NotImplementedError()`."


class Message(NamedTuple):
    seen: str  # the failing call, and the line that is pointed at
    cause: str  # empty if none is named
    question: str = ""


def answers(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))["answer"]


def check(answer):
    return controleer(OPGAVEN[answer["exercise"]].compile(answer["source"]))


def messages(result):
    """In the order of the screen."""
    found = [Message("", STUB)] if result.has(State.NOT_ATTEMPTED) else []
    for finding in result.mistakes:
        seen = f"{finding.call} {finding.line}".strip()
        found += [Message(seen, cause.explanation, cause.question) for cause in finding.causes] or [Message(seen, "")]
    return found


def main(name):
    for number, answer in enumerate(answers(name)):
        if shown := messages(check(answer)):
            print(f"## {number}\n\n```python\n{answer['source']}```\n")
        for place, message in enumerate(shown):
            if message.cause:
                print(
                    f"{number}.{place} SEEN: {message.seen}\n    CAUSE: {message.cause}\n    QUESTION: {message.question}\n"
                )


if __name__ == "__main__":
    main(sys.argv[1])
