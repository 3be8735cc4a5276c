"""Join the names in this run's sources to the learners that the results folder has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.course.model import Lesson
from autograder.intake import contents, refusals
from autograder.intake.attempts import Attempt
from autograder.intake.origin import Origin
from autograder.intake.ownership import Ownership
from autograder.intake.register import Directory, Learner, Register
from autograder.intake.sources import COPY_MARK
from autograder.lists import Lms
from autograder.names import is_blind, words
from autograder.storage import clean

History = Mapping[Learner, Sequence[Attempt]]


def _doubled(owned: Sequence[Ownership]) -> set[str]:
    """The plain names that have a file of the same name in two sources, and so may well be two people."""
    places = Counter(
        place
        for ownership in owned
        for place in {
            (origin.student, entry.parts[-1])
            for origin, entry in ownership.claims
            if origin.lms == Lms.NONE and not entry.is_ignored
        }
    )
    return {student for (student, _), count in places.items() if count > 1}


class LearnerFinder:
    """Namesakes from plain folders are told apart by their source, as in `jan (klas B)`."""

    def __init__(self, history: History, owned: Sequence[Ownership]) -> None:
        self._register = Register(history)
        self._directory = Directory(list(history))
        self._doubled = _doubled(owned)
        self._source_names = Counter(ownership.source.name for ownership in owned)
        self._earlier: dict[str, list[tuple[Learner, Attempt]]] = {}  # by the name that their source gave
        for learner, attempts in history.items():
            for attempt in attempts:
                self._earlier.setdefault(attempt.origin.student, []).append((learner, attempt))

    def _from_this_source(self, origin: Origin, ownership: Ownership) -> Learner | None:
        earlier, path = self._earlier.get(origin.student, []), ownership.source.full_path
        same_path = [learner for learner, attempt in earlier if attempt.download.path == path]
        same_name = [learner for learner, attempt in earlier if attempt.download.name == ownership.source.name]
        has_moved = len(set(same_name)) == 1 and self._source_names[ownership.source.name] == 1
        return next(iter(same_path or (same_name if has_moved else [])), None)

    def _refuse_doubt(self, origin: Origin, ownership: Ownership) -> None:
        earlier = self._earlier.get(origin.student, [])
        rows = list(dict.fromkeys(learner.student for learner, _ in earlier))
        if len(rows) > 1 or len(self._register.matches(origin)) > 1:
            raise refusals.namesakes(ownership.source, origin.student, rows)
        # Each learner's own zip may hold a folder of the same name, such as `inleveren`.
        if ownership.source.is_zip and len(ownership.students) == 1:
            name = COPY_MARK.sub("", ownership.source.name)
            for _, attempt in earlier:
                zip_name = COPY_MARK.sub("", attempt.download.name)
                is_own_zip = attempt.download.is_zip and attempt.download.is_one_learners
                if attempt.origin.lms == Lms.NONE and is_own_zip and origin.student not in (name, zip_name):
                    raise refusals.same_folder_in_two_zips(ownership.source, origin.student, attempt.download.name)

    def named(self, student: str) -> Learner:
        """For `--student`."""
        return self._directory.find(student) or self._register.identify(Origin(student))

    def learner(self, origin: Origin, ownership: Ownership) -> Learner:
        if origin.lms != Lms.NONE:
            return self._register.identify(origin)
        if known := self._from_this_source(origin, ownership):
            return known
        if origin.student in self._doubled:
            is_telling = self._source_names[ownership.source.name] == 1
            label = ownership.source.name if is_telling else clean(str(ownership.source.path))
            return self._register.identify(replace(origin, student=f"{origin.student} ({label})"))
        self._refuse_doubt(origin, ownership)
        return self._register.identify(origin)


def _brings_only_other_lessons(ownership: Ownership, answered: set[str], lessons: Sequence[Lesson]) -> bool:
    has_any = False
    for _, entry in ownership.claims:
        held = {lesson.name for lesson in contents.lessons_in(entry, lessons)}
        if held & answered:
            return False
        has_any = has_any or bool(held)
    return has_any


def refuse_other_assignment(
    owned: Sequence[Ownership],
    known: Sequence[Learner],
    answered: set[str],
    lessons: Sequence[Lesson],
) -> None:
    """Moodle numbers its participants anew for each assignment, so two of those cannot share a folder.

    `known` are the folder's learners from Moodle, and `answered` the lessons for which it has their work.
    """
    seen = {(learner.student, words(learner.name)) for learner in known}
    for ownership in owned:
        origins = {origin for origin, _ in ownership.claims if origin.lms == Lms.MOODLE}
        arriving = {(origin.student, words(origin.name)) for origin in origins}
        named = {(origin.student, words(origin.name)) for origin in origins if not is_blind(origin.name)}
        absent = {name for _, name in seen - arriving}
        if any(name in absent for _, name in named - seen):
            raise refusals.other_moodle_assignment()

        # With blind marking, all that shows is that nobody is the same and neither are the lessons.
        are_all_new = {number for number, _ in arriving}.isdisjoint(number for number, _ in seen)
        if answered and origins and are_all_new and _brings_only_other_lessons(ownership, answered, lessons):
            raise refusals.other_moodle_assignment()
        seen |= arriving
