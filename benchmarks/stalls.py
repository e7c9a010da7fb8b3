"""The longest stall of the window's event loop: python -m benchmarks.stalls"""

import os
import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.instances import topic_mixtures
from peerdesk.files.reading import Reading
from peerdesk.gui.unattended import unattended_window
from peerdesk.gui.window import MainWindow
from peerdesk.model.settings import Loads, Randomness, Settings
from peerdesk.model.workshop import Paper, Reviewer, Workshop
from peerdesk.workflow.project import Project


def longest_stall(window: MainWindow, keep_going: Callable[[], bool] = lambda: False) -> float:
    """Run the loop until the work is done, calling `keep_going` 60 times a second. In milliseconds."""
    loop, timer, ticks = (
        QEventLoop(),
        QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer),
        [time.perf_counter()],
    )

    def tick() -> None:
        ticks.append(time.perf_counter())
        if not keep_going() and not window.is_busy:
            QTimer.singleShot(100, loop.quit)

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    return 1000 * max(after - before for before, after in pairwise(ticks))


def report_drag(window: MainWindow, name: str, positions: range) -> None:
    slider, steps, shown = getattr(window.page("Assign").controls, name).slider, iter(positions), set()

    def drag() -> bool:
        shown.add(window.desk.project.outcome)
        position = next(steps, None)
        slider.setSliderDown(position is not None)
        slider.setValue(position or slider.value())
        return position is not None

    start = time.perf_counter()
    stall = longest_stall(window, drag)
    print(
        f"Dragging {name} on the demo: longest stall {stall:.0f} ms, "
        f"{len(shown) / (time.perf_counter() - start):.0f} pictures a second"
    )


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with unattended_window() as window:
        window.desk.opener.open_demo()
        longest_stall(window)
        report_drag(window, "q", range(900, 300, -3))
        report_drag(window, "quality", range(990, 800, -1))
        ids = [str(number) for number in range(2000)]
        workshop = Workshop(
            tuple(map(Paper, ids)), tuple(map(Reviewer, ids)), scores=topic_mixtures(2000, 2000)
        )
        settings = Settings(Loads(max_load=6), Randomness(q=0.5, strength=0.2))
        project = Project(reading=Reading(workshop=workshop), settings=settings)
        _ = project.workshop.fingerprint
        QTimer.singleShot(0, lambda: window.desk.apply("Open files", lambda _: project))
        print(f"Solving and showing 2000 x 2000: longest stall {longest_stall(window):.0f} ms")


if __name__ == "__main__":
    main()
