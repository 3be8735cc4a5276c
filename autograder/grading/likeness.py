"""Learners who handed in the same text. It is a fact to point out, and costs no points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from autograder.course.model import Lesson, text_of
from autograder.grading.standing import LessonStanding, Standing

LONG_ANSWER = 120  # characters
OWN_COMMENTS = 20  # letters, in all


class Same(StrEnum):
    SAME_ANSWER = auto()
    SAME_CODE = auto()


@dataclass(frozen=True)
class Likeness:
    what: Same
    lesson: Lesson
    text: str
    standings: list[Standing]


def _flat(text: str) -> str:
    return " ".join(text.casefold().split())


@cache
def _text_of_lesson(lesson: Lesson) -> str:
    return _flat(" ".join(map(text_of, lesson.release["cells"])))


def _has_own_comments(code: str, lesson: Lesson) -> bool:
    """A short function can be the same by chance. Its author's comments cannot."""
    comments = map(_flat, re.findall(r"#(.*)", code))
    own = {comment for comment in comments if comment not in _text_of_lesson(lesson)}
    return sum(character.isalpha() for comment in own for character in comment) >= OWN_COMMENTS


def _telling_texts(each: LessonStanding) -> Iterator[tuple[Same, str]]:
    if _has_own_comments(each.code, each.lesson):
        yield Same.SAME_CODE, each.code
    for line in each.questions:
        if len(line.answer) >= LONG_ANSWER and _flat(line.answer) not in _text_of_lesson(each.lesson):
            yield Same.SAME_ANSWER, line.answer


def _are_unrelated(standings: Sequence[Standing], partners: dict[str, set[str]]) -> bool:
    submitters = {standing.record.learner.key for standing in standings}
    return not any(submitters <= partners.get(key, set()) | {key} for key in submitters)


def among(standings: Sequence[Standing], partners: dict[str, set[str]]) -> list[Likeness]:
    """`partners` has, by the key of who handed in, the keys of their group's members."""
    found: dict[tuple[Same, Lesson, str], Likeness] = {}
    for standing in standings:
        for each in standing.lessons:
            for what, text in _telling_texts(each):
                likeness = found.setdefault((what, each.lesson, _flat(text)), Likeness(what, each.lesson, text, []))
                likeness.standings.append(standing)
    return [likeness for likeness in found.values() if _are_unrelated(likeness.standings, partners)]
