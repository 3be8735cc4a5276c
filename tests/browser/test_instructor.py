"""The instructor's pages in a real browser: settling, marking, the overview, and stock nbgrader beside them."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import support
from autograder.grading.evidence import Obstacle
from autograder.grading.holds import HOLDS, Marked
from autograder.grading.record import Stored
from autograder.notes import note
from autograder.store import database, marks, records, results
from autograder.store.folder import Folder
from inline import cursus, grade
from marking import marking
from support import BIN, ONE, ROOT, SWAPPED, by_hand, column, grades, notebook, report, write, write_zip

GOOD, BAD = notebook(), notebook(answer=SWAPPED)
IN_TIME, LATE = "Feb 2, 2026 900 AM", "Feb 4, 2026 900 AM"
CURRENT = "Lijst en feedback zijn bijgewerkt"
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


@pytest.fixture
def visit(browser):
    """Opens a tab. No page may log an error, open a dialog of a learner's, or ask another host for anything."""
    contexts, troubles = [], []

    def open_tab(server, path="/", locale="nl-NL"):
        context = browser.new_context(locale=locale, viewport={"width": 1366, "height": 768})
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", lambda dialog: troubles.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(server.origin) or troubles.append(request.url))
        page.goto(server.address.replace("/?", f"{path}?"))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert troubles == []


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") == 360


def alter(out, key, change):
    """For the holds that take an accident, or an old folder."""
    with database.opened(out / "gradebook.db") as db:
        records.put(db, change(records.get(db, key)))


def with_evidence(**changes):
    def change(record):
        (version,) = record.versions
        return replace(record, versions=(replace(version, evidence=replace(version.evidence, **changes)),))

    return change


def holds_in(out):
    folder = Folder(out)
    with results.opened(folder, folder.settings()) as opened:
        standings = opened.whole_class().standings
    remarks = [r for s in standings for r in [*s.personal, *(r for each in s.lessons for r in each.remarks)]]
    return {remark.note.code for remark in remarks} & HOLDS


def held_class(folder):
    """A learner for each kind of hold, named after it."""
    out = folder / "out"
    dated = {"late": [(LATE, GOOD)], "passed_over": [(IN_TIME, BAD), (LATE, GOOD)]}
    files = {f"{n}-9 - {name} - {date}/{ONE.file}": nb for n, name in enumerate(dated, 1) for date, nb in dated[name]}
    grade(write_zip(folder / "brightspace.zip", files), out, "--les", "1")
    grade(write_zip(folder / "canvas.zip", {"flagged_LATE_101_501_x.ipynb": GOOD}), out)

    altered = [*Obstacle, "stored_hold", "unscored", "not_examined", "reading_failed", "changed", "impossible"]
    files = {f"{name}/{ONE.file}": BAD for name in [*altered, "twice", "two", "old"]}
    files |= {f"{name}/{ONE.file}": GOOD for name in ["maatje", "also"]}
    files |= {f"{name}/verbeterd.ipynb": GOOD for name in ["two", "old"]}
    files |= {f"unreadable/{ONE.file}": b"{", "also/kopie.ipynb": b"{"}
    grade(write(folder / "in", files), out)
    by_hand(out, "changed", "verwarring-tellen", score=3)
    by_hand(out, "changed", "verwarring", comment="Bijna.")
    by_hand(out, "impossible", "verwarring-tellen", score=35)
    write(folder, {f"in/changed/{ONE.file}": notebook(answer=f"{SWAPPED}# {MARKUP}"), "g.csv": b"maatje,twice"})
    grade(folder / "in", out, "--deadline", "2-2-2026", "--groepen", folder / "g.csv")

    for obstacle in Obstacle:
        reason = note(obstacle, error="MemoryError", library="pandas", file="hulp.py")
        alter(out, obstacle, with_evidence(findings={}, notes=(reason,)))
    alter(out, "stored_hold", with_evidence(notes=(note(Stored.STORED_HOLD, text="Een twijfel van vroeger."),)))
    alter(out, "unscored", with_evidence(findings={}))
    alter(out, "not_examined", lambda record: replace(record, versions=(), examined=()))
    alter(out, "reading_failed", lambda record: replace(record, versions=(), examined=(), fault="OSError"))

    def from_an_old_download(record):
        return replace(
            record, versions=tuple(replace(v, file=replace(v.file, may_be_old=True)) for v in record.versions)
        )

    alter(out, "old", from_an_old_download)
    return out


ON_QUESTIONS = {Marked.QUESTION_UNMARKED, Marked.MAXIMUM_CHANGED, Marked.QUESTION_CHANGED}  # tested further down


def test_every_kind_of_hold_is_settled_on_the_page(visit, tmp_path):
    out = held_class(tmp_path)
    assert holds_in(out) == HOLDS - ON_QUESTIONS
    with marking(out) as server:
        page = visit(server)

        def settled(name, expected):
            expect(card(page, name).locator(".figure")).to_have_text(expected)
            expect(card(page, name).locator("[data-held]")).to_have_count(0)

        def press(name, button, expected):
            card(page, name).get_by_role("button", name=button).click()
            settled(name, expected)

        def type_scores(name, scores, expected):
            card(page, name).locator(".score input").first.select_text()
            page.keyboard.type("".join(f"{score}\n" for score in scores))
            settled(name, expected)

        expect(card(page, "two").locator("mark")).to_contain_text(["zip(pred, ys)", "zip(ys, pred)"])
        press("two", "Kies versie 1", "5,1")
        press("two", "Kies versie 2", "10,0")
        press("old", "Kies versie 2", "10,0")
        press("twice", "Kies het werk van maatje", "10,0")

        until = card(page, "late").get_by_label("Uitstel voor les 1")
        for text, reason in ("morgen", "is geen tijdstip"), ("1-2-2026", "ligt vóór de deadline"):
            until.fill(text)
            until.press("Enter")
            expect(card(page, "late").locator("output.failed")).to_contain_text(reason)
        until.fill("4-2-2026")
        press("late", "Geef uitstel", "10,0")
        press("flagged", "Geef uitstel", "10,0")

        press("also", "Laat les 1 op 10 punten staan", "10,0")
        press("stored_hold", "Laat les 1 op 5 punten staan", "5,1")
        expect(card(page, "changed").locator("pre")).to_contain_text(MARKUP)
        press("changed", "Bevestig de score", "8,0")
        card(page, "changed").get_by_role("button", name="Geldt nog").click()
        expect(card(page, "changed").get_by_text("eerdere versie")).to_have_count(0)
        press("impossible", "Terug naar 0", "5,1")
        type_scores("unreadable", [5], "5,1")
        for name in *Obstacle, "unscored":
            type_scores(name, [part.points for part in ONE.criteria], "10,0")

        for name in "not_examined", "reading_failed":
            expect(card(page, name).locator(".command")).to_have_text(f"cursus nakijken --map {out}")
        assert fits_a_phone(page)

        page.get_by_role("link", name="passed_over").click()
        press("passed_over", "Geef uitstel", "10,0")
        press("passed_over", "Trek het uitstel in", "5,1")
        expect(page.locator("#lists")).to_contain_text(f"{CURRENT} · 2 nog zonder cijfer")
        assert "zip(ys, pred)" in (out / "submitted/two/verwarringsmatrix" / ONE.file).read_text(encoding="utf-8")
        assert [name for name, row in grades(out).items() if not row["cijfer"]] == ["not_examined", "reading_failed"]
        assert all(column(grade(None, out), "cijfer").values())
        page.goto(server.origin)
        expect(page.get_by_text("Er zijn geen twijfelgevallen")).to_be_visible()


def build(course, *replacements):
    path = course / "oplossingen/les_04_specificiteit/les.md"
    text = path.read_text(encoding="utf-8")
    for old, new in replacements:
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    support.cursus("bouw", "--cursus", course)


def class_with_a_question(folder, answers):
    """Of a course with one lesson: 4 points for code, and 1 for an open question."""
    course = folder / "cursus"
    cursus("kopieer", course)
    for lesson in course.glob("oplossingen/les_*"):
        shutil.rmtree(lesson)
    shutil.copytree(ROOT / "docs/example/les_04_specificiteit", course / "oplossingen/les_04_specificiteit")
    model = "<details><summary>Antwoord</summary><blockquote>\n\nEen filter dat **alles** doorlaat.\n\n</blockquote></details>"
    build(course, ("<!-- #endregion -->", f"<!-- #endregion -->\n\n{model}"))

    (lesson,) = support.course.load(course).lessons
    code = "def specificiteit(c):\n    return c['tn'] / (c['tn'] + c['fp'])"
    files = {
        f"{name}/{lesson.file}": notebook(lesson, code, **{lesson.questions[0].id: text})
        for name, text in answers.items()
    }
    support.grade(write(folder / "in", files), folder / "out", "--cursus", course)
    return folder / "out"


@pytest.fixture(scope="module")
def unmarked(tmp_path_factory):
    answers = {f"s{number:02}": f"Antwoord *{number}*." for number in range(20)} | {"s03": MARKUP, "stil": ""}
    return class_with_a_question(tmp_path_factory.mktemp("question"), answers)


@pytest.fixture
def out(unmarked, tmp_path):
    return shutil.copytree(unmarked, tmp_path / "out")


QUESTION = "/vraag/specificiteit-open-1"


@pytest.mark.parametrize("locale", ["nl-NL", "en-US"])
def test_twenty_answers_take_twenty_scores_and_twenty_enters(visit, out, locale):
    with marking(out) as server:
        page = visit(server, locale=locale)
        page.get_by_role("link", name="Welk filter").click()
        expect(page.locator("header strong")).to_have_text("alles")
        expect(card(page, "s03").locator(".written")).to_have_text(MARKUP)
        expect(page.locator("#progress")).to_have_text("0 van de 20 beoordeeld")
        page.keyboard.type("0,5\n0.25\n1\n0\n,75\n" * 4)
        expect(page.locator("#progress")).to_have_text("20 van de 20 beoordeeld")
        expect(page.locator("output.saved")).to_have_count(20)
        expect(page.locator("#onward")).to_be_focused()
        expect(page.locator("#lists")).to_have_text(f"✓ {CURRENT}")
        assert list(column(grades(out), "totaal").values()) == ["3,5", "3,25", "4", "3", "3,75"] * 4 + ["3"]
        assert "Een filter dat" not in report(out, "s00")
        assert fits_a_phone(page)


def test_a_slip_another_tab_and_a_stopped_server_lose_nothing(visit, out):
    with marking(out) as server:
        page, other = visit(server, QUESTION), visit(server, QUESTION)
        first = card(page, "s00")
        page.keyboard.type("5\n")
        expect(first.locator("output.failed")).to_have_text(
            "Niet opgeslagen. ‘5’ kan niet: geef een getal van 0 tot en met 1."
        )
        expect(first.locator("input")).to_be_focused()

        other.keyboard.type("1")
        other.keyboard.press("Tab")
        other.keyboard.type("Goed **gezien**.\n")
        expect(other.locator("output.saved")).to_have_count(2)
        expect(card(other, "s01").locator("input")).to_be_focused()
        page.keyboard.type("0,5\n0\n")
        expect(card(page, "s01").locator("output.saved")).to_be_visible()
        expect(first.locator("output.failed")).to_contain_text("intussen ‘1’ opgeslagen")
        expect(first.locator("input")).to_have_value("0,5")
        expect(first.locator("textarea")).to_have_value("Goed **gezien**.")
        page.get_by_role("button", name="1 niet opgeslagen").click()
        page.keyboard.press("Enter")
        expect(first.locator("output.saved")).to_be_visible()

        page.keyboard.press("ArrowDown")
        assert "zijn bijgewerkt" in server.stop()
        page.keyboard.type("1\n")
        expect(card(page, "s02").locator("output.failed")).to_contain_text("gestopt of niet bereikbaar")
        expect(card(page, "s02").locator("input")).to_have_value("1")
    assert [row["totaal"] for row in grades(out).values() if row["cijfer"]] == ["3,5", "3", "3"]
    assert "Goed <strong>gezien</strong>." in report(out, "s00")


def test_marks_are_confirmed_after_the_course_changed_under_the_open_page(visit, unmarked, out, tmp_path):
    course = shutil.copytree(unmarked.parent / "cursus", tmp_path / "cursus")
    with marking(out) as server:
        page = visit(server, QUESTION)
        page.keyboard.type("1\n")
        expect(page.locator("output.saved")).to_have_count(1)
        build(course, ("punten=1", "punten=2"), ("zonder enige moeite", "zonder moeite"))
        support.cursus("nakijken", "--map", out, "--cursus", course)
        page.keyboard.type("1\n")
        expect(card(page, "s01").locator("output.outdated")).to_contain_text("intussen gewijzigd")
        expect(card(page, "s01").locator(".score")).to_contain_text("/ 2")
        expect(page.locator("header")).to_contain_text("zonder moeite")
        support.sql(
            out,
            "UPDATE cursus_subject SET given_for = replace(given_for, '\"maximum\":1', '\"maximum\":2') WHERE item_id = ?",
            item_of(out, "s00"),
        )
        assert holds_in(out) == ON_QUESTIONS

        page.goto(server.origin)
        for name in "s00", "s01":
            card(page, name).get_by_role("button", name="Bevestig de score").click()
            expect(card(page, name).locator(".figure")).to_have_text("6,7")


def item_of(out, key):
    with database.opened(out / "gradebook.db") as db:
        return marks.item_ids(db, "grade", key)["specificiteit-open-1"]


def test_the_stock_formgrader_shows_our_marks_and_export_uses_its_own(page, env, tmp_path):
    out = tmp_path / "out"
    work = notebook(answer=SWAPPED, **{ONE.questions[0].id: "<b id=mine>vet</b>"})
    grade(write(tmp_path / "in", {f"anna/{ONE.file}": work}), out, "--les", "1")
    with marking(out) as server:
        server.save(server.field("anna", "score verwarring-tellen"), "2,5")

    plain = BIN / "jupyter", "lab", "--allow-root"  # That is how nbgrader's manual opens the formgrader.
    with support.serving(*plain, flags=("--no-browser", "--port"), cwd=out, env=env) as address:
        page.goto(f"{address}/formgrader/gradebook?token={support.TOKEN}")
        for link in "verwarringsmatrix", ONE.name, "Submission #1":
            page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_text("Je lijkt FP en FN te verwisselen")).to_be_visible()
        expect(page.get_by_text("<b id=mine>vet</b>")).to_be_visible()
        expect(page.locator("input#verwarring-tellen")).to_have_value("2.5")
        for field, text in ("input#verwarring-tellen", "3"), ("textarea#verwarring-comment", "Alleen omgedraaid."):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
    cursus("export", out)
    assert grades(out)["anna"]["cijfer"] == "8,0"
    assert "Alleen omgedraaid." in report(out, "anna")


@pytest.fixture(scope="module")
def overview(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overview")
    names = ["Zoë Voorbeeld", *(f"Voorbeeld {letter}" for letter in "ABCDEFGHIJK")]
    files = {
        f"{name}_{number}_assignsubmission_file/{ONE.file}": notebook(
            answer=SWAPPED, **{ONE.questions[0].id: f"{'Een lang antwoord. ' * 30}Einde {number}."}
        )
        for number, name in enumerate(names, 1)
    }
    grade(write_zip(folder / "d.zip", files), folder / "out", "--les", "1")
    return (folder / "out/overzicht.html").as_uri()


def test_the_overview_finds_zoe_and_both_pages_fit_a_phone(page, overview):
    page.goto(overview)
    assert fits_a_phone(page)
    page.get_by_role("searchbox").fill("zoe")
    page.locator("#studenten tbody tr:visible a").click()
    expect(page.locator("h1")).to_have_text("Zoë Voorbeeld")
    expect(page.locator("h2").first).to_have_text("Verbeter dit eerst")
    expect(page.locator("section").first).to_contain_text("Je lijkt FP en FN te verwisselen")
    assert fits_a_phone(page)


def test_the_feedback_leads_with_one_mistake_and_does_not_blame_what_it_hides(page, tmp_path):
    crashing = notebook(answer="def verwarring(ys, pred):\n    return onbekend")
    grade(write(tmp_path / "in", {f"a/{ONE.file}": crashing}), tmp_path / "out", "--les", "1")
    page.goto((tmp_path / "out/rapporten/a.html").as_uri())
    expect(page.locator("section").first).to_contain_text("onbekend")
    expect(page.get_by_role("img", name="niet te beoordelen").first).to_have_text("○")
    expect(page.get_by_role("img", name="niet gehaald")).to_have_count(1)


def test_the_mistakes_can_be_projected_without_a_name(page, overview):
    page.goto(overview)
    page.locator(".mistake summary").first.click()
    expect(page.locator("#fouten pre").first).to_be_visible()
    assert "Voorbeeld" not in page.locator("#fouten").inner_html()


def test_the_printed_overview_has_its_bars_and_whole_answers(page, overview):
    page.goto(overview)
    is_cut = "boxes => boxes.some(box => box.scrollHeight > box.clientHeight + 1)"
    assert page.locator(".scroll").evaluate_all(is_cut)
    page.locator("#open summary").click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#open").get_by_text("Einde 12.")).to_be_visible()
    assert not page.locator(".scroll").evaluate_all(is_cut)
    for bar in ".bar span", ".columns .fail span":  # They are backgrounds, which a browser leaves out unless told.
        expect(page.locator(bar).first).to_have_css("print-color-adjust", "exact")
