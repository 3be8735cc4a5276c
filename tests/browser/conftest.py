import pytest
from playwright.sync_api import expect, sync_playwright

from support import ENV, program

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program("chromium")) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.set_default_timeout(60_000)
        yield page


@pytest.fixture
def env(tmp_path):
    """Without the settings and open tabs of whoever runs the tests."""
    return ENV | {name: str(tmp_path / "jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
