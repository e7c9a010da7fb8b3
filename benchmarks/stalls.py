"""The longest stall of the window's event loop, in each action of a chair: python -m benchmarks.stalls

Each size runs in a new process, so that the first visit to a step counts.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem

from benchmarks.actions import Chair, whole_round
from peerdesk.gui.unattended import unattended_window
from peerdesk.gui.window import MainWindow

TARGETS_MS = {(150, 60): 100, (1500, 600): 250}
_QUIET_TICKS = 8


def longest_stall(
    window: MainWindow | None, action: Callable[[], object], keep_going: Callable[[], bool] = lambda: False
) -> float:
    """From the action until its work is done, calling `keep_going` 60 times a second. In milliseconds."""
    loop, timer = QEventLoop(), QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    ticks, quiet = [time.perf_counter()], 0

    def tick() -> None:
        nonlocal quiet
        ticks.append(time.perf_counter())
        quiet = 0 if keep_going() or (window and window.is_busy) else quiet + 1
        if quiet > _QUIET_TICKS:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return 1000 * max(after - before for before, after in pairwise(ticks))


def stall_of_a_bare_window() -> float:
    """A plain Qt table that is filled and painted, as a measure of the machine."""
    _application = QApplication([])
    table = QTableWidget(30, 10)
    table.resize(1280, 720)
    table.show()
    longest_stall(None, lambda: None)

    def fill() -> None:
        for row, column in product(range(30), range(10)):
            table.setItem(row, column, QTableWidgetItem(f"{time.perf_counter():.6f}"))

    return max(longest_stall(None, fill) for _ in range(20))


def report_round(papers: int, reviewers: int) -> bool:
    target, stalls = TARGETS_MS[papers, reviewers], []
    with unattended_window() as window, tempfile.TemporaryDirectory() as folder:
        for name, action in whole_round(Chair(window, Path(folder)), papers, reviewers):
            stalls.append(longest_stall(window, action))
            print(f"{stalls[-1]:7.0f} ms {'!' if stalls[-1] >= target else ' '} {name}", flush=True)
    missed = sum(stall >= target for stall in stalls)
    print(
        f"{papers} x {reviewers}: longest stall {max(stalls):.0f} ms; "
        f"{missed} of {len(stalls)} actions reach {target} ms"
    )
    return not missed


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if sys.argv[1:]:
        return 0 if report_round(*map(int, sys.argv[1:])) else 1
    print(f"A bare Qt window: longest stall {stall_of_a_bare_window():.0f} ms", flush=True)
    run = partial(subprocess.run, check=False)
    return max(
        run([sys.executable, "-m", "benchmarks.stalls", *map(str, size)]).returncode for size in TARGETS_MS
    )


if __name__ == "__main__":
    sys.exit(main())
