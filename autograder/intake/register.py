"""Who is who, across sources and runs. Two learners are never merged, even under one identifier."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from autograder import lists
from autograder.errors import UserError
from autograder.intake.origin import Origin
from autograder.lists import Lms
from autograder.names import alike, is_blind, words
from autograder.storage import clean, safe_name


@dataclass(frozen=True)
class Learner:
    key: str  # the name of their files, and their id in the gradebook
    student: str  # as the list shows it
    name: str  # if the LMS gives one
    lms: Lms

    @property
    def title(self) -> str:
        return self.name or self.student

    @property
    def label(self) -> str:
        """With what an instructor types for them."""
        return f"{self.name} ({self.student})" if self.name else self.student


def _is_same(known: Learner, origin: Origin) -> bool:
    """For one identifier. A plain folder has nothing else to go by."""
    if Lms.NONE in (known.lms, origin.lms):
        return True
    names_agree = is_blind(known.name) or is_blind(origin.name) or alike(known.name, origin.name)
    return known.lms == origin.lms and names_agree


class Register:
    def __init__(self, known: Iterable[Learner]) -> None:
        self._keys: set[str] = set()
        self._by_student: dict[str, dict[str, Learner]] = {}
        for learner in known:
            self._enter(learner)

    def _enter(self, learner: Learner) -> Learner:
        self._keys.add(learner.key.casefold())  # Some file systems ignore case.
        self._by_student.setdefault(learner.student, {})[learner.key] = learner
        return learner

    def matches(self, origin: Origin) -> list[Learner]:
        return [known for known in self._by_student.get(origin.student, {}).values() if _is_same(known, origin)]

    def identify(self, origin: Origin) -> Learner:
        for known in self.matches(origin):
            if is_blind(known.name) and not is_blind(origin.name):
                return self._enter(replace(known, name=origin.name, lms=origin.lms))
            return known
        return self.add(origin)

    def add(self, origin: Origin) -> Learner:
        """A learner who is none of the known ones."""
        wanted = f"{origin.student} ({origin.name})" if origin.student in self._by_student else origin.student
        key = safe_name(wanted)
        if key != wanted or key.casefold() in self._keys:
            key += "-" + hashlib.sha256(repr((origin.student, origin.name, origin.lms)).encode()).hexdigest()[:6]
        return self._enter(Learner(key, origin.student, origin.name, origin.lms))


class Directory:
    """Finds learners by what an instructor types for them: their `student`, or else their name."""

    def __init__(self, learners: Sequence[Learner]) -> None:
        self._index: dict[object, list[Learner]] = {}
        for learner in learners:
            for entry in ("key", learner.key), lists.identifier(learner.student), words(learner.name):
                self._index.setdefault(entry, []).append(learner)

    def find(self, text: str) -> Learner | None:
        text = clean(text)
        for entry in lists.identifier(text), words(text), ("key", text):
            matches = self._index.get(entry, []) if entry else []
            exact = [learner for learner in matches if learner.student == text] or matches
            if len(exact) > 1:
                titles = ", ".join(f"‘{learner.name or learner.key}’" for learner in exact)
                raise UserError(f"‘{text}’ past bij meer dan één student: {titles}.")
            if exact:
                return exact[0]
        return None
