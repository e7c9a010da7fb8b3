"""Where tight loads leave a repair only poor fits: the smallest extra load, or swaps, that do better."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from peerdesk.assign.planner import POOR_BELOW
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import IdPair, Pair
from peerdesk.workflow.assignment.rules import missed_rules
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import propose_seats, with_leads
from peerdesk.workflow.panels.seat_changes import SeatChange, replacements, swaps, with_seats
from peerdesk.workflow.project import Project

_MOST_EXTRA = 3
_WORTH_A_CHANGE = 0.1
"""As a share of the largest fit."""


@dataclass(frozen=True)
class Repair:
    title: str
    change: SeatChange


def repairs_on_offer(project: Project, monitor: Monitor) -> list[Repair]:
    """The plain repair comes first."""
    plain = propose_seats(project, monitor)
    offers = [
        Repair("Use each paper's reserve if possible, and draw the other new reviewers at random", plain)
    ]
    for extra in range(_MOST_EXTRA + 1):
        better = _improved(project, plain, partial(_replacements, extra=extra), monitor)
        if better and _total_fit(project, better) > _total_fit(project, offers[-1].change):
            offers.append(_with_extra_load(project, better))
            if offers[-1].change.over_load:
                break
    if swapped := _improved(project, plain, _swaps, monitor):
        moved = len(swapped.removed) - len(plain.removed)
        title = (
            f"Also change {counted(moved, 'other pair')}, for a better fit"
            if moved
            else "Swap the new reviewers between their papers, for a better fit"
        )
        offers.append(Repair(title, swapped))
    return [replace(offer, change=with_leads(project, offer.change, monitor)) for offer in offers]


def is_poor(panels: Panels, pair: Pair) -> bool:
    return bool(panels.instance.similarity[pair] < POOR_BELOW * panels.largest_fit)


def _improved(
    project: Project,
    plain: SeatChange,
    ways: Callable[[Panels, Pair], Iterator[SeatChange]],
    monitor: Monitor,
) -> SeatChange | None:
    """With each poor new seat changed in the first of these ways that breaks no rule."""
    workshop, rules = project.workshop, project.settings.rules
    start = after = Panels.of(with_seats(project, plain))
    for ids in plain.added:
        monitor.check()
        if (pair := workshop.pair_of(ids)) is None or not after.chosen[pair] or not is_poor(after, pair):
            continue
        for step in ways(after, pair):
            # A pin stays, and so does the reason for which the repair took a seat away.
            if pair in workshop.kept or not set(step.added).isdisjoint(plain.removed):
                continue
            tried = Panels.of(with_seats(after.project, step))
            missed = missed_rules(workshop, rules, tried.chosen)
            if all(set(how) <= set(after.misses.get(paper, ())) for paper, how in missed.items()):
                after = tried
                break
    if after is start:
        return None
    seats = after.project.seats
    removed = tuple(ids for ids in project.seats if ids not in seats)
    return replace(plain, removed=removed, added=tuple(ids for ids in seats if ids not in project.seats))


def _replacements(panels: Panels, pair: Pair, extra: int) -> Iterator[SeatChange]:
    needed = panels.instance.similarity[pair] + _WORTH_A_CHANGE * panels.largest_fit
    for offer in replacements(panels, *pair):
        if offer.fit >= needed and offer.room is not None and offer.room + extra > 0:
            yield offer.change


def _swaps(panels: Panels, pair: Pair) -> Iterator[SeatChange]:
    """Neither paper may be left as badly off as this one is, and no review that is in may be given up."""
    fit = panels.instance.similarity
    needed = fit[pair] + _WORTH_A_CHANGE * panels.largest_fit
    for offer in swaps(panels, *pair):
        gained, lost = (_pairs(panels.project, ids) for ids in (offer.change.added, offer.change.removed))
        adds_fit = sum(fit[each] for each in gained) > sum(fit[each] for each in lost)
        is_better = adds_fit or not any(is_poor(panels, each) for each in gained)
        if (
            is_better
            and all(fit[each] >= needed for each in gained)
            and not any(map(panels.reviewed.item, lost))
        ):
            yield offer.change


def _pairs(project: Project, pairs: tuple[IdPair, ...]) -> list[Pair]:
    return [pair for ids in pairs if (pair := project.workshop.pair_of(ids))]


def _total_fit(project: Project, change: SeatChange) -> float:
    after = Panels.of(with_seats(project, change))
    return round(float(after.instance.similarity[after.chosen].sum()), 9)


def _with_extra_load(project: Project, change: SeatChange) -> Repair:
    workshop, room = project.workshop, Panels.of(with_seats(project, change)).room
    over = [pair for pair in _pairs(project, change.added) if room[pair[1]] < 0]
    if not over:
        return Repair("Choose the best-fitting reviewers who can take another paper, without a draw", change)
    names = listed(dict.fromkeys(workshop.names[reviewer] for _, reviewer in over), most=3)
    most = -min(int(room[reviewer]) for _, reviewer in over)
    title = f"Let {names} go {counted(most, 'paper')} over the maximum, for a better fit"
    return Repair(title, replace(change, over_load=tuple(map(workshop.ids_of, over))))
