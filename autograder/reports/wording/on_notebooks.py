"""What the notes on one notebook say. Both the learner and the instructor read these."""

from autograder.grading.evidence import Obstacle, Repair, Slip

DUTCH: dict[str, str] = {
    Repair.FAILING_LINE_SKIPPED: "De regel `{line}` gaf bij het nakijken een fout (`{error}`) en is overgeslagen.",
    Repair.ASKING_LINE_SKIPPED: "De regel `{line}` vroeg om invoer en is overgeslagen.",
    Repair.ENDLESS_LINE_SKIPPED: "De regel `{line}` duurde bij het nakijken te lang en is overgeslagen.",
    Repair.FATAL_LINE_SKIPPED: "De regel `{line}` liet Python stoppen en is overgeslagen.",
    Repair.UNREADABLE_CELL_SKIPPED: "Een cel met een syntaxfout is overgeslagen.",
    Repair.STUB_SKIPPED: "Onder het antwoord stond nog een lege `{name}`; die is overgeslagen.",
    Repair.COURSE_CELL_RESTORED: "De gegeven code voor `{name}` ontbrak en is teruggezet.",
    Repair.POINTS_CELL_RESTORED: "Er ontbraken puntencellen; die zijn teruggezet.",
    Repair.TEXT_READ_AS_CODE: "Het antwoord stond in een tekstcel en is als code gelezen.",
    Repair.BREAKPOINT_IGNORED: "In de code stond nog `breakpoint()`; dat is genegeerd.",
    Repair.RIGHT_FUNCTION_GIVEN: "Er is nagekeken met de `{name}` van de cursus, niet met die uit dit notebook.",
    Repair.CODE_BELOW_COUNTS: "Ook de code onder de puntencellen is meegeteld.",
    Repair.NAME_PUT_BACK: "De naam `{name}` was overschreven; dat is teruggedraaid.",
    Repair.CELLS_JOINED: "Een functie was over meerdere cellen verdeeld en is samengevoegd.",
    Repair.REST_OF_CELL_SKIPPED: "Na een fout is ook de rest van die cel overgeslagen, net als in Jupyter.",
    Repair.OWN_FUNCTION_USED: "De `{name}` van de cursus kan niet zo worden aangeroepen; de eigen versie is gebruikt.",
    Slip.SYNTAX_ERROR: "Het antwoord heeft een syntaxfout bij `{line}`: `{error}`.",
    Slip.NO_SUCH_FUNCTION: "De antwoordcel maakt geen functie met de naam `{name}`.",
    Slip.OUT_OF_BOUNDS: "De code probeerde iets wat de afscherming tegenhoudt.",
    Slip.OPEN_ANSWER_ELSEWHERE: (
        "De antwoordcel van een open vraag is leeg of ontbreekt. "
        "Bij de vraag staat nu eigen tekst van elders in het notebook; misschien is dat het antwoord."
    ),
    Slip.OPEN_ANSWER_CUT: "Van een open antwoord zijn alleen de eerste {limit} tekens te zien.",
    Slip.IMAGE_LEFT_OUT: "Een afbeelding in een open antwoord is te groot of onleesbaar, en is hier niet te zien.",
    Obstacle.GRADER_FAULT: "Niet nagekeken door een fout in het nakijkprogramma: `{error}`.",
    Obstacle.LIBRARY_MISSING: "Niet nagekeken: het antwoord gebruikt `{library}`, en die module ontbreekt hier.",
    Obstacle.LIBRARY_NEEDS_WALL: (
        "Niet nagekeken: het antwoord gebruikt `{library}`, en dat kan op deze computer niet afgeschermd worden."
    ),
    Obstacle.NEWER_PYTHON: (
        "Niet nagekeken: het antwoord gebruikt een bibliotheek, en vraagt een nieuwere Python dan hier staat."
    ),
    Obstacle.FILE_NOT_HANDED_IN: "Niet nagekeken: het antwoord gebruikt code uit `{file}`, en dat is niet ingeleverd.",
    Obstacle.SYSTEM_ERROR: (
        "Niet nagekeken: het antwoord geeft hier een fout die aan de afscherming of aan een ontbrekend bestand "
        "kan liggen: `{error}`."
    ),
    Obstacle.OUT_OF_TIME: "Niet nagekeken: de code vraagt meer rekentijd dan een notebook krijgt.",
}
