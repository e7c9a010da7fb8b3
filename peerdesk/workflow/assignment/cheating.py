"""What one reviewer could gain by bidding for one paper alone."""

from dataclasses import dataclass, replace

import numpy as np

from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Floats
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import METHOD_NAMES, Randomness
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Bid, Pair
from peerdesk.workflow.assignment.assigning import compare_methods
from peerdesk.workflow.data.fit import bids_count, fit_of
from peerdesk.workflow.project import Outcome


@dataclass(frozen=True)
class Gain:
    method: str
    before: float
    after: float
    cap: float


def gains_of(outcome: Outcome, pair: Pair, monitor: Monitor) -> list[Gain]:
    """Each method keeps the Q and the strength that it has now."""
    plans = compare_methods(outcome, monitor.part(0, 0.3)).plans
    instance = replace(outcome.plan.instance, similarity=_gamed_fit(outcome, pair))
    planner = Planner(instance)
    gains = []
    for method in (name for name in METHOD_NAMES if name in plans):
        plan = plans[method]
        request = Randomness(method, plan.q, plan.perturbation, plan.strength)
        after = planner.plan(request, monitor.part(0.3, 1, "Assigning again")).marginals[pair]
        cap = 1.0 if method == "best" or instance.kept[pair] else outcome.workshop.limits.get(pair, plan.q)
        cap = 0.0 if instance.conflicts[pair] else cap
        gains.append(Gain(method, float(plan.marginals[pair]), float(after), cap))
    return gains


def _gamed_fit(outcome: Outcome, pair: Pair) -> Floats:
    workshop, reviewer = outcome.workshop, pair[1]
    if workshop.bids is None or not bids_count(workshop, outcome.settings):
        fit = outcome.plan.instance.similarity.copy()
        best, fit[:, reviewer] = fit.max(), 0
        fit[pair] = best
        return fit
    bids = workshop.bids.copy()
    bids[:, reviewer] = np.where(bids[:, reviewer] == Bid.CONFLICT, Bid.CONFLICT, Bid.NO)
    bids[pair] = Bid.YES
    return fit_of(replace(workshop, bids=bids), outcome.settings)[0]


def the_trick(outcome: Outcome) -> str:
    if bids_count(outcome.workshop, outcome.settings):
        trick = "bids yes on it and no on every other paper"
    else:
        trick = "makes themselves look like a perfect fit for it, and like no fit for any other"
    return (
        f"Suppose that a reviewer wants a friend's paper, and {trick}. Q stays as it is now, "
        "and nothing in your project changes."
    )


def gain_in_words(outcome: Outcome, pair: Pair, gains: list[Gain]) -> str:
    name, instance = outcome.workshop.names[pair[1]], outcome.plan.instance
    if instance.kept[pair]:
        return f"You pinned this pair, so {name} gets the paper in every draw."
    if instance.conflicts[pair] or outcome.workshop.never_mask[pair]:
        return f"A conflict, a rule or a limit forbids this pair, so {name} never gets the paper."
    after = {each.method: percent(each.after) for each in gains}
    sentence = f"With your settings, {name} would get the paper with a chance of {after[outcome.method]}."
    return (
        sentence if outcome.method == "best" else f"{sentence} With best match it would be {after['best']}."
    )
