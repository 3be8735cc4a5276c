"""Which of a learner's versions of one lesson counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from autograder import moments
from autograder.course.model import Lesson
from autograder.course.scope import covers
from autograder.flaws import Flaw
from autograder.grading.marks import Picked
from autograder.grading.record import Answer, OtherFile, Record, Unused, Version
from autograder.grading.rules import Counts
from autograder.intake import filenames
from autograder.intake.attempts import Attempt, are_simultaneous
from autograder.lists import Lms
from autograder.notes import Note, note

FLAWS = frozenset(Flaw)
MAX_NAMED = 3


class Selected(StrEnum):
    """What there is to say about the choice."""

    NOT_HANDED_IN = auto()
    OTHER_NOTEBOOK = auto()
    NO_ANSWER = auto()
    NOTHING_READABLE = auto()
    ALSO_UNREADABLE = auto()
    WHICH_VERSION = auto()
    MAYBE_AN_OLD_COPY = auto()
    EQUAL_VERSIONS = auto()
    VERSION_PICKED = auto()
    LAST_COUNTS = auto()
    BEST_COUNTS = auto()
    LAST_IS_UNTOUCHED = auto()
    REPLACES_OTHER_SOURCE = auto()
    NEWER_IN_LMS = auto()
    FOUND_IN = auto()
    FROM_OTHER_LESSON = auto()


@dataclass(frozen=True)
class Selection:
    version: Version | None
    attempt: Attempt | None  # that brought the version, or else the unreadable file
    rivals: tuple[Version, ...]  # all that the version had to be picked from
    doubts: tuple[OtherFile, ...]  # unreadable files that may be meant instead
    notes: tuple[Note, ...]

    @property
    def is_answered(self) -> bool:
        return self.version is not None and self.version.answer != Answer.UNTOUCHED

    @property
    def newest(self) -> int:
        """The id of the newest attempt that has a bearing on it."""
        return max([0, *(rival.file.since for rival in self.rivals), *(doubt.since for doubt in self.doubts)])


@dataclass(frozen=True)
class HandIn:
    """The versions of one lesson that lay side by side."""

    attempt: Attempt  # that brought the newest of them
    seen_in: Attempt  # the last download that showed them so
    versions: tuple[Version, ...]


def _merged(hand_ins: Sequence[HandIn]) -> list[HandIn]:
    """Those of which none is known to be the last become one."""
    merged: list[HandIn] = []
    for hand_in in hand_ins:
        if merged and are_simultaneous(merged[-1].attempt, hand_in.attempt):
            before = merged.pop()
            hand_in = HandIn(hand_in.attempt, before.seen_in, before.versions + hand_in.versions)
        merged.append(hand_in)
    return merged


def worth(version: Version | None, lesson: Lesson) -> float:
    """For comparing. What only a person can judge may be right, but obstructed code loses to code with full marks."""
    if version is None:
        return 0
    answered = sum(part.points for part in lesson.questions if version.evidence.answers.get(part.id))
    if version.is_obstructed:
        return answered + sum(part.points for part in lesson.criteria) - 1e-6
    return answered + sum(version.points(lesson).values())


def short(name: str) -> str:
    return name.rpartition("/")[2]


def _quoted(names: Sequence[str]) -> str:
    """The shortest names that tell the files apart."""
    shown = list(map(short, names)) if len(set(map(short, names))) == len(set(names)) else names
    return " en ".join(f"‘{name}’" for name in dict.fromkeys(shown))


@dataclass(frozen=True)
class Selector:
    record: Record
    lesson: Lesson
    course_lessons: Sequence[Lesson]
    counts: Counts
    picked: Picked | None

    @cached_property
    def _attempts(self) -> dict[int, Attempt]:
        return {attempt.id: attempt for attempt in self.record.attempts}

    @cached_property
    def _order(self) -> dict[int, int]:
        return {attempt.id: place for place, attempt in enumerate(self.record.attempts)}

    def _hand_ins(self, versions: Sequence[Version], allowed: Collection[int]) -> list[HandIn]:
        """Oldest first.

        Say Monday's download has `a` and `b`, and Friday's only the same `a`. That is one hand-in, of Monday,
        and Friday's download says what is left of it.
        """
        by_arrival: dict[int, HandIn] = {}
        for attempt in self.record.attempts:
            if own := tuple(version for version in versions if version.attempt == attempt.id):
                since = max((version.file.since for version in own), key=self._order.__getitem__)
                by_arrival[since] = HandIn(self._attempts[since], attempt, own)
        in_order = sorted(by_arrival.keys() & allowed, key=self._order.__getitem__)
        return _merged([by_arrival[since] for since in in_order])

    def _best(self, versions: Sequence[Version]) -> Version:
        return max(versions, key=lambda version: worth(version, self.lesson))

    def _counted(self, hand_ins: Sequence[HandIn]) -> HandIn:
        if self.counts == Counts.LAST:
            return hand_ins[-1]
        # Of equally good attempts the first stays, and with it a person's marks, unless another answers more.
        bests = [self._best(hand_in.versions) for hand_in in hand_ins]
        merits = [(worth(best, self.lesson), len(best.evidence.answers)) for best in bests]
        return hand_ins[merits.index(max(merits))]

    def _rivals(self, hand_ins: Sequence[HandIn], counted: HandIn) -> tuple[Version, ...]:
        """The distinct versions that may be the one meant, newest first."""
        versions: list[Version] = []
        for hand_in in reversed(hand_ins[: hand_ins.index(counted) + 1]):
            versions += hand_in.versions
            if not all(version.file.may_be_old for version in hand_in.versions):
                break
        distinct: dict[str, Version] = {}
        for version in versions:
            distinct.setdefault(version.own_part, version)
        return tuple(distinct.values())

    def _are_equal(self, rivals: Sequence[Version]) -> bool:
        """Whether the grade is the same whichever counts. Three versions may well be three people's."""
        marked = [part.id for part in self.lesson.questions if part.points]
        outcomes = {(worth(rival, self.lesson), *map(rival.evidence.answers.get, marked)) for rival in rivals}
        return len(outcomes) == 1 and len(rivals) == 2

    def _pick(self, rivals: tuple[Version, ...]) -> tuple[Version, list[Note]]:
        if len(rivals) == 1:
            return rivals[0], []
        by_digest = {rival.digest: rival for rival in rivals}
        if self.picked and set(self.picked.among) == by_digest.keys():
            version = by_digest[self.picked.digest]
            return version, [note(Selected.VERSION_PICKED, name=short(version.name))]

        names = _quoted([rival.name for rival in rivals[:MAX_NAMED]])
        is_about_age = rivals[0].file.may_be_old
        if self._are_equal(rivals):
            return rivals[0], [] if is_about_age else [note(Selected.EQUAL_VERSIONS, names=names)]
        return self._best(rivals), [
            note(Selected.MAYBE_AN_OLD_COPY if is_about_age else Selected.WHICH_VERSION, names=names)
        ]

    def _files(self, reasons: Collection[str], allowed: Collection[int]) -> list[OtherFile]:
        """The other files with these reasons that were offered for this lesson."""
        return [
            file
            for file in self.record.other_files
            if file.reason.code in reasons
            if file.since in allowed and covers(self._attempts[file.attempt].lessons, self.lesson)
        ]

    def _other_lessons_named(self, file: OtherFile) -> list[Lesson]:
        """For an unreadable file, its name is all there is to go by."""
        named = filenames.lessons_named(short(file.name), self.course_lessons)
        return [] if self.lesson in named else named

    def _is_a_doubt_elsewhere(self, file: OtherFile) -> bool:
        offered = self._attempts[file.attempt].lessons
        named = self._other_lessons_named(file)
        return any(covers(offered, lesson) and lesson.name in self.record.examined for lesson in named)

    def _may_replace(self, file: OtherFile, counted: HandIn) -> bool:
        """For an unreadable file, beside a version that is known."""
        if self._other_lessons_named(file):
            return False
        if counted.versions[0].answer == Answer.UNTOUCHED:
            return True

        attempt = self._attempts[file.attempt]
        is_earlier = self._order[attempt.id] < self._order[counted.seen_in.id]
        if is_earlier and not are_simultaneous(attempt, counted.seen_in):
            return False
        # A report or a picture is only a doubt if it came in place of a notebook.
        looks_like_work = any(ending in short(file.name).lower() for ending in (".ipynb", ".zip"))
        return (
            looks_like_work
            or file.reason.code == Flaw.SCRIPT
            or all(version.attempt != attempt.id for version in self.record.versions)
        )

    def _on_doubts(self, code: Selected, doubts: Sequence[OtherFile]) -> list[Note]:
        reasons = {short(doubt.name): doubt.reason for doubt in doubts}
        return [note(code, name=name, flaw=why.code, **why.values) for name, why in list(reasons.items())[:MAX_NAMED]]

    def _nothing(self, allowed: Collection[int]) -> Selection:
        if doubts := [file for file in self._files(FLAWS, allowed) if not self._is_a_doubt_elsewhere(file)]:
            notes = self._on_doubts(Selected.NOTHING_READABLE, doubts)
            return Selection(None, self._attempts[doubts[-1].since], (), tuple(doubts), tuple(notes))
        if strangers := self._files([Unused.NO_LESSON], allowed):
            names = _quoted([file.name for file in strangers[:MAX_NAMED]])
            return Selection(None, None, (), (), (note(Selected.OTHER_NOTEBOOK, names=names),))
        return Selection(None, None, (), (), (note(Selected.NOT_HANDED_IN),))

    def _on_others(self, hand_ins: Sequence[HandIn], counted: HandIn, rivals: Sequence[Version]) -> list[Note]:
        """What became of the attempts that do not count."""
        works = {rival.own_part for rival in rivals}
        beaten = [hand_in.attempt for hand_in in hand_ins if any(v.own_part not in works for v in hand_in.versions)]
        if not beaten:
            return []
        if self.counts == Counts.BEST:
            return [note(Selected.BEST_COUNTS)]
        from_folders = [attempt for attempt in beaten if attempt.origin.lms == Lms.NONE]
        if elsewhere := {
            attempt.download.name for attempt in from_folders if attempt.channel != counted.attempt.channel
        }:
            return [note(Selected.REPLACES_OTHER_SOURCE, source=min(elsewhere))]
        return [note(Selected.LAST_COUNTS)]

    def _on_version(self, version: Version) -> list[Note]:
        if version.answer == Answer.UNTOUCHED:
            return [note(Selected.NO_ANSWER)]
        if version.answer == Answer.BORROWED:
            return [note(Selected.FROM_OTHER_LESSON, name=short(version.name))]
        return [] if version.name.endswith(self.lesson.file) else [note(Selected.FOUND_IN, name=short(version.name))]

    def among(self, allowed: Collection[int]) -> Selection:
        """As if only these attempts had been made."""
        versions = [version for version in self.record.versions if version.lesson == self.lesson.name]
        answered = self._hand_ins([v for v in versions if v.answer != Answer.UNTOUCHED], allowed)
        untouched = self._hand_ins([v for v in versions if v.answer == Answer.UNTOUCHED], allowed)
        hand_ins = answered or untouched  # An untouched notebook never replaces an answer.
        if not hand_ins:
            return self._nothing(allowed)

        counted = self._counted(hand_ins)
        rivals = self._rivals(hand_ins, counted)
        version, on_rivals = self._pick(rivals)
        doubts = [file for file in self._files(FLAWS, allowed) if self._may_replace(file, counted)]

        notes = [*self._on_version(version), *on_rivals, *self._on_doubts(Selected.ALSO_UNREADABLE, doubts)]
        if answered:
            notes += self._on_others(hand_ins, counted, rivals)
        if answered and untouched and self._order[untouched[-1].attempt.id] > self._order[answered[-1].attempt.id]:
            notes.append(note(Selected.LAST_IS_UNTOUCHED))
        if newer := self.record.attempts[-1].superseded:
            notes.append(note(Selected.NEWER_IN_LMS, at=moments.written(newer)))
        return Selection(version, self._attempts[version.file.since], rivals, tuple(doubts), tuple(notes))
