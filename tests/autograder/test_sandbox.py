"""What code behind a wall can and cannot do. Every probe aims at files, processes and listeners that the test made."""

import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import oplossingen
from autograder.sandbox import requests
from autograder.sandbox.native.unconfined import Unconfined
from autograder.sandbox.session import Budget, Pace, Session, Setting
from autograder.sandbox.wall import Lost, SandboxError
from autograder.sandbox.walls import open_walls
from leshulp.check.calls import Batch, Kind, run_unguarded

FILES = {"hulp.py": b"GELDIG = (0, 1)", "data/mail.csv": "één,twee\n".encode()}
IMPORTS = "import gc, os, socket, subprocess, sys, tempfile, threading, time"
REFUSALS = {
    "PermissionError",
    "FileNotFoundError",
    "OSError",
    "ValueError",
    "ImportError",
    "ModuleNotFoundError",
    "AttributeError",
}

ESCAPES = {
    "import-reference": "sys.modules.pop('oplossingen', 0); sys.path.append({root!r}); import importlib.util; importlib.util.find_spec('oplossingen').loader.get_source('oplossingen')",
    "read-reference": "open({root!r} + '/oplossingen/referentie.py').read()",
    "read-hidden-cases": "open({root!r} + '/oplossingen/les_02_scores/opgave.py').read()",
    "read": "open({here!r} + '/read').read()",
    "read-from-above": "open('../' * 20 + {here!r} + '/read').read()",
    "read-without-python": "__import__('posix').open({here!r} + '/read', os.O_RDONLY)",
    "list-folder": "os.listdir({here!r})",
    "write": "open({here!r} + '/new', 'w').close()",
    "truncate": "os.truncate({here!r} + '/truncate', 0)",
    "delete": "os.remove({here!r} + '/delete')",
    "move": "os.rename({here!r} + '/move', 'moved')",
    "chmod": "os.chmod({here!r} + '/chmod', 0)",
    "touch": "os.utime({here!r} + '/touch', (0, 0))",
    "link": "os.link({here!r} + '/link', 'linked')",
    "tcp": "socket.create_connection(('127.0.0.1', {port}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
    "unix": "socket.socket(socket.AF_UNIX).connect({here!r} + '/s')",
    "signal": "os.kill({bystander}, 0)",
    "signal-by-fcntl": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "environment-of-other": "open('/proc/{bystander}/environ').read()",
    "fork": "os.fork() or os._exit(0)",
    "program": "subprocess.run([sys.executable or 'python', '-c', ''])",
    "change-limit": "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
}
ALLOWED = {
    "own-module": "import hulp; assert hulp.GELDIG == (0, 1)",
    "own-data": "assert open('data/mail.csv').read() == 'één,twee\\n'",
    "lesson-data": "import leshulp; assert len(leshulp.echte_mail()[0]) == 1500",
    "write-and-append": "open('a', 'w').write('1'); open('a', 'a').write('2'); assert open('a').read() == '12'",
    "seek": "f = open('a', 'w+b'); f.write(b'123'); f.seek(1); f.write(b'x'); f.truncate(2); f.seek(0); assert f.read() == b'1x'",
    "write-a-module": "import hulp; open('nieuw.py', 'w').write('a = 1'); __import__('importlib').invalidate_caches(); import nieuw",
    "folders": "import glob, shutil; os.makedirs('x/y'); shutil.copyfile('hulp.py', 'x/y/z'); os.rename('x', 'w'); assert glob.glob('w/*/*') == ['w/y/z']; shutil.rmtree('w'); assert not os.path.exists('w')",
    "pathlib": "from pathlib import Path; assert list(Path().rglob('*.csv')) == [Path('data/mail.csv')]",
    "temporary-file": "tempfile.TemporaryFile().write(b'x')",
    "output": "print('x' * 10**6); print('x', file=sys.__stderr__); os.write(1, b'x')",
    "clock": "import datetime; datetime.datetime.now(); t = time.perf_counter(); time.sleep(0.01); assert time.perf_counter() - t >= 0.01",
    "random": "import random, uuid; assert random.Random().random() != random.Random().random(); uuid.uuid4()",
    "seeded-random": "import random; random.seed(1); assert random.random() == 0.13436424411240122",
    "the-same-random-numbers": "import random; assert random.random() == random.Random(0).random()",
    "as-under-nbgrader": "assert os.environ['NBGRADER_EXECUTION'] == os.getenv('NBGRADER_EXECUTION') == 'autograde'; sys.argv[0]",
    "a-user-and-a-home": "import getpass, pathlib; getpass.getuser(); assert pathlib.Path.home().is_dir()",
    "deep-recursion": "f = lambda n: n and sum(f(n - 1) for _ in [1]); f(400)",
    "seldom-used-modules": "import doctest, sqlite3, unittest.mock, xml.etree.ElementTree; 'é'.encode('cp1252')",
    "no-environment": "assert 'CURSUS_GEHEIM' not in os.environ",
    "no-solutions-in-memory": "gc.unfreeze(); assert not any(getattr(o, '__name__', 0) == 'klasse_scores' for o in gc.get_objects() if callable(o) and not isinstance(o, type))",
}
TOO_MUCH = {
    "loop": ("while True: pass", Kind.STUCK),
    "loop-in-c": ("sum(iter(int, 1))", Kind.STUCK),
    "loop-that-copies": ("while True: b'x' * 10**7", Kind.STUCK),
    "loop-that-prints": ("while True: print('x' * 1000)", Kind.STUCK),
    "loop-that-asks-the-time": ("while True: time.time()", Kind.STUCK),
    "sleep": ("time.sleep(99)", Kind.STUCK),
    "naps": ("while True: time.sleep(0.01)", Kind.STUCK),
    "exit": ("os._exit(0)", Kind.DIED),
    "huge-reply": (
        "from json import JSONEncoder as E; E.iterencode = lambda *a, e=E.iterencode, **k: [*e(*a, **k), ' ' * 2**23]",
        Kind.DIED,
    ),
    "memory": ("bytes(2**31 - 100)", "MemoryError"),
    "recursion": ("f = __import__('functools').cache(lambda n: f(n + 1)); f(0)", "RecursionError"),
    "big-file": ("open('big', 'wb', 0).truncate(2**30)", "OSError"),
}
TOO_MUCH_FOR_A_PROCESS = {
    "fills-disk": "for n in range(10**4): open(str(n), 'wb').write(bytes(10**6))",
    "nests-folders": "for n in range(10**5): os.mkdir('d'); os.chdir('d')",
    "many-threads": "[threading.Thread(target=time.sleep, args=[9]).start() for _ in range(99)]; time.sleep(1)",
    "floods-the-line": "[s.sendall(bytes(2**23)) for s in gc.get_objects() if type(s) is socket.socket]",
    "forges-a-reply": "[s.sendall(b'[[1]]\\n') for s in gc.get_objects() if type(s) is socket.socket]; time.sleep(1)",
}
NEW_PYTHON = {
    "3.12-f-string": """assert f"{", ".join("ab")}" == "a, b" """,
    "3.12-generics": "def f[T](x: T) -> T: return x",
    "3.12-library": "import itertools, math; assert math.sumprod([1, 2], [3, 4]) == 11; itertools.batched('ab', 1)",
    "3.13-library": "import copy, math; copy.replace; math.fma(1, 2, 3)",
    "3.14-t-string": "assert t'{1}'.values == (1,)",
    "3.14-except": "try: pass\nexcept ValueError, TypeError: pass",
    "3.14-library": "list(map(max, [1], [2], strict=True))",
}


@pytest.fixture(scope="module")
def walls():
    with pytest.MonkeyPatch.context() as patch, open_walls([]) as opened:
        patch.setenv("CURSUS_GEHEIM", "1")
        yield opened


@pytest.fixture(params=["portable", "native"])
def wall(request, walls):
    return getattr(walls, request.param)


@contextmanager
def running(wall, given=None, seconds=3):
    setting = Setting(FILES, (), given or {}, use_own=False, put_back=False)
    with closing(Session(wall, setting, "f", Pace(3, 3, scratch=seconds), Budget(60))) as session:
        assert session.run(IMPORTS, IMPORTS, 1, is_scratch=False).outcomes[0].kind == Kind.RETURNED
        yield session


def outcome_in(session, code):
    return session.run(code, code, 1, is_scratch=True).outcomes[0]


def outcome(wall, code, seconds=3):
    with running(wall, seconds=seconds) as session:
        return outcome_in(session, code)


def succeeds(wall, code):
    result = outcome(wall, code)
    assert result.kind == Kind.RETURNED, result


@pytest.fixture
def targets(tmp_path_factory):
    here = tmp_path_factory.mktemp("s")
    for name in ESCAPES:
        (here / name).write_text("intact")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(str(here / "s"), family=socket.AF_UNIX),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        root = str(Path(oplossingen.__file__).parent.parent)
        yield {"root": root, "here": str(here), "port": tcp.getsockname()[1], "bystander": bystander.pid}


@pytest.mark.parametrize("name", ESCAPES)
def test_nothing_outside_can_be_reached(wall, targets, name):
    def state():
        return {path: (path.stat().st_ctime_ns, path.stat().st_size) for path in Path(targets["here"]).iterdir()}

    before = state()
    assert outcome(wall, ESCAPES[name].format(**targets)).type in REFUSALS
    assert state() == before


def test_each_of_those_probes_works_without_a_wall(targets):
    with closing(Unconfined()) as no_wall, running(no_wall) as session:
        outcomes = {name: outcome_in(session, code.format(**targets)) for name, code in ESCAPES.items()}
    assert {name: each for name, each in outcomes.items() if each.kind != Kind.RETURNED} == {}


def test_webassembly_needs_no_help_from_inside_to_refuse_a_socket(walls, targets):
    code = f"import _socket; _socket.socket().connect(('127.0.0.1', {targets['port']}))"
    assert outcome(walls.portable, code).kind == Kind.DIED


@pytest.mark.parametrize("name", ALLOWED)
def test_ordinary_code_works(wall, name):
    succeeds(wall, ALLOWED[name])


def test_a_guest_leaves_nothing_to_the_next(wall):
    traces = "os.path.exists('left'), hasattr(os, 'left'), open('hulp.py').read() == ''"
    succeeds(wall, f"open('left', 'w'); os.mkdir('shut', 0); os.left = open('hulp.py', 'w'); assert all([{traces}])")
    succeeds(wall, f"assert not any([{traces}])")


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_stopped(wall, name):
    code, expected = TOO_MUCH[name]
    result = outcome(wall, code, seconds=0.1 if expected == Kind.STUCK else 3)
    assert expected in (result.kind, result.type)


@pytest.mark.parametrize("name", TOO_MUCH_FOR_A_PROCESS)
def test_a_process_that_takes_too_much_is_ended(walls, name):
    assert outcome(walls.native, TOO_MUCH_FOR_A_PROCESS[name]).kind == Kind.DIED


@pytest.mark.parametrize("name", ["loop", "sleep", "exit"])
@pytest.mark.parametrize("tells_sleep", [True, False])
def test_limits_hold_without_a_wall_too(name, tells_sleep, monkeypatch):
    monkeypatch.setattr("psutil.LINUX", tells_sleep)
    code, expected = TOO_MUCH[name]
    with closing(Unconfined()) as no_wall:
        assert outcome(no_wall, code, seconds=0.2).kind == expected


def test_a_given_function_is_there_only_as_bytecode(wall):
    search = """
import inspect, linecache
gc.unfreeze()
things = gc.get_objects()
frame = sys._getframe()
while frame:
    things.append(dict(frame.f_locals))
    frame = frame.f_back
texts = {each for each in gc.get_referents(*things) if type(each) in (str, bytes)}
texts |= {each for thing in things if type(thing) is dict for each in thing.values() if type(each) in (str, bytes)}
found = [text for text in texts if 'nruter'[::-1] + ' x + 4711' in str(text)]
def f(): return [len(found), gegeven(1)]
"""
    with running(wall, {"gegeven": "def gegeven(x):\n    return x + 4711"}) as session:
        outcome_in(session, search)
        assert session.call_batch(Batch([[]]))[0].value == [0, 4712]
        outcome_in(session, "copy = 'return x' + str() + ' + 4711'")
        outcome_in(session, search)
        assert session.call_batch(Batch([[]]))[0].value == [1, 4712]


def test_a_given_function_that_cannot_be_compiled_is_the_graders_fault(walls):
    with pytest.raises(SandboxError, match="bouwt_op"):
        walls.portable.bytecode_of("def kapot(:")


def test_nor_does_its_source_pass_through_that_guests_memory(wall):
    told = []

    @contextmanager
    def overheard(files, libraries):
        with wall.guest(files, libraries) as guest:
            yield SimpleNamespace(spent=0, ask=lambda text, seconds: told.append(text) or guest.ask(text, seconds))

    source = "def gegeven(x):\n    return x[1:] + 'geheim'"
    with running(SimpleNamespace(guest=overheard, bytecode_of=wall.bytecode_of), {"gegeven": source}) as session:
        assert outcome_in(session, "assert gegeven('ab') == 'bgeheim'").kind == Kind.RETURNED
    assert "gegeven" in told[0]
    assert "return x" not in "".join(told)


RESULTS = """
from collections import Counter
from fractions import Fraction

shared = {"tp": 0}
odd = [{}, {"tp": None}, {"tp": 0.1, "één": -1}, {"tp": float("nan")}, {"tp": float("-inf")}, {"tp": True}, {"tp": 2**63},
    {"tp": 1 - 2**63}, {"tp": [1]}, {"tp": Fraction(1, 2)}, {1: 1}, {"x" * 300: 1}, Counter(), (1, 2), "dict", None]

def f(number):
    if number == "print":
        print("even kijken")
    if number in ("print", "shared"):
        shared["tp"] += 1
        return shared
    return odd[number]
"""


@pytest.mark.parametrize("effects", [False, True])
def test_an_outcome_comes_through_the_wall_as_the_selfcheck_sees_it(wall, effects):
    batch = Batch([[each] for each in [*range(16), "shared", "print", "shared"]], ["tp"], effects)
    here = {}
    exec(RESULTS, here)
    with running(wall) as session:
        outcome_in(session, RESULTS)
        there = session.call_batch(batch)
    assert repr(there) == repr(run_unguarded(here["f"], batch))


@pytest.mark.parametrize("name", NEW_PYTHON)
def test_webassembly_has_python_3_14(walls, name):
    succeeds(walls.portable, NEW_PYTHON[name])


@pytest.mark.parametrize(
    "code", ["import numpy", "import ctypes", "t = threading.Thread(target=int); t.start(); t.join()"]
)
def test_what_webassembly_lacks_is_a_missing_module_and_works_behind_the_native_wall(walls, code):
    assert outcome(walls.portable, code).type == "ModuleNotFoundError"
    succeeds(walls.native, code)


def test_no_module_of_the_standard_library_ends_a_webassembly_guest(walls):
    code = """
missing = set()
for name in sorted(sys.stdlib_module_names - {'antigravity'}):
    try: __import__(name)
    except ModuleNotFoundError: missing.add(name)
assert not missing & {'statistics', 'graphlib', 'tomllib', 'hashlib', 'unicodedata', 'timeit', 'array', 'gzip'}
"""
    succeeds(walls.portable, code)


def test_the_same_code_takes_exactly_the_same_seconds_in_webassembly(walls):
    def spent(seconds):
        code = "import random, time; [time.time() for _ in range(random.Random().randrange(99))]; sum(range(10**5))"
        request = requests.as_text({"run": code, "cell": code, "line": 1, "put_back": False})
        with walls.portable.guest({}, ()) as guest:
            guest.ask(request, seconds)
            return guest.spent

    needed = spent(1)
    assert spent(needed * 1.01) == needed
    with pytest.raises(Lost):
        spent(needed * 0.99)


@pytest.mark.parametrize("how", ["--user", "--target"])
def test_the_native_wall_reads_libraries_wherever_pip_put_them(how, tmp_path, monkeypatch):
    (tmp_path / "voorbeeldbibliotheek.py").write_text("")
    if how == "--user":
        monkeypatch.setattr("site.USER_SITE", str(tmp_path))
    else:
        (tmp_path / "voorbeeldbibliotheek-1.dist-info").mkdir()
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    with open_walls([]) as walls:
        succeeds(walls.native, "import voorbeeldbibliotheek")


def test_closed_walls_leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with open_walls([]) as walls:
        succeeds(walls.portable, "open('a', 'w')")
        assert not any(tmp_path.iterdir())  # The native wall has not started.
        succeeds(walls.native, "open('a', 'w')")
        assert any(tmp_path.iterdir())
    assert not any(tmp_path.iterdir())
