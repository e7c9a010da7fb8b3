"""The panels as they stand now, after any edits to them or to the data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from peerdesk.assign.instance import Instance
from peerdesk.assign.reserves import draw_reserve
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.edits import carried_over
from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted, listed, percent
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.instances import instance_of
from peerdesk.workflow.assignment.rules import missed_rules
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.project import Draw, Project, SeatOrigin


@dataclass(frozen=True)
class Reserve:
    """Who would step in for a reviewer who drops out."""

    reviewer: int
    keeps_q: bool

    def named(self, name: str) -> str:
        return name if self.keeps_q else f"{name} (beyond Q)"


@dataclass(frozen=True, eq=False)
class Panels:
    """Arrays are over the project's present papers and reviewers, which may not be those of the draw."""

    project: Project
    draw: Draw

    @classmethod
    def of(cls, project: Project) -> "Panels":
        assert project.draw is not None
        return cls(project, project.draw)

    @cached_property
    def chosen(self) -> Bools:
        """Without the seats that can no longer stand, so a conflict is never among them."""
        workshop = self.project.workshop
        chosen = np.zeros(workshop.shape, dtype=bool)
        for pair in filter(None, map(workshop.pair_of, self.project.seats)):
            chosen[pair] = True
        return chosen & ~workshop.never_mask

    @cached_property
    def reviewed(self) -> Bools:
        """The seats whose review is in."""
        workshop, reviewed = self.project.workshop, np.zeros_like(self.chosen)
        for review in self.project.reviews:
            if review.grade is not None and (pair := workshop.pair_of((review.paper, review.reviewer))):
                reviewed[pair] = self.chosen[pair]
        return reviewed

    @cached_property
    def lost(self) -> list[IdPair]:
        workshop = self.project.workshop
        return [
            ids for ids in self.project.seats if not ((pair := workshop.pair_of(ids)) and self.chosen[pair])
        ]

    @cached_property
    def instance(self) -> Instance:
        most = self.project.settings.loads.max_load
        instance = instance_of(self.project.workshop, self.project.settings, self.chosen)[0]
        return instance.with_shared(
            "max_load", self.draw.outcome.plan.instance.max_load.shared if most is None else most
        )

    @cached_property
    def room(self) -> Ints:
        room: Ints = self.instance.most - self.chosen.sum(axis=0)
        return room

    @cached_property
    def chances(self) -> Floats:
        """In the draw; 0 for papers and reviewers that came later."""
        return carried_over(
            self.draw.outcome.plan.marginals, self.draw.outcome.workshop, self.project.workshop, 0
        )

    @cached_property
    def misses(self) -> dict[int, list[str]]:
        return missed_rules(self.project.workshop, self.project.settings.rules, self.chosen)

    def reserve_of(self, paper: int) -> Reserve | None:
        instance, workshop, q = self.instance, self.project.workshop, self.draw.outcome.plan.q
        limits = np.full(workshop.shape[1], np.nan) if instance.limits is None else instance.limits[paper]
        is_full = instance.max_load.is_own & (self.room <= 0)
        found = draw_reserve(
            np.where(is_full, -1, instance.similarity[paper]),
            self.chances[paper],
            np.nan_to_num(limits, nan=q),
            ~(self.chosen[paper] | workshop.never_mask[paper] | instance.conflicts[paper]),
            f"{self.draw.seed}/{workshop.papers[paper].id}",
        )
        return Reserve(reviewer=found[0], keeps_q=found[1]) if found else None

    @cached_property
    def damage(self) -> str:
        """What a repair would mend, or empty."""
        workshop, sizes = self.project.workshop, self.chosen.sum(axis=1)
        has_own_maximum = self.instance.max_load.is_own | (self.project.settings.loads.max_load is not None)
        found = {
            "no longer possible": [
                f"paper {paper} with {workshop.reviewer_name(reviewer)}" for paper, reviewer in self.lost
            ],
            "wrong number of reviewers": [
                f"paper {workshop.papers[p].id}" for p in np.flatnonzero(sizes != self.instance.demand)
            ],
            "over the maximum load": [
                workshop.reviewers[r].short_label for r in np.flatnonzero((self.room < 0) & has_own_maximum)
            ],
            "pinned but not assigned": [
                f"paper {workshop.papers[p].id} with {workshop.reviewers[r].short_label}"
                for p, r in np.argwhere(self.instance.kept & ~self.chosen)
            ],
        }
        return " ".join(
            f"{title.capitalize()}: {listed(names, most=4)}." for title, names in found.items() if names
        )

    def is_covered_by_q(self, ids: IdPair) -> bool:
        return self.project.seats[ids] is SeatOrigin.DRAWN and len(self.project.draws) == 1

    @property
    def summary(self) -> str:
        loads, fit = self.chosen.sum(axis=0), float(self.instance.similarity[self.chosen].sum())
        span = f"{loads.min()} to {loads.max()}" if loads.min() < loads.max() else str(loads.max())
        sentence = f"{counted(int(loads.sum()), 'review')}, {span} a reviewer."
        if self.project.is_current(self.draw.outcome) and (best := self.draw.outcome.plan.best_quality()):
            sentence += f" These panels have {percent(fit / best)} of the best possible fit."
        if self.misses:
            sentence += f" Missing a rule: {counted(len(self.misses), 'panel')}."
        return sentence


def sound_panels(project: Project) -> Panels:
    """Panels that are fit to leave PeerDesk."""
    if project.draw is None:
        raise InputError("There are no panels yet. Draw them on the Assign step first.")
    require_draw_allowed(project)
    panels = Panels.of(project)
    if panels.damage:
        raise InputError(f"The panels need a repair first. {panels.damage}")
    return panels
