"""In real JupyterLab."""

import re
import subprocess

from playwright.sync_api import expect

from support import BIN, LESSONS, ONE, RIGHT, THREE, TOKEN, TWO, grade, serving, snapshot


def menu(page, title, command):
    page.get_by_role("menuitem", name=title, exact=True).click()
    page.locator(f'.lm-Menu [data-command="{command}"]').click()


def open_lesson(page, address, lesson):
    page.set_viewport_size({"width": 1366, "height": 8000})  # JupyterLab draws only the cells in view.
    page.goto(f"{address}/lab/workspaces/{lesson.number}/tree/{lesson.file}?token={TOKEN}")
    expect(page.get_by_text("| Idle")).to_be_visible()


def run_all(page):
    menu(page, "Run", "runmenu:run-all")
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"\d"))
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def output_of(page, call):
    return page.locator(".jp-CodeCell", has_text=call).locator(".jp-OutputArea")


def move(panel, index, steps):
    handle = panel.get_by_role("slider").nth(index)
    for _ in range(abs(steps)):
        handle.press("ArrowRight" if steps > 0 else "ArrowLeft")


def test_solve_save_and_grade(page, env, tmp_path):
    work = tmp_path / "klas/anna"
    with serving(BIN / "cursus", "start", work, env=env) as address:
        for lesson in LESSONS:
            open_lesson(page, address, lesson)
            page.locator(".cm-content", has_text="raise NotImplementedError").click()
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(RIGHT[lesson.function])
            run_all(page)
            expect(page.get_by_text("Alles klopt")).to_be_visible()
            expect(page.get_by_text("geeft hier hetzelfde").last).to_be_visible()
            with page.expect_response(lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url):
                menu(page, "File", "docmanager:save")
    saved = snapshot(work)
    with serving(BIN / "cursus", "start", work, env=env):
        assert snapshot(work) == saved
    row = grade(work.parent, tmp_path / "out")["anna"]
    assert (row["totaal"], row["cijfer"], row["opmerking"]) == ("30", "10,0", "")


def test_the_address_that_start_prints_opens_the_first_lesson(page, env, tmp_path):
    command = [BIN / "cursus", "start", "--geen-browser"]
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if "http://" in line).split()[-1]
            page.goto(address)
            expect(page.get_by_role("heading", name=ONE.title)).to_be_visible()
        finally:
            server.terminate()


def test_every_slider_before_any_exercise(page, env, tmp_path):
    with serving(BIN / "cursus", "start", tmp_path / "werk", env=env) as address:
        open_lesson(page, address, ONE)
        run_all(page)
        sorting = output_of(page, "sorteer_zelf()")
        sorting.get_by_role("button", name="TP").first.click()
        expect(sorting).to_contain_text("Haalt deze kans de drempel?")
        for row, box in enumerate(["TN", "FN", "FP", "TP", "FP", "TP"]):
            sorting.get_by_role("button", name=box).nth(row).click()
        expect(sorting).to_contain_text("Alle zes goed: TN = 1, FP = 2, FN = 1, TP = 2.")
        matrix = output_of(page, "verken_matrix()")
        move(matrix, 0, -12)
        move(matrix, 1, 4)
        expect(matrix).to_contain_text("Gelukt!")

        open_lesson(page, address, TWO)
        run_all(page)
        denominators = output_of(page, "verken_noemers()")
        denominators.get_by_role("button", name="Recall").click()
        move(denominators, 2, 3)
        expect(denominators).to_contain_text("Recall = TP / (TP + FN) = 2 / 6")
        expect(denominators.locator("td.aan b")).to_have_text(["4", "2"])
        rare = output_of(page, "verken_zeldzaam()")
        move(rare, 0, -39)
        expect(rare).to_contain_text("110 spam. Het luie filter")

        open_lesson(page, address, THREE)
        run_all(page)
        six = output_of(page, "verken_drempel()")
        for steps, label, counts in (
            (0, "0,30", "1212"),
            (20, "0,50", "2112"),
            (20, "0,70", "2121"),
            (10, "0,80", "3021"),
        ):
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
