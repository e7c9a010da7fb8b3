"""Invitations, reminders and decision letters. A template can reach only the fields that are built for it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from peerdesk.files.confidential import split_confidential
from peerdesk.files.writing.folders import write_folder
from peerdesk.files.writing.mail import Draft, addresses, as_eml
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import Template
from peerdesk.model.wording import listed
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.chasing import SeatState, tallies
from peerdesk.workflow.reviews.packets import Attachment, bidders, bidding_sheet, piles, review_packet
from peerdesk.workflow.reviews.pdfs import find_pdfs

_LETTER = "Dear {authors},\n\n%s\n\nThe reviews follow.\n\n{reviews}\n\nBest wishes,\n{chair}\n"
_REQUEST = "Dear {name},\n\n%s\n\nBest wishes,\n{chair}\n"
TEMPLATES = {
    "bidding": Template(
        "Your bids for {workshop}",
        _REQUEST
        % "Please mark the papers that you would like to review in the attached sheet, and send it back by "
        "{deadline}.",
    ),
    "reviewing": Template(
        "Your papers for {workshop}",
        _REQUEST
        % "Thank you for reviewing. Your papers are:\n\n{papers}\n\nPlease send the attached sheet back by "
        "{deadline}.",
    ),
    "reminder": Template(
        "Reviews due for {workshop}",
        _REQUEST % "We don't yet have your reviews of:\n\n{papers}\n\nPlease send them by {deadline}.",
    ),
    "accepted": Template(
        "Your paper {paper} at {workshop}",
        _LETTER % 'We are glad to accept "{title}" for {workshop}. Decision: {decision}.',
    ),
    "rejected": Template(
        "Your paper {paper} at {workshop}",
        _LETTER % 'We are sorry that we cannot accept "{title}" for {workshop}.',
    ),
}
KIND_NAMES = {
    "bidding": "Invitations to bid",
    "reviewing": "Invitations to review",
    "reminder": "Reminders",
    "accepted": "Letters of acceptance",
    "rejected": "Letters of rejection",
}
_FIELD = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Message:
    draft: Draft
    attach: Callable[[dict[str, Path] | None], Attachment] | None = None


def template_of(project: Project, kind: str) -> Template:
    return project.round.templates.get(kind, TEMPLATES[kind])


def set_template(project: Project, kind: str, template: Template) -> Project:
    if template == template_of(project, kind):
        return project
    return replace(
        project, round=replace(project.round, templates={**project.round.templates, kind: template})
    )


def messages(project: Project, kind: str) -> list[Message]:
    settings, template = project.round.settings, template_of(project, kind)
    common = {"workshop": settings.workshop, "chair": settings.chair, "deadline": settings.deadline}

    def draft(about: str, to: tuple[str, ...], fields: dict[str, str]) -> Draft:
        return Draft(
            about, to, *(_filled(text, common | fields) for text in (template.subject, template.body))
        )

    return list(
        _letters(project, kind == "accepted", draft)
        if kind in ("accepted", "rejected")
        else _requests(project, kind, draft)
    )


def write_messages(
    project: Project, kind: str, pdf_folder: Path | None, parent: Path, monitor: Monitor
) -> Path:
    if not (found := messages(project, kind)):
        raise InputError("There is nobody to write to.")
    pdfs, sender = find_pdfs(project, pdf_folder), project.round.settings.chair_email
    drafts = (
        (each.draft.about, ".eml", as_eml(each.draft, sender, each.attach(pdfs) if each.attach else None))
        for each in monitor.over(found)
    )
    folder = write_folder(parent, KIND_NAMES[kind].lower(), drafts)
    rows = [
        ("; ".join(each.draft.to), " ".join(each.draft.subject.split()), each.draft.body) for each in found
    ]
    write_tables(folder / "mail merge.csv", [OutputTable("Mail merge", ["to", "subject", "body"], rows)])
    return folder


Drafter = Callable[[str, tuple[str, ...], dict[str, str]], Draft]


def _requests(project: Project, kind: str, draft: Drafter) -> Iterator[Message]:
    workshop = project.workshop
    if kind == "bidding":
        owed: dict[int, list[int]] = {reviewer: [] for reviewer in bidders(project)}
    elif kind == "reviewing":
        owed = piles(project)
    else:
        missing = (tally[SeatState.MISSING] for tally in tallies(project)[1])
        owed = {reviewer: papers for reviewer, papers in enumerate(missing) if papers}
    for reviewer, papers in owed.items():
        person = workshop.reviewers[reviewer]
        fields = {
            "name": person.short_label,
            "papers": "\n".join(f"- {workshop.papers[paper].label}" for paper in papers),
        }
        attach = (
            partial(_bidding_attachment, project, reviewer)
            if kind == "bidding"
            else partial(review_packet, project, reviewer, papers)
        )
        yield Message(draft(person.short_label, addresses(person.email or person.id), fields), attach)


def _bidding_attachment(project: Project, reviewer: int, _pdfs: object) -> Attachment:
    return bidding_sheet(project, reviewer)


def _letters(project: Project, accepted: bool, draft: Drafter) -> Iterator[Message]:
    workshop, counting = project.workshop, project.reviews
    for id_, decision in decided(project).items():
        if project.round.accepts(decision) != accepted:
            continue
        paper = workshop.papers[workshop.paper_positions[id_]]
        # Sorted by content, since the order of the reviewers could give them away.
        reviews = sorted(
            (each.grade, each.label or f"{each.grade:g}", split_confidential(each.comments)[0])
            for each in counting
            if each.paper == id_ and each.grade is not None
        )
        text = "\n\n".join(
            f"Review {n}\nGrade: {grade}\n{comments}".strip()
            for n, (_, grade, comments) in enumerate(reversed(reviews), 1)
        )
        fields = {
            "authors": listed(paper.authors, most=99) or "authors",
            "paper": id_,
            "title": paper.title or id_,
            "decision": decision.label,
            "reviews": text,
        }
        yield Message(draft(f"paper {id_}", addresses(*paper.author_emails), fields))


def _filled(text: str, fields: dict[str, str]) -> str:
    if unknown := [name for name in _FIELD.findall(text) if name not in fields]:
        raise InputError(
            f"There is no field {{{unknown[0]}}}. This message can use "
            f"{listed((f'{{{name}}}' for name in fields), most=99)}."
        )
    return _FIELD.sub(lambda match: fields[match[1]], text)
