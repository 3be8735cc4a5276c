"""A made-up class, from the course's own model answers and known mistakes."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from autograder import storage
from autograder.course.model import Course, Lesson, Notebook, import_exercises
from leshulp.authoring import Opgave, patched

SIZE = 40
WRONG = 1 / 3
OPEN_ANSWERS = [
    "(Verzonnen) Dat hangt af van de gevolgen.",
    "(Verzonnen) Ik zou eerst een voorbeeld uitwerken, en dan pas **kiezen**.",
    "(Verzonnen) Dit vond ik lastig.",
]


def answered(notebook: Notebook, texts: Mapping[str, str]) -> Notebook:
    """The notebook with these texts typed into the cells with these ids."""
    cells = [cell | {"source": texts[cell["id"]]} if cell["id"] in texts else cell for cell in notebook["cells"]]
    return notebook | {"cells": cells}


def answer(opgave: Opgave, random: Random) -> str:
    if random.random() >= WRONG or not opgave.fouten:
        return opgave.source
    # As in a real class, a few mistakes are far more common than the rest.
    (mistake,) = random.choices(opgave.fouten, [1 / rank for rank in range(1, len(opgave.fouten) + 1)])
    return patched(opgave.source, random.choice(mistake.varianten))


def _work(lesson: Lesson, opgave: Opgave, random: Random) -> bytes:
    texts = {part.id: random.choice(OPEN_ANSWERS) for part in lesson.questions if random.random() < 0.8}
    return json.dumps(answered(lesson.release, texts | {lesson.function: answer(opgave, random)})).encode()


def _files(course: Course) -> Iterator[tuple[str, bytes]]:
    exercises, random = import_exercises(course.root), Random(0)
    for number in range(1, SIZE + 1):
        for lesson in course.lessons:
            name, data = lesson.file, _work(lesson, exercises[lesson.name], random)
            last = lesson is course.lessons[-1]
            if number == 7:
                name = f"{lesson.name} (1).ipynb"
            if number == 13 and last:
                data = data[: len(data) // 2]
            if not (number == 21 and last):
                yield f"voorbeeld-{number:02}/{name}", data


def write_class(course: Course, folder: Path) -> Path:
    storage.write_all(folder, dict(_files(course)))
    return folder
