"""The panels and their leads as a platform's upload file."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from peerdesk.files.identity.register import Presence
from peerdesk.files.propose.platforms import UPLOADS
from peerdesk.files.writing.uploads import Assignment, Seat, write_upload
from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted
from peerdesk.model.workshop import id_in_the_files
from peerdesk.workflow.panels.panels import Panels, sound_panels
from peerdesk.workflow.project import LeadRule, Project


def export_upload(project: Project, platform: str, path: Path) -> None:
    require_ids_from_the_files(project)
    panels = sound_panels(project)
    # A paper in the file loses the reviewers that the platform has, so another chair's stay out of it.
    own = panels.chosen & ~panels.is_elsewhere[:, None]
    seats = [_seat(panels, paper, reviewer) for paper, reviewer in np.argwhere(own)]
    papers = [
        id_in_the_files(each) for each in project.workshop.papers if each.id not in project.workshop.elsewhere
    ]
    has_leads = project.lead_rule is not LeadRule.NONE and UPLOADS[platform].carries_leads
    write_upload(UPLOADS[platform], Assignment(papers, seats, _leads(panels) if has_leads else None), path)


def require_ids_from_the_files(project: Project) -> None:
    lists = [table for table in project.reading.tables if table.kind == "papers"]
    known = project.reading.register_of("paper").entries
    is_ours = any(each.presence is Presence.IN_THE_FILES and not each.latest.entry.id for each in known)
    if is_ours or (lists and not any("paper" in table.columns for table in lists)):
        raise InputError(
            "Not saved. Your list of papers has no ids, so PeerDesk numbered them itself. On the platform, "
            "those numbers would mean other papers. Open a list that has the platform's ids."
        )
    if gone := [each.id for each in project.workshop.papers if each.identity.is_gone]:
        raise InputError(
            f"Not saved. Your files no longer list {project.workshop.papers_phrase(gone)}, so the "
            "platform may use that number for another paper. Withdraw it on the Data step, or open a list "
            "that has it."
        )


def what_the_upload_does(project: Project, platform: str) -> str:
    upload, workshop = UPLOADS[platform], project.workshop
    sentences = [upload.advice, what_the_upload_lacks(project, platform)]
    if project.leads and not upload.carries_leads:
        sentences.append("The leads are not in this file, so export their own file too.")
    if found := [workshop.pair_phrase(workshop.ids_of(pair)) for pair in sorted(workshop.detected)]:
        sentences.append(
            f"It does not tell {upload.platform} about the {counted(len(found), 'conflict')} that PeerDesk "
            f"found, such as {found[0]}. Please enter any that {upload.platform} does not know."
        )
    return " ".join(filter(None, sentences))


def what_the_upload_lacks(project: Project, platform: str) -> str:
    """One row about a paper that the platform has deleted would stop the whole upload."""
    drawn = project.draw.outcome.workshop if project.draw else project.workshop
    gone = [paper for paper in drawn.paper_positions if paper not in project.workshop.paper_positions]
    if not gone:
        return ""
    return (
        f"The file leaves out what is withdrawn: {drawn.papers_phrase(gone, len(gone))}. "
        f"Any reviewers that {UPLOADS[platform].platform} has there stay until you remove them."
    )


def export_leads_upload(project: Project, platform: str, path: Path) -> None:
    """The leads alone. Most platforms take them as a second assignment, of meta-reviewers."""
    if project.lead_rule is LeadRule.NONE:
        raise InputError("The papers have no leads, so there is no file of leads to write.")
    require_ids_from_the_files(project)
    leads, upload = _leads(sound_panels(project)), UPLOADS[platform]
    if upload.carries_leads:
        # Written as seats, they would replace the panels.
        write_upload(upload, Assignment([], [], leads), path)
    else:
        write_upload(upload, Assignment([seat.paper for seat in leads], leads), path)


def _leads(panels: Panels) -> list[Seat]:
    return [
        _seat(panels, paper, reviewer)
        for paper, reviewer in sorted(panels.leads.items())
        if not panels.is_elsewhere[paper]
    ]


def _seat(panels: Panels, paper: int, reviewer: int) -> Seat:
    workshop = panels.project.workshop
    fit = float(panels.instance.similarity[paper, reviewer])
    person = workshop.reviewers[reviewer]
    return Seat(id_in_the_files(workshop.papers[paper]), replace(person, id=id_in_the_files(person)), fit)


def platform_of(project: Project) -> str:
    """The platform that the files came from, if PeerDesk can write an upload for it. Else empty."""
    known = {upload.platform for upload in UPLOADS.values()}
    platforms = (table.mapping.platform for table in project.reading.tables)
    return next((platform for platform in platforms if platform in known), "")
