"""Remembers what PeerDesk has saved on this computer.

Chairs export into the folder that they opened. Reading that folder again must not take the letters for
reviewers, or the assignment for pinned pairs.
"""

import json
from pathlib import Path
from typing import NamedTuple

from peerdesk.files.paths import changed_at, files_in, is_folder
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.workflow.data.importing import OwnFiles

_KEY = "saved_files"
_MOST_REMEMBERED = 300


class Saved(NamedTuple):
    path: Path
    span: tuple[float, float]
    """The times of its first and its last file."""


def own_files() -> OwnFiles:
    stored = json.loads(str(preferences().value(_KEY, "[]")))
    return {Path(name): (first, last) for name, (first, last) in stored}


def as_saved(path: Path) -> Saved:
    """Slow for a large folder."""
    times = [changed_at(file) for file in (files_in(path) if is_folder(path) else [path])]
    return Saved(path, (min(times, default=0.0), max(times, default=0.0)))


def remember(saved: Saved) -> None:
    path = saved.path.resolve()
    earlier = [(str(each), span) for each, span in own_files().items() if each != path]
    preferences().setValue(_KEY, json.dumps([*earlier, (str(path), saved.span)][-_MOST_REMEMBERED:]))
