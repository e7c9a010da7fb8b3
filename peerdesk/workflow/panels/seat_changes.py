"""Changes to the panels: those on offer for a seat, and applying one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from peerdesk.model.errors import InputError
from peerdesk.model.wording import listed
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.data.editing import set_limit, set_pinned
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Event, Project, SeatOrigin

_MOST_SWAPS = 100


@dataclass(frozen=True)
class SeatChange:
    title: str
    removed: tuple[IdPair, ...]
    added: tuple[IdPair, ...]
    origin: SeatOrigin = SeatOrigin.BY_HAND


@dataclass(frozen=True)
class Offer:
    change: SeatChange
    who: str
    fit: float
    """The newcomer's fit for this paper."""
    room: int | None = None


def replacements(panels: Panels, paper: int, reviewer: int | None) -> list[Offer]:
    """Who could take this seat, or an extra one. Those with room come first, by fit and then by room."""
    workshop, fit, room = panels.project.workshop, panels.instance.similarity[paper], panels.room
    free = ~(panels.chosen[paper] | workshop.never_mask[paper])
    leaving = () if reviewer is None else (workshop.ids_of((paper, reviewer)),)
    return [
        Offer(
            SeatChange("Replaced" if leaving else "Added", leaving, (workshop.ids_of((paper, r)),)),
            workshop.reviewers[r].short_label,
            fit[r],
            int(room[r]),
        )
        for r in np.lexsort((-room, -fit, room <= 0)).tolist()
        if free[r]
    ]


def swaps(panels: Panels, paper: int, reviewer: int) -> list[Offer]:
    """Trades that leave every load as it is, best total fit first."""
    workshop, fit = panels.project.workshop, panels.instance.similarity
    free = ~(panels.chosen | workshop.never_mask)
    papers, people = np.nonzero(panels.chosen & ~workshop.kept_mask & free[paper] & free[:, [reviewer]])
    order = np.argsort(fit[papers, people] - fit[paper, people] - fit[papers, reviewer], kind="stable")[
        :_MOST_SWAPS
    ]
    ids = workshop.ids_of
    return [
        Offer(
            SeatChange(
                "Swapped", (ids((paper, reviewer)), ids((p, r))), (ids((paper, r)), ids((p, reviewer)))
            ),
            f"{workshop.reviewers[r].short_label}, from {workshop.papers[p].id}",
            fit[paper, r],
        )
        for p, r in zip(papers[order].tolist(), people[order].tolist(), strict=True)
    ]


def apply_seat_change(project: Project, change: SeatChange) -> Project:
    workshop = project.workshop
    for ids in change.added:
        if (pair := workshop.pair_of(ids)) is None or workshop.never_mask[pair]:
            raise InputError(
                f"Paper {ids[0]} can't go to {workshop.reviewer_label(ids[1])}: it is a conflict, or "
                f"forbidden."
            )
    for ids in change.removed:
        if (pair := workshop.pair_of(ids)) in workshop.kept and pair and not workshop.never_mask[pair]:
            raise InputError(
                f"Paper {ids[0]} is pinned to {workshop.reviewer_label(ids[1])}. Unpin it first."
            )
    seats = {ids: origin for ids, origin in project.seats.items() if ids not in change.removed}
    event = Event.now(change.title, who_to_tell(project, change))
    return replace(
        project, seats=seats | dict.fromkeys(change.added, change.origin), events=(*project.events, event)
    )


def pin(project: Project, ids: IdPair, pinned: bool) -> Project:
    event = Event.now(f"{'Pinned' if pinned else 'Unpinned'} {' with '.join(ids)}")
    return replace(set_pinned(project, ids, pinned), events=(*project.events, event))


def forbid(project: Project, ids: IdPair) -> Project:
    """Empty this seat, and never fill it with this reviewer again."""
    return apply_seat_change(
        set_limit(set_pinned(project, ids, False), ids, "0"), SeatChange("Forbidden", (ids,), ())
    )


def who_to_tell(project: Project, change: SeatChange) -> tuple[tuple[str, str], ...]:
    """Each reviewer whose papers change, with what to tell them."""
    news = []
    for reviewer in dict.fromkeys(reviewer for _, reviewer in (*change.added, *change.removed)):
        gained, lost = (
            [paper for paper, who in pairs if who == reviewer] for pairs in (change.added, change.removed)
        )
        parts = []
        if gained:
            parts.append(f"Please review {_named(gained, project.workshop)}.")
        if lost:
            parts.append(f"No need to review {_named(lost, project.workshop)}.")
        news.append((project.workshop.reviewer_label(reviewer), " ".join(parts)))
    return tuple(news)


def _named(papers: Sequence[str], workshop: Workshop) -> str:
    """With their titles, since a reviewer may never have seen the numbers."""
    names = []
    for id_ in papers:
        title = workshop.title_of(id_)
        names.append(f"paper {id_} ({title})" if title else f"paper {id_}")
    return listed(names, most=99)
