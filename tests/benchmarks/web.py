"""From nothing to a working slider, by the site and by LEESMIJ.md: `cd tests && python -m benchmarks.web [ROUNDS]`."""

import gzip
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from playwright.sync_api import expect, sync_playwright

import offline_pyodide
from static_host import OFFLINE, hosting
from support import cursus, program, run

PATIENCE_MS = 180_000
PYTHON = "../lesomgeving/bin/python"


@contextmanager
def browser_page(profile):
    """A second visit uses the same profile, in a browser that was closed in between."""
    window = {"width": 1366, "height": 8000}  # JupyterLab draws only the cells in view.
    with sync_playwright() as playwright:
        chromium = program("chromium")
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium, args=OFFLINE, viewport=window
        )
        browser.set_default_timeout(PATIENCE_MS)
        yield browser.pages[0]
        browser.close()


def run_all_and_slide(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    panel = page.locator(".jp-OutputArea", has=page.get_by_role("slider")).first
    picture = panel.locator(".widget-html-content:visible").last
    before = picture.text_content()
    panel.get_by_role("slider").first.press("ArrowLeft")
    expect(picture).not_to_have_text(before, timeout=PATIENCE_MS)


def visit(site, profile):
    """Seconds, megabytes, and megabytes from a host that compresses."""
    site.sent.clear()
    with browser_page(profile) as page:
        start = time.perf_counter()
        page.goto(f"{site.address}/site/")
        page.get_by_role("link", name="Begin met les").click()
        page.get_by_text("Python is klaar").wait_for()
        run_all_and_slide(page)
        seconds = time.perf_counter() - start
    return seconds, sum(map(len, site.sent)) / 1e6, sum(len(gzip.compress(data, 6)) for data in site.sent) / 1e6


def start_lab(folder):
    own = {name: str(folder.parent / "jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    env = os.environ | own | {"BROWSER": "true"}  # A command that opens nothing.
    with browser_page(folder.parent / "lab-profile") as page:
        start = time.perf_counter()
        with Popen([PYTHON, "-m", "leshulp"], cwd=folder, env=env, stdout=PIPE, stderr=DEVNULL, text=True) as lab:
            try:
                page.goto(next(line for line in lab.stdout if "http://" in line).split()[-1])
                page.get_by_text("| Idle").wait_for()
                run_all_and_slide(page)
                return time.perf_counter() - start
            finally:
                lab.terminate()


def install(folder):
    start = time.perf_counter()
    run(sys.executable, "-m", "venv", "../lesomgeving", cwd=folder)
    run(PYTHON, "-m", "pip", "install", "--no-cache-dir", "-r", "requirements.txt", cwd=folder)
    return time.perf_counter() - start


def megabytes_of_wheels(folder):
    run(PYTHON, "-m", "pip", "download", "-r", "requirements.txt", "--dest", "wheels", cwd=folder)
    return sum(wheel.stat().st_size for wheel in (folder / "wheels").iterdir()) / 1e6


def one_round(work, site):
    first_visit = visit(site, work / "profile")
    second_visit = visit(site, work / "profile")

    cursus("bundel", work / "bundel.zip")
    folder = work / "uitgepakt"
    shutil.unpack_archive(work / "bundel.zip", folder)
    first_start = install(folder) + start_lab(folder)
    shutil.unpack_archive(work / "bundel.zip", folder)  # The saved outputs of the first start would pass for a slider.
    second_start = start_lab(folder)
    wheels = megabytes_of_wheels(folder)
    return {
        "The site, first visit": first_visit,
        "The site, second visit": second_visit,
        "LEESMIJ.md, install and start": (first_start, wheels, wheels),
        "LEESMIJ.md, second start": (second_start, 0, 0),
    }


def main(count=3):
    rounds = []
    with tempfile.TemporaryDirectory() as temporary, hosting(temporary) as site:
        print(cursus("bundel", "--web", Path(temporary, "site"), "--pyodide", offline_pyodide.distribution()).stdout)
        for _ in range(count):
            with tempfile.TemporaryDirectory() as work:
                rounds.append(one_round(Path(work), site))

    print("| To a working slider | Time | Range | Download | With gzip |\n|---|--:|--:|--:|--:|")
    for what in rounds[0]:
        times, sizes, packed = zip(*(each[what] for each in rounds), strict=True)
        shown = f"{statistics.median(times):.1f} s | {min(times):.1f} to {max(times):.1f} s"
        print(f"| {what} | {shown} | {statistics.median(sizes):.1f} MB | {statistics.median(packed):.1f} MB |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
