"""The course as a site: under a sub-path of a plain static host, in a browser without a network."""

import io
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

import offline_pyodide
from autograder.course.model import text_of
from inline import grade
from static_host import OFFLINE, hosting
from support import LESSONS, ONE, RIGHT, SWAPPED, THREE, TWO, blank, cursus, notebook, program, write, write_zip

ENDLESS = "def verwarring(ys, pred):\n    while True:\n        print(ys)"


def build(folder, *options):
    return cursus("bundel", "--web", folder, "--pyodide", offline_pyodide.distribution(), *options)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    assert "scikit-learn" in build(folder).stdout  # The instructor hears what this copy of Pyodide lacks.
    return folder


@pytest.fixture
def host(built, tmp_path):
    shutil.copytree(built, tmp_path / "www/vak/site")
    with hosting(tmp_path / "www") as server:
        server.site = f"{server.address}/vak/site/"
        yield server


@pytest.fixture
def host_without_python(host):
    """Saves the wait for a Python that a test does not use."""
    host.withheld.add("pyodide.mjs")
    return host


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """On a computer that has never seen the site."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as computer:
        computer.set_default_timeout(90_000)
        yield computer.new_page()


def open_lesson(page, site, lesson):
    page.goto(f"{site}notebooks/index.html?path={lesson.file}")
    expect(page.locator("header .toestand")).to_contain_text("Python")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def use_toolbar(page, label):
    page.locator(".jp-NotebookPanel-toolbar").get_by_text(label, exact=True).click()


def messages(page):
    return page.locator("header [role=alert]")


def answer_cell(page, lesson):
    return page.locator(".jp-CodeCell .cm-content", has_text=f"def {lesson.function}(")


def answer(page, lesson, code):
    answer_cell(page, lesson).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def run_all(page):
    page.get_by_text("Python is klaar").wait_for()
    use_toolbar(page, "Voer alles uit")


def output_of(page, code):
    return page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=code)).locator(".jp-OutputArea").first


def run_in_new_cell(page, code):
    click(page, "Klik om een cel toe te voegen.")
    cell = page.locator(".jp-CodeCell").last
    cell.locator(".cm-content").click()
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def move_every_slider(page, last_panel):
    """Each of them must change its panel's picture, which takes Python."""
    expect(output_of(page, last_panel).get_by_role("slider").first).to_be_visible()
    for panel in page.locator(".jp-OutputArea", has=page.get_by_role("slider")).all():
        picture = panel.locator(".widget-html-content:visible").last
        for slider in panel.get_by_role("slider").all():
            before = picture.element_handle().inner_html()
            at_start = float(slider.get_attribute("aria-valuenow")) == float(slider.get_attribute("aria-valuemin"))
            slider.press("ArrowRight" if at_start else "ArrowLeft")
            page.wait_for_function(
                "([picture, before]) => picture.innerHTML !== before", arg=[picture.element_handle(), before]
            )


def download(page, target):
    with page.expect_download() as started:
        click(page, "Download je werk")
    started.value.save_as(target)
    return target


def typed_in(path):
    """What each file in a downloaded zip says."""
    with zipfile.ZipFile(path) as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    notebooks = {name: json.loads(text)["cells"] for name, text in texts.items() if name.endswith(".ipynb")}
    return texts | {name: "\n".join(map(text_of, cells)) for name, cells in notebooks.items()}


def load(page, file):
    with page.expect_file_chooser() as chooser:
        click(page, "Laad je werk")
    chooser.value.set_files(file)


def test_from_the_link_to_a_grade(page, host, tmp_path):
    outside = []
    page.context.on("request", lambda request: host.address in request.url or outside.append(request.url))
    page.goto(host.site)
    expect(page.get_by_text("Je werk staat alleen in deze browser")).to_be_visible()
    page.get_by_role("link", name="Begin met les 1").click()

    answer(page, ONE, ENDLESS)
    run_all(page)
    expect(output_of(page, "controleer(verwarring)")).to_contain_text("lus")
    move_every_slider(page, "verken_matrix()")
    hints = output_of(page, "hint(verwarring)")
    hints.locator("summary").first.click()
    expect(hints.locator("details[open]")).to_contain_text(ONE.exercise.hints[0].partition("`")[0])

    answer(page, ONE, RIGHT["verwarring"])
    run_all(page)
    expect(output_of(page, "controleer(verwarring)")).to_contain_text("Alles klopt")
    expect(run_in_new_cell(page, "%%writefile eigen.py\nNAAM = 'Zoë'")).to_contain_text("eigen.py")
    page.get_by_text("Python is klaar").wait_for()

    page.reload()
    expect(answer_cell(page, ONE)).to_contain_text("return c")
    expect(messages(page)).to_contain_text("Je werk staat er nog")

    page.get_by_role("link", name="Les 3", exact=True).click()
    answer(page, THREE, RIGHT["bij_drempel"])
    run_all(page)
    expect(output_of(page, "eigen_functie(")).to_contain_text("is geladen")
    expect(output_of(page, "controleer(bij_drempel)")).to_contain_text("Alles klopt")
    move_every_slider(page, "verken_kosten(")
    assert not [path for path in host.requested if re.search("numpy|scipy|scikit|/matplotlib-", path)]

    for body in "print('nog een')", "time.sleep(0.1)":
        loop = f"import time\nwhile True:\n    {body}\n# limiet: 1 seconde"
        expect(run_in_new_cell(page, loop)).to_contain_text("Deze cel is gestopt")

    # No guard can stop one line that never ends. The download still works, and so does the button.
    expect(run_in_new_cell(page, "print('bezig'); sum(range(10**15))")).to_contain_text("bezig")
    handed_in = download(page, tmp_path / "anna.zip")
    use_toolbar(page, "Stop")
    expect(messages(page)).to_contain_text("De cel is gestopt")
    expect(run_in_new_cell(page, "from eigen import NAAM; NAAM * 2")).to_contain_text("ZoëZoë")

    assert list(typed_in(handed_in)) == [ONE.file, THREE.file, "eigen.py"]
    assert grade(handed_in, tmp_path / "out")["anna"]["totaal"] == "20"
    assert not outside


def test_a_library_is_fetched_when_a_cell_needs_it(page, host):
    def asked_for(library):
        return sum(f"/pyodide/{library}-" in path for path in host.requested)

    open_lesson(page, host.site, TWO)
    run_all(page)
    failed = "Deze cel heeft {} nodig, en het ophalen is niet gelukt."
    expect(output_of(page, "from sklearn")).to_contain_text(failed.format("scikit-learn"))
    assert (asked_for("numpy"), asked_for("scikit_learn"), asked_for("scipy"), asked_for("matplotlib")) == (1, 1, 1, 0)
    move_every_slider(page, "verken_zeldzaam()")
    expect(run_in_new_cell(page, "import leshulp; leshulp.mnist()[0].shape")).to_contain_text("(5000, 784)")

    expect(run_in_new_cell(page, "import matplotlib.pyplot as plt")).to_contain_text(failed.format("matplotlib"))
    assert asked_for("matplotlib") == 1

    host.withheld.add("/pyodide/")
    expect(run_in_new_cell(page, "import sklearn")).to_contain_text(failed.format("scikit-learn"))
    assert asked_for("scikit_learn") == 2  # Running the cell again tries again.


def test_work_survives_a_new_build_and_an_untouched_lesson_follows_it(page, host_without_python, tmp_path):
    site = host_without_python.site
    older = tmp_path / "www/vak/site/files" / TWO.file
    older.write_bytes(older.read_bytes().replace(b"# Les 2.", b"# Oude les 2."))
    open_lesson(page, site, TWO)
    expect(page.get_by_role("heading", name="Oude les 2.")).to_be_visible()
    expect(messages(page)).to_contain_text("Python kon niet worden geladen")
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.get_by_role("menu").get_by_text("Save Notebook").click()
    click(page, "Download je werk")
    expect(messages(page)).to_contain_text("nog niets om te downloaden")
    open_lesson(page, site, ONE)
    answer(page, ONE, SWAPPED)
    download(page, tmp_path / "voor.zip")

    cursus("kopieer", tmp_path / "eigen")
    write(tmp_path, {"eigen/notebooks/eigen.csv": b"1"})
    build(tmp_path / "www/vak/site", "--cursus", tmp_path / "eigen", "--les", 1, "--les", 2)

    page.reload()
    expect(answer_cell(page, ONE)).to_contain_text("zip(pred, ys)")
    expect(page.get_by_role("navigation", name="Lessen").get_by_role("link")).to_have_text(["Start", "Les 1", "Les 2"])
    assert {path.name for path in older.parent.iterdir()} == {ONE.file, TWO.file, "eigen.csv"}
    page.get_by_role("link", name="les 2", exact=True).last.click()
    expect(page.get_by_role("heading", name=re.compile(r"^Les 2\."))).to_be_visible()
    assert typed_in(download(page, tmp_path / "na.zip")) == typed_in(tmp_path / "voor.zip")
    page.get_by_role("link", name="les 3", exact=True).last.click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{THREE.file} staat niet op deze site.")

    shutil.copytree(tmp_path / "www/vak/site", tmp_path / "www/vak/ander")
    open_lesson(page, site.replace("/site/", "/ander/"), ONE)
    expect(answer_cell(page, ONE)).to_contain_text("raise NotImplementedError")


def test_work_moves_to_another_computer(page, browser, host_without_python, tmp_path):
    with browser.new_page() as elsewhere:
        open_lesson(elsewhere, host_without_python.site, ONE)
        elsewhere.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('de schijf is vol') } }")
        answer(elsewhere, ONE, SWAPPED + "\n# één regel erbij")
        expect(messages(elsewhere)).to_contain_text("niet bewaard")
        elsewhere.get_by_role("dialog").get_by_role("button", name="Sluit").click()
        older = download(elsewhere, tmp_path / "oud.zip")
    assert "# één regel erbij" in typed_in(older)[ONE.file]

    open_lesson(page, host_without_python.site, ONE)
    load(page, older)
    expect(answer_cell(page, ONE)).to_contain_text("# één regel erbij")

    answer(page, ONE, RIGHT["verwarring"] + "\n# <b>nieuwer</b>")
    load(page, older)
    expect(page.get_by_role("dialog").locator("mark", has_text="nieuwer")).to_have_text("# <b>nieuwer</b>")
    page.keyboard.press("Enter")
    expect(messages(page)).to_contain_text(f"Niet vervangen: {ONE.file}")
    expect(answer_cell(page, ONE)).to_contain_text("nieuwer")
    load(page, older)
    click(page, "Vervang door het bestand")
    expect(answer_cell(page, ONE)).to_contain_text("# één regel erbij")

    # A folder from a desktop, zipped by another program. Its untouched lesson 1 replaces nothing.
    folder = {
        ONE.file: blank(ONE),
        TWO.file: notebook(TWO),
        "eigen/deel.py": b"x = 1",
        "leshulp/own.py": b"",
        ".venv/a.py": b"",
    }
    load(page, write_zip(tmp_path / "map.zip", {f"werk/{name}": content for name, content in folder.items()}))
    expect(messages(page)).to_contain_text(f"Geladen: {TWO.file}, eigen/deel.py.")
    before = typed_in(download(page, tmp_path / "voor.zip"))
    assert list(before) == [ONE.file, TWO.file, "eigen/deel.py"]

    bad = {
        "half.zip": older.read_bytes()[:-30],
        "fout.zip": older.read_bytes().replace(b"pred", b"perd"),
        "leeg.ipynb": b"{}",
    }
    for name in bad:
        load(page, write(tmp_path, bad) / name)
        expect(messages(page)).to_contain_text(f"{name} is beschadigd")
    assert typed_in(download(page, tmp_path / "na.zip")) == before


def test_a_tab_that_was_left_open_does_not_hand_in_old_work(page, host_without_python, tmp_path):
    open_lesson(page, host_without_python.site, ONE)
    second = page.context.new_page()
    open_lesson(second, host_without_python.site, ONE)
    answer(second, ONE, SWAPPED)
    second.get_by_role("link", name="les 2", exact=True).last.click()
    second.wait_for_url(f"**{TWO.file}")
    assert SWAPPED in typed_in(download(page, tmp_path / "werk.zip"))[ONE.file]
    expect(answer_cell(page, ONE)).to_contain_text("zip(pred, ys)")


def test_the_menus_have_what_the_lessons_mention(page, host_without_python):
    texts = [text_of(cell) for lesson in LESSONS for cell in lesson.release["cells"]]
    mentioned = {found for text in texts for found in re.findall(r"\*\*(\w+) → ([^*]+)\*\*", text)}
    open_lesson(page, host_without_python.site, ONE)
    for menu, item in mentioned | {("Kernel", "Restart Kernel and Run All Cells")}:
        page.get_by_role("menuitem", name=menu, exact=True).click()
        expect(page.get_by_role("menu").get_by_text(item).first).to_be_visible()
        page.get_by_role("heading", name=ONE.title).click()


def test_the_site_holds_the_hand_out_and_no_more(built, tmp_path):
    files = {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()}
    assert sum(map(len, files.values())) < 100e6
    with zipfile.ZipFile(io.BytesIO(files["python.zip"])) as archive:
        packages = {name: archive.read(name) for name in archive.namelist()}

    cursus("bundel", tmp_path / "bundel.zip")
    with zipfile.ZipFile(tmp_path / "bundel.zip") as bundle:
        handed_out = {
            name: bundle.read(name) for name in bundle.namelist() if name not in ("LEESMIJ.md", "requirements.txt")
        }
    on_site = {name.removeprefix("files/"): data for name, data in files.items() if name.startswith("files/")}
    assert on_site | {name: data for name, data in packages.items() if name.startswith("leshulp/")} == handed_out

    secrets = [b"BEGIN HIDDEN TESTS", b"BEGIN SOLUTION", b"from oplossingen", b"return verwarring(ys, pred)"]
    everything = files | packages
    assert not [(name, secret) for name, data in everything.items() for secret in secrets if secret in data]
