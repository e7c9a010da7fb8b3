"""One more review for the papers where it matters most. No earlier seat changes."""

import math
from collections.abc import Sequence

import numpy as np

from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.model.arrays import Bools, Ints
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.assignment.rules import shared_affiliations
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.lines import allotment
from peerdesk.workflow.panels.panels import Panels, sound_panels
from peerdesk.workflow.panels.repairing import Repair, worth_offering
from peerdesk.workflow.panels.seat_changes import SeatChange
from peerdesk.workflow.project import Project, SeatOrigin
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.reviews.missing_reviews import SeatState, awaiting_an_extra_review, tallies

USUAL_SHARE = 0.15
"""Of the reviews that are in."""
_IF_LATE = 0.5
"""Somebody who still owes a review counts as this much of their fit."""


def papers_in_most_doubt(project: Project, ranking: Ranking) -> list[str]:
    """First the one whose chance of being above the acceptance line is nearest a half."""
    distances = dict(
        each for line in allotment(project, ranking).acceptance_lines for each in line.distances(ranking)
    )
    settled = awaiting_an_extra_review(project).union(decided(project), project.workshop.elsewhere)
    return [paper for paper in sorted(distances, key=distances.__getitem__) if paper not in settled]


def more_reviews_on_offer(project: Project, papers: Sequence[str], monitor: Monitor) -> list[Repair]:
    """One proposal, and the same with one extra paper a person if that is clearly better."""
    if not papers:
        raise InputError("No undecided paper is near an acceptance line.")
    if project.draw is None:
        raise InputError(
            "PeerDesk did not draw your panels, so please ask the reviewers yourself. These papers need one "
            f"more review most: {project.workshop.papers_phrase(papers, 30)}."
        )
    panels = sound_panels(project)
    plain, extra = (_drawn(panels, papers, more, monitor.part(more / 2, (more + 1) / 2)) for more in (0, 1))
    return worth_offering(project, plain, extra)


def _drawn(panels: Panels, papers: Sequence[str], extra: int, monitor: Monitor) -> Repair:
    project, workshop = panels.project, panels.project.workshop
    wanted = [workshop.paper_positions[paper] for paper in papers]
    room, barred = _room(panels, len(wanted), extra), _barred(panels)
    is_late = np.array([bool(tally[SeatState.MISSING]) for tally in tallies(project)[1]])
    weights = panels.instance.similarity * np.where(is_late, _IF_LATE, 1)

    def problem(rows: list[int]) -> Instance:
        limits = panels.instance.limits
        return Instance(
            similarity=weights[rows],
            conflicts=barred[rows],
            kept=np.zeros_like(barred[rows]),
            limits=None if limits is None else limits[rows],
            per_paper=Counts(1, np.full(len(rows), NOT_SET)),
            min_load=Counts(0, np.full(len(room), NOT_SET)),
            max_load=Counts(0, room),
            paper_names=tuple(panels.instance.paper_names[row] for row in rows),
            reviewer_names=panels.instance.reviewer_names,
        )

    served = wanted
    if not is_feasible(problem(wanted), 1.0):
        # In this order, so that the papers in most doubt get the people who have room.
        served = []
        for row in monitor.over(wanted):
            if is_feasible(problem([*served, row]), 1.0):
                served.append(row)
    pairs, q, fit = [], panels.draw.outcome.plan.q, 0.0
    if served:
        plan = panels.best_within_q(problem(served), monitor)
        chosen = plan.draw(panels.secret_seed("more"))
        pairs, q = [(served[row], int(reviewer)) for row, reviewer in np.argwhere(chosen)], plan.q
        fit = float((panels.instance.similarity[served] * plan.marginals).sum()) / len(served)
    left = panels.room - np.bincount([reviewer for _, reviewer in pairs], minlength=len(room))
    over = tuple(workshop.ids_of(pair) for pair in pairs if left[pair[1]] < 0)
    added = tuple(map(workshop.ids_of, pairs))
    remark = ""
    if unserved := [workshop.papers[row].id for row in wanted if row not in served]:
        remark = (
            f"For {counted(len(unserved), 'paper')}, your loads, conflicts and rules leave nobody to ask: "
            f"{workshop.papers_phrase(unserved, 3)}."
        )
    change = SeatChange("More reviews", (), added, SeatOrigin.EXTRA, over_load=over)
    return Repair(change, q, fit, problem(served), remark)


def _room(panels: Panels, papers: int, extra: int) -> Ints:
    """The work is spread, since time is short. Nobody goes over a maximum of their own."""
    is_serving = np.array([each.takes_papers for each in panels.project.workshop.reviewers])
    room = np.clip(panels.room + extra * ~panels.instance.max_load.is_own, 0, None) * is_serving
    return np.asarray(np.minimum(room, math.ceil(2 * papers / max(int((room > 0).sum()), 1))))


def _barred(panels: Panels) -> Bools:
    project, workshop, chosen = panels.project, panels.project.workshop, panels.chosen
    barred = chosen | panels.lead_mask | workshop.never_mask | panels.instance.conflicts
    for pair in filter(None, (workshop.pair_of(each.ids) for each in project.ledger.entries)):
        barred[pair] = True
    rules, affiliations = project.settings.rules, shared_affiliations(workshop)
    for number in range(affiliations.max() + 1) if rules.distinct_affiliations else ():
        colleagues = affiliations == number
        barred |= chosen[:, colleagues].any(axis=1, keepdims=True) & colleagues
    is_senior = np.array([each.senior for each in workshop.reviewers])
    # A panel that is smaller than the number of seniors must stay all senior.
    return np.asarray(barred | ((chosen.sum(axis=1, keepdims=True) < rules.seniors) & ~is_senior))
