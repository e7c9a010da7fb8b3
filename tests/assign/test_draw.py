import numpy as np
import pytest

import peerdesk
from peerdesk.assign.draw import draw
from peerdesk.assign.masses import ONE, Masses
from tests.assign.instances import KINDS, awkward_instance


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("method", ["plra", "pm"])
def test_every_draw_is_legal(kind, method):
    for seed in range(6):
        given = awkward_instance(kind, seed)
        plan = peerdesk.solve(**given, method=method)
        loads, kept = plan.marginals.sum(axis=0), given.get("kept", False)
        assert (plan.marginals <= np.where(kept, 1, given["q"])).all()
        for draw_seed in range(5):
            drawn = plan.draw(draw_seed)
            assert (drawn.sum(axis=1) == given["per_paper"]).all()
            assert (
                given["min_load"] <= drawn.sum(axis=0).min() <= drawn.sum(axis=0).max() <= given["max_load"]
            )
            assert (np.abs(drawn.sum(axis=0) - loads) < 1 - 1e-7).all()
            assert not (drawn & given["conflicts"]).any()
            assert (drawn >= kept).all()


@pytest.mark.parametrize("kind", ["tight", "exact", "limits"])
def test_frequencies_match_the_marginals(kind):
    plan, draws = peerdesk.solve(**awkward_instance(kind, 1), strength=0.6), 500
    x = plan.marginals
    frequency = sum(plan.draw(seed).astype(int) for seed in range(draws)) / draws
    deviation = np.sqrt(x * (1 - x) / draws)
    assert (np.abs(frequency - x) <= 4 * deviation + 2 / draws).all()
    uncertain = (x > 0.05) & (x < 0.95)
    assert np.mean(((frequency - x)[uncertain] / deviation[uncertain]) ** 2) < 1.6


def test_a_seed_repeats_and_seeds_differ():
    first, second = (peerdesk.solve(**awkward_instance("loose", 0)) for _ in range(2))
    assert (first.draw(7) == second.draw("7")).all()
    assert (first.draw("7") != first.draw("8")).any()


def test_a_draw_never_changes_between_releases():
    shares = np.array([[5, 3, 7, 1], [2, 6, 4, 4], [7, 1, 3, 5]]) * (ONE // 8)
    shares[:, :2] += [[12345, -12345], [-777, 777], [1, -1]]
    papers, reviewers = np.nonzero(shares)
    masses = Masses((3, 4), papers, reviewers, shares.ravel())
    drawn = ["".join(map(str, np.nonzero(draw(masses, seed))[1])) for seed in ("1", "2", "3", "Zoë", "")]
    assert drawn == ["120203", "121303", "021303", "021203", "120313"]


@pytest.mark.parametrize("score", [0, 0.3, 1])
@pytest.mark.parametrize("perturbation", ["quadratic", "exponential"])
def test_equal_scores_share_the_work_equally(score, perturbation):
    plan = peerdesk.solve(np.full((6, 6), score), per_paper=2, perturbation=perturbation, q=0.8)
    assert plan.marginals == pytest.approx(np.full((6, 6), 1 / 3), abs=1e-6)
    assert all((plan.draw(seed).sum(axis=0) == 2).all() for seed in range(20))


def test_any_two_reviewers_can_meet_on_a_panel():
    plan = peerdesk.solve(np.ones((1, 4)), per_paper=2, q=0.5)
    assert len({plan.draw(seed).tobytes() for seed in range(100)}) == 6
