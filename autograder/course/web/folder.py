"""A site's folder. Its marker lists what was written, so that a `.git` or a `CNAME` beside it is left alone."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from autograder import storage
from autograder.course import markers
from autograder.errors import UserError


def require_replaceable(folder: Path) -> None:
    if not folder.exists() or (folder / markers.SITE).is_file():
        return
    if not folder.is_dir() or any(folder.iterdir()):
        raise UserError(f"{folder} bestaat al en is geen eerdere site. Kies een nieuwe of lege map.")


def _written_earlier(folder: Path) -> set[str]:
    marker = folder / markers.SITE
    if not marker.is_file():
        return set()
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    return present.intersection(marker.read_text(encoding="utf-8").splitlines())


def _mark(folder: Path, names: Iterable[str]) -> None:
    storage.write(folder / markers.SITE, "".join(f"{name}\n" for name in sorted(names)))


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents:
        if not any((folder / parent).iterdir()):
            (folder / parent).rmdir()


def replace(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = _written_earlier(folder)
    _mark(folder, earlier | files.keys())  # First, so that an interrupted build can be run again.
    storage.write_all(folder, files)
    for name in earlier - files.keys():
        _remove(folder, name)
    _mark(folder, files)
