"""Where things stand in a results folder, and who may write there."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder import storage
from autograder.course.model import ASSIGNMENT, Course, Lesson
from autograder.errors import UserError

MARKER = "cursus.json"
LOCK = ".cursus.lock"
COURSE_COPY = "cursus"
FORMAT = 1


@dataclass
class Settings:
    format: int = FORMAT
    course: str | None = None  # None is the installed course
    lessons: list[str] = field(default_factory=list)  # by notebook name; empty is all
    scale: int = 10
    pass_mark: str | None = None  # a percentage
    sample: bool = False
    graded: bool = False
    finished: bool = False
    strays: dict[str, str] = field(default_factory=dict)

    def scope(self, course: Course) -> list[Lesson]:
        return [lesson for lesson in course.lessons if lesson.name in (self.lessons or [lesson.name])]


def widened(lessons: Sequence[str], more: Sequence[str]) -> list[str]:
    """The union of two choices of lessons, where none stands for all."""
    return sorted({*lessons, *more}) if lessons and more else []


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def gradebook(self) -> Path:
        return self.path / "gradebook.db"

    def kept(self, key: str) -> Path:
        return self.path / "ingeleverd" / key

    def report(self, key: str) -> Path:
        return self.path / "rapporten" / f"{key}.html"

    def stage(self, stage: str, key: str) -> Path:
        return self.path / stage / key / ASSIGNMENT

    def save(self, settings: Settings) -> None:
        storage.write(self.path / MARKER, storage.as_json(asdict(settings)))

    def settings(self) -> Settings:
        try:
            data = json.loads((self.path / MARKER).read_bytes())
            if data["format"] > FORMAT:
                raise UserError(f"{self.path} is gemaakt met een nieuwere versie van dit programma.")
            return Settings(**data)
        except (FileNotFoundError, NotADirectoryError):
            raise UserError(f"{self.path} is geen resultatenmap. Maak er een met ‘cursus nakijken’.") from None
        except (ValueError, TypeError, KeyError) as error:
            raise UserError(f"{self.path / MARKER} is beschadigd: {error}") from error

    @contextmanager
    def claim(self, create: bool = False) -> Iterator[Settings]:
        """Hold the folder for this process alone. A folder with something else in it is left as it is."""
        from filelock import FileLock, Timeout

        def is_new() -> bool:
            return create and not (self.path / MARKER).exists()

        others = [path for path in self.path.glob("*") if path.name != LOCK and path.suffix != storage.PARTIAL]
        if not is_new():
            self.settings()
        elif others or self.path.is_file():
            raise UserError(f"{self.path} bestaat al en is geen resultatenmap. Kies een andere met --map.")
        existed = self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path / LOCK, timeout=0):
                try:
                    yield Settings() if is_new() else self.settings()
                finally:
                    if is_new():  # Nothing came of it.
                        with suppress(OSError):
                            (self.path / LOCK).unlink()
                            if not existed:
                                self.path.rmdir()
        except Timeout:
            raise UserError(f"Een andere opdracht is bezig met {self.path}. Wacht tot die klaar is.") from None
