"""Open JupyterLab for a learner, or nbgrader's formgrader for an instructor."""

import tempfile
from pathlib import Path
from typing import Any

from leshulp.lab import SETTINGS, serve

FORMGRADER = "nbgrader.server_extensions.formgrader"
EXTENSIONS_OFF = {
    FORMGRADER: False,
    "nbgrader.server_extensions.validate_assignment": False,
    "nbgrader.server_extensions.assignment_list": False,
    "nbgrader.server_extensions.course_list": False,
    "jupyterlab_jupytext": False,
}


def lab(folder: Path, notebook: str, port: int | None, browser: bool) -> None:
    serve(folder, f"/lab/tree/{notebook}", SETTINGS, EXTENSIONS_OFF, port, browser)


def formgrader(folder: Path, port: int | None, browser: bool) -> None:
    from nbgrader.apps.api import NbGraderAPI

    def refuse(*arguments: object, **options: object) -> dict[str, Any]:
        return {
            "success": False,
            "log": "",
            "error": "Kijk na met ‘cursus nakijken’: deze knop heeft geen afscherming.",
        }

    NbGraderAPI.autograde = refuse
    with tempfile.TemporaryDirectory() as config:
        # The formgrader warns about a missing exchange, which grading by hand does not use.
        Path(config, "nbgrader_config.py").write_text(f"get_config().Exchange.root = {config!a}\n")
        serve(folder, "/formgrader/gradebook", Path(config), EXTENSIONS_OFF | {FORMGRADER: True}, port, browser)
