"""Write files so that a kill or a full disk leaves the old version or the new one, never half."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

PARTIAL = ".deel"
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def _as_bytes(content: bytes | str) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _create(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except FileNotFoundError:  # The folder is nearly always there, and asking first takes time.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def put(path: Path, data: bytes) -> None:
    """Write without first comparing with what is there."""
    partial = path.with_name(f".{path.name}{PARTIAL}")
    try:
        _create(partial, data)
        partial.replace(path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


def write(path: Path, content: bytes | str) -> None:
    """A file that has these contents already is left alone."""
    data = _as_bytes(content)
    with suppress(FileNotFoundError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
    put(path, data)


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write(folder / name, content)


def read_all(folder: Path) -> dict[str, bytes]:
    """The files below a folder by relative path, without caches and hidden files."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if not re.search(r"(^|/)(\.|__pycache__)", name)}


def as_json(data: object) -> bytes:
    """Laid out as Jupyter saves a notebook."""
    return (json.dumps(data, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def digest(content: bytes | str) -> str:
    """Results folders store these, so the recipe stays."""
    return hashlib.sha256(_as_bytes(content)).hexdigest()[:16]


def clean(text: str) -> str:
    """Text with composed accents that can be written as UTF-8."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def safe_name(text: str) -> str:
    """A file name that means nothing special to any system, to nbgrader's globs or to a page."""
    name = re.sub(r"[^\w@.,'() -]", "_", text).encode()[:100].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or _RESERVED.match(name) else name
