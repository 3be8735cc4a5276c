"""Generated classes: every notebook differs, a third are wrong, and all carry outputs as saved ones do."""

import json
import tomllib
import zipfile
from random import Random

import msgspec
import nbformat
from nbclient import NotebookClient

from autograder.course import handout, sample
from support import COURSE, LESSONS, ROOT, all_three, write

SETS = "abc"  # These and no later ones, so that the class stays the same from commit to commit.
ANSWERS = [
    answer
    for letter in SETS
    for answer in tomllib.loads((ROOT / f"tests/answers/set_{letter}.toml").read_text(encoding="utf-8"))["answer"]
]


def prepare(folder):
    write(folder, all_three())
    handout.place(COURSE, folder)


def run_all(folder, lesson):
    notebook = nbformat.read(folder / lesson.file, 4)
    NotebookClient(notebook, store_widget_state=False, resources={"metadata": {"path": folder}}).execute()
    return json.loads(nbformat.writes(notebook))


def _drawn(lesson, random, fits):
    right = random.random() >= sample.WRONG
    sources = [answer for answer in ANSWERS if answer["exercise"] == lesson.function and fits(answer["source"])]
    return random.choice([answer for answer in sources if answer["right"] == right] or sources)["source"]


def plain(number, lesson, random):
    return _drawn(lesson, random, lambda source: "sklearn" not in source)


def with_endless_loops(number, lesson, random):
    """One learner in twenty has one, in one lesson."""
    if number % 20 == 0 and number % 3 == lesson.number - 1:
        return f"def {lesson.function}(*argumenten):\n    while True:\n        pass\n"
    return plain(number, lesson, random)


def with_numpy(number, lesson, random):
    """One learner in three uses it in every lesson, and the others in none."""
    uses_numpy = number % 3 == 0
    return _drawn(lesson, random, lambda source: "sklearn" not in source and ("numpy" in source) == uses_numpy)


def with_scikit_learn(number, lesson, random):
    """As often as among the sample answers, which aim at variety."""
    return _drawn(lesson, random, lambda source: True)


def moodle_zip(path, saved, numbers, answer=plain):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in numbers:
            random = Random(number)
            for lesson in LESSONS:
                source = answer(number, lesson, random)
                texts = {part.id: f"Antwoord van voorbeeld {number}." for part in lesson.questions}
                texts[lesson.function] = "# voorbeeld\n" * (number % 7) + f"{source}\nvoorbeeld_{number} = {number}"
                notebook = sample.answered(saved[lesson], texts)
                name = f"Voorbeeld {number}_{number}_assignsubmission_file/{lesson.file}"
                archive.writestr(name, msgspec.json.format(msgspec.json.encode(notebook), indent=1))
    return path
