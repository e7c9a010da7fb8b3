"""What the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"

_REPORT_PEAK = """
import re, time
start = time.perf_counter()
{code}
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(time.perf_counter() - start, int(peak) / 1024)
"""


def timed(work: Callable[[], object], repeats: int = 1) -> tuple[float, object]:
    """The median time in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return sorted(times)[repeats // 2], result


def in_own_process(code: str) -> tuple[float, float]:
    """Seconds and peak megabytes (Linux only). The code may set `start` to leave out its set-up."""
    finished = subprocess.run(
        [sys.executable, "-c", _REPORT_PEAK.format(code=code)], capture_output=True, check=True
    )
    seconds, megabytes = finished.stdout.split()[-2:]
    return float(seconds), float(megabytes)


def in_turns(programs: list[str]) -> list[tuple[float, float]]:
    """Median seconds and megabytes. Taking turns lets a busy spell of the machine slow them all."""
    turns = [[in_own_process(program) for program in programs] for _ in range(3)]
    return [tuple(map(median, zip(*runs, strict=True))) for runs in zip(*turns, strict=True)]
