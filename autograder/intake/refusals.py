"""Where the rule does not say whose a file is: the reason, and the command that would settle it."""

from collections.abc import Sequence
from pathlib import Path

from autograder.errors import UserError, as_argument
from autograder.intake.sources import Source, without_zip

SHOWN = 6


def command(*sources: Path, student: str | None = None) -> str:
    words = ["cursus nakijken", *map(as_argument, sources[:SHOWN])]
    if sources[SHOWN:]:
        words.append("…")
    if student:
        words += ["--student", as_argument(student)]
    return f"‘{' '.join(words)}’"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"‘{name}’" for name in names[:SHOWN]) + (", …" if names[SHOWN:] else "")


def folder_of_several(source: Source, crowded: Sequence[str], everyone: Sequence[str]) -> UserError:
    first = crowded[0]
    classes = [source.path / top for top in (everyone if len(everyone) <= SHOWN else crowded)]
    return UserError(
        f"In {source.path} lijkt {_listed(crowded)} het werk van meer dan één student te bevatten. "
        f"Is dat zo, geef dan die mappen op als bron: {command(*classes)}. "
        f"Is het één student, voer dan eerst {command(source.path / first, student=without_zip(first))} uit, "
        "en daarna deze opdracht opnieuw."
    )


def names_of_files(source: Source, names: Sequence[str]) -> UserError:
    student = "NAAM" if source.is_one_file else source.name
    return UserError(
        f"De bestandsnamen in {source.path} geven {_listed(names)}, maar het is niet zeker dat dat studenten zijn. "
        f"Is alles van één student, gebruik dan {command(source.path, student=student)}. "
        "Zet anders het werk van elke student in een eigen map."
    )


def partly_canvas(source: Source, misfit: str) -> UserError:
    return UserError(
        f"{source.path} lijkt op een download van Canvas, maar ‘{misfit}’ past daar niet bij. "
        f"Haal dat eruit, en kijk het apart na met {command(Path(misfit), student='ID')}. "
        "Is het geen download van Canvas, zet dan het werk van elke student in een eigen map."
    )


def namesakes(source: Source, student: str, rows: Sequence[str]) -> UserError:
    return UserError(
        f"‘{student}’ in {source.path} past bij meer dan één student: {_listed(rows)}. "
        f"Kies er een met {command(source.path, student=rows[0])}."
    )


def same_folder_in_two_zips(source: Source, student: str, earlier: str) -> UserError:
    return UserError(
        f"{source.path} bevat alleen ‘{student}’, net als eerder {earlier}.zip. Is het een andere student, gebruik "
        f"dan {command(source.path, student=source.name)}, en anders {command(source.path, student=student)}."
    )


def download_as_one_learner(source: Source) -> UserError:
    return UserError(f"{source.path} is een download met het werk van meerdere studenten. Laat --student weg.")


def other_moodle_assignment() -> UserError:
    return UserError("Dit is een andere Moodle-opdracht, met andere deelnemersnummers. Kies met --map een nieuwe map.")


def no_work(sources: Sequence[Source]) -> UserError:
    return UserError(f"In {', '.join(str(source.path) for source in sources)} staat geen ingeleverd werk.")
