"""The copies of unsaved work that outlive a crash, and the project file that each belongs to."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.paths import changed_at, is_folder, status_of
from peerdesk.files.writing.atomic import save
from peerdesk.gui.workspace.preferences import preferences

Stamp = tuple[int, int]
"""When a file was last changed, and its size."""


@dataclass(frozen=True)
class Home:
    """A project's file, as it was when it was last opened or saved."""

    path: Path
    stamp: Stamp | None


def stamp_of(path: Path) -> Stamp | None:
    status = status_of(path)
    return (status.st_mtime_ns, status.st_size) if status else None


def lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_name(f".{path.name}.lock")))
    # Only a dead process makes a lock stale, however long a project stays open.
    lock.setStaleLockTime(0)
    return lock


def copies_folder() -> Path:
    return Path(preferences().fileName()).parent / "unsaved"


@dataclass(frozen=True)
class UnsavedCopy:
    path: Path

    @property
    def _note(self) -> Path:
        """Says where the copy's home is. It is apart, so that Start can read it without loading numpy."""
        return self.path.with_suffix(".json")

    @property
    def home(self) -> Home | None:
        """None for work that was never saved."""
        try:
            note = json.loads(self._note.read_bytes())
            return Home(Path(note["path"]), tuple(note["stamp"]) if note["stamp"] else None)
        except (OSError, ValueError, KeyError, TypeError):
            return None

    @property
    def description(self) -> str:
        when = datetime.fromtimestamp(changed_at(self.path)).strftime("%d %B at %H:%M")
        if home := self.home:
            return f"PeerDesk closed on {when} with changes to {home.path.name} that were not saved."
        return f"PeerDesk closed on {when} with work that was not saved."

    def note_home(self, home: Home | None) -> None:
        if home:
            note = json.dumps({"path": str(home.path), "stamp": home.stamp})
            save(self._note, lambda file: file.write(note.encode()))

    def move_to(self, other: "UnsavedCopy") -> None:
        with suppress(OSError):
            self.path.replace(other.path)
            self._note.replace(other._note)

    def discard(self) -> None:
        for path in (self.path, self._note):
            with suppress(OSError):
                path.unlink()


def abandoned_copies() -> list[UnsavedCopy]:
    """Copies whose window ended without closing, newest first."""
    if not is_folder(copies_folder()):
        return []
    found = [path for path in copies_folder().glob(f"*{PROJECT_ENDING}") if lock_for(path).tryLock(0)]
    return [UnsavedCopy(path) for path in sorted(found, key=changed_at, reverse=True)]
