"""Computed fit against researchers' ratings of their own expertise: python -m benchmarks.expertise

The data is that of Stelmakh, Wieting, Neubig and Shah (2023). The second figure downloads the model.
"""

import csv
from collections import defaultdict
from itertools import combinations

import numpy as np

from benchmarks.measuring import SHARED
from peerdesk.evidence.language_model import DEFAULT_MODEL
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.fit import blended_fit, use_language_model
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.project import Project


def loss(project: Project) -> float:
    """The share of the differences in rating that the fit puts in the wrong order, ties counting half."""
    fit, rated = blended_fit(project.workshop, project.settings)[0], defaultdict(list)
    with (SHARED / "expected" / "expertise_ratings.csv").open() as file:
        for row in csv.DictReader(file):
            rated[row["reviewer"]].append(
                (float(row["expertise"]), fit[project.workshop.pair_of((row["paper"], row["reviewer"]))])
            )
    ratings, fits = np.array([np.subtract(a, b) for own in rated.values() for a, b in combinations(own, 2)]).T
    return float(np.abs(ratings) @ (1 - np.sign(ratings * fits)) / 2 / np.abs(ratings).sum())


def main() -> None:
    project = open_files(Project(), [SHARED / "expertise"], Monitor())
    print(f"TF-IDF: {loss(project):.3f} (target 0.275)", flush=True)
    print(f"{DEFAULT_MODEL}: {loss(use_language_model(project, DEFAULT_MODEL, Monitor())):.3f} (target 0.22)")


if __name__ == "__main__":
    main()
