"""The one folder in which a learner's code may write."""

import os
import uuid
from pathlib import Path

from autograder.sandbox import limits


def overflows(folder: Path) -> bool:
    entries = size = 0
    pending = [str(folder)]
    while pending:
        try:
            for entry in os.scandir(pending.pop()):
                entries += 1
                size += entry.stat(follow_symlinks=False).st_size
                if entries > limits.SCRATCH_ENTRIES or size > limits.SCRATCH_SIZE:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
        except FileNotFoundError:
            continue  # The code is still running.
        except OSError:
            return True  # A folder that cannot be measured could hide anything.
    return False


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def empty(folder: Path) -> None:
    """Folders are hoisted instead of entered, so that no depth or mode stops this."""
    while paths := list(folder.iterdir()):
        for path in paths:
            if not _is_folder(path):
                path.unlink()
                continue
            path.chmod(0o700)
            for child in list(path.iterdir()):
                if _is_folder(child):
                    child.chmod(0o700)
                child.rename(folder / uuid.uuid4().hex)
            path.rmdir()
