"""The one protocol of every kind of wall. A wall carries text to a guest and back, and meters it."""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from leshulp.check.calls import Kind


class SandboxError(Exception):
    """The sandbox itself failed. Never the learner's fault."""


def last_line(output: bytes) -> str:
    """Of what a process of the sandbox wrote before it failed: the cause."""
    return output.decode(errors="replace").strip().rpartition("\n")[2]


class Lost(Exception):
    """The guest used up its allowance or died, and answers no more."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind


class Guest(Protocol):
    @property
    def spent(self) -> float:
        """The seconds of computation and sleep so far. Waiting for a core does not count."""

    def ask(self, request: str, seconds: float) -> str:
        """What `guest.answer` makes of the request. Raises Lost if that takes more than these seconds."""


class Wall(Protocol):
    def guest(self, files: Mapping[str, bytes], libraries: Collection[str]) -> AbstractContextManager[Guest]:
        """A fresh Python with these files in its folder, which is gone when the block ends.

        `libraries` are those that the code is expected to import.
        """

    def bytecode_of(self, source: str) -> bytes:
        """The course's code as this wall's Python runs it, so that no learner's guest ever holds the source."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Walls:
    portable: Wall  # Python and its standard library, the same on every system
    native: Wall | None  # the installed libraries too, if this system has a wall for them
