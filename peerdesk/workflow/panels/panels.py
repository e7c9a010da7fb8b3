"""The panels as they stand now, after any edits to them or to the data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from peerdesk.assign.feasibility import is_feasible, smallest_feasible_q
from peerdesk.assign.instance import Instance
from peerdesk.assign.plan import Plan
from peerdesk.assign.planner import Planner
from peerdesk.assign.reserves import draw_reserve
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.edits import carried_over
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.model.wording import counted, listed, percent
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.instances import instance_of
from peerdesk.workflow.assignment.rules import missed_rules
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.project import Draw, LeadRule, Project, Reserve, SeatOrigin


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
        """Without the seats that can no longer stand, so a certain conflict is never among them."""
        return (self._seated & ~self.project.workshop.closed_mask) | self.finished_before_leaving

    @cached_property
    def is_on_top(self) -> Bools:
        return self.project.workshop.are_among(self.project.workshop.on_top)

    @cached_property
    def is_elsewhere(self) -> Bools:
        return self.project.workshop.are_among(self.project.workshop.elsewhere)

    @cached_property
    def _seated(self) -> Bools:
        workshop = self.project.workshop
        seated = np.zeros(workshop.shape, dtype=bool)
        for pair in filter(None, map(workshop.pair_of, self.project.seats)):
            seated[pair] = True
        return seated

    @cached_property
    def finished_before_leaving(self) -> Bools:
        """A reviewer who drops out keeps the seats whose review is in."""
        closed = self._seated & self.project.workshop.closed_mask
        return closed & self.reviewed if closed.any() else closed

    @cached_property
    def _graded(self) -> Bools:
        workshop, graded = self.project.workshop, np.zeros_like(self._seated)
        for review in self.project.reviews:
            if review.grade is not None and (pair := workshop.pair_of((review.paper, review.reviewer))):
                graded[pair] = True
        return graded & ~workshop.forbidden_mask

    @cached_property
    def reviewed(self) -> Bools:
        """The seats that still stand and whose review is in."""
        return self._graded & self._seated

    @cached_property
    def could_stand_in(self) -> Bools:
        """The reviews that count, by people who are not on the paper's panel."""
        return self._graded & ~(self._seated | self.lead_mask | self.project.workshop.conflict_mask)

    @cached_property
    def lost(self) -> list[IdPair]:
        workshop = self.project.workshop
        return [
            ids
            for ids in self.project.seats_in_force
            if not ((pair := workshop.pair_of(ids)) and self.chosen[pair])
            and ids[0] not in workshop.elsewhere
        ]

    @cached_property
    def instance(self) -> Instance:
        workshop, most = self.project.workshop, self.project.settings.loads.max_load
        instance = instance_of(workshop, self.project.settings, self.chosen)[0]
        # An extra review comes on top of what the paper needs, so it fills nobody's gap.
        usual = self.project.settings.loads.per_paper
        needed = [usual if each.reviews_needed is None else each.reviews_needed for each in workshop.papers]
        with_extras = np.maximum(needed + self.extra.sum(axis=1), instance.demand)
        own = np.where(self.extra.any(axis=1) & ~self.is_elsewhere, with_extras, instance.per_paper.own)
        instance = replace(instance, per_paper=replace(instance.per_paper, own=own))
        return instance.with_shared(
            "max_load", self.draw.outcome.plan.instance.max_load.shared if most is None else most
        )

    @cached_property
    def room(self) -> Ints:
        room: Ints = self.instance.most - self.chosen[~self.is_on_top].sum(axis=0) - self.used_on_top
        return room

    @cached_property
    def used_on_top(self) -> Ints:
        """The seats on top count for a maximum that a reviewer gave, and for no other."""
        has_own = [bool(each.max_load) for each in self.project.workshop.reviewers]
        left = np.maximum(self.instance.most - self.chosen[~self.is_on_top].sum(axis=0), 0)
        return np.asarray(np.minimum(self.chosen[self.is_on_top].sum(axis=0), left) * has_own)

    @cached_property
    def over_the_load(self) -> Bools:
        return self._chosen_among(
            ids for ids, origin in self.project.seats.items() if origin.is_over_the_load
        )

    @cached_property
    def extra(self) -> Bools:
        return self._chosen_among(ids for ids, origin in self.project.seats.items() if origin.is_extra)

    def _chosen_among(self, seats: Iterable[IdPair]) -> Bools:
        mask = np.zeros_like(self.chosen)
        for pair in filter(None, map(self.project.workshop.pair_of, seats)):
            mask[pair] = self.chosen[pair]
        return mask

    @cached_property
    def agreed_overload(self) -> Ints:
        """How far the chair has knowingly put each reviewer over their maximum."""
        return np.asarray(np.clip(-self.room, 0, self.over_the_load.sum(axis=0)))

    @cached_property
    def largest_fit(self) -> float:
        return float(self.instance.similarity.max(initial=0))

    @cached_property
    def chances(self) -> Floats:
        """In the draw; 0 for papers and reviewers that came later."""
        return carried_over(
            self.draw.outcome.plan.marginals, self.draw.outcome.workshop, self.project.workshop, 0
        )

    @cached_property
    def misses(self) -> dict[int, list[str]]:
        return missed_rules(self.project.workshop, self.project.settings.rules, self.chosen)

    @cached_property
    def leads(self) -> dict[int, int]:
        """By paper, without the leads that can no longer stand."""
        workshop, may_lead = self.project.workshop, self._has_the_rank_to_lead
        pairs = filter(None, map(workshop.pair_of, self.project.leads.items()))
        return dict(pair for pair in pairs if may_lead[pair] and not workshop.closed_mask[pair])

    @cached_property
    def lead_mask(self) -> Bools:
        mask = np.zeros_like(self.chosen)
        mask[list(self.leads), list(self.leads.values())] = True
        return mask

    @cached_property
    def may_become_lead(self) -> Bools:
        return self._has_the_rank_to_lead & ~self.project.workshop.never_mask & ~self.instance.conflicts

    @cached_property
    def _has_the_rank_to_lead(self) -> Bools:
        if self.project.lead_rule is LeadRule.SENIOR:
            is_senior = np.array([each.senior for each in self.project.workshop.reviewers], dtype=bool)
            return np.asarray(~self.chosen & is_senior & (self.instance.demand > 0)[:, None])
        return self.chosen if self.project.lead_rule is LeadRule.PANEL else np.zeros_like(self.chosen)

    @cached_property
    def papers_led(self) -> Ints:
        led: Ints = self.lead_mask.sum(axis=0)
        return led

    def led_by(self, reviewer: int) -> list[int]:
        return sorted(paper for paper, lead in self.leads.items() if lead == reviewer)

    @cached_property
    def awaiting_a_lead(self) -> list[int]:
        return [
            paper
            for paper in np.flatnonzero(self.may_become_lead.any(axis=1)).tolist()
            if paper not in self.leads and not self.is_elsewhere[paper]
        ]

    def best_fit_first(self, paper: int) -> list[int]:
        reviewers: list[int] = np.flatnonzero(self.chosen[paper]).tolist()
        return sorted(reviewers, key=lambda reviewer: -self.instance.similarity[paper, reviewer])

    def reserve_of(self, paper: int) -> Reserve | None:
        """The one who was named before, for as long as they can take the paper."""
        if self.is_elsewhere[paper]:
            return self.project.reserves.get(self.project.workshop.papers[paper].id)
        instance, workshop, q = self.instance, self.project.workshop, self.draw.outcome.plan.q
        is_taken = self.chosen[paper] | self.lead_mask[paper]
        is_free = ~(is_taken | workshop.never_mask[paper] | instance.conflicts[paper])
        is_full = instance.max_load.is_own & (self.room <= 0)
        if named := self.project.reserves.get(workshop.papers[paper].id):
            position = workshop.reviewer_positions.get(named.reviewer)
            if position is not None and is_free[position] and not is_full[position]:
                return named
        limits = np.full(workshop.shape[1], np.nan) if instance.limits is None else instance.limits[paper]
        found = draw_reserve(
            np.where(is_full, -1, instance.similarity[paper]),
            self.chances[paper],
            np.nan_to_num(limits, nan=q),
            is_free,
            f"{self.draw.seed}/{workshop.papers[paper].id}",
        )
        return Reserve(reviewer=workshop.reviewers[found[0]].id, keeps_q=found[1]) if found else None

    @property
    def named_reserves(self) -> dict[str, Reserve]:
        papers = self.project.workshop.paper_positions.items()
        named = {id_: reserve for id_, paper in papers if (reserve := self.reserve_of(paper))}
        return {
            id_: each for id_, each in self.project.reserves.items() if self.project.chairs.is_anothers(id_)
        } | named

    def remarks_on(self, reserve: Reserve) -> str:
        remarks = [] if reserve.keeps_q else ["not covered by Q"]
        if self.room[self.project.workshop.reviewer_positions[reserve.reviewer]] <= 0:
            remarks.append("has a full load")
        return ", ".join(remarks)

    def q_for(self, instance: Instance, monitor: Monitor) -> float:
        """The draw's own Q, raised if it must be."""
        q = self.draw.outcome.plan.q
        return q if is_feasible(instance, q) else smallest_feasible_q(instance, monitor) or 1.0

    def best_within_q(self, instance: Instance, monitor: Monitor) -> Plan:
        """PM would spread the chances over poor fits too, since few people have room."""
        method = "best" if self.draw.outcome.method == "best" else "plra"
        return Planner(instance).plan(Randomness(method, self.q_for(instance, monitor)), monitor)

    def secret_seed(self, purpose: str) -> str:
        """Another chair knows the draw's seed, and could work out whatever follows from it alone."""
        return f"{self.draw.seed}/{purpose} {len(self.project.events)}{self.project.chairs.secret}"

    @cached_property
    def damage(self) -> str:
        """What a repair would mend, or empty."""
        workshop, sizes = self.project.workshop, self.chosen.sum(axis=1)
        has_own_maximum = self.instance.max_load.is_own | (self.project.settings.loads.max_load is not None)
        is_over = (self.room + self.agreed_overload < 0) & has_own_maximum
        is_over &= self.chosen[~self.is_on_top & ~self.is_elsewhere].any(axis=0)
        as_drawn = self.draw.outcome.workshop
        emptied = {paper for paper, _ in self.lost}
        removed = dict.fromkeys(paper for paper, _ in self.lost if paper not in workshop.paper_positions)
        found = {
            "These were removed after the draw": list(map(as_drawn.paper_phrase, removed)),
            "These pairs are no longer possible": [
                workshop.pair_phrase(ids)
                if ids[1] in workshop.reviewer_positions
                else as_drawn.pair_phrase(ids)
                for ids in self.lost
                if ids[0] not in removed
            ],
            "These have too many or too few reviewers": [
                workshop.paper_phrase(id_)
                for p in np.flatnonzero(sizes != self.instance.demand)
                if (id_ := workshop.papers[p].id) not in emptied
            ],
            "These reviewers are over their maximum load": [
                workshop.names[r] for r in np.flatnonzero(is_over)
            ],
            "These pairs are pinned but not assigned": [
                workshop.pair_phrase(workshop.ids_of((p, r)))
                for p, r in np.argwhere(self.instance.kept & ~self.chosen)
            ],
            "These have no lead": [
                workshop.paper_phrase(id_)
                for p in self.awaiting_a_lead
                if (id_ := workshop.papers[p].id) not in emptied
            ],
        }
        return " ".join(f"{title}: {listed(names, most=2)}." for title, names in found.items() if names)

    def is_covered_by_q(self, ids: IdPair) -> bool:
        return self.project.seats[ids] is SeatOrigin.DRAWN and len(self.project.draws) == 1

    @property
    def share_of_best_fit(self) -> float | None:
        """None once the data or settings are no longer those of the draw."""
        if not (
            self.project.is_current(self.draw.outcome) and (best := self.draw.outcome.plan.best_quality())
        ):
            return None
        return (
            float(self.instance.similarity[self.chosen & ~self.extra & ~self.is_on_top[:, None]].sum()) / best
        )

    @property
    def summary(self) -> str:
        loads = self.chosen.sum(axis=0)
        serving = loads[[each.takes_papers for each in self.project.workshop.reviewers]]
        least, most = (serving.min(), serving.max()) if len(serving) else (0, 0)
        span = f"{least} to {most} papers" if least < most else counted(int(most), "paper")
        who = "Each remaining reviewer" if len(serving) < len(loads) else "Each reviewer"
        sentence = f"{who} has {span}, {int(loads.sum()):,} in all."
        if (share := self.share_of_best_fit) is not None:
            sentence += f" These panels have {percent(share)} of the best possible fit."
        if self.misses:
            sentence += f" A panel rule is not met for {counted(len(self.misses), 'paper')}."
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
