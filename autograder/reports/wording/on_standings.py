"""What the notes on a learner's standing say, and what an instructor can do about a hold."""

from autograder.grading.evidence import Obstacle
from autograder.grading.holds import Marked, Person, Timed
from autograder.grading.likeness import Same
from autograder.grading.record import Stored
from autograder.grading.selection import Selected

DUTCH: dict[str, str] = {
    Selected.NOT_HANDED_IN: "Niet ingeleverd.",
    Selected.OTHER_NOTEBOOK: "Niet ingeleverd. In {names} is deze les niet gevonden.",
    Selected.NO_ANSWER: "In het notebook is geen antwoord gevonden.",
    Selected.NOTHING_READABLE: "Geen leesbaar notebook gevonden: ‘{name}’ {flaw}.",
    Selected.ALSO_UNREADABLE: "Er is ook een onleesbaar bestand dat misschien meetelt: ‘{name}’ {flaw}.",
    Selected.WHICH_VERSION: "Het is niet duidelijk welke versie telt: {names}. De beste is nagekeken.",
    Selected.MAYBE_AN_OLD_COPY: (
        "Het is niet duidelijk welke versie telt: {names}. De laatste kan uit een oudere download komen. "
        "De beste is nagekeken."
    ),
    Selected.EQUAL_VERSIONS: "{names} zijn verschillende versies met evenveel punten.",
    Selected.VERSION_PICKED: "Er waren meerdere versies; de docent koos ‘{name}’.",
    Selected.LAST_COUNTS: "Meer dan eens ingeleverd; de laatste versie telt.",
    Selected.BEST_COUNTS: "Meer dan eens ingeleverd; de beste versie telt.",
    Selected.LAST_IS_UNTOUCHED: "De laatste versie is leeg; daarom telt een eerdere.",
    Selected.REPLACES_OTHER_SOURCE: "Dit vervangt werk onder dezelfde naam uit ‘{source}’.",
    Selected.NEWER_IN_LMS: "Volgens Moodle is er op {at} nieuwer werk ingeleverd; dat is niet nagekeken.",
    Selected.FOUND_IN: "Gevonden in ‘{name}’.",
    Selected.FROM_OTHER_LESSON: "Het antwoord komt uit het notebook van een andere les: ‘{name}’.",
    Marked.NOT_EXAMINED: "Nog niet nagekeken.",
    Marked.READING_FAILED: "Niet nagekeken door een fout in het nakijkprogramma: `{error}`.",
    Marked.CRITERIA_UNSCORED: "Niet elk criterium heeft al een score.",
    Marked.QUESTION_UNMARKED: "De open vraag is nog niet beoordeeld.",
    Marked.WORK_CHANGED: "Het werk is gewijzigd na een handmatige score; die moet opnieuw worden bekeken.",
    Marked.MAXIMUM_CHANGED: (
        "Het maximum van een onderdeel ging van {old} naar {new} na een handmatige score; "
        "die moet opnieuw worden bekeken."
    ),
    Marked.QUESTION_CHANGED: "De open vraag is gewijzigd na een handmatige score; die moet opnieuw worden bekeken.",
    Marked.IMPOSSIBLE_SCORE: "Een handmatige score is negatief, of hoger dan het maximum van dat onderdeel.",
    Marked.ABOVE_MAXIMUM: "Door extra punten komt het totaal boven het maximum.",
    Marked.BELOW_OTHER_ATTEMPT: "Een andere poging haalde meer punten dan deze handmatige scores: {points}.",
    Marked.OLD_COMMENT: "Deze opmerking van de docent gaat over een eerdere versie: ‘{text}’",
    Marked.BY_HAND: "De punten zijn met de hand aangepast.",
    Marked.COMMENT: "Opmerking van de docent: ‘{text}’",
    Marked.NOT_ATTEMPTED: "Opgave niet gemaakt.",
    Marked.NOT_MET: "Niet gehaald: {parts}.",
    Marked.NOT_MET_BECAUSE: "Niet gehaald: {parts} ({causes}).",
    Timed.LATE: "Te laat ingeleverd ({days}).",
    Timed.LATE_BY_UNKNOWN: "Te laat ingeleverd volgens Canvas, dat niet zegt hoeveel.",
    Timed.LATE_WITH_PENALTY: "Te laat ingeleverd ({days}); daarvoor geldt aftrek op het cijfer.",
    Timed.LATE_ACCEPTED: "Te laat ingeleverd; daarvoor is niets afgetrokken.",
    Timed.LATE_PASSED_OVER: "Een latere versie is te laat ingeleverd en telt niet.",
    Timed.LATE_IN_CANVAS: "Te laat ingeleverd volgens Canvas; daarvoor is niets afgetrokken.",
    Timed.NO_TIME_KNOWN: "De deadline is niet toegepast, want het tijdstip van inleveren is onbekend.",
    Timed.EXTENSION: "Uitstel tot {until}.",
    Person.SHARED_NUMBER: "Een andere student heeft hetzelfde nummer; het werk is gescheiden gehouden.",
    Person.SIMILAR_NAME: "Er is nog een student met bijna dezelfde naam; het werk is gescheiden gehouden.",
    Person.HANDED_IN_BY: "Groepswerk, ingeleverd door {name}.",
    Person.TWO_SUBMISSIONS: "Het is niet duidelijk welk werk telt: dat van {names}.",
    Same.SAME_ANSWER: "Hetzelfde antwoord op de open vraag als {names}.",
    Same.SAME_CODE: "Dezelfde code, tot en met het eigen commentaar, als {names}.",
    Stored.STORED_INFO: "{text}",
    Stored.STORED_LOOK: "{text}",
    Stored.STORED_HOLD: "{text}",
}

_BETTER_FILE = "Kijk een beter bestand na met --student, of geef zelf punten."
_PICK = "Kies de versie die telt."
_CONFIRM = "Bevestig of wijzig de score."
_AGAIN = "Voer ‘cursus nakijken’ opnieuw uit."
GIVE_POINTS = "Geef zelf punten."

REMEDIES: dict[str, str] = {
    Selected.NOTHING_READABLE: _BETTER_FILE,
    Selected.ALSO_UNREADABLE: _BETTER_FILE,
    Selected.WHICH_VERSION: f"{_PICK} Zijn het twee studenten, geef hun map dan op als bron.",
    Selected.MAYBE_AN_OLD_COPY: _PICK,
    Marked.NOT_EXAMINED: _AGAIN,
    Marked.READING_FAILED: _AGAIN,
    Marked.WORK_CHANGED: _CONFIRM,
    Marked.MAXIMUM_CHANGED: _CONFIRM,
    Marked.QUESTION_CHANGED: _CONFIRM,
    Marked.IMPOSSIBLE_SCORE: "Wijzig de score.",
    Timed.LATE: "Kies een aftrek met --te-laat, of geef uitstel.",
    Timed.LATE_BY_UNKNOWN: "Geef uitstel, of accepteer te laat werk met --te-laat 0.",
    Person.TWO_SUBMISSIONS: "Kies het werk dat telt, of pas --groepen aan.",
    Obstacle.GRADER_FAULT: "Kijk opnieuw na, of geef zelf punten.",
    Obstacle.LIBRARY_MISSING: "Installeer die module en kijk opnieuw na, of geef zelf punten.",
    Obstacle.FILE_NOT_HANDED_IN: "Kijk dat bestand na met --student, of geef zelf punten.",
}
