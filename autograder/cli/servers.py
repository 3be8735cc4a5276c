"""Open JupyterLab for a learner."""

from pathlib import Path

from leshulp.lab import SETTINGS, serve

EXTENSIONS_OFF = {
    "nbgrader.server_extensions.formgrader": False,
    "nbgrader.server_extensions.validate_assignment": False,
    "nbgrader.server_extensions.assignment_list": False,
    "nbgrader.server_extensions.course_list": False,
    "jupyterlab_jupytext": False,
}


def lab(folder: Path, notebook: str, port: int | None, browser: bool) -> None:
    serve(folder, f"/lab/tree/{notebook}", SETTINGS, EXTENSIONS_OFF, port, browser)
