"""Invitations and reminders for the reviewers."""

from functools import partial
from pathlib import Path

from peerdesk.files.writing.mail import addresses
from peerdesk.model.ledger import Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Paper
from peerdesk.workflow.data.answering import require_confirmed
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.drafts import Message, write_drafts
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies
from peerdesk.workflow.reviews.packets import Attachment, bidders, bidding_sheet, piles, review_packet
from peerdesk.workflow.reviews.pdfs import find_pdfs
from peerdesk.workflow.reviews.templates import drafted, template_of

KIND_NAMES = {"bidding": "Invitations to bid", "reviewing": "Invitations to review", "reminder": "Reminders"}


def messages(project: Project, kind: str) -> list[Message]:
    workshop, template, found = project.workshop, template_of(project, kind), []
    for reviewer, papers in _owed(project, kind).items():
        person = workshop.reviewers[reviewer]
        titles = "\n".join(_line_for(workshop.papers[paper]) for paper in papers)
        to, fields = addresses(person.email or person.id), {"name": person.short_label, "papers": titles}
        draft = drafted(project, template, workshop.names[reviewer], to, fields)
        if kind == "bidding":
            found.append(Message(draft, partial(_bidding_attachment, project, reviewer)))
        else:
            found.append(Message(draft, partial(review_packet, project, reviewer, papers)))
    return found


def write_messages(
    project: Project,
    kind: str,
    pdf_folder: Path | None,
    parent: Path,
    monitor: Monitor,
    *,
    attach: bool = True,
) -> Path:
    require_confirmed(project)
    found = [each if attach else Message(each.draft) for each in messages(project, kind)]
    pdfs = find_pdfs(project, pdf_folder if attach else None)
    return write_drafts(project, found, KIND_NAMES[kind].lower(), pdfs, parent, monitor)


def reviews_come_as_downloads(project: Project) -> bool:
    """Then the reviewers answer on a form or a platform, and have no use for a sheet."""
    is_on_a_platform = any(table.mapping.platform for table in project.reading.tables)
    ledger = project.ledger
    return not ledger.of_origin(Origin.COLLECTED) and (is_on_a_platform or bool(ledger.entries))


def _line_for(paper: Paper) -> str:
    return f"- {paper.label}\n  {paper.link}" if paper.link else f"- {paper.label}"


def _owed(project: Project, kind: str) -> dict[int, list[int]]:
    if kind == "bidding":
        return {reviewer: [] for reviewer in bidders(project)}
    if kind == "reviewing":
        return piles(project)
    missing = (tally[SeatState.MISSING] for tally in tallies(project)[1])
    return {reviewer: papers for reviewer, papers in enumerate(missing) if papers}


def _bidding_attachment(project: Project, reviewer: int, _pdfs: object) -> Attachment:
    return bidding_sheet(project, reviewer)
