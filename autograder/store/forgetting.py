"""Take learners and files out of a results folder."""

import re
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder import lists, names, sheet, storage
from autograder.errors import UserError
from autograder.grading.marks import Marks
from autograder.grading.record import Record
from autograder.intake.register import Directory, Learner
from autograder.lists import Lms
from autograder.sheet import Sheet
from autograder.store import journal, marks, records, submission_rows
from autograder.store.database import Database, transaction
from autograder.store.folder import AUTOGRADED, SUBMITTED, Folder
from autograder.store.results import Results, groups_of
from autograder.store.settings import Settings

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xls")
IDENTIFIERS = "|".join(["student", lists.ALIAS, "student_id", *(known.identifier for known in lists.KNOWN)])


def _remove_folders(folder: Folder, key: str) -> None:
    for path in folder.all_of(key):
        if path.exists():
            shutil.rmtree(path)


def unlist(db: Database, folder: Folder, key: str) -> None:
    """A person's marks stay, should the learner come back."""
    with transaction(db):
        records.remove(db, key)
        if marks.of(db, key) == Marks():
            submission_rows.remove(db, key)
    _remove_folders(folder, key)


def drop_unused_files(folder: Folder, record: Record) -> None:
    for stage in SUBMITTED, AUTOGRADED:
        for notebook in folder.stage(stage, record.learner.key).glob("*.ipynb"):
            if notebook.stem not in record.examined:
                notebook.unlink()
    used = {file.kept for attempt in record.attempts for file in attempt.files if isinstance(file.kept, str)}
    for path in folder.kept(record.learner.key).glob("*"):
        if path.name not in used:
            path.unlink()


def _unlisted(db: Database) -> list[Learner]:
    """Those of whom only marks are left."""
    rows = db.execute(
        "SELECT id, lms_user_id, last_name FROM student WHERE id NOT IN (SELECT student_id FROM cursus_learner)"
    )
    return [Learner(key, student or key, name or "", Lms.NONE) for key, student, name in rows]


def find(results: Results, text: str) -> Learner:
    submitters = [record.learner for record in records.everyone(results.db).values()]
    groups, _ = groups_of(results.settings, submitters)
    teams = {key for key, group in groups.items() if group.is_team}
    people = {member.key: member for group in groups.values() for member in group.members}
    people |= {learner.key: learner for learner in submitters if learner.key not in teams}

    candidates = list(people.values()), submitters, _unlisted(results.db)
    learner = next(filter(None, (Directory(learners).find(text) for learners in candidates)), None)
    if not learner:
        raise UserError(f"In {results.folder.path} staat geen student ‘{text}’. Zie de kolom student in cijfers.csv.")
    members = groups[learner.key].members if learner.key in groups.keys() - teams else ()
    if dependent := [member for member in members if member not in submitters]:
        partners = " en ".join(f"‘{member.title}’" for member in dependent)
        raise UserError(
            f"Het werk van ‘{learner.title}’ geeft ook {partners} een cijfer. Vergeet eerst hen, of kijk dat werk "
            "met --student voor hen na en haal de groep uit --groepen."
        )
    return learner


def _has_number(text: str, learner: Learner) -> bool:
    return lists.identifier(text, learner.lms) == lists.identifier(learner.student)


def _names_learner(text: str, learner: Learner) -> bool:
    is_their_name = not names.is_blind(learner.name) and names.alike(text, learner.name)
    return is_their_name or _has_number(text, learner)


def _without_learner(settings: Settings, learner: Learner) -> Settings:
    pairings = [
        pairing
        for pairing in settings.pairings
        if not (_names_learner(pairing.submitter, learner) or _names_learner(pairing.member, learner))
    ]
    teams = {
        key: replace(team, members=tuple(member for member in team.members if member.key != learner.key))
        for key, team in settings.teams.items()
        if key != learner.key
    }
    return replace(settings, pairings=tuple(pairings), teams=teams)


def _their_rows(table: Sheet, start: int, learner: Learner) -> list[int]:
    """By identifier if the list has theirs, so that a namesake stays. Points can equal a number, and are left out."""
    header = table.row(start)
    rows = {index: table.row(index) + [""] * len(header) for index in range(start + 1, len(table.raw))}
    identifiers = lists.columns(header, IDENTIFIERS)
    name_parts = lists.columns(header, lists.NAME)

    def has_identifier(cells: Sequence[str]) -> bool:
        return any(_has_number(cells[column], learner) for column in identifiers)

    def has_name(cells: Sequence[str]) -> bool:
        return names.alike(" ".join(cells[column] for column in name_parts), learner.title)

    by_identifier = [index for index, cells in rows.items() if has_identifier(cells)]
    return by_identifier or [index for index, cells in rows.items() if has_name(cells)]


def _erase_rows(path: Path, learner: Learner) -> None:
    """In a list that we filled in or kept aside."""
    data = path.read_bytes()
    with suppress(UserError):
        try:
            found = lists.recognise(data)
            table, start = found.sheet, found.start
        except UserError:
            table, start = max(sheet.readings(data), key=lambda table: len(table.raw[0])), 0
        for index in reversed(_their_rows(table, start, learner)):
            table.remove(index)
        storage.write(path, table.as_bytes())


def _mentions(text: str, learner: Learner) -> bool:
    spellings = [re.escape(spelling) for spelling in (learner.student, learner.name) if spelling]
    return bool(re.search(rf"(?<![^\W_])({'|'.join(spellings)})(?![^\W_])", text, re.IGNORECASE))


def erase(results: Results, learner: Learner) -> Settings:
    """Returns the settings without them. The pages and lists that are published must then be written anew."""
    folder, db = results.folder, results.db
    _remove_folders(folder, learner.key)
    with transaction(db):
        strays = {name: why for name, why in journal.read(db).strays.items() if not _mentions(name, learner)}
        journal.update(db, strays=strays)
        records.remove(db, learner.key)
        submission_rows.remove(db, learner.key)
    db.execute("VACUUM")  # Free pages still hold earlier states of their record.
    settings = _without_learner(results.settings, learner)
    folder.save(settings)
    return settings


def erase_from_lists(folder: Folder, learner: Learner, published: Collection[Path]) -> None:
    for path in [*folder.path.glob("*"), *folder.path.glob("les-*/*")]:
        if path.is_file() and path.suffix.lower() in TABLE_ENDINGS and path not in published:
            _erase_rows(path, learner)
