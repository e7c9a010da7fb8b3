"""`peerdesk.solve`: checks a caller's arrays, and wraps the plan in its small public face."""

import numpy as np
from numpy.typing import ArrayLike

from peerdesk.assign.even_share import with_even_loads
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.metrics import Metrics
from peerdesk.assign.plan import Plan
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import DEFAULT_Q_SLACK, LARGEST_COUNT, Randomness


class PublicPlan:
    """The probability of every pairing, and assignments drawn from them."""

    def __init__(self, plan: Plan, q: float | Floats) -> None:
        self._plan = plan
        self.marginals = plan.marginals
        self.q = q
        self.strength = plan.strength
        self.solver = plan.solver

    @property
    def metrics(self) -> Metrics:
        return self._plan.metrics

    def draw(self, seed: str | int) -> Bools:
        """One assignment, papers by reviewers. 7 and "7" are the same seed."""
        return self._plan.draw(seed)


def solve(
    similarity: ArrayLike,
    per_paper: ArrayLike = 3,
    max_load: ArrayLike | None = 6,
    min_load: ArrayLike | None = 0,
    conflicts: ArrayLike | None = None,
    method: str = "pm",
    q: ArrayLike | None = None,
    perturbation: str = "quadratic",
    strength: float | None = None,
    quality: float | None = None,
    q_slack: float = DEFAULT_Q_SLACK,
    *,
    kept: ArrayLike | None = None,
) -> PublicPlan:
    """Find the probability that each reviewer gets each paper. See docs/reference.md."""
    scores = _numbers("similarity", similarity)
    if scores.ndim != 2 or not scores.size:
        raise InputError(f"similarity must be a papers x reviewers array, but its shape is {scores.shape}.")
    papers, reviewers = scores.shape
    conflict_mask = _mask("conflicts", conflicts, scores.shape)
    scores[conflict_mask] = 0
    _require("similarity", scores, np.isfinite(scores) & (scores >= 0), "a number of 0 or more")
    shared_q, limits = _split_q(q, scores.shape)
    request = Randomness(method, shared_q, perturbation, strength, quality, q_slack)
    instance = Instance(
        similarity=scores,
        conflicts=conflict_mask,
        kept=_mask("kept", kept, scores.shape),
        limits=limits,
        per_paper=_counts("per_paper", per_paper, papers),
        min_load=_counts("min_load", 0 if min_load is None else min_load, reviewers),
        max_load=_counts("max_load", papers if max_load is None else max_load, reviewers),
        paper_names=tuple(map(str, range(papers))),
        reviewer_names=tuple(map(str, range(reviewers))),
    )
    if max_load is None:
        least = None if min_load is None else instance.min_load.shared
        instance = with_even_loads(instance, shared_q or 1.0, least, None, Monitor())
    else:
        least_loads = instance.min_load.values
        _require("min_load", least_loads, least_loads <= instance.max_load.values, "at most max_load")
    plan = Planner(instance).plan(request, Monitor())
    return PublicPlan(plan, plan.q if limits is None or method == "best" else _numbers("q", q))


def _numbers(name: str, values: object) -> Floats:
    try:
        if np.iscomplexobj(values):  # type: ignore[arg-type]
            raise TypeError("it holds complex numbers")
        return np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a number or an array of numbers: {error}.") from None


def _require(name: str, values: ArrayLike, valid: Bools, wanted: str) -> None:
    if not valid.all():
        index = tuple(int(i) for i in np.argwhere(~valid)[0])
        place = f"[{', '.join(map(str, index))}]" if index else ""
        raise InputError(f"{name}{place} is {np.asarray(values)[index]:g}, but must be {wanted}.")


def _mask(name: str, values: ArrayLike | None, shape: tuple[int, ...]) -> Bools:
    if values is None:
        return np.zeros(shape, dtype=bool)
    is_mask = isinstance(values, np.ndarray) and values.dtype == bool
    flags = np.asarray(values) if is_mask else _numbers(name, values)
    if flags.shape != shape:
        raise InputError(f"{name} has shape {flags.shape}, but similarity has shape {shape}.")
    _require(name, flags, (flags == 0) | (flags == 1), "true or false")
    return flags.astype(bool)


def _counts(name: str, values: ArrayLike, length: int) -> Counts:
    counts = _numbers(name, values)
    if counts.ndim and counts.shape != (length,):
        raise InputError(f"{name} must be one number or {length} numbers, but its shape is {counts.shape}.")
    is_count = (counts >= 0) & (counts <= LARGEST_COUNT) & (counts == np.rint(counts))
    _require(name, counts, is_count, f"a whole number from 0 to {LARGEST_COUNT:,}")
    if counts.ndim:
        return Counts(0, counts.astype(np.int64))
    return Counts(int(counts), np.full(length, NOT_SET))


def _split_q(q: ArrayLike | None, shape: tuple[int, ...]) -> tuple[float | None, Floats | None]:
    """The shared Q and the pairs' own limits."""
    if q is None:
        return None, None
    caps = _numbers("q", q)
    if not caps.ndim:
        return float(caps), None
    _require("q", caps, (caps >= 0) & (caps <= 1), "between 0 and 1")
    try:
        return 1.0, np.broadcast_to(caps, shape)
    except ValueError:
        raise InputError(f"q has shape {caps.shape}, but similarity has shape {shape}.") from None
