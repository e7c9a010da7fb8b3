from dataclasses import replace

import numpy as np
import pytest

from peerdesk.assign import planner
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.model.workshop import Bid
from peerdesk.workflow.assignment import words
from peerdesk.workflow.assignment.assigning import compare_methods, sketch_assignment, solve_assignment
from peerdesk.workflow.assignment.cheating import gain_in_words, gains_of
from peerdesk.workflow.assignment.presets import presets_for
from peerdesk.workflow.assignment.statement import for_a_call_for_papers, for_a_co_chair
from peerdesk.workflow.data.editing import edit_entry, set_bid, set_pinned
from peerdesk.workflow.panels.drawing import draw_panels
from tests.support import DEMO, project_of

FEW_REVIEWERS = "paper,A,B,C,D,E\n1,1,.9,.5,.2,.1\n2,.3,1,.8,.6,.2\n3,.1,.4,.9,1,.7\n"


def solved(project, request=None):
    if request:
        project = replace(project, settings=replace(project.settings, randomness=request))
    return replace(project, outcome=solve_assignment(project, Monitor()))


@pytest.fixture(scope="module")
def demo():
    return solved(project_of(*DEMO))


def presets(project):
    return {each.name: each for each in presets_for(project, Monitor())}


def test_a_choice_gives_what_its_card_says(demo):
    found = presets(demo)
    assert (found["Balanced"].request, found["Hard to cheat"].request) == (Randomness(), Randomness(q=0.5))
    for preset in found.values():
        plan = solved(replace(demo, outcome=None), preset.request).outcome.plan
        assert f"{100 * plan.metrics.relative_quality:.3g}%" in preset.words
        assert f"{100 * plan.q:.3g}%" in preset.words


def test_hard_to_game_takes_the_lowest_q_that_few_reviewers_allow(write):
    assert presets(solved(project_of(write("s.csv", FEW_REVIEWERS))))["Hard to cheat"].request.q == 0.6


def test_hard_to_game_is_not_offered_where_everybody_reviews_everything(write):
    project = solved(project_of(write("s.csv", "paper,A,B,C\n1,1,.9,.5\n2,.3,1,.8\n")))
    assert presets(project)["Hard to cheat"].request is None


def test_hard_to_game_is_never_easier_than_balanced(write):
    fits = np.random.default_rng(0).uniform(0.7, 1, (12, 16)).round(2)
    rows = "".join(f"P{n},{','.join(map(str, row))}\n" for n, row in enumerate(fits))
    project = solved(
        project_of(write("similarity.csv", f"paper,{','.join(f'R{n}' for n in range(16))}\n{rows}"))
    )
    hard = solved(project, presets(project)["Hard to cheat"].request)
    assert hard.outcome.plan.q < project.outcome.plan.q <= 0.5


@pytest.mark.parametrize(("q", "is_weak"), [(0.5, False), (0.84, True)])
def test_a_high_cap_is_said_to_protect_little(demo, q, is_weak):
    project = solved(demo, Randomness(q=q))
    assert ("protects little" in words.summary(project.outcome)) == is_weak
    assert ("little protection" in for_a_co_chair(project)) == is_weak


def test_only_a_fixed_q_is_promised_whatever_the_bids(demo):
    for project, is_promised in ((demo, False), (solved(demo, Randomness(q=0.5)), True)):
        for text in (words.cost_and_gain(project.outcome), for_a_co_chair(project)):
            assert ("Whatever they bid" in text) == is_promised


def test_pm_is_compared_with_plra_on_this_data(demo):
    outcome = compare_methods(demo.outcome, Monitor())
    pm, plra = (outcome.plans[name].metrics.support for name in ("pm", "plra"))
    assert f"{pm} pairings are possible, against {plra} with PLRA." in words.what_pm_buys(outcome)
    assert "a slightly higher Q" in words.what_pm_buys(outcome)


def test_a_pin_does_not_hide_the_randomness_of_the_other_pairs(demo):
    plan = solved(set_pinned(demo, ("P1", "R1"), True), Randomness(q=0.5)).outcome.plan
    assert (plan.metrics.max_probability, plan.drawn_metrics.max_probability) == (1, pytest.approx(0.5))
    assert plan.drawn_metrics.support == plan.metrics.support - 1
    assert plan.drawn_metrics.quality == plan.metrics.quality


def test_the_gain_is_what_those_bids_would_really_give(demo):
    project = solved(demo, Randomness(q=0.5))
    workshop = project.workshop
    pair = next(tuple(each) for each in np.argwhere(workshop.bids == Bid.MAYBE).tolist())
    gains = {each.method: each for each in gains_of(project.outcome, pair, Monitor())}
    for paper in range(len(workshop.papers)):
        if (paper, pair[1]) not in workshop.conflicts:
            project = set_bid(project, workshop.ids_of((paper, pair[1])), "yes" if paper == pair[0] else "no")
    assert gains["pm"].after == pytest.approx(solved(project).outcome.plan.marginals[pair])
    assert gains["pm"].before < gains["pm"].after <= 0.5 < gains["best"].after


def test_nobody_gains_a_paper_that_they_have_a_conflict_with(demo):
    pair = next(iter(demo.workshop.conflicts))
    gains = gains_of(demo.outcome, pair, Monitor())
    assert [(each.after, each.cap) for each in gains] == [(0, 0)] * 3
    assert "never gets the paper" in gain_in_words(demo.outcome, pair, gains)


def test_the_paragraph_says_what_the_cap_does_not_cover(demo):
    project = solved(set_pinned(demo, ("P1", "R1"), True), Randomness(q=0.5))
    assert "no reviewer has a chance above 50%" in for_a_call_for_papers(project)
    project = draw_panels(project, "7")
    assert "does not cover 1 pairing" in for_a_co_chair(project)
    assert 'We drew once, with the seed "7".' in for_a_co_chair(project)
    later = for_a_co_chair(solved(draw_panels(project, "8"), Randomness(q=0.3)))
    assert "We drew 2 times" in later
    assert "above 50%" in later
    assert {each.cap for each in gains_of(project.outcome, (0, 0), Monitor())} == {1}


@pytest.mark.parametrize(
    ("side", "id_", "field", "text"),
    [("reviewers", "R1", "name", "A New Name"), ("papers", "P1", "link", "https://a.test/1.pdf")],
)
def test_an_edit_that_cannot_change_the_chances_solves_nothing(demo, monkeypatch, side, id_, field, text):
    project = edit_entry(draw_panels(demo, "1"), side, id_, field, text)
    assert not project.is_current(project.outcome)
    monkeypatch.setattr(planner, "solve_checked", lambda *_, **__: pytest.fail("it solved"))
    project = solved(project)
    assert project.outcome.plan is demo.outcome.plan
    assert project.is_drawn


def test_an_edit_that_can_change_the_chances_is_solved(demo):
    paper, reviewer = np.unravel_index(demo.outcome.plan.marginals.argmax(), demo.workshop.shape)
    project = solved(set_bid(draw_panels(demo, "1"), demo.workshop.ids_of((paper, reviewer)), "conflict"))
    assert project.outcome.plan.marginals[paper, reviewer] == 0
    assert not project.is_drawn


def test_sketches_stay_close_to_a_moving_target(demo):
    sketch = demo.outcome
    for target in (0.97, 0.95, 0.93, 0.91, 0.89, 0.87, 0.85):
        settings = replace(demo.settings, randomness=Randomness(quality=target))
        sketch = sketch_assignment(sketch, settings, Monitor())
        assert sketch.plan.metrics.relative_quality == pytest.approx(target, abs=0.01)
