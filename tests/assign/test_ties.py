from itertools import combinations, product

import numpy as np
import pytest

import peerdesk
from peerdesk.model.settings import Loads, Randomness, Rules
from peerdesk.workflow.panels.panels import Panels
from tests.support import drawn, project_of


def test_equal_papers_are_shared_equally():
    plan = peerdesk.solve(np.ones((6, 6)), per_paper=2, max_load=6, method="best")
    assert plan.marginals.sum(axis=0).tolist() == [2] * 6


@pytest.mark.parametrize("seed", range(40))
def test_no_best_match_has_more_even_loads(seed):
    chance = np.random.default_rng(seed)
    fit, most = chance.choice([0, 0.5, 1], (5, 4), p=[0.2, 0.3, 0.5]), chance.integers(3, 6, 4)
    kept = np.zeros(fit.shape, dtype=bool)
    kept[0, seed % 4] = seed % 3 == 0
    best = []
    for panels in product(combinations(range(4), 2), repeat=5):
        loads = np.bincount(np.ravel(panels), minlength=4)
        if (loads <= most).all() and (not kept.any() or seed % 4 in panels[0]):
            best.append((-sum(fit[p, r] for p, panel in enumerate(panels) for r in panel), loads @ loads))
    x = peerdesk.solve(fit, per_paper=2, max_load=most, method="best", kept=kept).marginals
    assert (-(fit * x).sum(), (x.sum(axis=0) ** 2).sum()) == min(best)


def test_ties_are_spread_within_the_panel_rules(write):
    papers = write("papers.csv", "paper\n" + "".join(f"P{number}\n" for number in range(6)))
    people = "reviewer,senior,affiliation\nA,yes,MIT\nB,yes,ETH\nC,,MIT\nD,,MIT\nE,,ETH\nF,,KTH\n"
    project = project_of(papers, write("reviewers.csv", people))
    for rules, loads in (
        (Rules(seniors=1), [3, 3, 2, 2, 1, 1]),
        (Rules(distinct_affiliations=True), [2] * 6),
    ):
        panels = Panels.of(drawn(project, randomness=Randomness("best"), loads=Loads(2, 0, 6), rules=rules))
        assert (sorted(panels.chosen.sum(axis=0), reverse=True), panels.misses) == (loads, {})
