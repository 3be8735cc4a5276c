import pytest
from playwright.sync_api import expect, sync_playwright

from support import ENV, program

expect.set_options(timeout=60_000)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(60_000)
        yield page
        browser.close()


@pytest.fixture
def env(tmp_path):
    """Without the settings and open tabs of whoever runs the tests."""
    return ENV | {name: str(tmp_path / "jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
