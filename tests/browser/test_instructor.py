from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from support import BIN, ONE, SWAPPED, TOKEN, by_hand, cursus, grade, grades, notebook, report, serving, write


def test_a_score_and_a_comment_from_the_formgrader_reach_the_list_and_the_feedback(page, env, tmp_path):
    out = tmp_path / "out"
    work = notebook(answer=SWAPPED, **{ONE.questions[0].id: "<b id=mine>vet</b>"})
    grade(write(tmp_path / "in", {f"anna/{ONE.file}": work}), out, "--les", "1")
    with serving(BIN / "cursus", "beoordeel", out, env=env) as address:
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{address}/api/contents")
        page.goto(f"{address}/formgrader/manage_assignments?token={TOKEN}")
        expect(page.get_by_role("link", name="verwarringsmatrix").first).to_be_visible()
        expect(page.locator(".alert-warning, .alert-danger")).to_have_count(0)

        page.goto(f"{address}/formgrader/gradebook")
        for link in "verwarringsmatrix", ONE.name, "Submission #1":
            page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_text("Je lijkt FP en FN te verwisselen")).to_be_visible()
        expect(page.get_by_text("<b id=mine>vet</b>")).to_be_visible()
        expect(page.locator("input#verwarring-tellen")).to_have_attribute("placeholder", "0")
        for field, text in ("input#verwarring-tellen", "3"), ("textarea#verwarring-comment", "Alleen omgedraaid."):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
    cursus("export", out)
    assert (grades(out)["anna"]["totaal"], grades(out)["anna"]["cijfer"]) == ("8", "8,0")
    assert "Alleen omgedraaid." in report(out, "anna")
    assert "3 / 5" in report(out, "anna")


def test_resolve_confirms_a_manual_score_and_the_unconfined_autograde_button_refuses(page, env, tmp_path):
    out = tmp_path / "out"
    grade(write(tmp_path / "in", {f"anna/{ONE.file}": notebook(answer=SWAPPED)}), out, "--les", "1")
    by_hand(out, "anna", "verwarring-tellen", score=3)
    assert (
        grade(write(tmp_path / "in", {f"anna/{ONE.file}": notebook(answer=SWAPPED + "# nieuw")}), out)["anna"]["cijfer"]
        == ""
    )
    with serving(BIN / "cursus", "beoordeel", out, env=env) as address:
        page.goto(f"{address}/formgrader/gradebook?token={TOKEN}")
        page.goto(f"{address}/formgrader/manage_submissions/verwarringsmatrix")
        page.locator(".glyphicon-flash").click()
        expect(page.get_by_text("deze knop heeft geen afscherming")).to_be_visible()
        page.goto(f"{address}/formgrader/gradebook/verwarringsmatrix/{ONE.name}")
        page.get_by_role("link", name="Submission #1").click()
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.get_by_role("button", name="Resolve").click()
    cursus("export", out)
    assert grades(out)["anna"]["cijfer"] == "8,0"


def test_the_overview_can_be_searched_and_both_pages_fit_a_phone(page, tmp_path):
    cursus("nakijken", "--voorbeeld", "--map", tmp_path)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "overzicht.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("searchbox").fill("beeld-03")
    page.locator("#studenten tbody tr:visible a").click()
    expect(page.locator("h1")).to_have_text("voorbeeld-03")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
