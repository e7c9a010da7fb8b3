"""Pairwise accuracy of each ranking on real people's votes: python -m benchmarks.panels"""

import csv
import sys
from collections import Counter, defaultdict

import numpy as np

from benchmarks.committees import BOTH_OPTIONS, PER_PAPER, accuracy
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
SHEETS = 200
LEAST_MEAN_GAIN, GREATEST_LOSS = 1.2, 0.8
# The title, the method, whether it gets the predictions, and its options.
_COLUMNS = (
    ("Average", "average", False, {}),
    ("Surprisal", "surprisal", True, {}),
    ("Pooled", "pooled", True, {}),
    ("Pooled, both options", "pooled", True, BOTH_OPTIONS),
    ("Pooled, no predictions", "pooled", False, {}),
    ("Pooled, no predictions, both options", "pooled", False, BOTH_OPTIONS),
)


def read_study(name: str) -> tuple[np.ndarray, list[list[tuple]]]:
    """Each item's truth, and all its answers as reviews."""
    answers, truths = defaultdict(list), {}
    with (SHARED / "panels" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            item = int(row["item"])
            numbers = (float(row[key]) if row[key] else None for key in ("vote", "prediction", "confidence"))
            answers[item].append((item, row["judge"], *numbers))
            truths[item] = float(row["truth"])
    return np.array([truths[item] for item in sorted(truths)]), [answers[item] for item in sorted(truths)]


def draw_sheet(answers: list[list[tuple]], rng: np.random.Generator) -> list[tuple]:
    """Each item, in a random order, takes the least loaded of the judges who answered it."""
    loads, sheet = Counter(), []
    for item in rng.permutation(len(answers)):
        order = np.argsort([loads[answer[1]] + rng.random() for answer in answers[item]])
        panel = [answers[item][n] for n in order[:PER_PAPER]]
        loads.update(answer[1] for answer in panel)
        sheet += panel
    return sheet


def accuracies(truth: np.ndarray, sheet: list[tuple]) -> list[float]:
    unpredicted = [(*review[:3], None, review[4]) for review in sheet]
    return [
        accuracy(truth, sheet if predicts else unpredicted, method, 1, **options)
        for _, method, predicts, options in _COLUMNS
    ]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    print_row("Study", *(title for title, *_ in _COLUMNS))
    print("|---" * (len(_COLUMNS) + 1) + "|")
    gains, errors = [], []
    for seed, study in enumerate(STUDIES):
        (truth, answers), rng = read_study(study), np.random.default_rng(seed)
        results = np.array([accuracies(truth, draw_sheet(answers, rng)) for _ in range(SHEETS)])
        over_average = results[:, 1:] - results[:, :1]
        gains.append(over_average.mean(axis=0))
        errors.append(over_average.std(axis=0) / np.sqrt(SHEETS))
        print_row(STUDIES[study], f"{results[:, 0].mean():.1f}", *(f"{gain:+.1f}" for gain in gains[-1]))
    print_row("Mean", "", *(f"{gain:+.1f}" for gain in np.mean(gains, axis=0)))
    print(f"The standard error of a study's gain is at most {np.max(errors):.2f}.")
    last = np.array(gains)[:, -1]
    return 0 if last.mean() >= LEAST_MEAN_GAIN and last.min() >= -GREATEST_LOSS else 1


if __name__ == "__main__":
    sys.exit(main())
