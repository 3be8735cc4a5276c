"""Work out how a source is laid out, and so whose each file is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.course.model import Lesson
from autograder.errors import UserError
from autograder.intake import entries as reading
from autograder.intake import lms, owners
from autograder.intake.entries import Entry, Unreadable
from autograder.intake.lms import Origin
from autograder.notebook.choose import lessons_in
from autograder.storage import clean

MAX_DEPTH = 6

Claim = tuple[Origin | None, Entry]
Group = list[Entry]  # all that is in one folder, or one zip


def _inside(group: Group) -> list[Entry]:
    if len(group[0].parts) > 1:
        return [entry.below() for entry in group if entry.parts[1]]
    try:
        return [] if group[0].problem else reading.of_zip(group[0].path or group[0].read())
    except Unreadable:
        return []  # It is reported when the learner's files are read.


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Step through folders that hold nothing but one folder."""
    real = [entry for entry in entries if not entry.ignored]
    while len({e.parts[0] for e in real}) == 1 and all(len(e.parts) > 1 for e in real) and not _is_download(real):
        real = [entry.below() for entry in real]
    return real


def _is_download(entries: Sequence[Entry]) -> bool:
    return any(lms.origins(entries, sure=True)) or any(e.parts[0] == "submitted" and e.parts[1:] for e in entries)


@dataclass(frozen=True)
class Layout:
    lessons: Sequence[Lesson]

    def _owner(self, name: str) -> str:
        return owners.owner(name, self.lessons)

    def _several(self, entries: Sequence[Entry]) -> bool:
        """Whether differently named children hold the same lesson, as one learner's would not."""
        named = [(owner, entry) for entry in entries if (owner := self._owner(entry.parts[0]))]
        first: dict[Lesson, str] = {}
        return len({owner for owner, _ in named}) > 1 and any(
            first.setdefault(lesson, owner) != owner
            for owner, entry in named
            for lesson in lessons_in(entry, self.lessons)
        )

    def _classes(self, groups: dict[str, Group]) -> set[str]:
        """The folders and zips that hold several learners instead of one."""
        downloads, crowded = set(), set()
        for top, group in groups.items():
            inside = _unwrapped(_inside(group))
            if _is_download(inside):
                downloads.add(top)
            elif self._several(inside):
                crowded.add(top)
        # One learner with two versions is crowded too, so it takes most of them, or folders such as "les 1".
        nameless = {top for top in groups if not self._owner(top)}
        wrappers = crowded if 2 * len(crowded) > len(groups) else set()
        return downloads | wrappers | (nameless if nameless & crowded else set())

    def _loose(self, place: str, files: Sequence[Entry]) -> Iterator[Claim]:
        held = {entry.name: lessons_in(entry, self.lessons) for entry in files}
        names = owners.of_loose_files(held, self.lessons)
        learners = {names[name] for name in held if held[name] or ".ipynb" in name.lower()}
        for entry in files:
            yield Origin(names[entry.name] or place, place=place) if names[entry.name] in learners else None, entry

    def claims(self, place: str, entries: Sequence[Entry], depth: int = 0) -> Iterator[Claim]:
        """The entries of the folder or zip called `place`, each with its owner if it has one."""
        groups: dict[str, Group] = {}
        loose = []
        for entry, origin in zip(entries, lms.origins(entries), strict=True):
            if origin:
                yield origin, replace(entry, ignored="ontvangstbewijs") if origin.receipt else entry
            elif entry.parts[1:] or entry.is_zip:
                groups.setdefault(entry.parts[0], []).append(entry)
            elif entry.ignored:
                yield None, entry
            else:
                loose.append(entry)

        if "submitted" in groups:
            yield from self.claims(place, _inside(groups.pop("submitted")), depth + 1)
            others = [*groups, *(entry.name for entry in loose)]
            yield from ((None, Entry((name,), ignored="staat buiten submitted/")) for name in others)
            return
        yield from self._loose(place, loose)
        classes = self._classes(groups) if depth < MAX_DEPTH else set()
        for top, group in groups.items():
            # A folder's name is its learner, unless it only says "les 1" or the like.
            owner = self._owner(top)
            name = (top if owner and group[0].parts[1:] else owner) or place
            if top in classes:
                yield from self.claims(name, _inside(group), depth + 1)
            else:
                yield from ((Origin(name, place=place), entry) for entry in group)

    def of_source(self, source: Path) -> list[Claim]:
        if not source.exists():
            raise UserError(f"{source} bestaat niet.")
        path = source.resolve()
        name = clean(path.name)
        try:
            if path.is_dir():
                return list(self.claims(name, list(reading.of_folder(path))))
            if name.lower().endswith(".zip"):
                return list(self.claims(name[:-4], reading.of_zip(path)))
        except Unreadable as error:
            raise UserError(f"{source} {error}.") from error
        # A browser's "(1)" on a single file marks another download, and so probably another learner.
        place = " ".join([clean(path.parent.name), *re.findall(owners.COPY_MARK, name)])
        return list(self.claims(place, [reading.of_file(path, (name,))]))
