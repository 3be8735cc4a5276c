"""Who is who, across sources and runs. Two learners are never merged, even under one identifier."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from autograder.intake.origin import Origin
from autograder.lists import Lms
from autograder.names import alike, is_blind
from autograder.storage import safe_name


@dataclass(frozen=True)
class Learner:
    key: str  # the name of their files, and their id in the gradebook
    student: str  # as the list shows it
    name: str  # if the LMS gives one
    lms: Lms

    @property
    def title(self) -> str:
        return self.name or self.student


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
