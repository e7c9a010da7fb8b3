"""Three plain choices of randomness, each with what it costs and what it buys on the chair's own data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.model.wording import percent
from peerdesk.workflow.assignment.assigning import lowest_q_of, solve_assignment
from peerdesk.workflow.assignment.words import cap_of
from peerdesk.workflow.project import Project

BEST_FIT, BALANCED, HARD_TO_CHEAT = PRESET_NAMES = "Best fit first", "Balanced", "Hard to cheat"
_HARD_Q = 0.5
_BEST_FIT_SHARE, _HARD_SHARE = 0.99, 0.85


@dataclass(frozen=True)
class Preset:
    name: str
    request: Randomness | None
    """None if this data doesn't allow it."""
    words: str = "The loads and rules are too tight."


def presets_for(project: Project, monitor: Monitor) -> Iterator[Preset]:
    """The project has an outcome, whose planner they share."""
    assert project.outcome is not None
    balanced, cap = _tried(project, BALANCED, Randomness(), monitor)
    yield balanced
    if cap <= _HARD_Q:
        # With many good reviewers for each paper, the default is stricter than that already.
        request = Randomness(quality=_HARD_SHARE)
    else:
        request = Randomness(q=max(_HARD_Q, lowest_q_of(project.outcome, monitor) or 1))
    hard, hard_cap = _tried(project, HARD_TO_CHEAT, request, monitor)
    yield hard if hard_cap < 1 else Preset(HARD_TO_CHEAT, None)
    yield _tried(project, BEST_FIT, Randomness(quality=_BEST_FIT_SHARE), monitor)[0]


def _tried(project: Project, name: str, request: Randomness, monitor: Monitor) -> tuple[Preset, float]:
    try:
        outcome = solve_assignment(
            replace(project, settings=replace(project.settings, randomness=request)), monitor
        )
    except InfeasibleError:
        return Preset(name, None), 1
    cap = cap_of(outcome)
    share = percent(outcome.plan.metrics.relative_quality)
    return Preset(name, request, f"{share} of the best fit, and Q is {percent(cap)}"), cap
