"""A state machine plays a term. After every step the folder must agree with a plain model of the four promises.

The model knows only what each learner handed in, what the instructor gave and what they chose. It never sees
classmates, the order of runs, repeats or kills, so agreeing with it means that none of those matter.
"""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from autograder import storage
from autograder.course import handout, model
from autograder.grading.scale import Scale
from autograder.store import records
from inline import cursus
from leshulp.markup import number
from support import (
    COURSE,
    ONE,
    RIGHT,
    SWAPPED,
    TWO,
    as_bytes,
    blank,
    by_hand,
    changed,
    grades,
    notebook,
    sql,
    write,
    write_zip,
)

LESSONS = ONE, TWO
MARKED = "verwarring-tellen"
WRONG = {ONE: SWAPPED, TWO: changed("klasse_scores", {"deel(2 * tp, 2": "deel(tp, 2"})}
LOST = {ONE: 5, TWO: 2}  # by the wrong answer; in lesson 1 that is the marked criterion
DEADLINES = {ONE: datetime(2026, 3, 28, 23, 59), TWO: datetime(2026, 3, 30, 23, 59)}  # The clocks change in between.
START = datetime(2026, 3, 27, 20, 0)

BRIGHTSPACE = {"21": "Zoë van 't Hof", "22": "Zoe van 't Hof", "213": "=Jan-Piet O'Brien 2026"}
FOLDERS = ["Lisa", "Lisa V", "v02", "les 1", "anna_2026_1234567_def"]
PARTNER = "s. de Groot"
FILE_NAMES = ["{}.ipynb", "{} (1).ipynb", "werk/{}.ipynb", "Kopie van {}.ipynb.txt"]


@dataclass(frozen=True)
class Work:
    lesson: object
    quality: str  # "right", "wrong" or "untouched"
    serial: int
    handed_in: datetime | None

    @property
    def notebook(self):
        if self.quality == "untouched":
            return as_bytes(blank(self.lesson))
        source = RIGHT[self.lesson.function] if self.quality == "right" else WRONG[self.lesson]
        return as_bytes(notebook(self.lesson, f"{source}\n# {self.serial}"))


@cache
def course_with(points):
    """A copy of the course in which the marked criterion has these points."""
    root = Path(tempfile.mkdtemp()) / "cursus"
    handout.copy_course(COURSE, root)
    write(root / "oplossingen", {"punten.txt": str(points).encode()})
    built = json.loads((root / "oplossingen/gebouwd.json").read_bytes())
    built["lessons"][0]["public"]["criteria"][0]["points"] = points
    write(root / "oplossingen", {"gebouwd.json": built | {"stamp": model.stamp_of(root)}})
    return root


class Killed(BaseException):
    pass


def dying_at(writes):
    """Stop dead at one of the writes to a file or to a record."""
    left = count(writes, -1)

    def mortal(write):
        def attempt(*arguments):
            if next(left) <= 0:
                raise Killed
            return write(*arguments)

        return attempt

    return patch.object(storage, "put", mortal(storage.put)), patch.object(records, "put", mortal(records.put))


lessons = st.sampled_from(LESSONS)
qualities = st.sampled_from(["right", "wrong", "right", "wrong", "untouched"])
hand_ins = st.dictionaries(lessons, qualities, min_size=1)
choices_of_lessons = st.sampled_from([(), (ONE,), (TWO,)])


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.here = Path(tempfile.mkdtemp())
        self.out = self.here / "resultaten"
        self.clock, self.serials = START, count()
        self.lms = {}  # file in the download: (student, work)
        self.class_folder = {}  # (student, lesson): work
        self.downloads = []
        self.seen = {}  # student: the works that a run has been offered, in the order in which they first were
        self.scope = set()
        self.worth = 5
        self.marks = {}  # student: (points, work, maximum)
        self.deadlines, self.extensions, self.penalty, self.best, self.partner_of = {}, {}, None, False, None

    def teardown(self):
        shutil.rmtree(self.here)

    def grade(self, *arguments, lessons=()):
        options = [f"--les={lesson.number}" for lesson in lessons]
        cursus("nakijken", *arguments, *options, "--cursus", course_with(self.worth), cwd=self.here)

    def offer(self, works, lessons):
        self.scope |= set(lessons)
        for student, work in works:
            own = self.seen.setdefault(student, [])
            if work.lesson in (lessons or self.scope) and work not in own:
                own.append(work)

    # What learners do

    @rule(
        student=st.sampled_from(sorted(BRIGHTSPACE)),
        files=hand_ins,
        hours=st.integers(1, 30),
        name=st.sampled_from(FILE_NAMES),
    )
    def hand_in(self, student, files, hours, name):
        self.clock += timedelta(hours=hours)
        self.clock += timedelta(hours=self.clock.hour == 2)
        for lesson, quality in files.items():
            folder = f"{student}-900 - {BRIGHTSPACE[student]} - {self.clock:%b %d, %Y %I%M %p}"
            self.lms[f"{folder}/{name.format(lesson.name)}"] = (
                student,
                Work(lesson, quality, next(self.serials), self.clock),
            )
        self.downloads.append(dict(self.lms))

    # What the instructor does

    @initialize(
        student=st.sampled_from(sorted(BRIGHTSPACE)), files=hand_ins, lessons=st.sampled_from([(ONE,), LESSONS])
    )
    def begin(self, student, files, lessons):
        self.hand_in(student, files, 1, FILE_NAMES[0])
        self.grade_a_download(0, lessons, packed=True)

    def download(self, index, packed):
        download = self.downloads[index % len(self.downloads)]
        files = {name: work.notebook for name, (_, work) in download.items()} | {"index.html": b"<html>"}
        target = self.here / f"download {next(self.serials)}"
        return write_zip(target.with_suffix(".zip"), files) if packed else write(target, files), download.values()

    @rule(index=st.integers(-2, 1), lessons=choices_of_lessons, packed=st.booleans())
    def grade_a_download(self, index, lessons, packed):
        source, works = self.download(index, packed)
        self.grade(source, lessons=lessons)
        self.offer(works, lessons)

    @rule(student=st.sampled_from(FOLDERS), files=hand_ins)
    def grade_the_class_folder(self, student, files):
        for lesson, quality in files.items():
            work = self.class_folder[student, lesson] = Work(lesson, quality, next(self.serials), None)
            write(self.here / "klas" / student, {lesson.file: work.notebook})
        self.grade("klas", lessons=LESSONS)
        self.offer([(student, work) for (student, _), work in self.class_folder.items()], LESSONS)

    @rule(student=st.sampled_from(FOLDERS), lesson=lessons, quality=qualities)
    def grade_a_late_file(self, student, lesson, quality):
        work = Work(lesson, quality, next(self.serials), None)
        folder = write(self.here / f"mail {work.serial}", {"bijlage.ipynb": work.notebook})
        self.grade(folder / "bijlage.ipynb", "--student", student, lessons=[lesson])
        self.offer([(student, work)], [lesson])

    @rule(writes=st.integers(1, 400) | st.integers(-12, -1), then_again=st.booleans())
    def be_killed(self, writes, then_again):
        source, works = self.download(-1, packed=True)
        if writes < 0:  # Near the end of writing the course, where the learners' files begin.
            writes = 2 * len(handout.files(COURSE)) + len(model.package_files(COURSE.root)) - writes
        first, second = dying_at(writes)
        try:
            with first, second:
                self.grade(source)
        except Killed:
            pass
        self.grade(*[source] * then_again)
        self.offer(works, ())

    @precondition(lambda self: ONE in self.scope)
    @rule(index=st.integers(0, 9), points=st.sampled_from([0, 2.5, 5]))
    def mark_by_hand(self, index, points):
        student = sorted(self.seen)[index % len(self.seen)]
        by_hand(self.out, student, MARKED, score=points)
        self.marks[student] = points, self.identity(self.counted(student, ONE)[0]), self.worth
        cursus("export", self.out)

    @rule(points=st.sampled_from([5, 20]))
    def change_the_course(self, points):
        self.worth = points
        self.grade()

    @rule(lesson=lessons)
    def set_a_deadline(self, lesson):
        if lesson in self.scope:
            self.deadlines[lesson] = DEADLINES[lesson]
            self.grade("--deadline", f"{DEADLINES[lesson]:%d-%m-%Y %H:%M}", lessons=[lesson])

    @precondition(lambda self: self.deadlines)
    @rule(penalty=st.sampled_from(["0", "1", "2.5"]))
    def choose_a_penalty(self, penalty):
        self.penalty = Decimal(penalty)
        self.grade("--te-laat", penalty)

    @precondition(lambda self: self.deadlines)
    @rule(index=st.integers(0, 9), days=st.integers(1, 3))
    def grant_an_extension(self, index, days):
        student, lesson = sorted(self.seen)[index % len(self.seen)], min(self.deadlines, key=LESSONS.index)
        until = self.extensions[student, lesson] = DEADLINES[lesson] + timedelta(days)
        self.grade("--uitstel", f"{student}={until:%Y-%m-%d %H:%M}", lessons=[lesson])

    @rule(best=st.booleans())
    def choose_what_counts(self, best):
        self.best = best
        self.grade("--telt", "beste" if best else "laatste")

    @rule(index=st.integers(0, 9))
    def pair_up(self, index):
        self.partner_of = sorted(self.seen)[index % len(self.seen)]
        write(self.here, {"groepen.csv": f"{self.partner_of};{PARTNER}".encode()})
        self.grade("--groepen", "groepen.csv")

    @precondition(lambda self: len(self.seen) > 1)
    @rule(index=st.integers(0, 9))
    def erase(self, index):
        student = sorted(self.seen)[index % len(self.seen)]
        if student == self.partner_of:
            cursus("vergeet", self.out, PARTNER)
            self.partner_of = None
        cursus("vergeet", self.out, student)
        del self.seen[student]
        self.marks.pop(student, None)
        self.extensions = {place: until for place, until in self.extensions.items() if place[0] != student}

    # The model

    def identity(self, work):
        return replace(work, serial=0, handed_in=None) if work and work.quality == "untouched" else work

    def maximum(self, lesson):
        return 10 + (self.worth - 5) * (lesson is ONE)

    def automatic(self, work):
        if not work or work.quality == "untouched":
            return 0
        lost = self.worth if work.lesson is ONE else LOST[TWO]
        return self.maximum(work.lesson) - lost * (work.quality == "wrong")

    def days_late(self, student, work):
        if not (work.handed_in and work.lesson in self.deadlines):
            return 0
        overdue = work.handed_in - self.extensions.get((student, work.lesson), self.deadlines[work.lesson])
        return max(0, -(-overdue // timedelta(days=1)))

    def counted(self, student, lesson):
        """The work that counts, and how many days late it is."""
        works = sorted(
            (work for work in self.seen[student] if work.lesson is lesson), key=lambda work: work.handed_in or START
        )
        answers = [work for work in works if work.quality != "untouched"]
        if not answers:
            return next(reversed(works), None), 0

        def pick(candidates):
            return max(candidates, key=self.automatic) if self.best else candidates[-1]

        def grade_after_penalty(work):
            grade = Scale().grade(Decimal(self.automatic(work)), Decimal(self.maximum(lesson)))
            return max(1, grade - self.penalty * self.days_late(student, work))

        in_time = [work for work in answers if not self.days_late(student, work)]
        if self.penalty is None:
            work = pick(in_time or answers)
        else:
            limits = sorted({self.days_late(student, work) for work in answers}) if self.best else []
            pools = [
                in_time,
                *([w for w in answers if self.days_late(student, w) <= limit] for limit in limits),
                answers,
            ]
            work = max((pick(pool) for pool in pools if pool), key=grade_after_penalty)
        return work, self.days_late(student, work)

    def expected(self, student):
        """The points, and the grade as the list writes it."""
        counted = {lesson: self.counted(student, lesson) for lesson in self.scope}
        total = Decimal(sum(self.automatic(work) for work, _ in counted.values()))
        is_held = self.penalty is None and any(days for _, days in counted.values())
        if student in self.marks:
            points, given_for, maximum = self.marks[student]
            work = counted[ONE][0]
            total += Decimal(points) - self.worth * (self.automatic(work) == self.maximum(ONE))
            is_held = is_held or (given_for, maximum) != (self.identity(work), self.worth)

        maximum = sum(map(self.maximum, self.scope))
        penalty = (self.penalty or 0) * sum(days * self.maximum(lesson) for lesson, (_, days) in counted.items())
        grade = Scale().lowered(Scale().grade(total, Decimal(maximum)), Decimal(penalty) / maximum)
        return number(total), "" if is_held else number(grade, 1)

    @invariant()
    def the_list_and_the_feedback_are_the_models(self):
        expected = {student: self.expected(student) for student in self.seen}
        if self.partner_of:
            expected[PARTNER] = expected[self.partner_of]
        rows = grades(self.out)
        assert {student: (row["totaal"], row["cijfer"]) for student, row in rows.items()} == expected

        pages = {path.stem: path.read_text(encoding="utf-8") for path in (self.out / "rapporten").iterdir()}
        shown = {key: "".join(re.findall(r'class="grade"><b[^>]*>([^<]*)', page)) for key, page in pages.items()}
        assert shown == {student: grade for student, (_, grade) in expected.items()}
        assert all(row["opmerking"] for row in rows.values() if not row["cijfer"])

    @invariant()
    def no_mark_is_lost(self):
        kept = sql(self.out, "SELECT manual_score FROM grade WHERE manual_score NOT NULL ORDER BY 1")
        assert kept == sorted((points,) for points, _, _ in self.marks.values())


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=int(os.environ.get("TERMS", "8")),
    stateful_step_count=25,
    suppress_health_check=list(HealthCheck),
)
