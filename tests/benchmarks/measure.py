"""Time commands, and print the rows of the table."""

import os
import statistics
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from support import ENV, run

# Users' Pythons keep their bytecode.
USUAL = {name: value for name, value in ENV.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Time(NamedTuple):
    seconds: float
    cpu: float  # of the whole machine meanwhile


def _machine_cpu():
    """The workers are not the command's own children, so the system does not add them to it."""
    times = psutil.cpu_times()
    return times.user + times.system


def timed(*command, env=USUAL):
    start, cpu = time.perf_counter(), _machine_cpu()
    run(*command, env=env)
    return Time(time.perf_counter() - start, _machine_cpu() - cpu)


def median(times):
    return Time(*map(statistics.median, zip(*times, strict=True)))


def repeated(times, *command):
    return median(timed(*command) for _ in range(times))


def with_memory(*command):
    """Seconds, and the highest sum of resident MB over all processes, which counts shared pages more than once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=USUAL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            assert process.wait(0.25) == os.EX_OK
            return time.perf_counter() - start, round(peak / 1e6)


def row(what, seconds, comparison=""):
    shown = f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
    print(f"| {what} | {shown} | {comparison} |", flush=True)
