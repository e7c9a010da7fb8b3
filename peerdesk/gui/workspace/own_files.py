"""Remembers what PeerDesk has saved on this computer.

Chairs export into the folder that they opened. Reading that folder again must not take the letters for
reviewers, or the assignment for pinned pairs.
"""

import json
from pathlib import Path

from peerdesk.files.paths import changed_at, files_in, is_folder
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.workflow.data.importing import OwnFiles

_KEY = "saved_files"
_MOST_REMEMBERED = 300


def own_files() -> OwnFiles:
    stored = json.loads(str(preferences().value(_KEY, "[]")))
    return {Path(name): (first, last) for name, (first, last) in stored}


def remember(path: Path) -> None:
    times = [changed_at(file) for file in (files_in(path) if is_folder(path) else [path])]
    earlier = [(str(each), span) for each, span in own_files().items() if each != path.resolve()]
    latest = str(path.resolve()), (min(times, default=0.0), max(times, default=0.0))
    preferences().setValue(_KEY, json.dumps([*earlier, latest][-_MOST_REMEMBERED:]))
