"""Time and memory of the pooled grade: python -m benchmarks.ranking"""

import json
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.committees import NO_OPTIONS, WORLDS, simulate
from benchmarks.measuring import in_turns, timed
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review, Scale
from peerdesk.workflow.ranking.arranging import Tracks, arrange
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.grading import Graded

_RANK = """
import json
import peerdesk
reviews = json.load(open({sheet!r}))
peerdesk.rank(reviews[:30], "pooled")
start = time.perf_counter()
peerdesk.rank(reviews, "pooled", **{options!r})
"""


def sheet_of(papers: int, reviewers: int) -> list[list]:
    """With predictions and confidences."""
    rng = np.random.default_rng(0)
    _, reviews = simulate(WORLDS[5], rng, papers, reviewers)
    return [[paper, int(who), *rest, int(rng.integers(1, 6))] for paper, who, *rest in reviews]


def time_ranking(papers: int, reviewers: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.json")
        sheet.write_text(json.dumps(sheet_of(papers, reviewers)))
        usual, plain = in_turns([_RANK.format(sheet=str(sheet), options=each) for each in ({}, NO_OPTIONS)])
    print(
        f"{papers:,} x {reviewers}: {usual[0]:.2f} s, {usual[1]:.0f} MB; with both options off "
        f"{plain[0]:.2f} s, {plain[1]:.0f} MB; ratio {usual[0] / plain[0]:.1f}",
        flush=True,
    )


def time_new_places() -> None:
    reviews = [Review(str(p), str(r), g, x, confidence=str(c)) for p, r, g, x, c in sheet_of(1500, 600)]
    calibration = Calibration(Graded(reviews, Scale(), Scale()), RankingSettings())
    first, again = (
        timed(lambda s=settings: arrange(calibration, s, Tracks(), Monitor(), compare=True))[0]
        for settings in (RankingSettings(places=500), RankingSettings(places=300))
    )
    print(f"1,500 x 600, other places: {again:.2f} s, {again / first:.2f} times the first ranking's time")


if __name__ == "__main__":
    time_ranking(150, 60)
    time_ranking(1500, 600)
    time_new_places()
