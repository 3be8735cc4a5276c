"""The commands for what the page cannot do itself, ready to be copied."""

from pathlib import Path

from autograder.errors import as_argument
from autograder.grading.evidence import Obstacle
from autograder.grading.holds import Marked, Timed
from autograder.grading.selection import Selected
from autograder.intake.register import Learner
from autograder.notes import Note

_WITH_A_FILE = "BESTAND --student {student}"
OPTIONS: dict[str, str] = {
    Marked.NOT_EXAMINED: "",
    Marked.READING_FAILED: "",
    Obstacle.GRADER_FAULT: "",
    Obstacle.LIBRARY_MISSING: "",
    Obstacle.FILE_NOT_HANDED_IN: _WITH_A_FILE,
    Selected.NOTHING_READABLE: _WITH_A_FILE,
    Selected.ALSO_UNREADABLE: _WITH_A_FILE,
    Timed.LATE: "--te-laat AFTREK",
    Timed.LATE_BY_UNKNOWN: "--te-laat 0",
}


def command_for(hold: Note, learner: Learner, folder: Path) -> str | None:
    if hold.code not in OPTIONS:
        return None
    options = OPTIONS[hold.code].format(student=as_argument(learner.student))
    return " ".join(filter(None, ["cursus nakijken", options, "--map", as_argument(folder)]))
