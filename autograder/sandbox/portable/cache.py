"""Keep the compiled WebAssembly Python for this user. It is machine code, so nobody else may be able to change it."""

import hashlib
import os
import platform
import shutil
import stat
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from autograder.sandbox.portable import build
from autograder.sandbox.wall import SandboxError

KEEP = 30 * 24 * 3600  # seconds that an unused image stays
CHUNK = 2**18  # bytes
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


def _tidy(key: str) -> None:
    """Remove what killed builds left behind, the images that are no longer used, and a damaged one for this key."""
    for leftover in folder().glob("bouw-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    for old in folder().glob("*.bin"):
        with suppress(OSError):
            if old.name.startswith(key) or time.time() - old.stat().st_mtime > KEEP:
                old.unlink()


def _name_of(image: Path, key: str) -> str:
    """It holds a checksum. A damaged image often loads, and would then judge learners' code wrongly."""
    checksum = 0
    with image.open("rb") as file:
        while chunk := file.read(CHUNK):
            checksum = zlib.crc32(chunk, checksum)
    return f"{key}-{checksum:08x}.bin"


def _undamaged(key: str) -> Path | None:
    return next((path for path in folder().glob(f"{key}-*.bin") if path.name == _name_of(path, key)), None)


@contextmanager
def _sole_builder() -> Iterator[None]:
    lock = FileLock(folder() / "bouw.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(WAITING, file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _built(sources: Mapping[str, bytes], key: str) -> Path:
    _tidy(key)
    with tempfile.TemporaryDirectory(prefix="bouw-", dir=folder(), ignore_cleanup_errors=True) as work:
        built = build.build(sources, Path(work))
        return built.replace(folder() / _name_of(built, key))


def image() -> Path:
    """The compiled file for the installed code. It is built if need be, and appears whole or not at all."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _require_private(folder())
    sources = build.sources()
    key = _key(sources)
    if not (path := _undamaged(key)):
        with _sole_builder():
            path = _undamaged(key) or _built(sources, key)
    with suppress(OSError):
        os.utime(path)
    return path
