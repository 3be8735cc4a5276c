"""Whose each file of a source is: the rule of docs/grading.md, or a refusal where it does not decide."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from autograder.course.model import Lesson
from autograder.flaws import Flaw
from autograder.intake import canvas, contents, entries, exchange, filenames, lms, refusals
from autograder.intake.entries import Entry, Ignored
from autograder.intake.origin import Origin
from autograder.intake.sources import COPY_MARK, Source, without_zip
from autograder.lists import Lms
from autograder.notes import Note

SUBMITTED = "submitted"  # nbgrader's folder
BRIGHTSPACE_INDEX = "index.html"

Claim = tuple[Origin, Entry]


@dataclass(frozen=True)
class Ownership:
    """How one source was read."""

    source: Source
    claims: list[Claim]
    strays: dict[str, Note]  # the files that are nobody's, and why they are not used

    @property
    def students(self) -> set[str]:
        return {origin.student for origin, _ in self.claims}


def _is_work(entry: Entry) -> bool:
    """Whether a top-level entry can be a learner's, as a grade list or a note cannot."""
    return not entry.is_loose or entry.is_zip or ".ipynb" in entry.name.lower()


def _canvas_origins(found: Sequence[Entry]) -> dict[str, Origin]:
    """By name, for the entries that together make a Canvas download."""
    origins = {e.name: origin for e in found if e.is_loose and (origin := canvas.origin_of(e.name))}
    return origins if canvas.is_download(list(origins.values())) else {}


def _is_download(found: list[Entry]) -> bool:
    several_from_canvas = len({origin.student for origin in _canvas_origins(found).values()}) > 1
    is_nbgrader = any(entry.parts[0] == SUBMITTED and not entry.is_loose for entry in found)
    return several_from_canvas or is_nbgrader or any(lms.origins(found))


def _unwrapped(source: Source) -> Source:
    """Step into the one folder that zipping puts around everything."""
    tops = {entry.parts[0] for entry in source.entries if not entry.is_ignored}
    if len(tops) != 1 or any(lms.origins(source.entries)):
        return source
    child = source.child(tops.pop())
    has_own_name = child.name == COPY_MARK.sub("", source.name)
    return _unwrapped(child) if child.entries and (has_own_name or _is_download(child.entries)) else source


@dataclass(frozen=True)
class OwnerFinder:
    lessons: Sequence[Lesson]
    known: Collection[str]  # the learners that the results folder has already

    def read(self, source: Source) -> Ownership:
        opened = _unwrapped(source)
        outside = [] if opened is source else [entry for entry in source.entries if entry.is_loose and entry.is_ignored]
        if any(entry.parts[0] == SUBMITTED and not entry.is_loose for entry in opened.entries):
            others = entries.by_top(opened.entries).keys() - {SUBMITTED}
            outside += [Entry((name,), Note(Ignored.OUTSIDE_SUBMITTED)) for name in sorted(others)]
            opened = opened.child(SUBMITTED)

        claims = list(self._claims(opened))
        claimed = {entry.name for _, entry in claims}
        unclaimed = [entry for entry in opened.entries if entry.name not in claimed]
        strays = {
            entry.name: entry.content if isinstance(entry.content, Note) else Note(Flaw.NO_NOTEBOOK)
            for entry in [*outside, *unclaimed]
        }
        if BRIGHTSPACE_INDEX in strays and any(origin.lms == Lms.BRIGHTSPACE for origin, _ in claims):
            strays[BRIGHTSPACE_INDEX] = Note(Ignored.RECEIPT)
        return Ownership(source, claims, strays)

    def _claims(self, source: Source) -> Iterator[Claim]:
        plain = []
        for entry, origin in zip(source.entries, lms.origins(source.entries), strict=True):
            if origin:
                yield origin, entry.set_aside(Ignored.RECEIPT) if lms.is_receipt(entry) else entry
            elif not (entry.is_loose and entry.is_ignored):
                plain.append(entry)

        if from_canvas := _canvas_origins(plain):
            if misfits := [entry for entry in plain if _is_work(entry) and entry.name not in from_canvas]:
                raise refusals.partly_canvas(source, misfits[0].parts[0])
            yield from ((from_canvas[entry.name], entry) for entry in plain if entry.name in from_canvas)
            return

        yield from self._loose(source, [entry for entry in plain if entry.is_loose and not entry.is_zip])
        yield from self._folders(replace(source, entries=[e for e in plain if not e.is_loose or e.is_zip]))

    def _folders(self, source: Source) -> Iterator[Claim]:
        """Each folder or zip is one learner, under its name as it is."""
        groups = entries.by_top(source.entries)
        crowded = [top for top, group in groups.items() if self._may_hold_several(top, group)]
        if crowded:
            raise refusals.folder_of_several(source, crowded, list(groups))
        for top, group in groups.items():
            yield from exchange.dated(Origin(without_zip(top)), group)

    def _may_hold_several(self, top: str, group: list[Entry]) -> bool:
        """Whether it is a download, or has one lesson in two subfolders."""
        if without_zip(top) in self.known:
            return False
        within = [entry for entry in entries.inside(group) if not entry.is_ignored]
        if _is_download(within):
            return True
        subfolders = entries.by_top([entry for entry in within if not entry.is_loose or entry.is_zip])
        if len(subfolders) == 1:
            return self._may_hold_several(*subfolders.popitem())
        if exchange.is_collected([entry for entry in within if len(entry.parts) <= 2]):
            return False  # Those subfolders are assignments.
        held = Counter(lesson for subfolder in subfolders.values() for lesson in self._lessons_in(subfolder))
        return any(count > 1 for count in held.values())

    def _lessons_in(self, found: Sequence[Entry]) -> set[Lesson]:
        return {lesson for entry in found for lesson in contents.lessons_in(entry, self.lessons)}

    def _loose(self, source: Source, files: list[Entry]) -> Iterator[Claim]:
        """A file is named after its learner. With only the lesson's name, the folder around it is."""
        by_learner: dict[str, list[Entry]] = {}
        spellings: dict[str, str] = {}
        for entry in files:
            name = filenames.learner_in(entry.name, self.lessons) or source.name
            by_learner.setdefault(spellings.setdefault(name.casefold(), name), []).append(entry)

        held = {name: self._lessons_in(own) for name, own in by_learner.items()}
        learners = {name: own for name, own in by_learner.items() if held[name] or any(map(_is_work, own))}
        if self._may_be_one_learners(source, learners, held):
            raise refusals.names_of_files(source, list(learners))
        if list(learners) == [source.name]:
            yield from exchange.dated(Origin(source.name), files)  # with their own modules and data
        else:
            yield from ((Origin(name), entry) for name, own in learners.items() for entry in own)

    def _may_be_one_learners(
        self,
        source: Source,
        learners: dict[str, list[Entry]],
        held: dict[str, set[Lesson]],
    ) -> bool:
        """Whether the files' names may say which lesson or version they are, instead of whose."""
        strangers = [name for name in learners if name != source.name and name not in self.known]
        if not strangers:
            return False
        if source.name in self.known or source.name in learners:
            return True
        if len(learners) == 1:
            return all(filenames.starts_with_lesson(entry.name, self.lessons) for entry in learners[strangers[0]])
        several_lessons = len(set().union(*held.values())) > 1
        return several_lessons and all(len(lessons) <= 1 for lessons in held.values())


def all_of(source: Source, student: str) -> Ownership:
    """For `--student`."""
    from_lms = [*lms.origins(source.entries), *_canvas_origins(source.entries).values()]
    if len({origin.student for origin in from_lms if origin}) > 1:
        raise refusals.download_as_one_learner(source)
    return Ownership(source, list(exchange.dated(Origin(student), source.entries)), {})
