"""JupyterLite's own build, cut down to what a lesson needs."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from autograder import storage
from autograder.errors import UserError

HERE = Path(__file__).parent
SETTINGS = HERE / "settings"
APPS = ("notebooks", "tree", "edit")  # a page for a notebook, for the list of files, and for a .py file
EXTENSIONS_OF = ("jupyterlite-pyodide-kernel", "jupyterlab-widgets")
SCHEMAS = "build/schemas/all.json"
MAIN_MENU = "@jupyterlab/mainmenu-extension:plugin"
DUTCH = "api/translations/nl_NL.json"


def _setting(name: str) -> Any:
    return json.loads((SETTINGS / name).read_bytes())


def _extension_of(package: str) -> Path:
    installed = distribution(package).files or []
    manifest = next(path for path in installed if "labextensions" in path.parts and path.name == "package.json")
    return Path(manifest.locate()).resolve().parent


def _run_build(contents: Mapping[str, bytes], title: str) -> dict[str, bytes]:
    extensions = [*map(_extension_of, EXTENSIONS_OF), HERE / "extension"]
    options = {
        "apps": APPS,
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": True,  # Whatever else the instructor has installed stays out.
        "no_sourcemaps": True,
        "contents": ["contents"],
        "output_dir": "site",
    }
    settings = _setting("jupyter-lite.json")
    settings["jupyter-config-data"]["appName"] = title
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        storage.write_all(folder / "contents", contents)
        storage.write(folder / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": options}))
        storage.write(folder / "jupyter-lite.json", json.dumps(settings))
        command = [sys.executable, "-P", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise UserError(f"JupyterLite kon de site niet bouwen. Dit is wat het meldde:\n{done.stderr[-2000:]}")
        return storage.read_all(folder / "site")


def _with_our_menus(schemas: bytes) -> bytes:
    """Settings can only add to the menus and toolbars that plugins bring, so those are taken out first."""
    plugins = json.loads(schemas)
    for plugin in plugins:
        schema = plugin["schema"]
        schema["jupyter.lab.menus"] = {"main": _setting("menus.json")} if plugin["id"] == MAIN_MENU else {}
        schema.get("jupyter.lab.toolbars", {}).pop("Notebook", None)
    return json.dumps(plugins).encode()


def _translations() -> bytes:
    """JupyterLab's Dutch language pack covers too little, and would rename the menus that the lessons mention."""
    domains = {}
    for domain, texts in _setting("dutch.json").items():
        header = {"domain": domain, "language": "nl-NL", "plural_forms": "nplurals=2; plural=(n != 1);"}
        domains[domain] = {"": header} | {english: [dutch] for english, dutch in texts.items()}
    return storage.as_json({"data": domains, "message": ""})


def _in_dutch(page: bytes) -> bytes:
    """What shows before the application runs."""
    page = page.replace(b"<html>", b'<html lang="nl">')
    return page.replace(b"Loading JupyterLite...", "De les wordt geladen…".encode())


def build(contents: Mapping[str, bytes], title: str) -> dict[str, bytes]:
    """The files of a JupyterLite that shows `contents` as the learner's folder."""
    files = _run_build(contents, title)
    files[SCHEMAS] = _with_our_menus(files[SCHEMAS])
    files[DUTCH] = _translations()
    for app in APPS:
        files[f"{app}/index.html"] = _in_dutch(files[f"{app}/index.html"])
    return files
