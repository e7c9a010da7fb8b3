"""How closely the picture follows a dragged handle: python -m benchmarks.dragging"""

import os
import tempfile
import time
from pathlib import Path

from benchmarks.conference import write_conference
from benchmarks.stalls import longest_stall
from peerdesk.gui.unattended import unattended_window
from peerdesk.gui.window import MainWindow


def report_drag(window: MainWindow, data: str, name: str, positions: range) -> None:
    slider, steps = getattr(window.page("Assign").controls, name).slider, iter(positions)
    shown, times = set(), []

    def drag() -> bool:
        position = next(steps, None)
        if position is not None:
            shown.add(window.page("Assign").figures.heatmap.contents)
            times.append(time.perf_counter())
        slider.setSliderDown(position is not None)
        slider.setValue(position or slider.value())
        return position is not None

    stall = longest_stall(window, lambda: None, drag)
    rate = (len(shown) - 1) / (times[-1] - times[0])
    print(f"Dragging {name} on {data}: longest stall {stall:.0f} ms, {rate:.0f} pictures a second")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with unattended_window() as window, tempfile.TemporaryDirectory() as folder:
        opener, paths = window.desk.opener, write_conference(Path(folder), 150, 60)
        for data, open_it in (("the demo", opener.open_demo), ("150 x 60", lambda: opener.open_files(paths))):
            window.desk.document.close()
            opener.start_afresh()
            longest_stall(window, open_it)
            longest_stall(window, lambda: window.desk.go_to("Assign"))
            report_drag(window, data, "q", range(900, 300, -3))
            report_drag(window, data, "quality", range(990, 800, -1))


if __name__ == "__main__":
    main()
