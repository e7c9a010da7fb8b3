"""How the time to collect bidding sheets grows with their number: python -m benchmarks.collecting"""

import os
import random
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import timed
from benchmarks.stalls import longest_stall
from peerdesk.gui.unattended import settle, unattended_window
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.collecting import collect
from peerdesk.workflow.reviews.returned import read_returned

PAPERS = 600


def workshop_with_sheets(folder: Path, reviewers: int) -> Project:
    chance = random.Random(1)
    (folder / "back").mkdir()
    (folder / "papers.csv").write_text("paper,title\n" + "".join(f"P{n},Title {n}\n" for n in range(PAPERS)))
    (folder / "reviewers.csv").write_text("reviewer\n" + "".join(f"R{n}\n" for n in range(reviewers)))
    for reviewer in range(reviewers):
        bids = chance.choices(["yes", "maybe", "no", ""], [1, 2, 3, 6], k=PAPERS)
        rows = (f"P{n},Title {n},{bid},R{reviewer}\n" for n, bid in enumerate(bids))
        (folder / "back" / f"{reviewer}.csv").write_text("paper,title,bid,reviewer\n" + "".join(rows))
    return open_files(Project(), [folder / "papers.csv", folder / "reviewers.csv"], Monitor())


def collect_all(project: Project, folder: Path) -> Project:
    return collect(project, read_returned([folder], Monitor()), Monitor())[0]


def stall_while_collecting(project: Project, folder: Path) -> float:
    with unattended_window() as window:
        window.desk.apply("Open files", lambda _: project)
        window.desk.go_to("Reviews")
        settle(window, quiet_seconds=0.5)
        return longest_stall(window, partial(window.page("Reviews").take_dropped, [folder]))


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    times = {}
    for sheets in (20, 200):
        with tempfile.TemporaryDirectory() as name:
            project = workshop_with_sheets(Path(name), sheets)
            times[sheets], _ = timed(partial(collect_all, project, Path(name) / "back"), repeats=3)
            stall = stall_while_collecting(project, Path(name) / "back")
        print(f"{sheets} sheets of {PAPERS} papers: {times[sheets]:.1f} s, longest stall {stall:.0f} ms")
    print(f"Ten times the sheets take {times[200] / times[20]:.1f} times as long.")


if __name__ == "__main__":
    main()
