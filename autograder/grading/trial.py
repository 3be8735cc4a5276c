"""One reading of a notebook, run behind a wall. The lesson's test cells run here, against a stand-in."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import CodeType

from autograder.course.model import Lesson, text_of
from autograder.notebook.remarks import Repair
from autograder.notebook.script import Reading, Script, Step, is_standard_import, needed_steps
from autograder.sandbox.replies import Reply
from autograder.sandbox.session import Session
from leshulp.authoring import Onvoldoende
from leshulp.check.calls import Kind, Outcome
from leshulp.check.compare import Verdict
from leshulp.check.exercise import Criterion


@dataclass
class Trial:
    """What happened."""

    lesson: Lesson
    reading: Reading
    script: Script
    replies: dict[Step, Reply] = field(default_factory=dict)  # of the steps that ran, in their order
    verdicts: list[Verdict] = field(default_factory=list)  # in the order of the criteria
    misfits: set[str] = field(default_factory=set)
    absent_in_calls: set[str] = field(default_factory=set)
    met_breakpoint: bool = False

    @property
    def points(self) -> float:
        return sum(verdict.criterion.points for verdict in self.verdicts if not verdict.failures)

    @property
    def found_function(self) -> bool:
        return {outcome.kind for outcome in self.failed_calls} != {Kind.STUB} or self.points > 0

    @property
    def merit(self) -> tuple[float, bool]:
        """Also without points, feedback on the learner's function is better than none."""
        return self.points, self.found_function

    @property
    def lost_points(self) -> bool:
        return any(verdict.failures and verdict.criterion.points for verdict in self.verdicts)

    @property
    def failed_calls(self) -> Iterator[Outcome]:
        return (outcome for verdict in self.verdicts for _, outcome in verdict.failures)

    @cached_property
    def failed_steps(self) -> dict[Step, Outcome]:
        outcomes = {step: reply.outcomes[0] for step, reply in self.replies.items()}
        return {step: outcome for step, outcome in outcomes.items() if outcome.kind != Kind.RETURNED}

    @cached_property
    def used(self) -> list[Step]:
        """The steps that the function depended on when it was judged, failed ones too."""
        is_undone = Repair.NAME_PUT_BACK in self.reading
        succeeded = [
            step
            for step, reply in self.replies.items()
            if step not in self.failed_steps and not (is_undone and reply.overwritten)
        ]
        used = set()
        for end in set(self.script.judged_after.values()):
            above = [step for step in self.replies if step.number < end]
            used.update(needed_steps(above, [self.lesson.function], succeeded))
        return [step for step in self.replies if step in used]

    @cached_property
    def names_used(self) -> set[str]:
        return {self.lesson.function}.union(*(step.statement.reads for step in self.used))

    @property
    def overwritten(self) -> list[str]:
        """The functions and modules that the answer uses, and that a statement turned into data."""
        names = {name for reply in self.replies.values() for name in reply.overwritten}
        return sorted(names & self.names_used)


@cache
def _test_cell(lesson: Lesson, grade_id: str) -> CodeType:
    return compile(text_of(lesson.tests[grade_id]), grade_id, "exec")


def _judge(lesson: Lesson, grade_id: str, criterion: Criterion, session: Session) -> Verdict:
    # The visible line of a test cell only displays.
    namespace = {lesson.function: session, "toon_punten": lambda *arguments: None}
    try:
        exec(_test_cell(lesson, grade_id), namespace)
    except Onvoldoende as failure:
        return failure.verdict
    return Verdict(criterion, [])


def run(lesson: Lesson, reading: Reading, script: Script, session: Session, review: Callable[[Trial], None]) -> Trial:
    """Go down the notebook, and judge each criterion where its points cell stands.

    `review` sees the trial once its last statement has run, and may end it by raising.
    """
    trial = Trial(lesson, reading, script)
    waiting = deque(script.steps)
    stopped_cells = set()

    def run_until(end: int) -> None:
        while waiting and waiting[0].number < end:
            step = waiting.popleft()
            if step.number in stopped_cells:
                continue
            is_scratch = step not in script.related and not is_standard_import(step.statement)
            reply = session.run(step.python, step.statement.source, step.statement.line, is_scratch)
            trial.replies[step] = reply
            if Repair.REST_OF_CELL_SKIPPED in reading and reply.outcomes[0].kind != Kind.RETURNED:
                stopped_cells.add(step.number)
            if not waiting:
                review(trial)

    criteria = dict(zip(lesson.tests, lesson.exercise.criteria, strict=True))
    verdicts = {}
    for grade_id in sorted(criteria, key=script.judged_after.__getitem__):
        run_until(script.judged_after[grade_id])
        verdicts[grade_id] = _judge(lesson, grade_id, criteria[grade_id], session)

    trial.verdicts = [verdicts[grade_id] for grade_id in criteria]
    trial.misfits = session.misfits
    trial.absent_in_calls = session.absent_in_calls
    trial.met_breakpoint = session.met_breakpoint
    return trial
