"""Who gets which grade. That is whoever handed in, and the members of their group, lesson by lesson."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from autograder.course.model import Lesson
from autograder.course.scope import covers
from autograder.grading.holds import Level, Person
from autograder.grading.marks import Marks
from autograder.grading.record import Record
from autograder.grading.standing import LessonStanding, Standing, Term
from autograder.intake.groups import Group, Share
from autograder.intake.register import Learner
from autograder.lists import Lms
from autograder.names import bare, spelling
from autograder.notes import note


def _has_work(each: LessonStanding) -> bool:
    selection = each.counted.selection
    return selection.is_answered or bool(selection.doubts) or any(line.manual for line in each.criteria)


def _shares(submissions: Sequence[Standing], groups: Mapping[str, Group]) -> list[tuple[Standing, Learner, Share]]:
    """Those that only fill gaps come last."""
    shares = [
        (standing, member, group.share_of(member))
        for standing in submissions
        if (group := groups.get(standing.learner.key))
        for member in group.members
    ]
    return sorted(shares, key=lambda item: item[2].only_fills_gaps)


def offers(submissions: Sequence[Standing], groups: Mapping[str, Group]) -> dict[str, list[Standing]]:
    """By learner's key, each submission that could count for them, with the lessons for which. Their own is first."""
    teams = {key for key, group in groups.items() if group.is_team}
    found = {standing.learner.key: [standing] for standing in submissions if standing.learner.key not in teams}

    for standing, member, share in _shares(submissions, groups):
        own = found.get(member.key, [])
        shared = [each for each in standing.lessons if covers(share.lessons, each.lesson)]
        if share.only_fills_gaps:
            done = {each.lesson for offer in own for each in offer.lessons if _has_work(each)}
            shared = [each for each in shared if _has_work(each) and each.lesson not in done]
        if shared:
            found[member.key] = [*own, replace(standing, learner=own[0].learner if own else member, lessons=shared)]
    return found


def _rivals(lesson: Lesson, own: Sequence[Standing], marks: Marks) -> list[LessonStanding]:
    """The work that could count for one lesson."""
    offered = [each for offer in own for each in offer.lessons if each.lesson == lesson]
    with_work = list(filter(_has_work, offered))
    picked = [each for each in with_work if each.submitter.key == marks.decisions.grade_from]
    return picked or with_work or offered[:1]


def _outcome(each: LessonStanding) -> object:
    return each.points, each.counted.lateness.days, any(remark.level == Level.HOLD for remark in each.remarks)


def _combined(own: Sequence[Standing], marks: Marks, term: Term) -> Standing:
    learner = own[0].learner
    rivals = [_rivals(lesson, own, marks) for lesson in term.lessons]
    if not all(rivals):  # They joined a group later, and have no work of their own.
        nothing = term.standing(Record(learner, (), examined=tuple(lesson.name for lesson in term.lessons)), Marks())
        rivals = [offered or [missing] for offered, missing in zip(rivals, nothing.lessons, strict=True)]

    lessons = [offered[0] for offered in rivals]
    supplied = Counter(each.submitter.key for each in lessons if _has_work(each))
    standing = replace(max(own, key=lambda offer: supplied[offer.record.learner.key]), lessons=lessons)

    if others := standing.other_submitters:
        standing = standing.with_note(note(Person.HANDED_IN_BY, name=" en ".join(other.title for other in others)))
    if unclear := next((offered for offered in rivals if len(set(map(_outcome, offered))) > 1), None):
        names = " en ".join(f"‘{each.submitter.title}’" for each in unclear)
        standing = standing.with_note(note(Person.TWO_SUBMISSIONS, names=names))
    return standing


def _with_namesakes_noted(everyone: Sequence[Standing]) -> Iterator[Standing]:
    learners = [standing.learner for standing in everyone]
    numbers = Counter(learner.student for learner in learners)
    spellings = Counter(spelling(learner.student) for learner in learners if learner.lms == Lms.NONE)
    for standing, learner in zip(everyone, learners, strict=True):
        if numbers[learner.student] > 1:
            yield standing.with_note(note(Person.SHARED_NUMBER))
        elif learner.lms == Lms.NONE and spellings[spelling(learner.student)] > 1:
            yield standing.with_note(note(Person.SIMILAR_NAME))
        else:
            yield standing


def roster(
    submissions: Sequence[Standing],
    groups: Mapping[str, Group],
    marks: Mapping[str, Marks],
    term: Term,
) -> list[Standing]:
    """One standing a learner, by name. `groups` are by the key of who handed in."""
    everyone = [_combined(own, marks.get(key, Marks()), term) for key, own in offers(submissions, groups).items()]
    return sorted(_with_namesakes_noted(everyone), key=lambda each: (bare(each.learner.title), each.learner.key))
