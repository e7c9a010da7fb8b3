"""Saves a project, and opens one of any format."""

from pathlib import Path

from peerdesk.files.containers.archive import opened_archive, write_archive
from peerdesk.files.limits import refusal
from peerdesk.workflow.mail.sent_log import log_beside, with_log
from peerdesk.workflow.project import Project
from peerdesk.workflow.storage.encoding import decode_as, encode
from peerdesk.workflow.storage.migrations import FORMAT_VERSION, completed, migrate
from peerdesk.workflow.storage.stored import StoredProject, project_of, stored_form


def save_project(project: Project, path: Path) -> None:
    document, arrays = encode(stored_form(project))
    write_archive(path, {"format_version": FORMAT_VERSION, "project": document}, arrays)


def open_project(path: Path) -> Project:
    with opened_archive(path) as archive:
        version = archive.document["format_version"]
        if version > FORMAT_VERSION:
            raise refusal(path.name, "This was saved by a newer PeerDesk. Update PeerDesk to open it.")
        retired = migrate(archive.document["project"], version)
        stored = decode_as(StoredProject, archive.document["project"], archive.load_array)
        project = completed(project_of(stored), version, retired)
        # Damage shows here, and not later in the window.
        _ = project.workshop.conflict_mask, project.workshop.kept_mask, project.workshop.fingerprint
    if project.chairs.sender is not None:
        return project
    return with_log(project, log_beside(project, path))
