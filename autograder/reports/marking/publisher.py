"""Keep the list, the overview and the zips up with the marks, in a process of their own so that no save waits."""

import asyncio
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path

import msgspec

from autograder.errors import UserError, cause_of
from autograder.reports.publish import republish
from autograder.store.folder import Folder
from autograder.store.results import Unfinished

QUIET = 1.0  # seconds without a save before the list is written
MOST_PUT_OFF = 20  # times, for someone who never pauses
RETRY = 3.0  # seconds after a failure


class Lists(StrEnum):
    CURRENT = auto()
    BEHIND = auto()
    AWAITING_RUN = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Publication:
    state: Lists
    reason: str = ""  # of a failure
    held: int = 0
    kept_aside: list[str] = field(default_factory=list)


def attempt(folder: Folder) -> Publication:
    try:
        published = republish(folder)
    except Unfinished as error:
        return Publication(Lists.AWAITING_RUN, str(error))
    except UserError as error:
        return Publication(Lists.FAILED, str(error))
    except OSError as error:
        return Publication(Lists.FAILED, f"{error.filename2 or error.filename or folder.path}: {cause_of(error)}.")
    kept_aside = [str(path) for path in published.kept_aside]
    return Publication(Lists.CURRENT, held=len(published.whole.overview.held), kept_aside=kept_aside)


def _attempt_apart(folder: Folder) -> Publication:
    command = [sys.executable, "-P", "-m", __name__, str(folder.path)]
    try:
        # In its own session, Ctrl+C does not reach it.
        done = subprocess.run(command, capture_output=True, check=True, start_new_session=True)
    except (OSError, subprocess.CalledProcessError):
        return Publication(Lists.FAILED, "Het schrijven is afgebroken; ‘cursus export’ zegt waarom.")
    return msgspec.json.decode(done.stdout, type=Publication)


class Publisher:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._changed = asyncio.Event()
        self._stopping = asyncio.Event()
        self.last = Publication(Lists.BEHIND)
        self.kept_aside: list[str] = []

    def note_change(self) -> None:
        self._changed.set()
        if self.last.state == Lists.CURRENT:
            self.last = Publication(Lists.BEHIND)

    def stop(self) -> None:
        self._stopping.set()

    async def _until_changed(self) -> None:
        while not (self._changed.is_set() or self._stopping.is_set()):
            await self._pause(QUIET)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)

    async def _until_quiet(self) -> None:
        for _ in range(MOST_PUT_OFF):
            self._changed.clear()
            await self._pause(QUIET)
            if not self._changed.is_set():
                return

    async def _publish(self) -> None:
        self._changed.clear()
        self.last = await asyncio.to_thread(_attempt_apart, self._folder)
        self.kept_aside += self.last.kept_aside
        if self._changed.is_set():
            self.note_change()

    async def run(self) -> None:
        """Until it is stopped, and then once more if anything is left to write."""
        while not self._stopping.is_set():
            await self._publish()
            if self.last.state in (Lists.FAILED, Lists.AWAITING_RUN):
                await self._pause(RETRY)
            else:
                await self._until_changed()
                await self._until_quiet()
        if self.last.state != Lists.CURRENT:
            await self._publish()


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(attempt(Folder(Path(sys.argv[1])))))
