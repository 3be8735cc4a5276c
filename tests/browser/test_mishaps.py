"""A beginner's mishaps in real JupyterLab, one after the other in one open lesson."""

import re

import pytest
from playwright.sync_api import expect

from support import BIN, ENV, ONE, RIGHT, TOKEN, serving

GOOD = RIGHT["verwarring"]
FIRST_LINE = "def verwarring(ys, pred):\n"
POINTS = 'toon_punten(verwarring, "tellen")'
PANEL = "verken_matrix()"


class Lesson:
    def __init__(self, page, file):
        self.page, self.file = page, file
        self.cells = page.locator(".jp-CodeCell")
        texts = self.cells.locator(".cm-content").all_text_contents()
        self.answer = self.cells.nth(next(n for n, text in enumerate(texts) if "def verwarring" in text))
        self.scratch = self.cells.nth(texts.index("hint(verwarring)"))

    def cell(self, text):
        return self.cells.filter(has=self.page.locator(".cm-content", has_text=text)).first

    def run(self, cell, source=None):
        """Type over the cell, press Shift+Enter, and give its output when it has finished."""
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.text_content()
        if source is None:
            cell.click(position={"x": 30, "y": 10})
        else:
            cell.locator(".cm-content").click()
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(source)
        self.page.keyboard.press("Shift+Enter")
        expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
        return cell.locator(".jp-OutputArea")

    def check(self):
        return self.run(self.cell("controleer(verwarring)"))

    def saved_size(self):
        with self.page.expect_response(lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url):
            self.page.keyboard.press("Control+s")
        return self.file.stat().st_size


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mishaps")
    env = ENV | {name: str(folder / "jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    # These tests save when they choose. An automatic save at the same moment would raise a dialog.
    settings = folder / "settings/@jupyterlab/docmanager-extension/plugin.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"autosave": false}')
    env["JUPYTERLAB_SETTINGS_DIR"] = str(folder / "settings")
    with serving(BIN / "cursus", "start", folder / "werk", env=env) as address:
        page = browser.new_page(viewport={"width": 1366, "height": 9000})  # JupyterLab draws only the cells in view.
        page.set_default_timeout(60_000)
        page.goto(f"{address}/lab/tree/{ONE.file}?token={TOKEN}")
        expect(page.get_by_text("| Idle")).to_be_visible()
        expect(page.locator(".cm-content", has_text=PANEL)).to_be_visible()
        lesson = Lesson(page, folder / "werk" / ONE.file)
        lesson.run(lesson.cells.first)
        lesson.run(lesson.cell(PANEL))
        yield lesson
        page.close()


def test_a_syntax_error_in_the_very_first_attempt(lesson):
    lesson.run(lesson.scratch, "globals().pop('verwarring', None)")
    lesson.run(lesson.answer, GOOD.replace("pred):", "pred)", 1))
    expect(lesson.check()).to_contain_text("In de cel met verwarring staat iets wat Python niet kan lezen.")


@pytest.mark.parametrize(
    ("broken", "told"),
    [
        (GOOD.replace("return c", "return c)"), r"niet kan lezen.*SyntaxError.*return c\)"),
        ("import nunpy\n" + GOOD, r"stopte voordat.*ModuleNotFoundError.*import nunpy"),
        (GOOD.replace("def verwarring", "def verwaring"), r"geen functie met precies die naam"),
    ],
    ids=["syntax error", "error before the def", "typo in the name"],
)
def test_nothing_speaks_of_the_previous_function(lesson, broken, told):
    panel = lesson.cell(PANEL).locator(".jp-OutputArea")
    lesson.run(lesson.answer, GOOD)
    expect(panel).to_contain_text("geeft hier hetzelfde")

    lesson.run(lesson.answer, broken)
    checked = lesson.check()
    expect(checked).to_contain_text(re.compile(told))
    expect(panel).to_contain_text(re.compile(told))
    for output in checked, lesson.run(lesson.cell(POINTS)), panel:
        expect(output).not_to_contain_text(re.compile("[✓✗]|Alles klopt"), use_inner_text=True)

    lesson.run(lesson.answer, GOOD)  # "Verbeter die cel en voer haar opnieuw uit."
    expect(panel).to_contain_text("geeft hier hetzelfde")
    expect(lesson.check()).to_contain_text("Alles klopt")


@pytest.mark.parametrize("body", ["i = i * 2", "print('ronde', i)"])
def test_calling_an_own_function_that_loops(lesson, body):
    lesson.run(lesson.answer, f"{FIRST_LINE}    i = 0\n    while i < len(ys):\n        {body}")
    output = lesson.run(lesson.scratch, "verwarring([0, 1], [1, 1])")
    expect(output).to_contain_text("Deze cel is gestopt, omdat ze te lang duurde.")
    assert lesson.saved_size() < 200_000
    expect(lesson.check()).to_contain_text("niet op tijd klaar")
    expect(lesson.cell(PANEL)).to_contain_text("niet op tijd klaar")


def test_input_in_the_function_is_named_and_blocks_nothing(lesson):
    lesson.run(lesson.answer, f"{FIRST_LINE}    ys = input('Labels? ')")
    output = lesson.check()
    expect(output).to_contain_text("input()")
    expect(output).not_to_contain_text("lus")
    expect(lesson.page.locator(".jp-Stdin")).to_have_count(0)


def test_a_breakpoint_does_not_stop_the_check(lesson):
    lesson.run(lesson.answer, GOOD.replace("    return c", "    breakpoint()\n    return c"))
    expect(lesson.check()).to_contain_text(re.compile(r"breakpoint\(\).*Alles klopt", re.DOTALL))


def test_the_check_shows_the_output_and_the_line_of_the_failing_call(lesson):
    lesson.run(lesson.answer, f"\n\n{FIRST_LINE}    print('lengte', 'is', len(ys))\n    return ys[len(ys)]")
    output = lesson.check()
    expect(output).to_contain_text(re.compile(r"lengte is \d"))
    expect(output).to_contain_text("return ys[len(ys)]")
    expect(output).not_to_contain_text(re.compile(r"[Rr]egel \d"))
    expect(lesson.answer.locator(".cm-lineNumbers")).to_contain_text("5")  # for Python's own errors
