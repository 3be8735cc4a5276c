"""`python -m leshulp`: open the first lesson of the unpacked zip in JupyterLab."""

from pathlib import Path
from urllib.parse import quote

from leshulp import lab


def main() -> None:
    folder = Path.cwd()
    names = sorted(path.stem for path in folder.glob("*.ipynb"))  # By stem, a lesson comes before its copies.
    page = f"/lab/tree/{quote(names[0])}.ipynb" if names else "/lab"
    print("JupyterLab start nu. Laat dit venster open; stoppen doe je met Ctrl+C.", flush=True)
    lab.serve(folder, page, lab.SETTINGS, {}, port=None, browser=True)


if __name__ == "__main__":
    main()
