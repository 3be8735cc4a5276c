"""Read from a plain file's or folder's name whose it is."""

import re
from collections.abc import Mapping, Sequence

from autograder.course.model import ASSIGNMENT, Lesson

# Words that say which lesson or version something is, and not whose.
NUMBERED = "les|week|deel|opgave|opdracht|notebooks?|poging|attempt|versie|v|untitled"
GENERIC = rf"(?:{NUMBERED})[ _-]?\d{{0,2}}|(?:copy|kopie)(?: of| van|\d*)|oud|nieuw|mijn-werk|{ASSIGNMENT}"
COPY_MARK = r"\(\d+\)"


def _without(words: str, name: str) -> str:
    return re.sub(rf"(?<![^\W_])(?:{words})(?![^\W_])", "", name, flags=re.IGNORECASE).strip(" _-.")


def owner(name: str, lessons: Sequence[Lesson]) -> str:
    """What is left without extension, lesson and version. Empty for a name such as "les 1 (2).ipynb"."""
    name = re.sub(rf"\.(ipynb|zip|pdf|html|py|json|txt)\b|{COPY_MARK}", "", name, flags=re.IGNORECASE)
    titles = [
        title for lesson in lessons for title in (lesson.name, lesson.name.lstrip("0123456789_"), lesson.function)
    ]
    return _without("|".join([*map(re.escape, sorted(titles, key=len, reverse=True)), GENERIC]), name)


def of_loose_files(held: Mapping[str, set[Lesson]], lessons: Sequence[Lesson]) -> dict[str, str]:
    """The owners of files that lie side by side, given the lessons that each one holds."""
    owners = {name: owner(name, lessons) for name in held}
    # In "jan_01" the number is a lesson only if that is so in every file; in "student_01" it may be the learner.
    numbers = {
        name: int(found[0]) for name in held if (found := re.findall(r"(?<![^\W_])\d\d?(?![^\W_])", owners[name]))
    }
    agree = all(number in [lesson.number for lesson in held[name]] for name, number in numbers.items() if held[name])
    if agree and len(set(numbers.values())) > 1:
        owners = {name: _without(r"\d\d?", text) for name, text in owners.items()}
    spellings = {text.casefold(): text for text in reversed(owners.values())}
    return {name: spellings[text.casefold()] for name, text in owners.items()}
