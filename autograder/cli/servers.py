"""Open JupyterLab for a learner, or nbgrader's formgrader for an instructor."""

import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any

SETTINGS = Path(__file__).with_name("jupyter")  # without the instructor's menus and the news pop-up
NBGRADER = [
    f"nbgrader.server_extensions.{name}"
    for name in ("formgrader", "validate_assignment", "assignment_list", "course_list")
]


def _serve(folder: Path, page: str, config: Path, port: int | None, browser: bool, extensions: list[str]) -> None:
    os.chdir(folder)
    os.environ["JUPYTER_CONFIG_PATH"] = str(config)
    # nbgrader starts other programs of this environment by name.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    from jupyterlab.labapp import LabApp

    server = {
        "ip": "127.0.0.1",
        "root_dir": str(Path.cwd()),
        "allow_root": True,
        "log_level": "ERROR",
        "answer_yes": True,  # One Ctrl+C stops it.
        "open_browser": browser,
        "jpserver_extensions": {name: name in extensions for name in [*NBGRADER, "jupyterlab_jupytext"]}
        | {"jupyterlab": True},
    } | ({"port": port} if port else {})
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    options = [f"--ServerApp.{name}={value}" for name, value in server.items()]
    app = LabApp.initialize_server([*options, f"--LabApp.default_url={page}", f"--IdentityProvider.token={token}"])
    print(f"Open in je browser: http://127.0.0.1:{app.port}{page}?token={token}", flush=True)
    app.start()


def lab(folder: Path, notebook: str, port: int | None, browser: bool) -> None:
    _serve(folder, f"/lab/tree/{notebook}", SETTINGS, port, browser, [])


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
        _serve(folder, "/formgrader/gradebook", Path(config), port, browser, NBGRADER[:1])
