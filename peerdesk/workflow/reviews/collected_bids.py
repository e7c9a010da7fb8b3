"""Takes in the bids and conflicts of one returned sheet."""

from dataclasses import replace

import numpy as np

from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, IdPair, Workshop
from peerdesk.workflow.project import Project


def take_bids(project: Project, sheet: Workshop, time: float) -> tuple[Project, list[str]]:
    """The project, and what happened. A revised sheet replaces bids. Only the chair takes a conflict away."""
    edits, times = project.edits, project.round.bid_times
    answers = {ids: bid for ids, bid in _answers(sheet).items() if time > times.get(ids, -1)}
    if not answers:
        return project, []
    conflicts = {ids: "declared on the bidding sheet" for ids, bid in answers.items() if bid is Bid.CONFLICT}
    # An empty cell takes back only a bid from an earlier sheet, not one from the files or the chair.
    bids = {
        ids: bid
        for ids, bid in answers.items()
        if ids not in conflicts and (bid is not Bid.NO_ANSWER or (ids in times and ids in edits.bids))
    }
    given = sum(bid is not Bid.NO_ANSWER for bid in bids.values())
    who = listed(dict.fromkeys(project.workshop.reviewer_label(reviewer) for _, reviewer in answers))
    sentences = [f"{counted(given, 'bid')} and {counted(len(conflicts), 'conflict')} from {who}."]
    revised = [
        f"paper {ids[0]}: {edits.bids[ids].word} → {bid.word}"
        for ids, bid in bids.items()
        if edits.bids.get(ids, bid) != bid
    ]
    if revised:
        sentences.append(f"Revised {listed(revised)}.")
    edits = replace(edits, bids={**edits.bids, **bids}, conflicts={**edits.conflicts, **conflicts})
    state = replace(project.round, bid_times={**times, **dict.fromkeys(answers, time)})
    return replace(project, edits=edits, round=state), sentences


def _answers(sheet: Workshop) -> dict[IdPair, Bid]:
    """An empty cell is an answer only on one reviewer's own sheet."""
    answers = {}
    if sheet.bids is not None:
        for paper, reviewer in np.ndindex(sheet.shape):
            ids, bid = sheet.ids_of((paper, reviewer)), Bid(int(sheet.bids[paper, reviewer]))
            if bid is not Bid.NO_ANSWER or len(sheet.reviewers) == 1:
                answers[ids] = bid
    return answers | {sheet.ids_of(pair): Bid.CONFLICT for pair in sheet.conflicts}
