"""The files by which a folder shows that this program made it."""

import os
from pathlib import Path

SETTINGS = "cursus.json"
LOCK = ".cursus.lock"
NBGRADER_CONFIG = "nbgrader_config.py"
SITE = ".cursus-site"


def is_results_folder(path: Path) -> bool:
    return any(os.path.lexists(path / name) for name in (SETTINGS, LOCK))
