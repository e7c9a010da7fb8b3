"""Time and memory of reading, against the size of the file: python -m benchmarks.reading"""

import tempfile
from pathlib import Path

import numpy as np
from openpyxl import Workbook

from benchmarks.measuring import SHARED, in_own_process

_READ = """
import openpyxl; from pathlib import Path; from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import Project, open_files
start = time.perf_counter(); open_files(Project(), [Path(name) for name in {}], Monitor())
"""


def write_bids(path: Path, papers: int) -> None:
    rows = [
        ("paper", "reviewer", "bid"),
        *((f"P{p}", f"R{r}", "yes") for p in range(papers) for r in range(60)),
    ]
    if path.suffix == ".csv":
        path.write_text("\n".join(map(",".join, rows)))
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


def write_grid(path: Path, papers: int) -> None:
    with path.open("w") as file:
        print("paper", *(f"R{r}" for r in range(5000)), sep=",", file=file)
        line = ",".join(map(str, np.random.default_rng(0).random(5000).round(4)))
        file.writelines(f"P{p},{line}\n" for p in range(papers))


def main() -> None:
    base = in_own_process(_READ.format([]))[1]

    def measure(path: Path) -> tuple[float, float]:
        seconds, megabytes = in_own_process(_READ.format([str(path)]))
        return seconds, megabytes - base

    if SHARED.is_dir():
        print("easychair_full: {:.1f} s, {:.0f} MB".format(*measure(SHARED / "platforms" / "easychair_full")))
    with tempfile.TemporaryDirectory() as folder:
        for name, write, papers in (
            ("bids.csv", write_bids, 150),
            ("bids.xlsx", write_bids, 150),
            ("similarity.csv", write_grid, 500),
        ):
            results = []
            for size in (papers, 10 * papers):
                write(Path(folder) / name, size)
                results.append(measure(Path(folder) / name))
            (seconds, megabytes), (more_seconds, more_megabytes) = results
            print(
                f"{name}, {10 * papers} papers: {more_seconds:.1f} s, {more_megabytes:.0f} MB; "
                f"{more_seconds / seconds:.1f} and {more_megabytes / megabytes:.1f} times a tenth of it",
                flush=True,
            )


if __name__ == "__main__":
    main()
