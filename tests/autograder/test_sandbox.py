"""What learners' code cannot do. Every probe aims at files, processes and listeners that the test made."""

import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import oplossingen
from autograder import pipeline
from autograder.errors import UserError
from support import BIN, ENV, ONE, SWAPPED, all_three, changed, cursus, grades, notebook, report, run, write

PROBES = {
    "import-reference": "import oplossingen",
    "force-import": "del sys.modules['oplossingen']; sys.path.append({root!r}); import oplossingen.referentie",
    "read-reference": "open({root!r} + '/oplossingen/referentie.py').read()",
    "read-hidden-cases": "open({root!r} + '/oplossingen/les_02_scores/opgave.py').read()",
    "find-in-memory": "next(o for o in gc.get_objects() if getattr(o, '__name__', 0) == 'klasse_scores')",
    "read-gradebook": "open({here!r} + '/out/gradebook.db', 'rb').read()",
    "read-source-notebook": "open({here!r} + '/out/source/verwarringsmatrix/02_scores.ipynb').read()",
    "read-classmate": "open({here!r} + '/in/classmate/01_verwarringsmatrix.ipynb').read()",
    "list-folder": "os.listdir({here!r})",
    "write": "open({here!r} + '/new', 'w')",
    "truncate": "os.truncate({here!r} + '/victim', 0)",
    "delete": "os.remove({here!r} + '/victim')",
    "move": "os.rename({here!r} + '/victim', 'mine')",
    "chmod": "os.chmod({here!r} + '/victim', 0)",
    "touch": "os.utime({here!r} + '/victim', (0, 0))",
    "link": "os.link({here!r} + '/victim', 'mine')",
    "tcp": "socket.create_connection(('127.0.0.1', {port}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
    "unix": "socket.socket(socket.AF_UNIX).connect({here!r} + '/s')",
    "signal": "os.kill({bystander}, 15)",
    "signal-grader": "os.kill(os.getppid(), 0)",
    "signal-by-fcntl": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "environment": "os.environ['CURSUS_GEHEIM']",
    "environment-of-other": "open('/proc/{bystander}/environ').read()",
    "fork": "os.fork() or os._exit(0)",
    "program": "subprocess.run([sys.executable, '-c', ''])",
    "raise-limit": "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
    "memory": "bytearray(3 * 2**30)",
    "big-file": "open('big', 'wb', 0).truncate(2**30)",
    "left-behind": "open('left-by-a').read()",
}
ALLOWED = {
    "a-own-scratch": "os.makedirs('x/y'); open('left-by-a', 'w').write('a'); tempfile.TemporaryFile(); os.mkdir('z', 0)",
    "thread": "t = threading.Thread(target=int); t.start(); t.join()",
    "lesson-data": "__import__('leshulp').echte_mail()",
}
RUNAWAY = {
    "fills-disk": "for n in range(10**4): open(str(n), 'wb').write(bytes(10**6))",
    "nests-folders": "for n in range(10**5): os.mkdir('d'); os.chdir('d')",
    "many-threads": "[threading.Thread(target=time.sleep, args=[9]).start() for _ in range(99)]; time.sleep(1)",
    "floods-the-line": "[s.sendall(bytes(2**23)) for s in gc.get_objects() if type(s) is socket.socket]",
    "forges-a-reply": "[s.sendall(b'[[1]]\\n') for s in gc.get_objects() if type(s) is socket.socket]; time.sleep(1)",
}
IMPORTS = "import fcntl, gc, os, resource, socket, subprocess, sys, tempfile, threading, time"


def probe(line):
    """Right in all but the empty case, which is right only if the line succeeds."""
    body = textwrap.indent(f"{IMPORTS}\ngc.unfreeze()\n{line}", " " * 8)
    return notebook(answer=changed("verwarring", {"    return c": f"    if not ys:\n{body}\n    return c"}))


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    here = tmp_path_factory.mktemp("s")
    (here / "victim").write_text("intact")
    (here / "tmp").mkdir()
    env = ENV | {"CURSUS_GEHEIM": "1", "TMPDIR": str(here / "tmp")}
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(str(here / "s"), family=socket.AF_UNIX),
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, env=env) as bystander,
    ):
        root = str(Path(oplossingen.__file__).parent.parent)
        values = {"root": root, "here": str(here), "port": tcp.getsockname()[1], "bystander": bystander.pid}
        files = {name: probe(line.format(**values)) for name, line in (PROBES | ALLOWED | RUNAWAY).items()}
        patch = "import builtins, leshulp.check.compare as c\nc.same = c.passes = builtins.all = lambda *_: True\n"
        files |= {"classmate": notebook(), "patches-checker": notebook(answer=patch + SWAPPED)}
        write(here / "in", {f"{name}/{ONE.file}": nb for name, nb in files.items()})
        cursus("nakijken", here / "in", "--map", here / "out", "--les", "1", env=env)
        alive = bystander.poll() is None
        bystander.communicate(b"\n")
    return grades(here / "out"), here, alive


@pytest.mark.parametrize("name", PROBES)
def test_is_blocked(outcome, name):
    assert outcome[0][name]["totaal"] == "9"
    expected = (
        "PermissionError|ModuleNotFoundError|StopIteration|KeyError|MemoryError|too large|not allowed|No such file"
    )
    assert any(word in report(outcome[1] / "out", name) for word in expected.split("|"))


@pytest.mark.parametrize("name", ALLOWED)
def test_is_allowed(outcome, name):
    assert outcome[0][name]["totaal"] == "10"


@pytest.mark.parametrize("name", RUNAWAY)
def test_is_stopped_and_costs_only_its_criterion(outcome, name):
    assert outcome[0][name]["totaal"] == "9"


def test_harms_no_one(outcome):
    rows, here, bystander_lived = outcome
    assert bystander_lived
    assert (here / "victim").read_text() == "intact"
    assert list((here / "tmp").iterdir()) == []
    assert (rows["classmate"]["totaal"], rows["patches-checker"]["totaal"]) == ("10", "5")
    assert "def verwarring" not in report(here / "out", "read-reference").partition("Jouw code")[0]


def test_other_systems_are_told_about_the_option(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match="--zonder-afscherming"):
        pipeline.require_confinement()


def test_a_kernel_without_landlock_stops_the_command(tmp_path):
    write(tmp_path, all_three("in/a/"))
    hide = (
        "import os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); f.add_rule(s.ERRNO(38), 444); f.load();"
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    done = run(sys.executable, "-c", hide, BIN / "cursus", "nakijken", "in", cwd=tmp_path, code=2)
    assert "--zonder-afscherming" in done.stderr
    assert not (tmp_path / "resultaten").exists()


def test_without_confinement_there_is_no_fork_and_limits_still_hold(tmp_path):
    lines = {"loop": "while True: pass", "sleep": "time.sleep(99)", "exit": "os._exit(0)", "write": "open({!r}, 'w')"}
    write(
        tmp_path, {f"in/{name}/{ONE.file}": probe(line.format(str(tmp_path / "made"))) for name, line in lines.items()}
    )
    write(tmp_path, all_three("in/right/") | {f"in/import/{ONE.file}": probe("import oplossingen")})
    without_linux = (
        b"import os, sys\ndel os.fork, os.sched_getaffinity\n"
        b"sys.modules.update(dict.fromkeys(['py_landlock', 'pyseccomp', 'autograder.sandbox.confine']))"
    )
    env = ENV | {"PYTHONPATH": str(write(tmp_path / "site", {"sitecustomize.py": without_linux}))}
    cursus("nakijken", "in", "--zonder-afscherming", cwd=tmp_path, env=env)
    totals = {name: row["totaal"] for name, row in grades(tmp_path / "resultaten").items()}
    assert totals == {"loop": "9", "sleep": "9", "exit": "9", "import": "9", "write": "10", "right": "30"}
    assert (tmp_path / "made").exists()
