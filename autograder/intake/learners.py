"""Gather the files per learner. Two learners are never merged, even under one identifier."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Lesson
from autograder.errors import UserError
from autograder.intake.entries import Entry
from autograder.intake.layout import Layout
from autograder.intake.lms import Origin
from autograder.names import alike
from autograder.record import Identity
from autograder.storage import clean, safe_name


@dataclass
class Delivery:
    identity: Identity
    files: list[tuple[Origin, Entry]] = field(default_factory=list)


def _same(first: str, second: str) -> bool:
    return not (first and second) or alike(first, second)


class Register:
    """Gives each learner a key: the name of their files, and their id in the gradebook."""

    def __init__(self, known: Mapping[str, Identity]) -> None:
        self._taken = {key.casefold() for key in known}
        self._by_student: dict[str, list[Identity]] = {}
        for identity in known.values():
            self._by_student.setdefault(identity["student"], []).append(identity)

    def identify(self, origin: Origin) -> Identity:
        namesakes = self._by_student.setdefault(origin.student, [])
        for known in namesakes:
            # A plain folder has only an identifier to go by.
            if not (known["lms"] and origin.lms) or (known["lms"] == origin.lms and _same(known["name"], origin.name)):
                return known
        key = safe_name(f"{origin.student} ({origin.name})" if namesakes else origin.student)
        if key.casefold() in self._taken or (key != origin.student and not namesakes):
            key += "-" + hashlib.sha256(repr(origin[:3]).encode()).hexdigest()[:6]
        self._taken.add(key.casefold())
        namesakes.append(Identity(key=key, student=origin.student, name=origin.name, lms=origin.lms))
        return namesakes[-1]


def collect(
    sources: Sequence[Path], results: Path, lessons: Sequence[Lesson], known: Mapping[str, Identity]
) -> tuple[list[Delivery], dict[str, str]]:
    """Each learner's files, and the files that are nobody's with the reason."""
    layout = Layout(lessons)
    unique = {source.resolve(): source for source in sources}
    claims = {source: layout.of_source(source, results) for source in unique.values()}
    # The same folder name with the same file name in two sources may well be two people.
    places = {
        (source, o.student, e.parts[-1])
        for source, found in claims.items()
        for o, e in found
        if o and not (o.lms or e.ignored)
    }
    doubled = {student for (student, _), n in Counter(place[1:] for place in places).items() if n > 1}

    register, strays = Register(known), {}
    deliveries: dict[str, Delivery] = {}
    for source, found in claims.items():
        for origin, entry in found:
            if origin is None:
                reason = entry.ignored or entry.problem or "is geen notebook en hoort bij geen enkele student"
                strays[f"{clean(source.resolve().name)}: {entry.name}"] = reason
                continue
            if origin.student in doubled and not origin.lms:
                origin = origin._replace(student=f"{origin.student} ({clean(str(source))})")
            identity = register.identify(origin)
            deliveries.setdefault(identity["key"], Delivery(identity)).files.append((origin, entry))
    if not deliveries:
        raise UserError(f"In {', '.join(map(str, sources))} staat geen ingeleverd werk.")
    return list(deliveries.values()), strays
