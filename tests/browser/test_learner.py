"""In real JupyterLab, doing what the screen says."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import leshulp
from autograder.course import handout
from autograder.course.model import text_of, without_stub
from leshulp import markup
from support import BIN, COURSE, ENV, LESSONS, ONE, OPGAVEN, RIGHT, SWAPPED, THREE, TWO, grade, report

TALL = 9000  # JupyterLab draws only the cells in view.
ASLEEP = "Zie je hierboven geen knoppen of schuifregelaars"


@contextmanager
def started(*command, cwd, settings):
    """Gives the address that the command prints, and ends it with Ctrl+C."""
    env = ENV | {"JUPYTER_CONFIG_DIR": str(settings), "JUPYTER_DATA_DIR": str(settings), "BROWSER": "true"}
    with subprocess.Popen(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield next(line for line in server.stdout if "http://" in line).split()[-1]
        finally:
            server.send_signal(signal.SIGINT)


def visit(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": TALL})
    page.set_default_timeout(60_000)
    page.goto(address)
    expect(page.get_by_text("| Idle")).to_be_visible()
    return page


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(command, exact=True).click()


def run_all(page):
    last = page.locator(".jp-CodeCell .jp-InputPrompt").last
    before = last.text_content()
    choose(page, "Run", "Run All Cells")
    expect(last).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def cell_with(page, text):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=text))


def output_of(page, call):
    return cell_with(page, call).locator(".jp-OutputArea")


def type_answer(page, lesson, source):
    cell_with(page, f"def {lesson.function}(").locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def move(panel, index, steps):
    handle = panel.get_by_role("slider").nth(index)
    for _ in range(abs(steps)):
        handle.press("ArrowRight" if steps > 0 else "ArrowLeft")


def saved(path, text, seconds=60):
    """The notebook's cells by id, as soon as one of them holds this text. Left alone, JupyterLab takes 120 s."""
    for _ in range(10 * seconds):
        data = path.read_text(encoding="utf-8")
        if text in data and data.endswith("}\n"):
            return {cell["id"]: text_of(cell) for cell in json.loads(data)["cells"]}
        time.sleep(0.1)
    pytest.fail(f"{text!r} was not saved")


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """One `cursus start`, with each lesson open in a tab and run untouched."""
    folder = tmp_path_factory.mktemp("lab")
    work = folder / "klas/anna"
    with started(BIN / "cursus", "start", work, "--geen-browser", cwd=folder, settings=folder / "jupyter") as address:
        pages = {ONE: visit(browser, address)}
        for lesson in TWO, THREE:
            own_tab = f"/workspaces/{lesson.number}/tree/{lesson.file}"
            pages[lesson] = visit(browser, address.replace(f"/tree/{ONE.file}", own_tab))
        for page in pages.values():
            run_all(page)
        yield SimpleNamespace(pages=pages, work=work)
        for page in pages.values():
            page.close()


def test_the_panels_of_lesson_1(lab):
    page = lab.pages[ONE]
    sorting = output_of(page, "sorteer_zelf()")
    sorting.get_by_role("button", name="TP").first.click()
    expect(sorting).to_contain_text("Haalt deze kans de drempel?")
    for row, box in enumerate(["TN", "FN", "FP", "TP", "FP", "TP"]):
        sorting.get_by_role("button", name=box).nth(row).click()
    expect(sorting).to_contain_text("Alle zes goed: TN = 1, FP = 2, FN = 1, TP = 2.")
    expect(sorting.get_by_text(ASLEEP)).to_be_hidden()
    matrix = output_of(page, "verken_matrix()")
    move(matrix, 0, -12)
    move(matrix, 1, 4)
    expect(matrix).to_contain_text("Gelukt!")


def test_the_panels_of_lesson_2(lab):
    page = lab.pages[TWO]
    denominators = output_of(page, "verken_noemers()")
    denominators.get_by_role("button", name="Recall").click()
    move(denominators, 2, 3)
    expect(denominators).to_contain_text("Recall = TP / (TP + FN) = 2 / 6")
    expect(denominators.locator("td.aan b")).to_have_text(["4", "2"])
    rare = output_of(page, "verken_zeldzaam()")
    move(rare, 0, -39)
    expect(rare).to_contain_text("110 spam. Het luie filter")
    digits = output_of(page, "verken_cijfers()")
    digits.get_by_role("button", name="8").click()
    expect(digits).to_contain_text("zegt: geen 8")
    expect(digits.locator(".tien .fn")).to_have_count(9)


def test_the_panels_of_lesson_3(lab):
    page = lab.pages[THREE]
    six = output_of(page, "verken_drempel()")
    for steps, label, counts in (0, "0,30", "1212"), (20, "0,50", "2112"), (20, "0,70", "2121"), (10, "0,80", "3021"):
        move(six, 0, steps)
        expect(six).to_contain_text(f"Drempel: {label}")
        expect(six.locator(".matrix b")).to_have_text(list(counts))
    six.get_by_role("slider").hover()
    page.mouse.down()
    page.mouse.move(0, six.get_by_role("slider").bounding_box()["y"], steps=10)
    expect(six.locator(".matrix b")).to_have_text(list("0303"))  # with the button still down
    page.mouse.up()
    costs = output_of(page, "verken_kosten()")
    move(costs, 2, 9)
    expect(costs).to_contain_text("= 234. Goedkoper kan niet.")
    move(costs, 0, -4)
    move(costs, 1, 1)
    expect(costs).to_contain_text("Kosten: 1 × 23 + 2 ×")


def middle(locator):
    return locator.evaluate("node => { const box = node.getBoundingClientRect(); return box.x + box.width / 2 }")


def resize(page, width):
    """JupyterLab lays its panels out by script, a moment after the window has shrunk or grown."""
    margin = "innerWidth - document.querySelector('#jp-main-dock-panel').getBoundingClientRect().right"
    before = page.evaluate(margin)
    page.set_viewport_size({"width": width, "height": TALL})
    page.wait_for_function(f"innerWidth === {width} && Math.abs({margin} - {before}) < 1")


@pytest.mark.parametrize("width", [900, 1024, 1366])
def test_the_panels_fit_the_window(lab, width):
    cut_off = """panels => panels.flatMap(panel => [panel, ...panel.querySelectorAll('.widget-label, .widget-html')])
        .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.innerText)"""
    for page in lab.pages.values():
        resize(page, width)
        assert page.locator(".widget-vbox").evaluate_all(cut_off) == []
    for call in "verken_drempel()", "verken_kosten()":
        panel = output_of(lab.pages[THREE], call)
        assert middle(panel.get_by_role("slider").last) == pytest.approx(middle(panel.locator("line.drempel")), abs=2)


def test_the_open_questions_instruction_followed_to_the_letter(lab):
    page, answer = lab.pages[ONE], "Bij een FN blijft de ziekte onbehandeld."
    cells = page.locator(".jp-Cell").count()
    page.get_by_role("emphasis").get_by_text(
        "Klik hier, druk op Enter en typ je antwoord. Sluit af met Shift+Enter."
    ).click()
    page.keyboard.press("Enter")
    page.keyboard.type(answer)
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_role("paragraph").get_by_text(answer, exact=True)).to_be_visible()
    assert page.locator(".jp-Cell").count() == cells
    assert without_stub(saved(lab.work / ONE.file, answer)[ONE.questions[0].id]) == answer
    grade(lab.work.parent, lab.work.parent.with_name("open"))
    assert answer in report(lab.work.parent.with_name("open"), "anna")


def test_a_panel_follows_the_function_without_being_touched(lab):
    page = lab.pages[ONE]
    for source, remark in (
        (SWAPPED, "✗ Jouw verwarring geeft hier"),
        (RIGHT["verwarring"].replace("):", ")", 1), "SyntaxError"),
        (RIGHT["verwarring"], "✓ Jouw verwarring geeft hier hetzelfde"),
    ):
        type_answer(page, ONE, source)
        page.keyboard.press("Shift+Enter")
        expect(output_of(page, "verken_matrix()")).to_contain_text(remark)


def test_the_points_take_one_glance_and_are_renewed_as_the_text_says(lab):
    page = lab.pages[TWO]
    type_answer(page, TWO, RIGHT["klasse_scores"])
    page.keyboard.press("Shift+Enter")
    expect(
        page.get_by_role("paragraph").get_by_text("Klik dan op de eerste regel hieronder, en druk bij elke regel op")
    ).to_be_visible()
    lines = page.locator(".les.punten")
    lines.first.click()
    for _ in TWO.criteria:
        page.keyboard.press("Shift+Enter")
    expect(lines).to_have_text([re.compile("✓")] * len(TWO.criteria))
    assert lines.last.bounding_box()["y"] - lines.first.bounding_box()["y"] < 160


def test_solve_save_and_grade(lab, tmp_path):
    for lesson in LESSONS:
        page = lab.pages[lesson]
        type_answer(page, lesson, RIGHT[lesson.function])
        run_all(page)
        expect(page.get_by_text("Alles klopt")).to_be_visible()
        expect(page.get_by_text("geeft hier hetzelfde").last).to_be_visible()
        page.keyboard.press("Control+s")
        saved(lab.work / lesson.file, "Alles klopt")
    row = grade(lab.work.parent, tmp_path / "out")["anna"]
    assert (row["totaal"], row["cijfer"], row["opmerking"]) == ("30", "10,0", "")


def test_the_zip_from_its_readme_to_the_next_day(browser, tmp_path):
    work = tmp_path / "werk"
    handout.place(COURSE, work)
    start = {"cwd": work, "settings": tmp_path / "jupyter"}
    with started(sys.executable, "-m", "leshulp", **start) as address, visit(browser, address) as page:
        run_all(page)
        type_answer(page, ONE, RIGHT["verwarring"] + "# nog net getypt")
        saved(work / ONE.file, "nog net getypt")

    with started(sys.executable, "-m", "leshulp", **start) as address, visit(browser, address) as page:
        matrix = output_of(page, "verken_matrix()")
        expect(matrix.get_by_text(ASLEEP)).to_be_visible()
        expect(matrix).to_contain_text("Kies Run → Run All Cells")
        cell_with(page, "controleer(verwarring)").locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        error = "NameError: name 'controleer' is not defined"
        expect(output_of(page, "controleer(verwarring)")).to_contain_text(error)
        expect(page.get_by_role("paragraph").filter(has_text=error)).to_contain_text("Run → Run All Cells")
        choose(page, "Run", "Run All Cells")
        expect(matrix).to_contain_text("geeft hier hetzelfde")
        expect(matrix.get_by_text(ASLEEP)).to_be_hidden()

        choose(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(matrix.get_by_text(ASLEEP)).to_be_visible()

        page.locator(".jp-DirListing-item", has_text="LEESMIJ.md").dblclick()
        expect(page.get_by_role("heading", name="Inleveren")).to_be_visible()


def test_what_is_no_widget_takes_the_text_colour_of_a_dark_vs_code(page, monkeypatch):
    """VS Code colours the page by its theme, and leaves JupyterLab's variables as in a light one."""
    shown = []
    monkeypatch.setattr(markup, "show", shown.append)
    wrong = OPGAVEN["verwarring"].compile(SWAPPED)
    leshulp.teken_matrix({"tp": 2, "fp": 2, "fn": 1, "tn": 1})
    leshulp.toon_punten(wrong, "tellen")
    shown += [leshulp.controleer(wrong), leshulp.hint(wrong), leshulp.test_drempel(0.59, 5, 1)]
    theme = "background: #1f1f1f; color: #ccc; --jp-content-font-color1: black; --jp-ui-font-color1: black"
    page.set_content(f'<!doctype html><body style="{theme}">' + "".join(output._repr_html_() for output in shown))
    colours = page.locator(".les, .les *").evaluate_all("nodes => nodes.map(node => getComputedStyle(node).color)")
    assert set(colours) == {"rgb(204, 204, 204)"}
