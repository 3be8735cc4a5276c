"""Start JupyterLab on this computer, with the settings in `labconfig`.

They save every ten seconds. JupyterLab does not wait for one save before it starts the next, so with a much shorter
interval a slow computer takes its own save for someone else's change, and asks whether to overwrite it.
"""

import os
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path

SETTINGS = Path(__file__).parent


def serve(
    folder: Path, page: str, config: Path, extensions: Mapping[str, bool], port: int | None, browser: bool
) -> None:
    """Runs until Ctrl+C. `extensions` turns server extensions on or off."""
    os.chdir(folder)
    os.environ["JUPYTER_CONFIG_PATH"] = str(config)
    # An extension may start other programs of this environment by name.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    from jupyterlab.labapp import LabApp

    server = {
        "ip": "127.0.0.1",
        "root_dir": str(Path.cwd()),
        "allow_root": True,
        "log_level": "ERROR",
        "answer_yes": True,  # One Ctrl+C stops it.
        "open_browser": browser,
        "jpserver_extensions": {**extensions, "jupyterlab": True},
    }
    if port:
        server["port"] = port
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    options = [f"--ServerApp.{name}={value}" for name, value in server.items()]
    app = LabApp.initialize_server([*options, f"--LabApp.default_url={page}", f"--IdentityProvider.token={token}"])
    print(f"Open in je browser: http://127.0.0.1:{app.port}{page}?token={token}", flush=True)
    app.start()
