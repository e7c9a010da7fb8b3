"""Whether an assignment exists, and the nearest Q or count at which one does."""

import numpy as np

from peerdesk.assign.flow import find_shortage
from peerdesk.assign.instance import Instance
from peerdesk.assign.program import Bounds
from peerdesk.assign.rule_feasibility import can_meet
from peerdesk.assign.search import last_true
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Q_STEPS
from peerdesk.model.wording import counted


def is_feasible(instance: Instance, q: float) -> bool:
    if fault_in_kept(instance) or find_shortage(bounds := Bounds.of(instance, q)):
        return False
    return not instance.side_rules or can_meet(instance.side_rules, instance, bounds)


def smallest_feasible_q(instance: Instance, monitor: Monitor) -> float | None:
    def works(steps: int) -> bool:
        monitor.check()
        return is_feasible(instance, steps / Q_STEPS)

    return last_true(works, Q_STEPS, 0) / Q_STEPS if works(Q_STEPS) else None


def fault_in_kept(instance: Instance) -> str:
    if not instance.kept.any():
        return ""
    papers, reviewers, kept = instance.paper_names, instance.reviewer_names, instance.kept
    never = instance.conflicts if instance.limits is None else instance.conflicts | (instance.limits == 0)
    for paper, reviewer in np.argwhere(kept & never):
        return (
            f"Paper {papers[paper]} is pinned to {reviewers[reviewer]}, but that pair is a conflict or has a "
            "limit of 0. Remove it from the pinned pairs."
        )
    for paper in np.flatnonzero(kept.sum(axis=1) > instance.demand):
        return (
            f"Paper {papers[paper]} has {counted(kept[paper].sum(), 'pinned reviewer')}, but needs only "
            f"{instance.demand[paper]}. Pin fewer pairs, or give it {counted(kept[paper].sum(), 'review')}."
        )
    for reviewer in np.flatnonzero(kept.sum(axis=0) > instance.most):
        load = kept[:, reviewer].sum()
        return (
            f"Reviewer {reviewers[reviewer]} has {counted(load, 'pinned paper')}, but a maximum load of "
            f"{instance.most[reviewer]}. Pin fewer pairs, or raise their maximum load to {load}."
        )
    return ""


def nearest_feasible(
    instance: Instance, q: float, setting: str, extreme: int, monitor: Monitor
) -> int | None:
    """The shared count nearest the present one that makes an impossible instance possible."""

    def works(value: int) -> bool:
        monitor.check()
        return is_feasible(instance.with_shared(setting, value), q)

    return last_true(works, extreme, getattr(instance, setting).shared) if works(extreme) else None
