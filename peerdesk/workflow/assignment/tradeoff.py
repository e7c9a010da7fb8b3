"""Trade-off curves: each method tuned to each of several shares of the best fit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from peerdesk.assign.metrics import Metrics
from peerdesk.assign.planner import Planner
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness

# The ends and the default come first, so that the shape shows early.
_TARGETS = (0.95, 0.8, 1.0, 0.9, 0.98, 0.85, 0.93, 0.99)


@dataclass(frozen=True)
class TradeoffPoint:
    request: Randomness
    metrics: Metrics


def tradeoff_points(planner: Planner, perturbation: str, monitor: Monitor) -> Iterator[TradeoffPoint]:
    """Of PM in this form, and of PLRA."""
    wanted = list(product(_TARGETS, (Randomness("pm", perturbation=perturbation), Randomness("plra"))))
    for index, (target, method) in enumerate(wanted):
        request = replace(method, quality=target)
        try:
            plan = planner.plan(
                request, monitor.part(index / len(wanted), (index + 1) / len(wanted), "Finding the curves")
            )
        except InfeasibleError:
            continue
        yield TradeoffPoint(request, plan.drawn_metrics)


def curves_through(points: Iterable[TradeoffPoint], present: TradeoffPoint) -> dict[str, list[TradeoffPoint]]:
    """The present setting lies on its method's line. Best match is PLRA without a limit."""
    curves: dict[str, list[TradeoffPoint]] = {"PM": [], "PLRA": []}
    others = (each for each in points if each.request != present.request)
    for point in sorted([*others, present], key=lambda each: each.metrics.relative_quality):
        curves["PM" if point.request.method == "pm" else "PLRA"].append(point)
    return curves
