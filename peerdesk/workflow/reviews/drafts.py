"""Writes messages as drafts for a mail program, and as a mail-merge file with the attachments beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.folders import write_folder
from peerdesk.files.writing.mail import Draft, as_eml
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.packets import Attachment

Pdfs = dict[str, Path] | None


@dataclass(frozen=True)
class Message:
    draft: Draft
    attach: Callable[[Pdfs], Attachment] | None = None


def write_drafts(
    project: Project, messages: Sequence[Message], name: str, pdfs: Pdfs, parent: Path, monitor: Monitor
) -> Path:
    if not messages:
        raise InputError("There is nobody to write to.")
    attachments = [each.attach(pdfs) if each.attach else None for each in monitor.over(messages)]
    sender, pairs = project.round.settings.chair_email, list(zip(messages, attachments, strict=True))
    folder = write_folder(
        parent, name, ((each.draft.about, ".eml", as_eml(each.draft, sender, file)) for each, file in pairs)
    )
    rows = []
    for number, (message, attachment) in enumerate(pairs, 1):
        # The number is that of the draft, and keeps namesakes apart.
        file_name = f"{number:03} {attachment[0]}" if attachment else ""
        if attachment:
            save(folder / file_name, methodcaller("write", attachment[1]), is_folder_new=True)
        draft = message.draft
        rows.append(("; ".join(draft.to), " ".join(draft.subject.split()), draft.body, file_name))
    write_tables(
        folder / "mail merge.csv", [OutputTable("Mail merge", ["to", "subject", "body", "attachment"], rows)]
    )
    return folder
