"""Changes to the panels: those on offer for a seat, and applying one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from peerdesk.model.errors import InputError
from peerdesk.model.workshop import Bid, IdPair
from peerdesk.workflow.data.editing import set_limit, set_pair, set_pinned
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.who_to_tell import news_between
from peerdesk.workflow.project import Event, Project, SeatOrigin

_MOST_SWAPS = 100


@dataclass(frozen=True)
class SeatChange:
    title: str
    removed: tuple[IdPair, ...]
    added: tuple[IdPair, ...]
    origin: SeatOrigin = SeatOrigin.BY_HAND
    leads: tuple[IdPair, ...] = ()
    """Each takes the place of its paper's lead."""
    over_load: tuple[IdPair, ...] = ()
    """The added seats that the chair agrees to although they exceed a maximum load."""


@dataclass(frozen=True)
class Offer:
    change: SeatChange
    who: str
    fit: float
    """The newcomer's fit for this paper."""
    room: int | None = None
    papers_led: int | None = None
    bid: str = ""
    swapped_paper: str = ""
    warning: str = ""
    """About the other half of a swap."""


def replacements(panels: Panels, paper: int, reviewer: int | None) -> list[Offer]:
    """Who could take this seat, or an extra one. Those with room come first, by fit and then by room."""
    workshop, fit, room = panels.project.workshop, panels.instance.similarity[paper], panels.room
    free = ~(panels.chosen[paper] | panels.lead_mask[paper] | workshop.never_mask[paper])
    leaving = () if reviewer is None else (workshop.ids_of((paper, reviewer)),)
    return [
        Offer(
            SeatChange("Replaced" if leaving else "Added", leaving, (workshop.ids_of((paper, r)),)),
            workshop.names[r],
            fit[r],
            int(room[r]),
            bid=workshop.bid_word(paper, r),
        )
        for r in np.lexsort((-room, -fit, room <= 0)).tolist()
        if free[r]
    ]


def swaps(panels: Panels, paper: int, reviewer: int) -> list[Offer]:
    """Trades that leave every load as it is, best total fit first."""
    workshop, fit = panels.project.workshop, panels.instance.similarity
    free = ~(panels.chosen | workshop.never_mask)
    # A trade with a paper that comes on top would change the loads.
    can_trade = ~panels.is_elsewhere & (panels.is_on_top == panels.is_on_top[paper])
    movable = panels.chosen & ~workshop.kept_mask & can_trade[:, None]
    papers, people = np.nonzero(movable & free[paper] & free[:, [reviewer]])
    order = np.argsort(fit[papers, people] - fit[paper, people] - fit[papers, reviewer], kind="stable")[
        :_MOST_SWAPS
    ]
    ids = workshop.ids_of

    def warning(other: int) -> str:
        if workshop.bid_word(other, reviewer) != Bid.NO.word:
            return ""
        # The name comes last, since the list is narrow.
        return f'⚑ Paper {workshop.papers[other].id}: bid "no" by {workshop.names[reviewer]}'

    return [
        Offer(
            SeatChange(
                "Swapped", (ids((paper, reviewer)), ids((p, r))), (ids((paper, r)), ids((p, reviewer)))
            ),
            workshop.names[r],
            fit[paper, r],
            swapped_paper=workshop.papers[p].label,
            warning=warning(p),
            bid=workshop.bid_word(paper, r),
        )
        for p, r in zip(papers[order].tolist(), people[order].tolist(), strict=True)
    ]


def apply_seat_change(project: Project, change: SeatChange) -> Project:
    if change.origin is SeatOrigin.REPAIRED:
        project = with_abstentions_closed(project)
    workshop, before = project.workshop, Panels.of(project)
    for ids in (*change.added, *change.leads):
        if ids[0] in workshop.elsewhere:
            raise InputError(f"Your co-chair chooses the reviewers of {workshop.paper_phrase(ids[0])}.")
        pair = workshop.pair_of(ids)
        if pair is None or (
            workshop.never_mask[pair] and not (before.could_stand_in[pair] or before.instance.kept[pair])
        ):
            raise InputError(
                f"You can't have {workshop.pair_phrase(ids)}, because that pair is a conflict or forbidden."
            )
    for ids in change.removed:
        if (pair := workshop.pair_of(ids)) in workshop.kept and pair and not workshop.closed_mask[pair]:
            raise InputError(f"You have pinned {workshop.pair_phrase(ids)}. Unpin that pair first.")
    panels = Panels.of(with_seats(project, change))
    if change.origin is SeatOrigin.BY_HAND and (over := over_the_load(panels, change.added)):
        panels = Panels.of(with_seats(project, replace(change, over_load=over)))
    leads = {
        paper: lead
        for paper, lead in project.leads.items()
        if paper in workshop.withdrawn or paper in workshop.elsewhere
    }
    leads |= map(workshop.ids_of, panels.leads.items())
    changed = replace(panels.project, leads=leads, reserves=panels.named_reserves)
    return replace(changed, events=(*project.events, Event.now(change.title, news_between(project, changed))))


def with_abstentions_closed(project: Project) -> Project:
    """Until a repair, an abstention keeps its seat, since the chair may be content with the other reviews."""
    workshop = project.workshop
    for ids in ((each.paper, each.reviewer) for each in project.reviews if each.abstained):
        pair = workshop.pair_of(ids)
        if pair and not workshop.forbidden_mask[pair] and ids[0] not in workshop.elsewhere:
            project = set_pair(project, ids, limit="0")
    return project


def over_the_load(panels: Panels, seats: Iterable[IdPair]) -> tuple[IdPair, ...]:
    positions = panels.project.workshop.reviewer_positions
    return tuple(ids for ids in seats if panels.room[positions[ids[1]]] < 0)


def with_seats(project: Project, change: SeatChange) -> Project:
    """To see what a change would give. It checks nothing, and records nothing."""
    seats = {ids: origin for ids, origin in project.seats.items() if ids not in change.removed}
    over = SeatOrigin.EXTRA_OVER_LOAD if change.origin.is_extra else SeatOrigin.OVER_LOAD
    seats |= dict.fromkeys(change.added, change.origin) | dict.fromkeys(change.over_load, over)
    if not change.origin.is_extra:
        seats |= {ids: SeatOrigin.ON_TOP for ids in change.added if ids[0] in project.workshop.on_top}
    return replace(project, seats=seats, leads={**project.leads, **dict(change.leads)})


def pin(project: Project, ids: IdPair, pinned: bool) -> Project:
    event = Event.now(f"{'Pinned' if pinned else 'Unpinned'} {project.workshop.pair_phrase(ids)}")
    return replace(set_pinned(project, ids, pinned), events=(*project.events, event))


def forbid(project: Project, ids: IdPair) -> Project:
    """Empty this seat, and never fill it with this reviewer again."""
    return apply_seat_change(
        set_limit(set_pinned(project, ids, False), ids, "0"), SeatChange("Forbidden", (ids,), ())
    )
