"""Write the hand-out as a site."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder import storage
from autograder.course import handout
from autograder.course.model import Course, Lesson, text_of
from autograder.course.web import folder, front, lite, packages, pyodide
from autograder.course.web.kernel import needs


@dataclass(frozen=True)
class Site:
    size: int  # in bytes
    lacking: list[str]  # libraries that a lesson needs and the copy of Pyodide does not have
    pyodide_host: str | None  # unless the site carries Pyodide itself


def _imports(lessons: Sequence[Lesson]) -> set[str]:
    cells = [cell for lesson in lessons for cell in lesson.release["cells"] if cell["cell_type"] == "code"]
    return {module for cell in cells for module in needs.of_code(text_of(cell))}


def write_site(course: Course, lessons: Sequence[Lesson], target: Path, pyodide_from: str) -> Site:
    """`pyodide_from` is the address or the folder of a Pyodide distribution."""
    folder.require_replaceable(target)
    python = pyodide.supply(pyodide_from, _imports(lessons))
    welcome = front.welcome_of(course)

    handed_out = handout.files(course, lessons)
    notebooks = {lesson.file: handed_out[lesson.file] for lesson in lessons}
    leshulp = {name: data for name, data in handed_out.items() if name.startswith("leshulp/")}
    description = {
        "lessons": [{"number": lesson.number, "title": lesson.title, "file": lesson.file} for lesson in lessons],
        "pyodide": python.address,
        "packages": pyodide.AT_START,
    }

    files = lite.build(handout.data_files(course) | notebooks, welcome.title) | python.files
    files["index.html"] = front.page(welcome, lessons, python)
    files["site.json"] = storage.as_json(description)
    files["python.zip"] = handout.zipped(leshulp | packages.files())
    files[".nojekyll"] = b""  # GitHub Pages would leave out files whose names start with an underscore.
    folder.replace(target, files)
    return Site(sum(map(len, files.values())), python.lacking, python.host)
