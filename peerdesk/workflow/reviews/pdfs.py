"""Finds each paper's PDF in a folder."""

import re
from pathlib import Path

from peerdesk.files.paths import files_in
from peerdesk.model.errors import InputError
from peerdesk.model.wording import listed
from peerdesk.workflow.project import Project


def find_pdfs(project: Project, folder: Path | None) -> dict[str, Path] | None:
    """Each paper's PDF, whose name must be its id or end in it: 12.pdf, ws27-paper12.pdf."""
    if folder is None:
        return None
    files, ids = (
        [path for path in files_in(folder) if path.suffix.lower() == ".pdf"],
        [paper.id for paper in project.workshop.papers],
    )
    found = {}
    for id_ in ids:
        ending = re.compile(
            rf"(?:(?:paper|submission)[\W_]?|^\D*[\W_](?<!v.)(?<!version.)){re.escape(id_)}$", re.IGNORECASE
        )
        matches = [path for path in files if path.stem == id_] or [
            path for path in files if path.stem not in ids and ending.search(path.stem)
        ]
        if len(matches) == 1:
            found[id_] = matches[0]
    if unclear := [id_ for id_ in ids if id_ not in found]:
        raise InputError(
            f"{folder.name} has no PDF, or several, for {listed(unclear)}. Name each after its paper's id, "
            f"as in {unclear[0]}.pdf."
        )
    return found
