"""Search one learner's kept files for versions of each lesson, and have each version examined."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from autograder.course.model import Lesson
from autograder.course.scope import covers
from autograder.flaws import Flaw
from autograder.grading.evidence import Evidence, Obstacle
from autograder.grading.examine import Beside, Examiner
from autograder.grading.points import digest
from autograder.grading.record import Answer, OtherFile, Record, Unused, Version
from autograder.intake import contents, entries, filenames
from autograder.intake.attempts import Attempt, File
from autograder.intake.contents import Unparsed
from autograder.intake.entries import Ignored
from autograder.notebook import recognise
from autograder.notebook.read import Document
from autograder.notebook.recognise import Work
from autograder.notes import Note, note

MAX_VERSIONS = 5  # of one lesson in one attempt
MAX_BESIDE = 2**20  # bytes of one module or data file
BESIDE_ENDINGS = (".py", ".txt", ".csv", ".json")
FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


@dataclass(frozen=True, eq=False)
class Found:
    """A notebook in an attempt."""

    attempt: Attempt
    file: File
    document: Document
    home: Lesson | None  # the lesson whose notebook it once was


def contents_of(file: File, kept: Path) -> Iterator[Document | Unparsed]:
    if isinstance(file.kept, Note):
        yield Unparsed(file.name, file.kept)
    elif not (kept / file.kept).is_file():
        yield Unparsed(file.name, note(Flaw.CANNOT_OPEN))
    else:
        yield from contents.of(entries.of_file(kept / file.kept, (file.name,)))


class Survey:
    """All that one learner's attempts hold."""

    def __init__(self, attempts: Sequence[Attempt], kept: Path, course_lessons: Sequence[Lesson]) -> None:
        self._order = {attempt.id: place for place, attempt in enumerate(attempts)}
        self._course_lessons = course_lessons
        self.notebooks: list[Found] = []
        self.unparsed: list[tuple[Attempt, File, Unparsed]] = []
        for attempt in attempts:
            for file in attempt.files:
                for content in contents_of(file, kept):
                    if isinstance(content, Unparsed):
                        self.unparsed.append((attempt, file, content))
                    else:
                        self.notebooks.append(Found(attempt, file, content, recognise.home_of(content, course_lessons)))
        self._works: dict[tuple[Found, Lesson], Work] = {}

    def _work(self, found: Found, lesson: Lesson) -> Work:
        if (found, lesson) not in self._works:
            self._works[found, lesson] = recognise.work_in(found.document, lesson)
        return self._works[found, lesson]

    def candidates(self, lesson: Lesson, among: Sequence[Found]) -> list[tuple[Found, Work, Answer]]:
        own = [(found, self._work(found, lesson)) for found in among if found.home in (lesson, None)]
        written = [(found, work, Answer.WRITTEN) for found, work in own if work.attempted]
        untouched = [(found, work, Answer.UNTOUCHED) for found, work in own if found.home and not work.attempted]
        if written:
            return written + untouched
        # Every answer typed into one lesson's notebook, or an earlier function pasted into a later one.
        others = [(found, self._work(found, lesson)) for found in among if found.home not in (lesson, None)]
        return [(found, work, Answer.BORROWED) for found, work in others if work.defined] + untouched

    def _nearness(self, attempt: Attempt, to: Attempt) -> tuple[bool, int]:
        """The same attempt is nearest, then those before it, then those after."""
        distance = self._order[attempt.id] - self._order[to.id]
        return distance > 0, abs(distance)

    def beside(self, found: Found, lesson: Lesson, course_files: Mapping[str, bytes]) -> Beside:
        """What lay beside a notebook at home, whichever lessons it was offered for."""
        notebooks = {}
        for earlier in self._course_lessons[: lesson.number - 1]:
            written = [
                other for other, _, answer in self.candidates(earlier, self.notebooks) if answer == Answer.WRITTEN
            ]
            if written:
                nearest = min(written, key=lambda other: self._nearness(other.attempt, found.attempt))
                notebooks[earlier] = nearest.document

        files: dict[str, bytes] = {}
        for attempt, _, content in sorted(self.unparsed, key=lambda item: self._nearness(item[0], found.attempt)):
            if content.name.lower().endswith(BESIDE_ENDINGS) and 0 < len(content.data) <= MAX_BESIDE:
                files.setdefault(_name_at_home(content.name, attempt, found.document.name), content.data)
        return Beside(notebooks, {name: data for name, data in files.items() if name not in course_files})

    def reason_for(self, content: Unparsed, course_files: Mapping[str, bytes]) -> Note:
        if any(f"/{content.name}".endswith(f"/{name}") for name in course_files):
            return note(Ignored.OF_THE_COURSE)
        is_answer = any(f"def {lesson.function}".encode() in content.data for lesson in self._course_lessons)
        if content.name.lower().endswith(".py") and self.notebooks and not is_answer:
            return note(Unused.OWN_MODULE)
        return content.reason


def _name_at_home(name: str, attempt: Attempt, notebook: str) -> str:
    """A file's path as seen from the notebook, without what the LMS put in front."""
    path, folder = PurePosixPath(name), PurePosixPath(notebook).parent
    if folder.parts and path.is_relative_to(folder):
        return str(path.relative_to(folder))
    return filenames.as_uploaded(path.name, attempt.origin) if len(path.parts) == 1 else path.name


@dataclass(frozen=True)
class Surveyor:
    examiner: Examiner
    course_lessons: Sequence[Lesson]
    lessons: Sequence[Lesson]  # those that the results folder is about
    course_files: Mapping[str, bytes]

    def _evidence(self, lesson: Lesson, work: Work, beside: Beside) -> Evidence:
        try:
            return self.examiner.examine(lesson, work, beside)
        except OSError as error:
            if error.errno in FULL_DISK:
                raise  # That stops the run.
            fault: Exception = error
        except Exception as error:
            fault = error
        obstacle = note(Obstacle.GRADER_FAULT, error=f"{type(fault).__name__}: {fault}")
        return Evidence(code="", findings={}, answers=dict(work.answers), notes=(obstacle,))

    def _versions(self, survey: Survey, lesson: Lesson) -> Iterator[tuple[Found, Work, Version | None]]:
        """Without a version where an attempt holds too many."""
        offered = [found for found in survey.notebooks if covers(found.attempt.lessons, lesson)]
        examined: dict[object, Evidence] = {}
        works_in: dict[int, set[str]] = {}
        for found, work, answer in survey.candidates(lesson, offered):
            works = works_in.setdefault(found.attempt.id, set())
            if work.content not in works and len(works) == MAX_VERSIONS:
                yield found, work, None
                continue
            works.add(work.content)

            beside = survey.beside(found, lesson, self.course_files)
            key = (found.document.digest, *(other.digest for other in beside.notebooks.values()), *beside.files.items())
            if key not in examined:
                examined[key] = self._evidence(lesson, work, beside)
            document = found.document
            yield (
                found,
                work,
                Version(
                    lesson.name,
                    found.attempt.id,
                    found.file,
                    document.name,
                    document.digest,
                    digest(work.content),
                    answer,
                    examined[key],
                ),
            )

    def survey(self, record: Record, kept: Path) -> tuple[Record, dict[tuple[str, str], Work]]:
        """The record with its versions, and the work in each by lesson and digest."""
        survey = Survey(record.attempts, kept, self.course_lessons)
        reasons = {found: _why_unused(found) for found in survey.notebooks}
        versions, works = [], {}
        for lesson in self.lessons:
            for found, work, version in self._versions(survey, lesson):
                if version:
                    versions.append(version)
                    works[lesson.name, version.digest] = work
                    reasons.pop(found, None)
                else:
                    reasons[found] = note(Flaw.TOO_MANY_VERSIONS, limit=MAX_VERSIONS)

        others = [OtherFile(f.attempt.id, f.file.since, f.document.name, reason) for f, reason in reasons.items()]
        for attempt, file, content in survey.unparsed:
            others.append(
                OtherFile(attempt.id, file.since, content.name, survey.reason_for(content, self.course_files))
            )
        examined = tuple(lesson.name for lesson in self.lessons)
        return replace(record, versions=tuple(versions), other_files=tuple(others), examined=examined), works


def _why_unused(found: Found) -> Note:
    return note(Unused.NOT_ASKED, lesson=found.home.number) if found.home else note(Unused.NO_LESSON)
