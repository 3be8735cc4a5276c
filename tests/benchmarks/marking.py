"""What a save and a page of `cursus beoordeel` take in a small class and in a large one."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import classes
from marking import marking
from support import LESSONS, ONE, cursus

SIZES = 10, 1000
SAVES = 300
LOADS = 5
PAGES = "/", f"/vraag/{ONE.questions[0].id}", "/student/1", "/overzicht"


def graded(folder, size):
    download = classes.moodle_zip(folder / f"{size}.zip", {lesson: lesson.release for lesson in LESSONS}, range(size))
    cursus("nakijken", download, "--map", folder / str(size))
    return folder / str(size)


def _seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def _cpu(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def _save(server, field, text):
    assert server.save(field, text)["state"] == "saved"


def measure(folders):
    """The classes take turns, so that both meet the same machine. Their lists are written meanwhile, as in use."""
    with marking(folders[0]) as small, marking(folders[1]) as large:
        servers = small, large
        seconds, cpu = ([], []), [0, 0]
        for turn in range(SAVES):
            for place, server in enumerate(servers):
                field, before = server.field(turn % 10, "score verwarring-tellen"), _cpu(server)
                seconds[place].append(_seconds(_save, server, field, str(turn // 10 % 5)))
                cpu[place] += _cpu(server) - before
        _row("A save, median", map(statistics.median, seconds))
        _row("A save, the server's CPU time", [total / SAVES for total in cpu])

        for server in servers:
            while "zijn bijgewerkt" not in server.ask("/lijst")[1]:
                time.sleep(0.2)
        for path in PAGES:
            _row(f"`{path}`", [statistics.median(_seconds(s.ask, path) for _ in range(LOADS)) for s in servers])


def _row(what, times):
    small, large = times
    print(f"| {what} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print(f"| | {SIZES[0]} learners | {SIZES[1]} learners | Ratio |\n|---|---|---|---|")
        measure([graded(Path(temporary), size) for size in SIZES])
