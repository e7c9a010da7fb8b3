import numpy as np
import pytest

from peerdesk import InfeasibleError
from peerdesk.model.settings import FitWeights, Loads, Randomness, Rules
from peerdesk.workflow.assignment.assigning import draw_assignment
from peerdesk.workflow.assignment.rules import missed_rules, shared_affiliations
from peerdesk.workflow.panels.panels import Panels
from tests.support import DEMO, drawn, project_of


@pytest.fixture
def small(write):
    """Three affiliations of three, each with one or two seniors, so that the two rules don't nest."""
    rng = np.random.default_rng(0)
    people = "".join(f"R{r},U{r % 3},{'yes' if r < 4 else 'no'},r{r}@x.org\n" for r in range(9))
    scores = "".join(f"P{p}," + ",".join(map(str, rng.random(9).round(2))) + "\n" for p in range(6))
    return [
        write("reviewers.csv", "reviewer,affiliation,senior,email\n" + people),
        write("similarity.csv", "paper," + ",".join(f"R{r}" for r in range(9)) + "\n" + scores),
    ]


@pytest.mark.parametrize(("first", "guaranteed"), [(False, "too few seniors"), (True, "shared affiliation")])
def test_the_first_rule_holds_in_1000_draws_that_match_the_marginals(small, first, guaranteed):
    rules = Rules(seniors=1, distinct_affiliations=True, affiliations_first=first)
    project = drawn(project_of(*small), q=0.6, rules=rules)
    plan = project.outcome.plan
    draws = np.array([plan.draw(seed) for seed in range(1000)])
    by_affiliation = draws.reshape(1000, 6, 3, 3).sum(axis=2)
    assert by_affiliation.max() == 1 if first else draws[:, :, :4].sum(axis=2).min() >= 1
    x = plan.marginals
    assert (np.abs(draws.mean(axis=0) - x) <= 4 * np.sqrt(x * (1 - x) / 1000) + 0.002).all()
    assert x[:, :4].sum(axis=1).min() > 1 - 1e-6
    assert x.reshape(6, 3, 3).sum(axis=1).max() < 1 + 1e-6
    misses = {
        miss
        for draw in draws[:100]
        for panel in missed_rules(project.workshop, rules, draw).values()
        for miss in panel
    }
    assert misses == {"too few seniors", "shared affiliation"} - {guaranteed}


@pytest.mark.parametrize("method", ["best", "plra", "pm"])
@pytest.mark.parametrize(
    "rules", [Rules(seniors=1), Rules(distinct_affiliations=True), Rules(no_mutual_reviews=True)], ids=str
)
def test_each_rule_alone_holds_on_the_demo(method, rules):
    project = drawn(project_of(*DEMO), randomness=Randomness(method, q=0.5), rules=rules)
    assert not any(
        missed_rules(project.workshop, rules, project.outcome.plan.draw(seed)) for seed in range(20)
    )


def test_two_people_never_review_each_other(write):
    files = [
        write("papers.csv", 'paper,authors\nA,Ann Lee\nB,"Ek, Bo"\n'),
        write("bids.csv", "paper,Ann Lee,Bo Ek,Cy\nA,conflict,yes,no\nB,yes,conflict,no\n"),
    ]
    free, ruled = (
        drawn(project_of(*files), q=1, loads=Loads(1, 0, 2), rules=Rules(no_mutual_reviews=on))
        for on in (False, True)
    )
    assert set(free.seats) == {("A", "Bo Ek"), ("B", "Ann Lee")}
    assert len(set(ruled.seats) & set(free.seats)) == 1


def test_tracks_hold_and_are_named_when_they_cannot(write):
    files = (
        write("papers.csv", "paper,track\nA,Main\nB,Demo\n"),
        write("reviewers.csv", "reviewer,tracks\nX,main\nY,Demo; Other\n"),
    )
    assert set(drawn(project_of(*files), q=1, loads=Loads(1)).seats) == {("A", "X"), ("B", "Y")}
    with pytest.raises(InfeasibleError, match='rule "reviewers stay within their tracks"'):
        drawn(project_of(*files), q=1, loads=Loads(2))


def test_the_floor_lifts_the_worst_paper(small):
    def worst(floor):
        plan = drawn(project_of(*small), q=1, loads=Loads(3, 0, 2), rules=Rules(fit_floor=floor)).outcome.plan
        return (plan.marginals * plan.instance.similarity).sum(axis=1).min() / 3

    floor = round(worst(0) + 0.02, 2)
    assert worst(floor) >= floor - 1e-6
    with pytest.raises(InfeasibleError, match=r'rule "an expected fit of at least 0\.99.* for papers P0'):
        worst(0.99)


def test_pm_can_be_held_to_plras_poor_matches():
    def poor(method, cap):
        plan = drawn(
            project_of(*DEMO),
            randomness=Randomness(method, 0.8, strength=0.9),
            weights=FitWeights(1, 0, 0, 0),
            rules=Rules(cap_poor_matches=cap),
        ).outcome.plan
        return plan.marginals[plan.instance.similarity < 0.5].sum()

    assert poor("pm", False) > poor("plra", False) + 1 > poor("pm", True) + 1 - 1e-5


def test_an_impossible_rule_is_named(small):
    with pytest.raises(
        InfeasibleError, match=r'rule "at least 3 senior reviewers per paper" .* Raise Q to 0\.75'
    ):
        drawn(project_of(*small), q=0.5, loads=Loads(3, 0, 6), rules=Rules(seniors=3))


def test_reserves_are_free_and_within_q(small, write):
    project = drawn(project_of(*small, write("conflicts.csv", "paper,reviewer\nP0,R0\nP0,R1\n")), q=0.7)

    either = np.zeros((6, 9))
    for seed in range(400):
        panels = Panels.of(draw_assignment(project, str(seed)))
        either += panels.chosen
        for paper, reserve in enumerate(map(panels.reserve_of, range(len(panels.chosen)))):
            assert reserve.keeps_q
            reviewer = project.workshop.reviewer_positions[reserve.reviewer]
            assert not panels.chosen[paper, reviewer]
            either[paper, reviewer] += 1
    assert not either[0, :2].any()
    assert either.max() / 400 < 0.7 + 0.08


def test_somebody_with_two_affiliations_shares_both(write):
    workshop = project_of(
        write("reviewers.csv", "reviewer,affiliation\nA,MIT\nB,CMU\nC,MIT; CMU\nD,ETH\nE,\n")
    ).workshop
    assert shared_affiliations(workshop).tolist() == [0, 0, 0, -1, -1]
