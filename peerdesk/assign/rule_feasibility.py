"""Whether side rules can be met, and which one can't."""

import numpy as np
from scipy import sparse

from peerdesk.assign.highs import Simplex
from peerdesk.assign.instance import Instance
from peerdesk.assign.program import Bounds
from peerdesk.assign.side_rules import SideRule, stacked
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import listed


def can_meet(rules: tuple[SideRule, ...], instance: Instance, bounds: Bounds) -> bool:
    """For bounds that can be met without the rules."""
    matrix, floors = stacked(rules, instance.kept)
    cells, (papers, reviewers) = np.flatnonzero(bounds.caps), np.nonzero(bounds.caps)
    if not len(cells):
        return bool((floors <= 1e-9).all())
    each, ones = np.arange(len(cells)), np.ones(len(cells))
    sums = [
        sparse.csc_array((ones, (side, each)), shape=(size, len(cells)))
        for side, size in zip((papers, reviewers), bounds.caps.shape, strict=True)
    ]
    lower = np.concatenate([bounds.demand, bounds.least, floors]).astype(float)
    upper = np.concatenate([bounds.demand, bounds.most, np.full(len(floors), np.inf)])
    simplex = Simplex(lower, upper)
    simplex.add_columns(
        0 * ones, bounds.caps.ravel()[cells], sparse.vstack([*sums, matrix[:, cells]], format="csc")
    )
    try:
        simplex.solve(Monitor())
    except SolverError:
        return False
    return True


def blame(instance: Instance, q: float, bounds: Bounds) -> str:
    """Names the first rule that can't be met, and any papers that can't meet it even alone."""
    rules = instance.side_rules
    count = next(n for n in range(1, len(rules) + 1) if not can_meet(rules[:n], instance, bounds))
    rule = rules[count - 1]
    matrix, floors = stacked((rule,), instance.kept)
    matrix, alone = matrix.tocsr(), []
    for row in np.flatnonzero(floors > 0):
        paper, weights = rule.papers[row], matrix[[row]]
        order = np.argsort(-weights.data)
        # The most that this paper could get, if it took its best reviewers first.
        taken = np.diff(
            np.minimum(np.cumsum(bounds.caps.ravel()[weights.indices[order]]), bounds.demand[paper]),
            prepend=0,
        )
        if weights.data[order] @ taken < floors[row] - 1e-9:
            alone.append(paper)
    where = (
        f" for {'paper' if len(alone) == 1 else 'papers'} {listed(instance.paper_names[p] for p in alone)}"
        if len(alone)
        else " within the loads"
    )
    together = " together with the other rules" if count > 1 and can_meet((rule,), instance, bounds) else ""
    at_q = f" at Q = {q:g}" if q < 1 else ""
    return f'The rule "{rule.name}" can\'t be met{where}{at_q}{together}.'
