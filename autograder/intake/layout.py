"""Work out how a source is laid out, and so whose each file is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.course import ASSIGNMENT, Lesson
from autograder.errors import UserError
from autograder.intake import entries as reading
from autograder.intake import lms
from autograder.intake.entries import Entry, Unreadable
from autograder.intake.lms import Origin
from autograder.repair.choose import lessons_in
from autograder.storage import clean

# Words that say which lesson or version something is, and not whose.
GENERIC = (
    r"\(\d+\)|(?<![^\W_])(?:(?:les|week|deel|opgave|opdracht|notebooks?|poging|attempt|versie|v|untitled)[ _-]?\d{0,2}"
    rf"|copy\d*|kopie|(?:copy|kopie) (?:of|van)|oud|nieuw|mijn-werk|{ASSIGNMENT})(?![^\W_])"
)

Claim = tuple[Origin | None, Entry]


@dataclass(frozen=True)
class Layout:
    lessons: Sequence[Lesson]

    def owner(self, name: str) -> str:
        """What is left of a file's or folder's name without extension and lesson."""
        name = re.sub(r"\.(ipynb|zip|pdf|html|py|json|txt)\b", "", name, flags=re.IGNORECASE)
        for words in *(re.escape(lesson.name) for lesson in self.lessons), GENERIC:
            name = re.sub(words, "", name, flags=re.IGNORECASE)
        return name.strip(" _-.")

    def _several(self, entries: Sequence[Entry]) -> bool:
        """Whether differently named children hold the same lesson, as one learner's would not."""
        first: dict[Lesson, str] = {}
        for entry in entries:
            if owner := self.owner(entry.parts[0]):
                for lesson in lessons_in(entry, self.lessons):
                    if first.setdefault(lesson, owner) != owner:
                        return True
        return False

    def _inside(self, group: Sequence[Entry]) -> list[Entry]:
        if len(group[0].parts) > 1:
            return [entry.below() for entry in group if entry.parts[1]]
        try:
            return reading.of_zip(group[0].path or group[0].read())
        except Unreadable:
            return []  # It is reported when the learner's files are read.

    def _is_class(self, inside: Sequence[Entry], may_wrap: bool) -> bool:
        while len(tops := {entry.parts[0] for entry in inside if not entry.ignored}) == 1 and not any(
            lms.origins(inside, True)
        ):
            deeper = [entry.below() for entry in inside if entry.parts[0] in tops and len(entry.parts) > 1]
            if not (may_wrap and deeper):
                return False
            inside = deeper
        return any(lms.origins(inside, sure=True)) or (may_wrap and ("submitted" in tops or self._several(inside)))

    def claims(self, name: str, entries: Sequence[Entry], depth: int = 0) -> Iterator[Claim]:
        """The entries of the folder or zip called `name`, each with its owner if it has one."""
        groups: dict[str, list[Entry]] = {}
        for entry, origin in zip(entries, lms.origins(entries), strict=True):
            if origin:
                yield origin, replace(entry, ignored="ontvangstbewijs") if origin.receipt else entry
            elif len(entry.parts) == 1 and (entry.ignored or (entry.problem and not self._could_be_work(entry))):
                yield None, entry
            else:
                groups.setdefault(entry.parts[0] + "/" * (len(entry.parts) > 1), []).append(entry)

        if "submitted/" in groups:
            yield from self.claims(name, self._inside(groups.pop("submitted/")), depth + 1)
            yield from ((None, Entry((top,), ignored="staat buiten submitted/")) for top in groups)
            return
        loose: list[Entry] = []
        for top, group in groups.items():
            if not top.endswith("/") and not group[0].is_zip:
                loose += group
                continue
            owner = self.owner(top.rstrip("/"))
            inside = self._inside(group) if depth < 2 * reading.MAX_NESTING and not group[0].problem else []
            if self._is_class(inside, may_wrap=len(groups) == 1 or not owner):
                yield from self.claims(owner or name, inside, depth + 1)
            else:
                # A folder's name is its learner, unless it only says "les 1" or the like.
                student = top.rstrip("/") if top.endswith("/") and owner else owner
                yield from ((Origin(student or name), entry) for entry in group)

        owners = {self.owner(entry.name) for entry in loose if self._could_be_work(entry)}
        for entry in loose:
            owner = self.owner(entry.name)
            yield Origin(owner or name) if owner in owners else None, entry

    def _could_be_work(self, entry: Entry) -> bool:
        return ".ipynb" in entry.name.lower() or entry.is_zip or bool(lessons_in(entry, self.lessons))

    def of_source(self, source: Path, results: Path) -> list[Claim]:
        if not source.exists():
            raise UserError(f"{source} bestaat niet.")
        path = source.resolve()
        name = clean(path.name)
        try:
            if path.is_dir():
                return list(self.claims(name, list(reading.of_folder(path, skip=results))))
            if name.lower().endswith(".zip"):
                return list(self.claims(name[:-4], reading.of_zip(path)))
        except Unreadable as error:
            raise UserError(f"{source} {error}.") from error
        return list(self.claims(clean(path.parent.name), [reading.of_file(path, (name,))]))
