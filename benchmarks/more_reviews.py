"""What 15% more reviews gain at the acceptance line: python -m benchmarks.more_reviews"""

import sys
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import numpy as np

from benchmarks.panels import (
    STUDIES,
    Answers,
    draw_sheet,
    graded_answers,
    grouped,
    print_row,
    read_rows,
    read_study,
)
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review, Scale
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.arranging import Tracks, arrange
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.grading import Graded
from peerdesk.workflow.ranking.ranked import POOLED, Ranking
from peerdesk.workflow.reviews.more_reviews import USUAL_SHARE, papers_in_most_doubt

SHEETS, LEAST_SHARE = 300, 0.75
Trial = tuple[np.ndarray | None, Answers]
"""Each paper's truth, and all its answers. Without a truth, the unused answers are the reference."""


def ranking_of(sheet: list[tuple]) -> Ranking:
    reviews = [
        Review(str(paper), who, grade, prediction, confidence="" if sure is None else str(sure))
        for paper, who, grade, prediction, sure in sheet
    ]
    grades, settings = [each.grade for each in reviews], RankingSettings(POOLED)
    calibration = Calibration(Graded(reviews, Scale(min(grades), max(grades), False), Scale()), settings)
    return arrange(calibration, settings, Tracks(), Monitor(), compare=False)


def share_of_the_top(ranking: Ranking, truth: np.ndarray) -> float:
    """In points. A tie of truths at the line shares the places that are left."""
    last = np.sort(truth)[-ranking.places]
    is_top = np.where(
        truth == last, (ranking.places - (truth > last).sum()) / (truth == last).sum(), truth > last
    )
    return 100 * fmean(is_top[int(row.paper)] for row in ranking.rows[: ranking.places])


def fourth_reviews(answers: Answers, sheet: list[tuple], rng: np.random.Generator) -> dict[int, tuple]:
    """Every way of choosing papers gets the same fourth review for a paper."""
    loads, used, fourth = Counter(each[1] for each in sheet), set(sheet), {}
    for paper in rng.permutation(len(answers)).tolist():
        if others := [each for each in answers[paper] if each not in used]:
            fourth[paper] = min(others, key=lambda each: loads[each[1]] + rng.random())
            loads[fourth[paper][1]] += 1
    return fourth


def gains(truth: np.ndarray | None, answers: Answers, rng: np.random.Generator) -> list[float]:
    """The share with three reviews, and the gains at the line, at random, and for every paper."""
    sheet = draw_sheet(answers, rng)
    fourth, first, count = (
        fourth_reviews(answers, sheet, rng),
        ranking_of(sheet),
        round(USUAL_SHARE * len(sheet)),
    )
    if truth is None:
        used = {*sheet, *fourth.values()}
        truth = np.array([fmean(each[2] for each in own if each not in used) for own in answers])
    at_the_line = map(int, papers_in_most_doubt(Project(), first)[:count])
    before = share_of_the_top(first, truth)
    ways = at_the_line, rng.permutation(len(answers))[:count].tolist(), fourth
    sheets = ([*sheet, *(fourth[paper] for paper in papers if paper in fourth)] for papers in ways)
    return [before, *(share_of_the_top(ranking_of(each), truth) - before for each in sheets)]


def data_sets() -> Iterator[tuple[str, list[Trial]]]:
    panels = grouped(read_rows("snsf"), "panel")
    yield "Grant proposals", [(None, graded_answers(grouped(rows, "paper"))) for rows in panels]
    classes = [
        grouped(rows, "paper") for rows in grouped((r for r in read_rows("r2r") if r["truth"]), "panel")
    ]
    yield (
        "Class presentations",
        [
            (np.array([float(each[0]["truth"]) for each in papers]), graded_answers(papers))
            for papers in classes
        ],
    )
    yield from ((name, [read_study(study)]) for study, name in STUDIES.items())


def main() -> int:
    print_row(
        "Data", "Three reviews", "At the line", "At random", "A fourth for all", "Largest standard error"
    )
    print("|---" * 6 + "|")
    means, errors = [], []
    for seed, (name, trials) in enumerate(data_sets()):
        rng = np.random.default_rng(seed)
        results = np.array([gains(*trials[number % len(trials)], rng) for number in range(SHEETS)])
        means.append(results.mean(axis=0))
        errors.append(results[:, 1:].std(axis=0).max() / np.sqrt(SHEETS))
        print_row(
            name, f"{means[-1][0]:.1f}", *(f"{gain:+.1f}" for gain in means[-1][1:]), f"{errors[-1]:.2f}"
        )
    before, at_the_line, at_random, for_all = np.mean(means, axis=0)
    cells = (f"{gain:+.2f}" for gain in (at_the_line, at_random, for_all))
    print_row("Mean", f"{before:.1f}", *cells, f"{np.linalg.norm(errors) / len(errors):.2f}")
    shares = f"{at_the_line / for_all:.0%} at the line, and {at_random / for_all:.0%} at random"
    print(f"Of a fourth review's gain, 15% more reviews get {shares}.")
    return 0 if at_the_line >= LEAST_SHARE * for_all else 1


if __name__ == "__main__":
    sys.exit(main())
