"""All that one learner's kept files hold: notebooks, their own modules, and what cannot be read."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from autograder.course.model import Lesson
from autograder.flaws import Flaw
from autograder.grading.examine import Beside
from autograder.grading.record import Answer, OtherFile, Unused
from autograder.intake import contents, entries, filenames
from autograder.intake.attempts import Attempt, File
from autograder.intake.contents import Unparsed
from autograder.intake.entries import Ignored
from autograder.notebook import recognise
from autograder.notebook.read import Document
from autograder.notebook.recognise import Work
from autograder.notes import Note, note
from leshulp.program.fetch import readable
from leshulp.program.magics import as_python

READ_AHEAD = 60  # code cells of a notebook
MAX_BESIDE = 2**20  # bytes of one module or data file
BESIDE_ENDINGS = (".py", ".txt", ".csv", ".json")  # Any other file lies there only if the code names it.


@dataclass(frozen=True, eq=False)
class Found:
    """A notebook in an attempt."""

    attempt: Attempt
    file: File
    document: Document
    home: Lesson | None  # the lesson whose notebook it once was


@dataclass(frozen=True)
class Candidate:
    """A notebook that may be a version of a lesson."""

    found: Found
    work: Work
    answer: Answer


def contents_of(file: File, kept: Path) -> Iterable[Document | Unparsed]:
    if isinstance(file.kept, Note):
        return [Unparsed(file.name, file.kept)]
    try:
        return contents.of(entries.of_file(kept / file.kept, (file.name,)))
    except FileNotFoundError:
        return [Unparsed(file.name, note(Flaw.CANNOT_OPEN))]


def _name_at_home(name: str, attempt: Attempt, notebook: str) -> str:
    """A file's path as seen from the notebook, without what the LMS put in front."""
    path, folder = PurePosixPath(name), PurePosixPath(notebook).parent
    if folder.parts and path.is_relative_to(folder):
        return str(path.relative_to(folder))
    return filenames.as_uploaded(path.name, attempt.origin) if len(path.parts) == 1 else path.name


def _may_be_opened(file: str, document: Document) -> bool:
    name = PurePosixPath(file).name
    return name.lower().endswith(BESIDE_ENDINGS) or any(cell.is_code and name in cell.text for cell in document.cells)


class Inventory:
    def __init__(
        self,
        attempts: Sequence[Attempt],
        kept: Path,
        course_lessons: Sequence[Lesson],
        course_files: Mapping[str, bytes],
    ) -> None:
        self.attempts = attempts
        self._course_lessons = course_lessons
        self._course_files = course_files
        self._works: dict[tuple[Found, Lesson], Work] = {}
        self.notebooks: list[Found] = []
        self._unparsed: list[tuple[Attempt, File, Unparsed]] = []
        for attempt in attempts:
            for file in attempt.files:
                for content in contents_of(file, kept):
                    if isinstance(content, Unparsed):
                        self._unparsed.append((attempt, file, content))
                    else:
                        self.notebooks.append(Found(attempt, file, content, recognise.home_of(content, course_lessons)))

    @property
    def size(self) -> int:
        """Roughly, the bytes that it holds."""
        documents = sum(found.document.size for found in self.notebooks)
        return documents + sum(len(content.data) for _, _, content in self._unparsed)

    def read_ahead(self) -> None:
        """Do now what examining each lesson's newest notebook starts with, so that it is found in the caches."""
        for lesson, found in {found.home: found for found in self.notebooks if found.home}.items():
            for cell in self._work(found, lesson).cells[:READ_AHEAD]:
                readable(as_python(cell.text))

    def _work(self, found: Found, lesson: Lesson) -> Work:
        if (found, lesson) not in self._works:
            self._works[found, lesson] = recognise.work_in(found.document, lesson)
        return self._works[found, lesson]

    def _written(self, lesson: Lesson, among: Sequence[Found]) -> list[Found]:
        return [found for found in among if found.home in (lesson, None) and self._work(found, lesson).attempted]

    def _borrowed(self, lesson: Lesson, among: Sequence[Found]) -> Iterator[Found]:
        """Every answer may be typed into one lesson's notebook.

        A function that a later lesson builds on is often pasted there, and then replaces no answer.
        """
        for found in among:
            if found.home and found.home != lesson and self._work(found, lesson).defined:
                is_pasted = lesson.function in found.home.exercise.builds_on
                if not (is_pasted and self._written(lesson, self.notebooks)):
                    yield found

    def candidates(self, lesson: Lesson, attempt: Attempt) -> list[Candidate]:
        own = [found for found in self.notebooks if found.attempt is attempt]
        answers = dict.fromkeys(self._written(lesson, own), Answer.WRITTEN)
        if not answers:
            answers = dict.fromkeys(self._borrowed(lesson, own), Answer.BORROWED)
        answers |= {found: Answer.UNTOUCHED for found in own if found.home == lesson and found not in answers}
        return [Candidate(found, self._work(found, lesson), answer) for found, answer in answers.items()]

    def beside(self, document: Document, lesson: Lesson, as_of: Attempt) -> Beside:
        """What a notebook could use when this attempt came in, whichever lessons that was offered for."""
        so_far = {attempt.id for attempt in self.attempts[: self.attempts.index(as_of) + 1]}
        known = [found for found in self.notebooks if found.attempt.id in so_far]
        notebooks = {}
        for earlier in self._course_lessons[: lesson.number - 1]:
            if written := self._written(earlier, known):
                notebooks[earlier] = written[-1].document

        files = {
            _name_at_home(content.name, attempt, document.name): content.data
            for attempt, _, content in self._unparsed
            if attempt.id in so_far
            if 0 < len(content.data) <= MAX_BESIDE
        }
        wanted = [name for name in files if name not in self._course_files and _may_be_opened(name, document)]
        return Beside(notebooks, {name: files[name] for name in wanted})

    def _why_unparsed(self, content: Unparsed) -> Note:
        if any(f"/{content.name}".endswith(f"/{name}") for name in self._course_files):
            return note(Ignored.OF_THE_COURSE)
        if not content.name.lower().endswith(".py"):
            return content.reason
        if any(f"def {lesson.function}(".encode() in content.data for lesson in self._course_lessons):
            is_imported = any(is_named_in(found.document, content.name) for found in self.notebooks)
            return note(Unused.OWN_MODULE) if is_imported else note(Flaw.SCRIPT)
        return note(Unused.OWN_MODULE) if self.notebooks else content.reason

    def unparsed(self) -> list[OtherFile]:
        return [
            OtherFile(attempt.id, file.since, content.name, self._why_unparsed(content))
            for attempt, file, content in self._unparsed
        ]


def is_named_in(document: Document, file: str) -> bool:
    """Whether a notebook's code may use a module or a data file, going by its name."""
    name = re.escape(re.split(r"[/_]", re.sub(r"(-\d+)?\.\w+$", "", file))[-1])
    use = re.compile(rf"(\bimport |\bfrom |%run |[\"'])[\w./]*{name}\b")
    return any(use.search(cell.text) for cell in document.cells if cell.is_code and not cell.is_demo)
