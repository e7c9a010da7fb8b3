"""Pairwise accuracy of each ranking on real people's votes: python -m benchmarks.panels"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

import numpy as np

from benchmarks.committees import NO_OPTIONS, PER_PAPER, accuracy
from benchmarks.measuring import SHARED

STUDIES = {
    "capitals_a": "State capitals, study A",
    "capitals_b": "State capitals, study B",
    "capitals_c": "State capitals, study C",
    "trivia": "Trivia",
    "lesions": "Skin lesions",
    "art_lay": "Art prices, lay people",
    "art_experts": "Art prices, experts",
}
SHEETS, SHEETS_A_PANEL = 200, 25
LEAST_MEAN_GAIN, GREATEST_LOSS = 1.2, 0.6
# The title, the method, whether it gets the predictions, and its options.
_COLUMNS = (
    ("Average", "average", False, {}),
    ("Surprisal", "surprisal", True, {}),
    ("Pooled", "pooled", True, {}),
    ("Pooled, no predictions", "pooled", False, {}),
    ("Pooled, options off", "pooled", True, NO_OPTIONS),
)
Answers = list[list[tuple]]
"""For each item, all its answers as reviews."""


def read_rows(name: str) -> list[dict[str, str]]:
    with (SHARED / "panels" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def grouped(rows: Iterable[dict[str, str]], key: str) -> list[list[dict[str, str]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return list(groups.values())


def read_study(name: str) -> tuple[np.ndarray, Answers]:
    """Each item's truth, and its answers."""
    answers, truths = defaultdict(list), {}
    for row in read_rows(name):
        item = int(row["item"])
        numbers = (float(row[key]) if row[key] else None for key in ("vote", "prediction", "confidence"))
        answers[item].append((item, row["judge"], *numbers))
        truths[item] = float(row["truth"])
    return np.array([truths[item] for item in sorted(truths)]), [answers[item] for item in sorted(truths)]


def graded_answers(papers: list[list[dict[str, str]]]) -> Answers:
    """A prediction is the share that the reviewer expects to give a 4 or a 5."""

    def prediction(row: dict[str, str]) -> float | None:
        return min(float(row["p4"]) + float(row["p5"]), 1) if row.get("p5") else None

    return [
        [(number, row["reviewer"], float(row["score"]), prediction(row), None) for row in rows]
        for number, rows in enumerate(papers)
    ]


def draw_sheet(answers: Answers, rng: np.random.Generator) -> list[tuple]:
    """Each item, in a random order, takes the least loaded of the judges who answered it."""
    loads, sheet = Counter(), []
    for item in rng.permutation(len(answers)):
        order = np.argsort([loads[answer[1]] + rng.random() for answer in answers[item]])
        panel = [answers[item][n] for n in order[:PER_PAPER]]
        loads.update(answer[1] for answer in panel)
        sheet += panel
    return sheet


def accuracies(truth: np.ndarray, sheet: list[tuple], accept_from: int) -> list[float]:
    unpredicted = [(*review[:3], None, review[4]) for review in sheet]
    return [
        accuracy(truth, sheet if predicts else unpredicted, method, accept_from, **options)
        for _, method, predicts, options in _COLUMNS
    ]


def class_presentations(rng: np.random.Generator) -> Iterable[list[float]]:
    """The classes that made predictions, against the teacher's marks."""
    for rows in grouped((row for row in read_rows("r2r") if row["p5"] and row["truth"]), "panel"):
        papers = grouped(rows, "paper")
        truth, answers = np.array([float(each[0]["truth"]) for each in papers]), graded_answers(papers)
        for _ in range(SHEETS_A_PANEL):
            yield accuracies(truth, draw_sheet(answers, rng), 4)


def grant_panels(rng: np.random.Generator) -> Iterable[list[float]]:
    """No truth is known, so the reference is the mean of the votes that the sheet leaves out."""
    for rows in grouped(read_rows("snsf"), "panel"):
        answers = graded_answers(grouped(rows, "paper"))
        for _ in range(SHEETS_A_PANEL):
            sheet = draw_sheet(answers, rng)
            held_out = [fmean(vote[2] for vote in votes if vote not in sheet) for votes in answers]
            yield accuracies(np.array(held_out), sheet, 4)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(name: str, trials: Iterable[list[float]]) -> np.ndarray:
    """Prints a study's row, and gives its gains over the average."""
    results = np.array(list(trials))
    gains = results[:, 1:] - results[:, :1]
    error = gains.std(axis=0).max() / np.sqrt(len(gains))
    means = gains.mean(axis=0)
    print_row(name, f"{results[:, 0].mean():.1f}", *(f"{gain:+.1f}" for gain in means), f"{error:.2f}")
    return means


def main() -> int:
    print_row("Study", *(title for title, *_ in _COLUMNS), "Largest standard error")
    print("|---" * (len(_COLUMNS) + 2) + "|")
    gains = []
    for seed, (study, name) in enumerate(STUDIES.items()):
        (truth, answers), rng = read_study(study), np.random.default_rng(seed)
        gains.append(report(name, (accuracies(truth, draw_sheet(answers, rng), 1) for _ in range(SHEETS))))
    print_row("Mean of these seven", "", *(f"{gain:+.1f}" for gain in np.mean(gains, axis=0)), "")
    report("Class presentations", class_presentations(np.random.default_rng(0)))
    report("Grant proposals", grant_panels(np.random.default_rng(0)))
    by_default = np.array(gains)[:, 1]
    print(f"With the defaults, the seven gain {by_default.mean():.2f}, and at worst {by_default.min():.2f}.")
    return 0 if by_default.mean() >= LEAST_MEAN_GAIN and by_default.min() >= -GREATEST_LOSS else 1


if __name__ == "__main__":
    sys.exit(main())
