"""Time and memory of the pooled grade, beside the release's: python -m benchmarks.ranking"""

import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.committees import BOTH_OPTIONS, WORLDS, simulate
from benchmarks.measuring import ROOT, SHARED, in_turns, released_source, timed
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review, Scale
from peerdesk.workflow.ranking.arranging import Tracks, arrange
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.grading import Graded

LEAST_SPEED_UP, LEAST_SPEED_UP_WITH_OPTIONS = 5, 1
_RANK = """
import json, sys
sys.path.insert(0, {root!r})
import peerdesk
reviews = json.load(open({sheet!r}))
peerdesk.rank(reviews[:30], "pooled")
start = time.perf_counter()
peerdesk.rank(reviews, "pooled", **{options!r})
"""
_COMMAND = """
import sys
sys.path.insert(0, {root!r})
from peerdesk.__main__ import main
main(["rank", {file!r}, "--lower-is-better"])
"""


def sheet_of(papers: int, reviewers: int) -> list[list]:
    """With predictions and confidences."""
    rng = np.random.default_rng(0)
    _, reviews = simulate(WORLDS[5], rng, papers, reviewers)
    return [[paper, int(who), *rest, int(rng.integers(1, 6))] for paper, who, *rest in reviews]


def speed_ups(release: str, papers: int, reviewers: int) -> tuple[float, float]:
    sheet, short, whole = sheet_of(papers, reviewers), Path(release, "4.json"), Path(release, "5.json")
    short.write_text(json.dumps([review[:4] for review in sheet]))
    whole.write_text(json.dumps(sheet))
    runs = (release, short, {}), (ROOT, short, {}), (ROOT, whole, BOTH_OPTIONS)
    then, now, both = in_turns([_RANK.format(root=str(r), sheet=str(s), options=o) for r, s, o in runs])
    print(
        f"{papers:,} x {reviewers}: released {then[0]:.2f} s, {then[1]:.0f} MB; now {now[0]:.2f} s, "
        f"{now[1]:.0f} MB, {then[0] / now[0]:.1f} times as fast; both options {both[0]:.2f} s, "
        f"{both[1]:.0f} MB, {then[0] / both[0]:.1f} times as fast",
        flush=True,
    )
    return then[0] / now[0], then[0] / both[0]


def time_new_places() -> None:
    reviews = [Review(str(p), str(r), g, x, confidence=str(c)) for p, r, g, x, c in sheet_of(1500, 600)]
    calibration = Calibration(Graded(reviews, Scale(), Scale()), RankingSettings(**BOTH_OPTIONS))
    first, again = (
        timed(lambda s=settings: arrange(calibration, s, Tracks(), Monitor(), compare=True))[0]
        for settings in (RankingSettings(places=500), RankingSettings(places=300))
    )
    print(f"1,500 x 600, other places: {again:.2f} s, {again / first:.2f} times the first ranking's time")


def main() -> int:
    with released_source() as release:
        speed_ups(release, 150, 60)
        plain, with_options = speed_ups(release, 1500, 600)
        if SHARED.is_dir():
            file = str(SHARED / "reviews" / "nih.csv")
            then, now = in_turns([_COMMAND.format(root=str(root), file=file) for root in (release, ROOT)])
            print(
                f"nih.csv, whole command: {now[0]:.1f} s, {now[1]:.0f} MB, "
                f"{now[0] / then[0]:.2f} times the release's time"
            )
    time_new_places()
    return 0 if plain >= LEAST_SPEED_UP and with_options >= LEAST_SPEED_UP_WITH_OPTIONS else 1


if __name__ == "__main__":
    sys.exit(main())
