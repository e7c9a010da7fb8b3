"""Writes messages as drafts for a mail program, and as a mail-merge file with the attachments beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.folders import new_folder, write_numbered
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
    sender, rows = project.round.settings.chair_email, []
    with new_folder(parent, name) as folder:
        pairs = [(each.draft, each.attach(pdfs) if each.attach else None) for each in monitor.over(messages)]
        write_numbered(folder, ((draft.about, ".eml", as_eml(draft, sender, file)) for draft, file in pairs))
        for number, (draft, attachment) in enumerate(pairs, 1):
            # The number is that of the draft, and keeps namesakes apart.
            file_name = f"{number:03} {attachment[0]}" if attachment else ""
            if attachment:
                save(folder / file_name, methodcaller("write", attachment[1]), is_folder_new=True)
            rows.append(("; ".join(draft.to), " ".join(draft.subject.split()), draft.body, file_name))
        table = OutputTable("Mail merge", ["to", "subject", "body", "attachment"], rows)
        write_tables(folder / "mail merge.csv", [table])
    return folder
