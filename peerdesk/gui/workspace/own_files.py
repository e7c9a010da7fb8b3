"""Remembers what PeerDesk has saved on this computer.

Chairs export into the folder that they opened. Reading that folder again must not take the letters for
reviewers, or the assignment for pinned pairs.
"""

import json
from pathlib import Path

from peerdesk.files.paths import changed_at, files_in, is_folder
from peerdesk.gui.workspace.preferences import preferences

_KEY = "saved_files"
_MOST_REMEMBERED = 300


def own_files() -> dict[Path, float]:
    """Each saved file or folder, with the time of its last change by PeerDesk."""
    return {Path(name): time for name, time in json.loads(str(preferences().value(_KEY, "[]")))}


def remember(path: Path) -> None:
    files = files_in(path) if is_folder(path) else [path]
    earlier = [(str(each), time) for each, time in own_files().items() if each != path.resolve()]
    latest = str(path.resolve()), max(map(changed_at, files), default=0.0)
    preferences().setValue(_KEY, json.dumps([*earlier, latest][-_MOST_REMEMBERED:]))
