"""Time and memory of the pooled grade: python -m benchmarks.ranking"""

import numpy as np

import peerdesk
from benchmarks.committees import WORLDS, simulate
from benchmarks.measuring import SHARED, in_own_process, timed


def main() -> None:
    _, reviews = simulate(WORLDS[5], np.random.default_rng(0), papers=400, reviewers=240)
    average, pooled = (
        timed(lambda method=method: peerdesk.rank(reviews, method), 3)[0] for method in ("average", "pooled")
    )
    print(f"400 papers: {pooled:.2f} s, {pooled / average:.0f} times the average's")
    if SHARED.is_dir():
        command = (
            "from peerdesk.__main__ import main; main(['rank', {!r}, '--lower-is-better', '--method', {!r}])"
        )
        average, pooled = (
            in_own_process(command.format(str(SHARED / "reviews" / "nih.csv"), m))
            for m in ("average", "pooled")
        )
        print(
            f"nih.csv, whole command: {pooled[0]:.1f} s, {pooled[1]:.0f} MB, {pooled[0] / average[0]:.1f} "
            f"times the average's"
        )


if __name__ == "__main__":
    main()
