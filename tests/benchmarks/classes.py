"""Generated classes: every notebook differs, a third are wrong, and all carry outputs as saved ones do."""

import json
import tomllib
import zipfile
from random import Random

import nbformat
from nbclient import NotebookClient

from autograder.course import handout, sample
from support import COURSE, LESSONS, ROOT, all_three, write

ANSWERS = [
    answer
    for path in sorted((ROOT / "tests/answers").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]


def prepare(folder):
    write(folder, all_three())
    handout.place(COURSE, folder)


def run_all(folder, lesson):
    notebook = nbformat.read(folder / lesson.file, 4)
    NotebookClient(notebook, store_widget_state=False, resources={"metadata": {"path": folder}}).execute()
    return json.loads(nbformat.writes(notebook))


def _answer(name, random, endless, heavy):
    if endless:
        return f"def {name}(*argumenten):\n    while True:\n        pass\n"
    right = random.random() >= sample.WRONG
    pool = [a["source"] for a in ANSWERS if (a["exercise"], a["right"]) == (name, right)]
    return random.choice([source for source in pool if heavy or "sklearn" not in source])


def moodle_zip(path, saved, numbers, endless=0.0, heavy=False):
    """With `heavy`, as many answers use scikit-learn as among the sample answers, which aim at variety."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in numbers:
            random = Random(number)
            for lesson in LESSONS:
                stuck = endless and number % round(1 / endless) == 0 and number % 3 == lesson.number - 1
                source = _answer(lesson.function, random, stuck, heavy)
                texts = {part.id: f"Antwoord van voorbeeld {number}." for part in lesson.questions}
                texts[lesson.function] = "# voorbeeld\n" * (number % 7) + f"{source}\nvoorbeeld_{number} = {number}"
                notebook = sample.answered(saved[lesson], texts)
                name = f"Voorbeeld {number}_{number}_assignsubmission_file/{lesson.file}"
                archive.writestr(name, json.dumps(notebook, indent=1))
    return path
