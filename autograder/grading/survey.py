"""Find each lesson's versions among one learner's files, and have each of them examined."""

import errno
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.course.model import Lesson
from autograder.course.scope import covers
from autograder.flaws import Flaw
from autograder.grading.evidence import Evidence, Obstacle
from autograder.grading.examine import Beside, Examiner
from autograder.grading.inventory import Candidate, Found, Inventory, is_named_in
from autograder.grading.record import Answer, OtherFile, Record, Unused, Version
from autograder.grading.unwalling import Answered
from autograder.intake.attempts import Attempt
from autograder.notebook.read import Document
from autograder.notebook.recognise import Work
from autograder.notes import Note, note
from autograder.storage import digest

MAX_VERSIONS = 5  # of one lesson in one attempt
FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


def _evidence(examiner: Examiner, lesson: Lesson, work: Work, beside: Beside) -> Evidence:
    try:
        return examiner.examine(lesson, work, beside)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in FULL_DISK:
            raise  # That stops the run.
        fault = note(Obstacle.GRADER_FAULT, error=f"{type(error).__name__}: {error}")
        return Evidence(code="", findings={}, answers=dict(work.answers), notes=(fault,))


@dataclass
class LessonSurvey:
    """Goes through the attempts in their order, for one lesson."""

    examiner: Examiner
    inventory: Inventory
    lesson: Lesson
    stays_walled: Callable[[Lesson, Document], bool]
    versions: list[tuple[Version, Candidate]] = field(default_factory=list)
    too_many: list[Found] = field(default_factory=list)
    _examined: dict[object, Evidence] = field(default_factory=dict)

    def _version(self, candidate: Candidate, attempt: Attempt) -> Version:
        document = candidate.found.document
        beside = self.inventory.beside(document, self.lesson, as_of=attempt)
        inputs = (document.digest, *(other.digest for other in beside.notebooks.values()), *beside.files.items())
        if inputs not in self._examined:
            is_walled = self.stays_walled(self.lesson, document)
            examiner = self.examiner.without_native_wall() if is_walled else self.examiner
            self._examined[inputs] = _evidence(examiner, self.lesson, candidate.work, beside)

        uses_files = any(is_named_in(document, name) for name in beside.files)
        modules = digest(repr(sorted(beside.files.items()))) if uses_files else ""
        version = Version(
            lesson=self.lesson.name,
            attempt=attempt.id,
            file=candidate.found.file,
            name=document.name,
            digest=document.digest,
            own_part=digest(candidate.work.content + modules),
            answer=candidate.answer,
            evidence=self._examined[inputs],
            modules=modules,
        )
        return self._dated(version, attempt)

    def _dated(self, version: Version, attempt: Attempt) -> Version:
        """An unchanged notebook that does something else, through a file beside it, is as new as that file."""
        same_file = [known for known, _ in self.versions if known.digest == version.digest]
        if not same_file or version.file.since == attempt.id:
            return version
        before = same_file[-1]
        since = before.file.since if before.evidence.findings == version.evidence.findings else attempt.id
        return replace(version, file=replace(version.file, since=since))

    def _within_limit(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        distinct = list(dict.fromkeys(candidate.work.content for candidate in candidates))
        for candidate in candidates:
            if candidate.work.content in distinct[:MAX_VERSIONS]:
                yield candidate
            else:
                self.too_many.append(candidate.found)

    def _with_later_files(self, attempt: Attempt) -> None:
        """An attempt without this lesson may bring the module or the earlier notebook that its answer lacked."""
        answered = [pair for pair in self.versions if pair[0].answer != Answer.UNTOUCHED]
        if not answered:
            return
        before, candidate = answered[-1]
        if before.is_obstructed or before.modules:
            version = self._version(candidate, attempt)
            if version.evidence.findings != before.evidence.findings:
                self.versions.append((version, candidate))

    def run(self) -> None:
        for attempt in self.inventory.attempts:
            is_offered = covers(attempt.lessons, self.lesson)
            candidates = self.inventory.candidates(self.lesson, attempt) if is_offered else []
            for candidate in self._within_limit(candidates):
                self.versions.append((self._version(candidate, attempt), candidate))
            if not candidates:
                self._with_later_files(attempt)


def _why_unused(found: Found) -> Note:
    return note(Unused.NOT_ASKED, lesson=found.home.number) if found.home else note(Unused.NO_LESSON)


@dataclass(frozen=True)
class Surveyor:
    examiner: Examiner
    course_lessons: Sequence[Lesson]
    lessons: Sequence[Lesson]  # those that the results folder is about
    course_files: Mapping[str, bytes]
    kept_walled: Collection[Answered]  # also under `--zonder-afscherming`

    def inventory(self, record: Record, kept: Path) -> Inventory:
        return Inventory(record.attempts, kept, self.course_lessons, self.course_files)

    def survey(self, record: Record, inventory: Inventory) -> tuple[Record, dict[tuple[str, str], Work]]:
        """The record with its versions, and the work in each by lesson and digest."""

        def stays_walled(lesson: Lesson, document: Document) -> bool:
            return Answered(record.learner.key, lesson.name, document.digest) in self.kept_walled

        unused = {found: _why_unused(found) for found in inventory.notebooks}
        versions, works = [], {}
        for lesson in self.lessons:
            survey = LessonSurvey(self.examiner, inventory, lesson, stays_walled)
            survey.run()
            for version, candidate in survey.versions:
                versions.append(version)
                works[lesson.name, version.digest] = candidate.work
                unused.pop(candidate.found, None)
            unused |= dict.fromkeys(survey.too_many, note(Flaw.TOO_MANY_VERSIONS, limit=MAX_VERSIONS))

        others = [
            OtherFile(found.attempt.id, found.file.since, found.document.name, why) for found, why in unused.items()
        ]
        surveyed = replace(
            record,
            versions=tuple(versions),
            other_files=(*others, *inventory.unparsed()),
            examined=tuple(lesson.name for lesson in self.lessons),
        )
        return surveyed, works
