"""Build every lesson, check that it grades fairly, and write the result."""

import json
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any

from autograder import storage
from autograder.course import handout
from autograder.course import model as courses
from autograder.course.build import mistakes, notebook
from autograder.course.model import BUILT, EDITION, PACKAGE, Course, Lesson, Notebook, text_of
from autograder.errors import UserError
from leshulp import program
from leshulp.authoring import Opgave, with_helpers
from leshulp.check.compare import Verdict, judge_here
from leshulp.check.exercise import Exercise
from leshulp.program.fetch import is_placeholder, readable
from leshulp.program.magics import as_python
from leshulp.program.needs import needed


def _verdicts(version: Notebook, opgave: Opgave) -> list[Verdict]:
    """Run the notebook's own cells, which may lack a helper or give the answer away."""
    name, given = opgave.functie.__name__, {function.__name__: function for function in opgave.bouwt_op}
    cells = [as_python(text_of(cell)) for cell in version["cells"] if cell["cell_type"] == "code"]
    whole = [statement for cell in cells for statement in readable(cell) if statement.sets.isdisjoint(given)]
    whole = [statement for statement in whole if not is_placeholder(statement, name)]
    namespace: dict[str, Any] = {name: lambda *_: NotImplemented, **given}
    for place in sorted(needed(whole, [name])):
        exec(whole[place].source, namespace)
    return judge_here(opgave.exercise, opgave.exercise.criteria, namespace[name])


def _check(lesson: Lesson, opgave: Opgave) -> None:
    for solved, blank in zip(_verdicts(lesson.source, opgave), _verdicts(lesson.release, opgave), strict=True):
        if solved.failures:
            raise UserError(f"{lesson.name}: de referentie haalt het criterium ‘{solved.criterion.name}’ niet.")
        if not blank.failures:
            raise UserError(f"{lesson.name}: een leeg antwoord haalt het criterium ‘{blank.criterion.name}’.")


def _validate(name: str, exercise: Exercise) -> None:
    if len({repr(case.expected) for case in exercise.examples if not case.refused}) < 2:
        raise UserError(f"{name}: geef minstens twee geldige voorbeelden met een verschillende uitkomst.")
    for criterion in exercise.criteria:
        if not any(case.public for case in criterion.cases):
            raise UserError(f"{name}: het criterium ‘{criterion.name}’ heeft geen openbare gevallen.")
    if not sum(criterion.points for criterion in exercise.criteria) > 0:
        raise UserError(f"{name}: de opgave is geen punten waard.")


def _lesson(root: Path, number: int, name: str, opgave: Opgave) -> Lesson:
    _validate(name, opgave.exercise)
    for function in opgave.bouwt_op:
        with_helpers(function)  # It raises for one that the sandbox could not be given.
    source, release = notebook.generate(root / PACKAGE / f"les_{name}" / "les.md", name, opgave)
    title = text_of(release["cells"][0]).partition("\n")[0].lstrip("# ")
    public = json.loads(json.dumps(asdict(mistakes.public_exercise(opgave, name))))
    lesson = Lesson(number, name, title, source, release, public)
    _check(lesson, opgave)
    return lesson


def in_memory(root: Path) -> Course:
    try:
        exercises = courses.import_exercises(root)
        lessons = [_lesson(root, number, *item) for number, item in enumerate(exercises.items(), 1)]
    except (UserError, OSError):
        raise
    except Exception as error:  # The course is the instructor's code.
        own = [frame for frame in traceback.extract_tb(error.__traceback__) if PACKAGE in frame.filename]
        where = f" ({own[-1].filename}, regel {own[-1].lineno})" if own else ""
        raise UserError(f"De cursus bevat een fout{where}: {type(error).__name__}: {error}") from error
    if len({lesson.function for lesson in lessons}) != len(lessons) or not lessons:
        raise UserError("Een cursus heeft minstens één les, en elke les een functie met een eigen naam.")
    return Course(root, courses.stamp_of(root), lessons)


def _holds_answer(path: Path, lesson: Lesson) -> bool:
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError, KeyError):
        return False
    return any(program.defines(text_of(cell), lesson.function) for cell in cells)


def build(path: Path | None, check_only: bool) -> list[Path]:
    """Returns the files that were out of date."""
    root = courses.locate(path)
    course, folder = in_memory(root), courses.notebooks_folder(root)
    fields = ("name", "title", "source", "release", "public")
    lessons = ",\n".join(json.dumps({f: getattr(lesson, f) for f in fields}) for lesson in course.lessons)
    outputs = {
        root
        / PACKAGE
        / BUILT: f'{{"edition": {EDITION}, "stamp": "{course.stamp}", "lessons": [\n{lessons}\n]}}\n'.encode()
    }
    if folder.parent == root:
        outputs |= {folder / name: data for name, data in handout.files(course).items()}

    stale = [target for target, data in outputs.items() if not target.is_file() or target.read_bytes() != data]
    if not check_only:
        for lesson in course.lessons:
            if _holds_answer(folder / lesson.file, lesson):
                raise UserError(f"In {folder / lesson.file} staat een antwoord. Verplaats dat bestand eerst.")
        for target in stale:
            storage.write(target, outputs[target])
    return stale
