"""Says why a request is impossible, and finds the smallest changes that make it possible."""

import math
from dataclasses import replace

import numpy as np

from peerdesk.assign.feasibility import fault_in_kept, is_feasible, nearest_feasible, smallest_feasible_q
from peerdesk.assign.flow import TOLERANCE, Shortage, find_shortage
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.program import Bounds
from peerdesk.assign.rule_feasibility import blame, can_meet
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.errors import Fix, InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, either, listed

_MOST_NAMED_ALONE = 3


def require_feasible(instance: Instance, q: float, monitor: Monitor) -> None:
    """Raise `InfeasibleError`, with the culprits, the numbers and the fixes, unless an assignment exists."""
    if fault := fault_in_kept(instance):
        raise InfeasibleError(fault)
    bounds = Bounds.of(instance, q)
    shortage = find_shortage(bounds)
    if shortage:
        cause, by_hand = _explain(instance, q, bounds, shortage)
    elif instance.side_rules and not can_meet(instance.side_rules, instance, bounds):
        cause, by_hand = blame(instance, q, bounds), "ease the rule"
    else:
        return
    fixes = _find_fixes(instance, q, monitor)
    raise InfeasibleError(f"{cause} {either([*(fix.label for fix in fixes), by_hand])}", fixes)


def _explain(instance: Instance, q: float, bounds: Bounds, shortage: Shortage) -> tuple[str, str]:
    """The cause, and a way out that needs the chair's own judgement."""
    reviews, committee = int(instance.demand.sum()), counted(len(bounds.most), "reviewer")
    if (largest := int(instance.demand.max())) > len(bounds.most):
        return (
            f"A paper needs {counted(largest, 'different reviewer')}, "
            f"but the committee has only {committee}.",
            "add a reviewer",
        )
    if reviews > instance.most.sum():
        return (
            f"The {counted(len(bounds.demand), 'paper')} need {counted(reviews, 'review')}, but the "
            f"{committee} can take only {instance.most.sum():,} within their maximum loads.",
            f"find room for {counted(reviews - instance.most.sum(), 'more review')}",
        )
    if instance.least.sum() > reviews:
        return (
            f"The minimum loads of the {committee} add up to {counted(instance.least.sum(), 'review')}, "
            f"but the papers need only {reviews:,}.",
            f"lower some reviewers' own minimum loads by {instance.least.sum() - reviews:,} in all",
        )
    caps, need = (bounds.caps, bounds.demand) if shortage.of_papers else (bounds.caps.T, bounds.least)
    if (caps[shortage.group].sum(axis=1) < need[shortage.group] - TOLERANCE).all():
        sentences = [
            _explain_one(instance, q, caps[index], index, int(need[index]), shortage.of_papers)
            for index in shortage.group[:_MOST_NAMED_ALONE]
        ]
        if len(others := shortage.group[_MOST_NAMED_ALONE:]):
            names = instance.paper_names if shortage.of_papers else instance.reviewer_names
            sentences.append(f"The same goes for {_names(names, others)}.")
        other_way = "add a reviewer" if shortage.of_papers else "give them a lower minimum load of their own"
        if instance.conflicts.any():
            other_way = f"remove a conflict or {other_way}"
        return " ".join(sentences), other_way
    return _explain_group(instance, q, shortage)


def _explain_one(instance: Instance, q: float, caps: Floats, index: int, need: int, paper: bool) -> str:
    eligible = int((caps > 0).sum())
    if paper:
        subject = f"Paper {instance.paper_names[index]} has {counted(eligible, 'eligible reviewer')}"
        wanted = counted(need, "more review" if instance.kept[index].any() else "review")
    else:
        subject = f"Reviewer {instance.reviewer_names[index]} is eligible for {counted(eligible, 'paper')}"
        wanted = f"a minimum load of {need}" + (" more" if instance.kept[:, index].any() else "")
    if (caps[caps > 0] != q).any():
        return f"{subject}, whose limits add up to {caps.sum():.4g}: too little for {wanted}."
    at_q = f" at Q = {q:.10g}" if q < 1 else ""
    verb = "need" if paper and need != 1 else "needs"
    return f"{subject}; {wanted}{at_q} {verb} {math.ceil(need / q - TOLERANCE):,}."


def _explain_group(instance: Instance, q: float, shortage: Shortage) -> tuple[str, str]:
    missing = math.ceil(shortage.needed - shortage.available - TOLERANCE)
    available = f"{math.floor(shortage.available * 1000 + TOLERANCE) / 1000:.10g}"
    at_q = f" at Q = {q:.10g}" if q < 1 else ""
    if shortage.of_papers:
        full = _names(instance.reviewer_names, shortage.exhausted)
        return (
            f"Papers {_names(instance.paper_names, shortage.group)} share too few reviewers: they need "
            f"{counted(shortage.needed, 'review')} and can get only {available}{at_q}, with {full} at "
            "the maximum load.",
            f"find room for {counted(missing, 'more review')} of these papers",
        )
    return (
        f"Reviewers {_names(instance.reviewer_names, shortage.group)} share too few papers: their minimum "
        f"loads add up to {shortage.needed:.10g} and they can get only {available}{at_q}, even with all "
        f"reviews of {_names(instance.paper_names, shortage.exhausted)}.",
        f"lower these reviewers' own minimum loads by {missing:,} in all",
    )


def _names(names: tuple[str, ...], indices: Ints) -> str:
    return listed(names[index] for index in indices)


def _find_fixes(instance: Instance, q: float, monitor: Monitor) -> list[Fix]:
    fixes = []
    if q < 1 and (lowest := smallest_feasible_q(instance, monitor)):
        fixes.append(Fix("q", lowest, f"Raise Q to {lowest:g}"))
    if most := nearest_feasible(instance, q, "max_load", len(instance.paper_names), monitor):
        fixes.append(Fix("max_load", most, f"Raise the maximum load to {most}"))
    if (least := nearest_feasible(instance, q, "min_load", 0, monitor)) is not None:
        fixes.append(Fix("min_load", least, f"Lower the minimum load to {least}"))
    # Fewer reviews can starve the minimum loads, so search without those and then try with them.
    no_minimum = replace(instance, min_load=Counts(0, np.full_like(instance.most, NOT_SET)))
    fewer = None if instance.side_rules else nearest_feasible(no_minimum, q, "per_paper", 1, monitor)
    if fewer and is_feasible(instance.with_shared("per_paper", fewer), q):
        fixes.append(Fix("per_paper", fewer, f"Lower the reviewers per paper to {fewer}"))
    return fixes
