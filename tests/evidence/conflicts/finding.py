"""What the search says about one paper and one reviewer."""

from peerdesk.model.chairs import Chairs
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection
from peerdesk.model.workshop import Paper, Reviewer, Workshop
from peerdesk.workflow.data.assembling import assemble_workshop

CERTAIN, POSSIBLE, FREE = "certain", "possible", "free"


def searched(papers, reviewers, **detection):
    return assemble_workshop(
        Workshop(tuple(papers), tuple(reviewers)), Edits(), Detection(**detection), None, (), Chairs()
    )


def verdict(paper, reviewer):
    """Both are mappings of fields. A paper's are written as in a cell."""
    lists = {name: tuple(text.split("; ")) for name, text in paper.items()}
    workshop = searched([Paper("P", **lists)], [Reviewer("R1", **reviewer)])
    if workshop.possible:
        return POSSIBLE
    return CERTAIN if workshop.conflicts else FREE


def doubts_in(workshop):
    reasons = (each for own in workshop.reasons.values() for each in own)
    return list(dict.fromkeys(finding.cause for finding, verdict in reasons if verdict is None))
