"""Whether a long run of one sign costs more than its length: python -m benchmarks.long_runs"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import timed
from tests.long_runs import CELLS, RUNS, open_and_check, run_of

SHORT, LONG = 7_500, 30_000
GREATEST_RATIO = 8
"""Four times the length takes 4 times as long if the work is linear, and 16 times if it is quadratic."""
_NAMES_A_ROW = {("reviews", 1), ("reviews", 3)}


def _is_key(name: str, column: int) -> bool:
    return not column or (name, column) in _NAMES_A_ROW


PLACES = {
    "Texts": [(name, row, column) for name, row, column in CELLS if row and not _is_key(name, column)],
    "Ids and grades": [(name, row, column) for name, row, column in CELLS if row and _is_key(name, column)],
    "Headers": [(name, row, column) for name, row, column in CELLS if not row and not _is_key(name, column)],
}


def main() -> int:
    print("| Cells | Slowest run | Its time | Largest ratio |\n|---|---|---|---|")
    largest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        check = partial(open_and_check, Path(folder))
        check("", [])
        for name, cells in PLACES.items():
            times = {
                unit: [timed(partial(check, run_of(unit, length), cells))[0] for length in (SHORT, LONG)]
                for unit in RUNS
            }
            slowest = max(times, key=lambda unit: times[unit][1])
            ratio = max(long / short for short, long in times.values())
            print(f"| {name} | {slowest!r} | {times[slowest][1]:.1f} s | {ratio:.1f} |", flush=True)
            largest = max(largest, ratio)
    return 0 if largest <= GREATEST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
