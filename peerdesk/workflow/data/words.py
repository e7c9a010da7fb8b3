"""The data's counts in the chair's words."""

import numpy as np

from peerdesk.model.ledger import Status
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Bid, Workshop
from peerdesk.workflow.project import Project


def bid_count(workshop: Workshop) -> int:
    return 0 if workshop.bids is None else int(np.isin(workshop.bids, (Bid.YES, Bid.MAYBE, Bid.NO)).sum())


def data_summary(project: Project) -> str:
    workshop = project.workshop
    counts = [counted(len(workshop.papers), "paper"), counted(len(workshop.reviewers), "reviewer")]
    if workshop.withdrawn:
        counts[0] += f" ({len(workshop.withdrawn):,} more withdrawn)"
    if workshop.bids is not None:
        counts.append(counted(bid_count(workshop), "bid"))
    detected = len(workshop.detected - workshop.possible)
    found = f" ({detected:,} found by PeerDesk)" if detected else ""
    counts.append(counted(len(workshop.conflicts) - len(workshop.possible), "conflict") + found)
    if workshop.possible:
        counts.append(f"{counted(len(workshop.possible), 'pair')} with a possible conflict")
    if workshop.kept:
        counts.append(counted(len(workshop.kept), "pinned pair"))
    if graded := [each for each in project.standings if each.review.grade is not None]:
        left_out = sum(each.status is not Status.COUNTS for each in graded)
        counts.append(counted(len(graded), "review") + (f" ({left_out:,} not counted)" if left_out else ""))
    return ", ".join(counts)
