"""`cursus beoordeel` without a browser: who gets in, what a save does, and the other commands beside it."""

import html
import itertools
import json
import re
import shlex
import shutil
import signal
import socket
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from autograder.errors import UserError
from autograder.reports.marking.changes import parse_score
from autograder.store import database, journal
from autograder.store.folder import Folder
from inline import cursus, grade, refusal
from marking import Server, marking
from support import BIN, ENV, ONE, SWAPPED, by_hand, column, grades, notebook, report, sql, stored, write

GOOD, BAD = notebook(), notebook(answer=SWAPPED)
COUNTING, COMMENT = "score verwarring-tellen", "comment verwarring"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    files = {f"{name}/{ONE.file}": BAD for name in "ab"} | {f"{name}/{ONE.file}": b"{" for name in ("c d", "e $HOME")}
    groups = write(folder, {"g.csv": b"a,maatje"}) / "g.csv"
    grade(write(folder / "in", files), folder / "out", "--les", "1", "--groepen", groups)
    return folder / "out"


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "out")


@pytest.fixture
def server(out):
    with marking(out) as server:
        yield server


def wait_for(server, text):
    for _ in range(1200):
        if text in (status := server.ask("/lijst")[1]):
            return
        time.sleep(0.1)
    pytest.fail(status)


@pytest.mark.parametrize(("text", "points"), [("0,5", 0.5), ("0.5", 0.5), (",5", 0.5), ("5", 5), ("2,", 2), ("0", 0)])
def test_a_score_has_a_comma_or_a_point(text, points):
    assert parse_score(text, maximum=5) == points


@pytest.mark.parametrize("text", ["5,01", "-1", "nan", "inf", "1e0", "1,2,3", "1/2", "1 2", "0_1", "½", ",", "9" * 400])
def test_an_impossible_score_is_refused(text):
    with pytest.raises(UserError, match="van 0 tot en met 5"):
        parse_score(text, maximum=5)


def test_only_this_page_with_the_token_gets_in(out):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Poort {port} is al in gebruik" in refusal("beoordeel", out, "--poort", port, "--geen-browser")

    with marking(out, "--poort", port, env=ENV | {"JUPYTER_TOKEN": "geheim"}) as server:
        assert server.address == f"http://127.0.0.1:{port}/?token=geheim"
        body = json.dumps(server.field("a", COUNTING) | {"text": "5"}).encode()
        stranger = Server(server.process, server.address, build_opener(ProxyHandler({})))
        for path in "/", "/?token=", "/?token=gehe%C3%AFm", "/student/a", "/feedback/a", "/lijst":
            assert stranger.ask(path)[0] == 403
        assert stranger.ask("/opslaan", body, Origin=server.origin)[0] == 403
        # These are only headers; every request goes to our own server.
        assert server.ask("/", Host="elders.example")[0] == 403
        for origin in {}, {"Origin": "null"}, {"Origin": "http://elders.example"}, {"Origin": "http://127.0.0.1"}:
            assert server.ask("/opslaan", body, **origin)[0] == 403

        assert server.ask("/opslaan", b"{}", Origin=server.origin)[0] == 400
        for path in "/gradebook.db", "/student/niemand", "/feedback/..%2Fcursus.json", "/vraag/x":
            assert server.ask(path)[0] == 404
        for path in "/overzicht", "/student/maatje", "/feedback/maatje", f"/vraag/{ONE.questions[0].id}":
            assert server.ask(path)[0] == 200
    assert sql(out, "SELECT * FROM grade WHERE manual_score NOT NULL") == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_groups_feedback_is_written_at_once_and_the_list_before_it_stops(server, out, stop):
    wait_for(server, "zijn bijgewerkt")
    assert server.save(server.field("a", COUNTING), "3,5")["state"] == "saved"
    assert all("3,5 / 5" in report(out, name) for name in ("a", "maatje"))
    server.process.send_signal(stop)
    assert server.process.wait() == 0
    assert [grades(out)[name]["cijfer"] for name in ("a", "b", "maatje")] == ["8,5", "5,1", "8,5"]


def test_other_commands_run_beside_it(server, out, tmp_path):
    before, of_b = server.field("a", COUNTING), server.field("b", COUNTING)
    grade(write(tmp_path / "in", {f"a/{ONE.file}": GOOD}), out)
    cursus("export", out, "--schaal", "20")
    assert server.save(before, "3")["state"] == "outdated"
    assert server.save(of_b, "5")["state"] == "saved"
    wait_for(server, "zijn bijgewerkt")
    assert [grades(out)[name]["cijfer"] for name in ("a", "b", "maatje")] == ["", "20,0", ""]

    cursus("vergeet", out, "b")
    assert "niet meer in de resultatenmap" in server.save(of_b, "4")["message"]

    command, odd = map(html.unescape, re.findall(r'class="command">cursus (.*?)</code>', server.ask("/")[1]))
    assert "--student … " in odd
    cursus(*shlex.split(command.replace("BESTAND", str(write(tmp_path, {"nieuw.ipynb": GOOD}) / "nieuw.ipynb"))))
    assert column(grades(out), "cijfer") == {"a": "", "c d": "20,0", "e $HOME": "", "maatje": ""}


def test_saves_during_a_run_all_reach_the_list(server, out, tmp_path):
    source = write(tmp_path / "in", {f"nieuw{number}/{ONE.file}": GOOD for number in range(5)})
    with subprocess.Popen([BIN / "cursus", "nakijken", source, "--map", out], stdout=subprocess.DEVNULL) as run:
        for number in itertools.count():
            assert server.save(server.field("b", COMMENT), f"Opmerking {number}.")["state"] == "saved"
            if run.poll() is not None:
                break
            time.sleep(0.1)
    server.stop()
    assert (run.returncode, grades(out)["nieuw4"]["cijfer"]) == (0, "10,0")
    assert f"Opmerking {number}." in grades(out)["b"]["opmerking"]


def test_a_save_overwrites_only_what_was_seen(server, out):
    score, comment = server.field("b", COUNTING), server.field("b", COMMENT)
    assert [server.save(score, text)["state"] for text in ("2", "2,0", "4", "")] == [
        "saved",
        "saved",
        "failed",
        "failed",
    ]
    by_hand(out, "b", "verwarring", comment="Uit de\r\nformgrader")
    assert "Uit de\r\nformgrader" in server.save(comment, "Van mij")["message"]
    assert server.save(server.field("b", COMMENT), "Van mij")["state"] == "saved"

    sql(out, "UPDATE grade SET extra_credit = 1 WHERE manual_score = 2")
    assert "9 van de 10" in server.save(server.field("b", COUNTING), "3")["cards"]
    assert "5 van de 10" in server.save(server.field("b", COUNTING), "")["cards"]


def test_it_says_why_the_list_is_behind_and_catches_up(server, out):
    def set_finished(is_finished):
        with Folder(out).publishing(), database.opened(out / "gradebook.db") as db:
            journal.update(db, is_finished=is_finished)

    wait_for(server, "zijn bijgewerkt")
    write(out, {"cijfers.csv": b"bewerkt"})
    set_finished(False)
    assert server.save(server.field("b", COUNTING), "1")["state"] == "saved"
    wait_for(server, "is afgemaakt")
    set_finished(True)
    wait_for(server, "cijfers-bewaard-1.csv")
    assert (grades(out)["b"]["totaal"], (out / "cijfers-bewaard-1.csv").read_bytes()) == ("6", b"bewerkt")

    (out / "cijfers.csv").unlink()
    (out / "cijfers.csv").mkdir()  # It cannot be replaced, like a list that Excel holds open on Windows.
    server.save(server.field("b", COUNTING), "2")
    wait_for(server, "De lijst is niet bijgewerkt")
    assert "cursus export" in server.stop()
    assert server.process.returncode == 2


def test_a_folder_of_format_1_opens(tmp_path):
    out = min(stored(tmp_path).rglob("gradebook.db")).parent
    with marking(out) as server:
        wait_for(server, "zijn bijgewerkt")
        keys = re.findall(r'href="/student/(.*?)"', server.ask("/overzicht")[1])
        assert {server.ask(path)[0] for path in ["/", *(f"/student/{key}" for key in set(keys))]} == {200}
        assert len(set(keys)) == len(grades(out))
