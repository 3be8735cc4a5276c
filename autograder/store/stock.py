"""The files that make a folder a course for stock nbgrader."""

from pathlib import Path
from string import Template

from autograder import storage
from autograder.course import handout
from autograder.course.model import ASSIGNMENT, CODE_STUB, DEMO, PACKAGE, TEXT_STUB, Course, package_files
from autograder.store.folder import COURSE_COPY

CONFIG = Path(__file__).with_name("templates") / "nbgrader_config.py.txt"


def write_course(folder: Path, course: Course) -> None:
    released = handout.files(course)
    sources = {lesson.file: storage.as_json(lesson.source) for lesson in course.lessons}
    storage.write_all(folder / "release" / ASSIGNMENT, released)
    storage.write_all(folder / "source" / ASSIGNMENT, released | sources)
    # Outside source/, because nbgrader releases every file that is in there.
    storage.write_all(folder / COURSE_COPY / PACKAGE, package_files(course.root))
    if not (folder / "nbgrader_config.py").exists():  # The instructor may have added to it.
        values = {
            "course_id": ASSIGNMENT,
            "code_stub": CODE_STUB,
            "text_stub": TEXT_STUB,
            "demo": DEMO,
            "copy": COURSE_COPY,
        }
        config = Template(CONFIG.read_text(encoding="utf-8")).substitute({k: repr(v) for k, v in values.items()})
        storage.write(folder / "nbgrader_config.py", config)
