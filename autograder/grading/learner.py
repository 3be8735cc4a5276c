"""Grade one learner, from the files that were kept to their record."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder import storage
from autograder.course.model import Course, Lesson
from autograder.grading import answer
from autograder.grading.answer import Graded
from autograder.intake import entries
from autograder.intake.entries import OF_THE_COURSE, Entry
from autograder.notebook import rebuild
from autograder.notebook.choose import Choice, Offer, choose, home_of
from autograder.notebook.read import Document, documents
from autograder.record import File, Finding, Level, Note, Record, Work, note
from autograder.sandbox.launch import Launcher
from autograder.store.folder import Folder
from leshulp.authoring import Opgave
from leshulp.check.diagnose import State


def _ungraded(lesson: Lesson, notes: list[Note], passed: bool | None) -> Work:
    state = State.NOT_ATTEMPTED if passed is False else "niet nagekeken"
    findings = {part.id: Finding(passed=passed, state=state, call="", line="", causes=[]) for part in lesson.criteria}
    return Work(digest="", code="", findings=findings, answers={}, notes=notes)


def _best(results: Sequence[Graded]) -> tuple[Graded, list[Note]]:
    best = max(results, key=lambda result: result.points)
    if len(results) == 1:
        return best, []
    names = " en ".join(f"‘{result.work.document.name}’" for result in results)
    if all(result.points == best.points for result in results):
        return best, [note(f"{names} zijn verschillende versies met evenveel punten.", Level.LOOK)]
    return best, [note(f"Het is niet duidelijk welke versie telt: {names}. De beste is nagekeken.", Level.HOLD)]


def _entry(kept: Path, file: File) -> Entry:
    if file["kept"]:
        return entries.of_file(kept / file["kept"], (file["name"],))
    return Entry((file["name"],), problem=file["problem"], ignored=file["ignored"])


@dataclass(frozen=True)
class Grader:
    course: Course
    exercises: Mapping[str, Opgave]
    lessons: Sequence[Lesson]  # those that the folder is about
    folder: Folder
    launcher: Launcher
    data_files: dict[str, bytes]

    def grade(self, record: Record) -> Record:
        try:
            return self._grade(record)
        except OSError:
            raise  # Such as a full disk, which stops the run.
        except Exception as error:
            text = f"Niet nagekeken door een fout in het nakijkprogramma ({type(error).__name__}: {error})."
            works = {lesson.name: _ungraded(lesson, [note(text, Level.HOLD)], None) for lesson in self.lessons}
            uses = [(file["name"], "niet nagekeken") for file in record["files"]]
            return record | {"lessons": works, "uses": uses, "stamp": ""}

    def _grade(self, record: Record) -> Record:
        key, everything = record["identity"]["key"], self.course.lessons
        offers = [
            Offer(file, self._sorted_out(document), home_of(document, everything))
            for file in record["files"]
            for document in documents(_entry(self.folder.kept(key), file))
        ]
        works: dict[str, Work] = {}
        used: dict[int, list[int]] = {}
        notebooks: dict[Lesson, bytes] = {}
        for lesson in self.lessons:
            works[lesson.name], graded = self._lesson(key, lesson, choose(offers, lesson, everything), notebooks)
            if graded:
                used.setdefault(id(graded.work.document), []).append(lesson.number)
        uses = [(offer.document.name, self._use(offer, used.get(id(offer.document), []))) for offer in offers]
        return record | {"lessons": works, "uses": uses}

    def _sorted_out(self, document: Document) -> Document:
        is_data = document.problem and any(f"/{document.name}".endswith(f"/{name}") for name in self.data_files)
        return Document(document.name, ignored=OF_THE_COURSE) if is_data else document

    def _use(self, offer: Offer, numbers: list[int]) -> str:
        if numbers:
            return "gebruikt voor les " + " en ".join(map(str, numbers))
        if reason := offer.document.ignored or offer.document.problem:
            return f"niet gebruikt: {reason}"
        if offer.home and not offer.is_for(offer.home):
            return f"niet gebruikt: les {offer.home.number} is niet gevraagd"
        return "niet gebruikt: " + ("een andere versie telt" if offer.home else "bevat geen antwoord dat telt")

    def _lesson(
        self, key: str, lesson: Lesson, choice: Choice, notebooks: dict[Lesson, bytes]
    ) -> tuple[Work, Graded | None]:
        paths = [self.folder.stage(stage, key) / lesson.file for stage in ("submitted", "autograded")]
        if not choice.candidates:
            paths[0].unlink(missing_ok=True)
            storage.write(paths[1], json.dumps(lesson.release))  # The formgrader needs a page to give points on.
            return _ungraded(lesson, choice.notes, False), None

        earlier = {other.file: data for other, data in notebooks.items() if other.function in lesson.exercise.builds_on}
        opgave = self.exercises[lesson.name]
        results = [
            answer.grade(lesson, opgave, work, self.launcher, self.data_files, earlier) for work in choice.candidates
        ]
        graded, doubts = _best(results)
        work = graded.work

        notebook = rebuild.submitted(lesson, work, graded.needed)
        notebooks[lesson] = json.dumps(notebook).encode()
        storage.write(paths[0], notebooks[lesson])
        storage.write(paths[1], json.dumps(rebuild.autograded(lesson, notebook, graded.findings)))

        notes = [*choice.notes, *doubts, *work.notes, *graded.notes]
        if not (name := work.document.name.rpartition("/")[2]).endswith(lesson.file):
            notes.insert(0, note(f"Gevonden in ‘{name}’."))
        shown = [text for index, text in enumerate(work.cells) if text in graded.needed or index == work.answer]
        notes = list({item["text"]: item for item in notes}.values())
        return Work(
            digest=work.document.digest,
            code="\n\n\n".join(shown),
            findings=graded.findings,
            answers=work.answers,
            notes=notes,
        ), graded
