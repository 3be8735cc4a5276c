"""Where a file's bytes are: on disk, or in a zip. A place is small, so a worker can be sent one."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from autograder.flaws import Flaw, Unreadable


@dataclass(frozen=True)
class OnDisk:
    path: Path
    changed: int  # in nanoseconds; with it, another file at the same path is another place

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise Unreadable(Flaw.CANNOT_OPEN) from error


@dataclass(frozen=True)
class InZip:
    archive: "Place"
    index: int

    def read(self) -> bytes:
        archive = opened(self.archive)
        member = archive.infolist()[self.index]
        try:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
            raise Unreadable(Flaw.DAMAGED_IN_ZIP) from error


Place = OnDisk | InZip


@lru_cache(maxsize=32)  # so that a learner's own zips do not push out the class's
def opened(place: Place) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(place.path if isinstance(place, OnDisk) else io.BytesIO(place.read()))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise Unreadable(Flaw.NO_ZIP) from error


def on_disk(place: Place) -> OnDisk:
    """The file itself, or the outermost zip around it."""
    return place if isinstance(place, OnDisk) else on_disk(place.archive)
