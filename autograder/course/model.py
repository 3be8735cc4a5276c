"""A built course: a folder with `oplossingen/` and `notebooks/`, as `cursus bouw` left it."""

import hashlib
import json
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from autograder import storage
from autograder.errors import UserError, as_argument
from leshulp.authoring import Opgave
from leshulp.check.exercise import Exercise

PACKAGE = "oplossingen"
BUILT = "gebouwd.json"
ASSIGNMENT = "verwarringsmatrix"
DEMO = "demo"  # the tag of a cell that grading can skip
CODE_STUB = "# Schrijf hier je code, en haal de regel hieronder weg.\nraise NotImplementedError()"
# Enter puts the cursor at the start of the cell, so the answer lands on the empty line above the instruction.
TEXT_STUB = "\n\n*Klik hier, druk op Enter en typ je antwoord. Sluit af met Shift+Enter.*"
EARLIER_TEXT_STUB = "*Dubbelklik hier en schrijf je antwoord.*"  # in notebooks that were handed out before
FORMAT = 1
EDITION = 2  # of the build. The first left the model answers of questions with points in the notebooks.

Cell = dict[str, Any]
Notebook = dict[str, Any]


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def nbgrader_of(cell: Cell) -> dict[str, Any]:
    metadata: dict[str, Any] = cell["metadata"].get("nbgrader", {})
    return metadata


def without_stub(text: str) -> str:
    """What a learner wrote in the answer cell of an open question."""
    for stub in TEXT_STUB.strip(), EARLIER_TEXT_STUB:
        text = text.replace(stub, "")
    return text.strip()


class Part(NamedTuple):
    """A cell that carries points: a criterion or an open question."""

    id: str
    title: str
    points: float


def question_in(cell: Cell) -> str:
    """An open question's text is the last paragraph of the cell before its answer cell."""
    return " ".join(text_of(cell).rpartition("\n\n")[2].split())


def questions_in(notebook: Notebook) -> list[Part]:
    return [
        Part(meta["grade_id"], question_in(before), meta["points"])
        for before, cell in pairwise(notebook["cells"])
        if cell["cell_type"] == "markdown" and (meta := nbgrader_of(cell))
    ]


@dataclass(frozen=True, eq=False)
class Lesson:
    number: int
    name: str  # of its notebook, without the extension
    title: str
    source: Notebook  # with solution and hidden tests
    release: Notebook
    public: dict[str, Any]  # the exercise as `controleer` knows it

    def __repr__(self) -> str:
        return f"<Lesson {self.name}>"

    @property
    def function(self) -> str:
        return str(self.public["name"])

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.from_json(self.public)

    @cached_property
    def criteria(self) -> list[Part]:
        return [Part(f"{self.function}-{c['name']}", c["title"], c["points"]) for c in self.public["criteria"]]

    @cached_property
    def questions(self) -> list[Part]:
        return questions_in(self.release)

    @cached_property
    def maximum(self) -> float:
        return sum(part.points for part in self.criteria + self.questions)

    @cached_property
    def tests(self) -> dict[str, Cell]:
        """The test cells with their hidden part, by grade id."""
        cells = {nbgrader_of(cell).get("grade_id"): cell for cell in self.source["cells"]}
        return {part.id: cells[part.id] for part in self.criteria}


@dataclass(frozen=True)
class Course:
    root: Path
    stamp: str
    lessons: list[Lesson]
    edition: int = EDITION


def installed() -> Path:
    spec = find_spec(PACKAGE)
    if not spec or not spec.origin:
        raise UserError("De meegeleverde cursus ontbreekt. Geef een cursus op met --cursus.")
    return Path(spec.origin).parent.parent


def locate(path: Path | None) -> Path:
    root = path.resolve() if path else installed()
    if not (root / PACKAGE / "__init__.py").is_file():
        raise UserError(f"{root} is geen cursus: de map {PACKAGE} ontbreekt. Maak er een met ‘cursus kopieer’.")
    return root


def notebooks_folder(root: Path) -> Path:
    """Beside the package, except in a wheel, which has no place but inside it."""
    inside = root / PACKAGE / "notebooks"
    return inside if inside.is_dir() else root / "notebooks"


def package_files(root: Path) -> dict[str, bytes]:
    return {name: data for name, data in storage.read_all(root / PACKAGE).items() if not name.startswith("notebooks/")}


def stamp_of(root: Path) -> str:
    sources = [(name, data.splitlines()) for name, data in package_files(root).items() if name != BUILT]
    return hashlib.sha256(ascii((FORMAT, sorted(sources))).encode()).hexdigest()


def read(root: Path) -> Course:
    built = json.loads((root / PACKAGE / BUILT).read_bytes())
    lessons = [Lesson(number, **lesson) for number, lesson in enumerate(built["lessons"], 1)]
    return Course(root, built["stamp"], lessons, built.get("edition", 1))


def load(path: Path | None) -> Course:
    """The course, provided that its build is up to date and so has passed the build's checks."""
    root = locate(path)
    if not (root / PACKAGE / BUILT).is_file() or (course := read(root)).stamp != stamp_of(root):
        option = f" --cursus {as_argument(path)}" if path else ""
        raise UserError(f"De cursus is gewijzigd sinds ze is gebouwd. Voer eerst ‘cursus bouw{option}’ uit.")
    return course


def import_exercises(root: Path) -> dict[str, Opgave]:
    """Import the course's own `oplossingen`, which test cells then find by that name too."""
    sys.path.insert(0, str(root))
    try:
        exercises: dict[str, Opgave] = import_module(PACKAGE).opgaven()
    finally:
        sys.path.remove(str(root))
    return exercises
