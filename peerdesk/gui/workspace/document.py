"""The project's life on disk: open, save, recent files, and the questions that guard unsaved work."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.gui.dialogs import files, question
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.workspace.autosave import Autosave, lock_for
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.model.errors import PeerDeskError

if TYPE_CHECKING:
    from peerdesk.workflow.project import Project

_MOST_RECENT = 6


def recent_projects() -> list[Path]:
    return [
        Path(name) for name in str(preferences().value("recent", "")).splitlines() if Path(name).is_file()
    ]


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


class Document(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, store: ProjectStore, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._store, self._banner = window, store, banner
        self.path: Path | None = None
        self._saved: object = store.revision
        self._stamp: tuple[int, int] | None = None
        self._lock: QLockFile | None = None
        self.autosave = Autosave(self, store, lambda: self.is_modified)
        store.changed.connect(self.changed)

    @property
    def is_modified(self) -> bool:
        return self._store.revision != self._saved

    def begin(self, project: "Project", path: Path | None = None, *, is_saved: bool = True) -> None:
        """Replace the project in hand, which must have been let go with `may_leave`."""
        self._store.reset(project)
        self._settle(path, self._store.revision if is_saved else None)

    def detach(self) -> None:
        self._settle(None, self._saved)

    def mark_modified(self) -> None:
        self._saved = None
        self._store.changed.emit()

    def _finish_typing(self) -> None:
        """A cell or box commits its text when it loses the focus."""
        if (editor := self._window.focusWidget()) and editor.hasFocus():
            editor.clearFocus()

    def may_leave(self) -> bool:
        self._finish_typing()
        if not self.is_modified:
            return True
        answer = question.ask(self._window, "Save your work first?", "Save", "Don't save")
        return self.save() if answer == "Save" else answer is not None

    def close(self) -> None:
        self._settle(None, self._store.revision)

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        if _stamp(self.path) not in (None, self._stamp):
            text = f"{self.path.name} has changed on disk since you opened it, perhaps in another window."
            answer = question.ask(self._window, text, "Save as…", "Overwrite it")
            if answer != "Overwrite it":
                return answer is not None and self.save_as()
        return self._write(self.path)

    def save_as(self) -> bool:
        path = files.ask_to_save(
            self._window,
            "Save the project",
            self.path.stem if self.path else "workshop",
            {PROJECT_ENDING: "PeerDesk project"},
        )
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        from peerdesk.workflow.storage.saving import save_project

        self._finish_typing()
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            save_project(self._store.project, path)
        except PeerDeskError as error:
            self._banner.report("error", str(error))
            return False
        finally:
            QApplication.restoreOverrideCursor()
        self._banner.report("info", f"Saved {path}")
        self._settle(path, self._store.revision)
        return True

    def _settle(self, path: Path | None, saved: object) -> None:
        self.path, self._saved = path and path.resolve(), saved
        if self._lock:
            self._lock.unlock()
        if self.path:
            self._stamp, self._lock = _stamp(self.path), lock_for(self.path)
            if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
                self._banner.report(
                    "caution", f"{self.path.name} is open in another PeerDesk window too. Work in only one."
                )
            recent = dict.fromkeys([self.path, *recent_projects()])
            preferences().setValue("recent", "\n".join(map(str, list(recent)[:_MOST_RECENT])))
        self.autosave.discard()
        self.changed.emit()
