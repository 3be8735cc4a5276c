"""Number the open questions. Marks are stored under that number, so it stays with the question."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from autograder.course.model import Notebook, questions_in
from autograder.errors import UserError

HIGHEST = "hoogste_vraagnummer"  # in a notebook's metadata, once the question with that number has been removed
ALIKE = 0.6  # the share of its words that a reworded question keeps


class Written(NamedTuple):
    """A question as the lesson's text has it."""

    text: str
    number: int | None  # if the author chose one, with `id=`


@dataclass(frozen=True)
class History:
    """What the previous build knew of one lesson's questions."""

    texts: dict[int, str]
    highest: int  # of all numbers that were ever given


def question_id(function: str, number: int) -> str:
    return f"{function}-open-{number}"


def _history_in(notebook: Notebook) -> History:
    texts = {int(part.id.rpartition("-")[2]): part.title for part in questions_in(notebook)}
    return History(texts, max([notebook["metadata"].get(HIGHEST, 0), *texts]))


def read_history(built: Path, function: str) -> History:
    try:
        lessons = json.loads(built.read_bytes())["lessons"] if built.exists() else []
        for lesson in lessons:
            if any(cell["id"] == function for cell in lesson["release"]["cells"]):
                return _history_in(lesson["release"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(
            f"{built} is beschadigd, en daarin staan de nummers van de open vragen. "
            "Zet de vorige versie terug, of verwijder het bestand om de vragen opnieuw te nummeren."
        ) from error
    return History({}, 0)


def _chosen(lesson: str, questions: Sequence[Written]) -> dict[int, int]:
    """The numbers that the author gave, by the question's place."""
    chosen = {place: question.number for place, question in enumerate(questions) if question.number is not None}
    for number in chosen.values():
        if type(number) is not int or number < 1:
            raise UserError(f"{lesson}: het id van een open vraag is een geheel getal vanaf 1, zoals id=2.")
    if len(set(chosen.values())) < len(chosen):
        raise UserError(f"{lesson}: twee open vragen hebben hetzelfde id.")
    return chosen


def _unchanged(new: dict[int, str], old: dict[int, str]) -> dict[int, int]:
    """Questions that share one text keep their order, provided that there are as many as before."""
    found: dict[int, int] = {}
    for text in set(new.values()):
        places = [place for place in new if new[place] == text]
        numbers = [number for number in old if old[number] == text]
        if len(places) == len(numbers):
            found.update(zip(places, numbers, strict=True))
    return found


def _alike(first: str, second: str) -> bool:
    return SequenceMatcher(a=first.lower().split(), b=second.lower().split(), autojunk=False).ratio() >= ALIKE


def _reworded(new: dict[int, str], old: dict[int, str]) -> dict[int, int]:
    """Pairs of which each resembles only the other."""
    pairs = [(place, number) for place in new for number in old if _alike(new[place], old[number])]
    places = [place for place, _ in pairs]
    numbers = [number for _, number in pairs]
    return {place: number for place, number in pairs if places.count(place) == 1 and numbers.count(number) == 1}


MATCHES: list[Callable[[dict[int, str], dict[int, str]], dict[int, int]]] = [_unchanged, _reworded]


def assign_numbers(lesson: str, questions: Sequence[Written], history: History) -> list[int]:
    """Each question's number: the one it had, or else one that no question ever had."""
    numbers = _chosen(lesson, questions)

    def unmatched() -> tuple[dict[int, str], dict[int, str]]:
        new = {place: question.text for place, question in enumerate(questions) if place not in numbers}
        old = {number: text for number, text in history.texts.items() if number not in numbers.values()}
        return new, old

    for match in MATCHES:
        numbers |= match(*unmatched())

    new, old = unmatched()
    unused = max([history.highest, *numbers.values()]) + 1
    if new and old:
        earlier = " of ".join(f"id={number} voor ‘{text}’" for number, text in old.items())
        raise UserError(
            f"{lesson}: is ‘{new[min(new)]}’ een nieuwe open vraag, of een eerdere in andere woorden? "
            f'Zet in les.md achter rol="open" id={unused} voor een nieuwe vraag, of {earlier}.'
        )
    numbers |= {place: number for number, place in enumerate(new, unused)}
    return [numbers[place] for place in range(len(questions))]
