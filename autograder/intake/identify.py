"""Join the names in this run's sources to the learners that the results folder has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from autograder.course.model import Lesson
from autograder.intake import contents, refusals
from autograder.intake.attempts import Attempt
from autograder.intake.entries import Entry
from autograder.intake.origin import Lms, Origin
from autograder.intake.ownership import Reading
from autograder.intake.register import Learner, Register
from autograder.intake.sources import COPY_MARK
from autograder.names import is_blind, words
from autograder.storage import clean

History = Mapping[Learner, Sequence[Attempt]]


def path_of(reading: Reading) -> str:
    return clean(str(reading.source.path.resolve()))


def _doubled(readings: Sequence[Reading]) -> set[str]:
    """The plain names that have a file of the same name in two sources, and so may well be two people."""
    places = Counter(
        place
        for reading in readings
        for place in {
            (origin.student, entry.parts[-1])
            for origin, entry in reading.claims
            if origin.lms == Lms.NONE and not entry.is_ignored
        }
    )
    return {student for (student, _), count in places.items() if count > 1}


class Identifier:
    """Namesakes from plain folders are told apart by their source, as in `jan (klas B)`."""

    def __init__(self, history: History, readings: Sequence[Reading]) -> None:
        self._register = Register(history)
        self._doubled = _doubled(readings)
        self._source_names = Counter(reading.source.name for reading in readings)
        self._earlier: dict[str, list[tuple[Learner, Attempt]]] = {}  # by the name that their source gave
        for learner, attempts in history.items():
            for attempt in attempts:
                self._earlier.setdefault(attempt.origin.student, []).append((learner, attempt))

    def _from_this_source(self, origin: Origin, reading: Reading) -> Learner | None:
        earlier, path = self._earlier.get(origin.student, []), path_of(reading)
        same_path = [learner for learner, attempt in earlier if attempt.download.path == path]
        same_name = [learner for learner, attempt in earlier if attempt.download.name == reading.source.name]
        has_moved = len(set(same_name)) == 1 and self._source_names[reading.source.name] == 1
        return next(iter(same_path or (same_name if has_moved else [])), None)

    def _refuse_doubt(self, origin: Origin, reading: Reading) -> None:
        earlier = self._earlier.get(origin.student, [])
        rows = list(dict.fromkeys(learner.student for learner, _ in earlier))
        if len(rows) > 1 or len(self._register.matches(origin)) > 1:
            raise refusals.namesakes(reading.source, origin.student, rows)
        # Each learner's own zip may hold a folder of the same name, such as `inleveren`.
        if reading.source.is_zip and len(reading.students) == 1:
            name = COPY_MARK.sub("", reading.source.name)
            for _, attempt in earlier:
                zip_name = COPY_MARK.sub("", attempt.download.name)
                is_own_zip = attempt.download.is_zip and attempt.download.is_one_learners
                if attempt.origin.lms == Lms.NONE and is_own_zip and origin.student not in (name, zip_name):
                    raise refusals.same_folder_in_two_zips(reading.source, origin.student, attempt.download.name)

    def named(self, student: str) -> Learner:
        """For `--student`."""
        origin = Origin(student)
        if len(matches := self._register.matches(origin)) > 1:
            return next((learner for learner in matches if learner.key == student), matches[0])
        return self._register.identify(origin)

    def learner(self, origin: Origin, reading: Reading) -> Learner:
        if origin.lms != Lms.NONE:
            return self._register.identify(origin)
        if known := self._from_this_source(origin, reading):
            return known
        if origin.student in self._doubled:
            is_telling = self._source_names[reading.source.name] == 1
            label = reading.source.name if is_telling else clean(str(reading.source.path))
            return self._register.identify(replace(origin, student=f"{origin.student} ({label})"))
        self._refuse_doubt(origin, reading)
        return self._register.identify(origin)


def _from_moodle(readings: Sequence[Reading]) -> Iterator[tuple[Origin, Entry]]:
    return (claim for reading in readings for claim in reading.claims if claim[0].lms == Lms.MOODLE)


def refuse_other_assignment(
    readings: Sequence[Reading],
    known: Sequence[Learner],
    answered: set[str],
    lessons: Sequence[Lesson],
) -> None:
    """Moodle numbers its participants anew for each assignment, so two of those cannot share a folder.

    `answered` are the lessons for which the folder has work from Moodle.
    """
    seen = {(learner.student, words(learner.name)) for learner in known if learner.lms == Lms.MOODLE}
    for reading in readings:
        claims = list(_from_moodle([reading]))
        arriving = {(origin.student, words(origin.name)) for origin, _ in claims}
        named = {(origin.student, words(origin.name)) for origin, _ in claims if not is_blind(origin.name)}
        absent = {name for _, name in seen - arriving}
        if any(name in absent for _, name in named - seen):
            raise refusals.other_moodle_assignment()

        # With blind marking, all that shows is that nobody is the same and neither are the lessons.
        are_all_new = {number for number, _ in arriving}.isdisjoint(number for number, _ in seen)
        if answered and claims and are_all_new:
            held = (lesson.name for _, entry in claims for lesson in contents.lessons_in(entry, lessons))
            first = next(held, None)
            if first and answered.isdisjoint([first]) and answered.isdisjoint(held):
                raise refusals.other_moodle_assignment()
        seen |= arriving
