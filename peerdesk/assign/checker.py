"""Passes or fails a solver's answer. It shares no code with the solvers, on purpose."""

import numpy as np

from peerdesk.assign.instance import Instance
from peerdesk.assign.objective import FLAT_FLOOR, Objective
from peerdesk.model.arrays import Bools, Floats

SUM_TOLERANCE = 1e-6
GAP_TOLERANCE = 1e-6
_ROUNDING = 1e-14
_BLOCK_CELLS = 1 << 15


def fault_in_marginals(
    instance: Instance,
    q: float,
    objective: Objective,
    x: Floats,
    prices: tuple[Floats, Floats],
    side_prices: Floats | None,
) -> str | None:
    """Why `x` is not a legal and optimal answer, or None if it is one."""
    if not all(np.isfinite(values).all() for values in (x, *prices)):
        return "it holds values that are not numbers"
    if fault := _fault_in_sums(instance, x, SUM_TOLERANCE):
        return fault
    paper_prices, reviewer_prices = prices
    free_demand = instance.demand - instance.kept.sum(axis=1)
    loads = x.sum(axis=0)
    best_loads = np.where(reviewer_prices > 0, np.minimum(instance.most, len(x)), instance.least)
    # Weak duality: at any prices, these three terms sum to at least (optimum - value of x).
    # The first two count in size, so that no slip in a sum, times a huge price, can offset the third.
    gap = float(
        np.abs(paper_prices) @ (np.abs(instance.demand - x.sum(axis=1)) + _ROUNDING * instance.demand)
    )
    fixed_load = instance.kept.sum(axis=0)
    gap += float(
        np.abs(reviewer_prices) @ (np.abs(np.maximum(best_loads, fixed_load) - loads) + _ROUNDING * loads)
    )
    bonus = None
    if side_prices is not None:
        if not (side_prices > -1e-7).all():
            return "a rule has a negative price"
        bonus, side_prices = np.zeros(x.shape), np.maximum(side_prices, 0)
        for rule in instance.side_rules:
            own, side_prices = side_prices[: len(rule.floors)], side_prices[len(rule.floors) :]
            bonus += (own @ rule.matrix).reshape(x.shape)
            gap += float(own @ (np.abs(rule.matrix @ x.ravel() - rule.floors) + _ROUNDING))
    closed_reviewers = instance.most <= fixed_load
    size = 0.0
    step = max(1, _BLOCK_CELLS // x.shape[1])
    for start in range(0, len(x), step):
        rows = slice(start, start + step)
        block, kept = x[rows], instance.kept[rows]
        top = np.full(block.shape, q, dtype=float)
        if instance.limits is not None:
            top = np.where(np.isnan(instance.limits[rows]), top, instance.limits[rows])
        top[instance.conflicts[rows] | closed_reviewers] = 0
        top[free_demand[rows] <= 0] = 0
        top[kept] = 1
        if (block > top).any() or (block < kept).any():
            return "a probability is outside its bounds"
        fit = instance.similarity[rows] / objective.scale
        size += float((fit * block).sum())
        price = paper_prices[rows, None] + reviewer_prices
        if bonus is not None:
            price -= bonus[rows]
        open_pairs = ~kept & (top > 0) & ((block > 0) | (fit > price))
        gap += _regret(objective, fit[open_pairs], price[open_pairs], block[open_pairs], top[open_pairs])
    if gap > GAP_TOLERANCE * max(size, 1.0):
        return f"it may be {gap:.2g} short of the optimum"
    return None


def fault_in_draw(instance: Instance, marginals: Floats, drawn: Bools) -> str | None:
    """Why `drawn` is not a legal draw from these marginals, or None if it is one."""
    if (drawn & instance.conflicts).any():
        return "it assigns a conflict"
    if (instance.kept & ~drawn).any():
        return "it drops a kept pair"
    if (marginals[drawn] <= 0).any():
        return "it assigns a pair that had no chance"
    return _fault_in_sums(instance, drawn, 0)


def breaks_a_rule(instance: Instance, marginals: Floats) -> bool:
    """Whether a draw from these marginals could assign a barred pair, or miss a rule that must hold."""
    rules = (rule for rule in instance.side_rules if rule.in_every_draw)
    return bool(marginals[instance.conflicts].any()) or any(
        (rule.matrix @ marginals.ravel() < rule.floors - SUM_TOLERANCE).any() for rule in rules
    )


def _fault_in_sums(instance: Instance, x: Floats | Bools, tolerance: float) -> str | None:
    loads = x.sum(axis=0)
    if (np.abs(x.sum(axis=1) - instance.demand) > tolerance).any():
        return "a paper has the wrong number of reviewers"
    if (loads > instance.most + tolerance).any() or (loads < instance.least - tolerance).any():
        return "a load is outside its bounds"
    for rule in instance.side_rules:
        if (tolerance or rule.in_every_draw) and (rule.matrix @ x.ravel() < rule.floors - tolerance).any():
            return f'it breaks the rule "{rule.name}"'
    return None


def _regret(objective: Objective, fit: Floats, price: Floats, x: Floats, top: Floats) -> float:
    """What the pairs would gain, each choosing its own probability at these prices."""
    strength, margin = objective.strength, fit - price
    if objective.is_linear:
        return float((np.maximum(margin, 0) * top - margin * x).sum())
    weight = np.maximum(fit, FLAT_FLOOR)
    if objective.perturbation == "quadratic":
        best = np.clip(margin / (2 * strength * weight), 0, top)
        extra_penalty = strength * (best**2 - x**2)
    else:
        best = np.clip(-np.log(np.maximum(1 - margin / weight, 1e-300)) / strength, 0, top)
        extra_penalty = best - x + (np.expm1(-strength * best) - np.expm1(-strength * x)) / strength
    return float((margin * (best - x) - weight * extra_penalty).sum())
