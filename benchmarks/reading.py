"""Time and memory of reading, against the size of the file: python -m benchmarks.reading"""

import csv
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from openpyxl import Workbook, load_workbook

from benchmarks.measuring import SHARED, in_own_process, timed
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.project import Project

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


def against_the_libraries(folder: Path) -> None:
    """Both in this process, so that the ratio holds on any machine."""
    as_csv, as_xlsx = folder / "bids.csv", folder / "bids.xlsx"

    def read_csv() -> object:
        with as_csv.open(newline="") as file:
            return list(csv.DictReader(file))

    def read_xlsx() -> object:
        with closing(load_workbook(as_xlsx, read_only=True)) as book:
            return list(book.worksheets[0].values)

    for path, library, read in ((as_csv, "csv.DictReader", read_csv), (as_xlsx, "openpyxl", read_xlsx)):
        write_bids(path, 1500)
        ours, theirs = (
            timed(each, repeats=3)[0] for each in (partial(open_files, Project(), [path], Monitor()), read)
        )
        print(f"90,000 bids as {path.suffix}: {ours:.2f} s, {ours / theirs:.1f} times as long as {library}")


def main() -> None:
    base = in_own_process(_READ.format([]))[1]

    def measure(path: Path) -> tuple[float, float]:
        seconds, megabytes = in_own_process(_READ.format([str(path)]))
        return seconds, megabytes - base

    if SHARED.is_dir():
        print("easychair_full: {:.1f} s, {:.0f} MB".format(*measure(SHARED / "platforms" / "easychair_full")))
    with tempfile.TemporaryDirectory() as folder:
        against_the_libraries(Path(folder))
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
