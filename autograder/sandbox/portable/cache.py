"""Keep the compiled WebAssembly Python for this user. It is machine code, so nobody else may be able to change it."""

import hashlib
import os
import platform
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from autograder.sandbox.portable import build
from autograder.sandbox.wall import SandboxError

KEEP = 30 * 24 * 3600  # seconds that an unused image stays
WAITING = "Een andere opdracht bouwt de afscherming op. Zodra die klaar is, gaat het nakijken verder."


def folder() -> Path:
    return platformdirs.user_cache_path("verwarringsmatrix", appauthor=False)


def _key(sources: Mapping[str, bytes]) -> str:
    tools = [version("componentize-py"), version("wasmtime"), sys.platform, platform.machine()]
    return hashlib.sha256(repr((tools, sources)).encode()).hexdigest()[:24]


def _require_private(path: Path) -> None:
    if sys.platform != "win32":  # There the folder lies in the user's profile, which is private.
        status = path.stat()
        if status.st_uid != os.getuid() or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            raise SandboxError(f"anderen kunnen schrijven in {path}; verwijder die map")


def _tidy() -> None:
    """Remove what killed builds left behind, and the images of versions that are no longer used."""
    for leftover in folder().glob("bouw-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    for old in folder().glob("*.bin"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > KEEP:
                old.unlink()


def image() -> Path:
    """The compiled file for the installed code. It is built if need be, and appears whole or not at all."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _require_private(folder())
    sources = build.sources()
    path = folder() / f"{_key(sources)}.bin"
    if not path.exists():
        lock = FileLock(folder() / "bouw.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(WAITING, file=sys.stderr)
            lock.acquire()
        try:
            if not path.exists():
                _tidy()
                with tempfile.TemporaryDirectory(prefix="bouw-", dir=folder(), ignore_cleanup_errors=True) as work:
                    build.build(sources, Path(work)).replace(path)
        finally:
            lock.release()
    with suppress(OSError):
        os.utime(path)
    return path
