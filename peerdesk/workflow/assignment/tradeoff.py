"""Trade-off curves: each method tuned to each of several shares of the best fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from peerdesk.assign.metrics import Metrics
from peerdesk.assign.planner import Planner
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness

CURVES = {"PM": ("pm", "quadratic"), "PLRA": ("plra", "quadratic"), "PM, exponential": ("pm", "exponential")}
# The ends and the default come first, so that the shape shows early.
_TARGETS = (0.95, 0.8, 1.0, 0.9, 0.98, 0.85, 0.93, 0.99)


@dataclass(frozen=True)
class TradeoffPoint:
    curve: str
    request: Randomness
    metrics: Metrics


def tradeoff_points(planner: Planner, monitor: Monitor) -> Iterator[TradeoffPoint]:
    wanted = list(product(_TARGETS, CURVES.items()))
    for index, (target, (curve, (method, perturbation))) in enumerate(wanted):
        request = Randomness(method, perturbation=perturbation, quality=target)
        try:
            plan = planner.plan(
                request, monitor.part(index / len(wanted), (index + 1) / len(wanted), "Finding the curves")
            )
        except InfeasibleError:
            continue
        yield TradeoffPoint(curve, request, plan.drawn_metrics)
