"""Where things stand in a results folder, and who may write there."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from autograder import storage
from autograder.course import markers
from autograder.course.model import ASSIGNMENT
from autograder.errors import UserError
from autograder.store.settings import FORMAT, Settings

COURSE_COPY = "cursus"
KEPT, SUBMITTED, AUTOGRADED, FEEDBACK = "ingeleverd", "submitted", "autograded", "feedback"
PUBLISHING = ".publiceren.lock"


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def gradebook(self) -> Path:
        return self.path / "gradebook.db"

    @property
    def course(self) -> Path:
        """The course that it was last graded with."""
        return self.path / COURSE_COPY

    @property
    def exists(self) -> bool:
        return (self.path / markers.SETTINGS).is_file()

    def kept(self, key: str) -> Path:
        return self.path / KEPT / key

    def stage(self, stage: str, key: str) -> Path:
        return self.path / stage / key / ASSIGNMENT

    def all_of(self, key: str) -> list[Path]:
        """The folders that hold nothing but this learner's files."""
        return [self.path / stage / key for stage in (KEPT, SUBMITTED, AUTOGRADED, FEEDBACK)]

    def stored_settings(self) -> dict[str, Any]:
        """In whichever format they are."""
        if not self.exists:
            raise UserError(f"{self.path} is geen resultatenmap. Maak er een met ‘cursus nakijken’.")
        with self._naming_damage():
            data: dict[str, Any] = json.loads((self.path / markers.SETTINGS).read_bytes())
            if data["format"] > FORMAT:
                raise UserError(f"{self.path} is gemaakt met een nieuwere versie van dit programma.")
        return data

    def settings(self) -> Settings:
        with self._naming_damage():
            return msgspec.convert(self.stored_settings(), Settings)

    def save(self, settings: Settings) -> None:
        storage.write(self.path / markers.SETTINGS, storage.as_json(msgspec.to_builtins(settings)))

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, KeyError, msgspec.ValidationError) as error:
            raise UserError(f"{self.path / markers.SETTINGS} is beschadigd: {error}") from error

    def _require_room(self) -> None:
        others = [path for path in self.path.glob("*") if path.name != markers.LOCK and path.suffix != storage.PARTIAL]
        if others or self.path.is_file():
            raise UserError(f"{self.path} bestaat al en is geen resultatenmap. Kies een andere met --map.")

    @contextmanager
    def claimed(self, may_be_new: bool = False) -> Iterator[None]:
        """Hold the folder for this command alone. If nothing comes of a new one, nothing is left behind."""
        if may_be_new and not self.exists:
            self._require_room()
        else:
            self.stored_settings()

        was_there = self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / markers.LOCK, timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise UserError(f"Een andere opdracht is bezig met {self.path}. Wacht tot die klaar is.") from None
        try:
            yield
        finally:
            lock.release()
            if not self.exists:
                with suppress(OSError):
                    (self.path / markers.LOCK).unlink(missing_ok=True)
                    if not was_there:
                        self.path.rmdir()

    def publishing(self) -> FileLock:
        """Held from reading the gradebook until the pages are written, so that older pages never win."""
        return FileLock(self.path / PUBLISHING)
