"""Gather the files per learner. Two learners are never merged, even under one identifier."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.model import Lesson
from autograder.errors import UserError
from autograder.intake.entries import Entry
from autograder.intake.layout import Layout
from autograder.intake.lms import Origin
from autograder.names import alike, is_blind, words
from autograder.record import Identity
from autograder.storage import clean, safe_name


@dataclass
class Delivery:
    identity: Identity
    files: list[tuple[Origin, Entry]] = field(default_factory=list)


def _same(known: Identity, origin: Origin) -> bool:
    """For one identifier. A plain folder has nothing else to go by."""
    if not (known["lms"] and origin.lms):
        return True
    return known["lms"] == origin.lms and (
        is_blind(known["name"]) or is_blind(origin.name) or alike(known["name"], origin.name)
    )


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
            if _same(known, origin):
                if is_blind(known["name"]) and not is_blind(origin.name):
                    known["name"], known["lms"] = origin.name, origin.lms
                return known
        key = safe_name(f"{origin.student} ({origin.name})" if namesakes else origin.student)
        if key.casefold() in self._taken or (key != origin.student and not namesakes):
            key += "-" + hashlib.sha256(repr((origin.student, origin.name, origin.lms)).encode()).hexdigest()[:6]
        self._taken.add(key.casefold())
        namesakes.append(Identity(key=key, student=origin.student, name=origin.name, lms=origin.lms))
        return namesakes[-1]


def collect(
    sources: Sequence[Path], lessons: Sequence[Lesson], known: Mapping[str, Identity]
) -> tuple[list[Delivery], dict[str, str]]:
    """Each learner's files, and the files that are nobody's with the reason."""
    unique = {source.resolve(): source for source in sources}.values()
    claims = [(clean(str(source)), *claim) for source in unique for claim in Layout(lessons).of_source(source)]
    # One folder name with one file name in two places may well be two people.
    spots = {(o.student, e.parts[-1], source, o.place) for source, o, e in claims if o and o.place and not e.ignored}
    doubled = {student for (student, _), n in Counter(spot[:2] for spot in spots).items() if n > 1}
    by_place = len({place for *_, place in spots}) >= len(unique)

    register, strays = Register(known), {}
    deliveries: dict[str, Delivery] = {}
    for source, origin, entry in claims:
        if origin is None:
            strays[f"{Path(source).name}: {entry.name}"] = entry.ignored or entry.problem or "is geen notebook"
            continue
        if origin.place and origin.student in doubled:
            origin = origin._replace(student=f"{origin.student} ({origin.place if by_place else source})")
        identity = register.identify(origin)
        deliveries.setdefault(identity["key"], Delivery(identity)).files.append((origin, entry))
    if not deliveries:
        raise UserError(f"In {', '.join(map(str, sources))} staat geen ingeleverd werk.")
    return list(deliveries.values()), strays


def refuse_other_assignment(deliveries: Sequence[Delivery], known: Mapping[str, Identity]) -> None:
    """Moodle numbers its participants anew for each assignment, so two of those cannot share a folder."""
    arriving = {delivery.identity["key"]: delivery.identity for delivery in deliveries}
    absent = {words(who["name"]) for key, who in known.items() if who["lms"] == "Moodle" and key not in arriving}
    for key, who in arriving.items():
        if who["lms"] == "Moodle" and key not in known and words(who["name"]) in absent:
            raise UserError(
                "Dit is een andere Moodle-opdracht, met andere deelnemersnummers. Kies met --map een nieuwe map."
            )
