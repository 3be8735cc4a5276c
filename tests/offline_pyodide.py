"""A Pyodide for tests without a network: its core from its npm package, and its libraries from PyPI.

matplotlib and scikit-learn for Pyodide are in neither. They stay in the lock file, so asking for them fails as it
does when a connection drops. Run this file to fetch everything ahead of the tests.
"""

import hashlib
import json
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from autograder.course.web import pyodide
from autograder.course.web.kernel.lockfile import Lockfile
from support import program, run

CACHE = Path(sys.prefix, "share", f"pyodide-{PYODIDE_VERSION}")
PIP = sys.executable, "-m", "pip", "--quiet"
NUMPY = "numpy>=2.4,<3"  # PyPI does not have the lock file's version for Pyodide.


def _core(folder):
    run(program("npm"), "pack", f"pyodide@{PYODIDE_VERSION}", cwd=folder)
    (packed,) = folder.glob("*.tgz")
    with tarfile.open(packed) as archive:
        for name in pyodide.CORE:
            (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())
    packed.unlink()


def _download(folder, requirements, *options):
    run(*PIP, "download", "--no-deps", "--only-binary", ":all:", "--dest", folder, *options, *requirements)


def _markupsafe(folder, version):
    """It has no wheel for Pyodide on PyPI, and works without its compiled part."""
    _download(folder, [f"markupsafe=={version}"])
    (native,) = folder.glob("markupsafe-*.whl")
    plain = folder / f"markupsafe-{version}-py3-none-any.whl"
    with zipfile.ZipFile(native) as source, zipfile.ZipFile(plain, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if "_speedups" not in name:
                target.writestr(name, source.read(name))
    native.unlink()


def _distribution(folder):
    _core(folder)
    lock = json.loads((folder / pyodide.LOCKFILE).read_bytes())
    packages = lock["packages"]
    plain = Lockfile(packages).with_dependencies(pyodide.AT_START) - {"markupsafe"}
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    requirements = [NUMPY, *(f"{name}=={packages[name]['version']}" for name in plain)]
    _download(folder, requirements, "--platform", platform, "--python-version", PYODIDE_PYTHON_VERSION)
    _markupsafe(folder, packages["markupsafe"]["version"])

    for wheel in folder.glob("*.whl"):
        name = wheel.name.partition("-")[0].lower().replace("_", "-")
        packages[name] |= {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
    (folder / pyodide.LOCKFILE).write_text(json.dumps(lock))


def _libraries(folder):
    packages = json.loads((distribution() / pyodide.LOCKFILE).read_bytes())["packages"]
    requirements = [f"{name}=={packages[name]['version']}" for name in pyodide.FOR_LEARNERS]
    run(*PIP, "install", "--no-deps", "--target", folder, *requirements)


def _cached(name, fill):
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{name}.lock"), tempfile.TemporaryDirectory(dir=CACHE) as temporary:
        if not (CACHE / name).is_dir():
            unfinished = Path(temporary, name)
            unfinished.mkdir()
            fill(unfinished)
            shutil.move(unfinished, CACHE)
    return CACHE / name


def distribution():
    """A folder for `--pyodide`."""
    return _cached("distribution", _distribution)


def libraries_for_cpython():
    """A folder for PYTHONPATH, with NumPy, matplotlib and scikit-learn in the versions that Pyodide has."""
    return _cached("site-packages", _libraries)  # By that name, leshulp's guard knows it for library code.


if __name__ == "__main__":
    distribution()
    libraries_for_cpython()
