"""What became of a file. Each text completes "The file ..."."""

from autograder.flaws import Flaw
from autograder.grading.record import Stored, Unused
from autograder.intake.entries import Ignored

DUTCH: dict[str, str] = {
    Flaw.CANNOT_OPEN: "kan niet worden geopend",
    Flaw.LINK: "is een koppeling, en die wordt niet gevolgd",
    Flaw.TOO_LARGE: "is groter dan {limit} MB",
    Flaw.PAST_LEARNERS_SIZE: "valt buiten de grens van {limit} MB per student",
    Flaw.PAST_LEARNERS_FILES: "valt buiten de grens van {limit} bestanden per student",
    Flaw.NO_ZIP: "is geen leesbare zip",
    Flaw.DAMAGED_IN_ZIP: "is beschadigd in de zip",
    Flaw.PASSWORD: "is met een wachtwoord beveiligd",
    Flaw.ODD_COMPRESSION: "is op een ongebruikelijke manier ingepakt",
    Flaw.TOO_DEEP: "zit meer dan {limit} zips diep",
    Flaw.TOO_MANY_ENTRIES: "bevat meer dan {limit} bestanden",
    Flaw.TOO_LARGE_UNPACKED: "is uitgepakt groter dan {limit} GB",
    Flaw.EMPTY: "is leeg",
    Flaw.PDF: "is een pdf en geen notebook",
    Flaw.NO_NOTEBOOK: "is geen notebook",
    Flaw.SCRIPT: "is geen notebook, maar bevat wel een antwoord",
    Flaw.DAMAGED_NOTEBOOK: "is beschadigd of onvolledig",
    Flaw.TOO_MANY_CELLS: "heeft meer dan {limit} cellen",
    Flaw.TOO_MUCH_CODE: "bevat meer dan {limit} tekens code",
    Flaw.CELL_TOO_LONG: "heeft een cel van meer dan {limit} tekens",
    Flaw.TOO_MANY_VERSIONS: "valt buiten de grens van {limit} versies van één les",
    Flaw.STORED_FLAW: "{text}",
    Ignored.LITTER: "is een systeembestand of reservekopie",
    Ignored.OF_THE_COURSE: "hoort bij de cursus",
    Ignored.RESULTS_FOLDER: "is een resultatenmap",
    Ignored.EMPTY_FOLDER: "is een lege map",
    Ignored.OUTSIDE_ZIP: "heeft een pad dat buiten de zip wijst",
    Ignored.OUTSIDE_SUBMITTED: "staat buiten submitted/",
    Ignored.RECEIPT: "is een ontvangstbewijs",
    Ignored.STORED_IGNORED: "{text}",
    Unused.NO_LESSON: "bevat geen antwoord dat telt",
    Unused.NOT_ASKED: "hoort bij les {lesson}, en die is niet gevraagd",
    Unused.OWN_MODULE: "is een eigen module, die de notebooks konden gebruiken",
    Stored.STORED_USE: "{text}",
}
