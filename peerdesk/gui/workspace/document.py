"""The project's life on disk: open, save, recent files, and the questions that guard unsaved work."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.paths import is_file
from peerdesk.files.writing.atomic import remove_leftovers
from peerdesk.gui.dialogs import files, question
from peerdesk.gui.import_lock import wait_for_libraries
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.workspace.autosave import Autosave
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.gui.workspace.recovery import Home, UnsavedCopy, lock_for, stamp_of
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor

if TYPE_CHECKING:
    from peerdesk.workflow.project import Project

_MOST_RECENT = 6


def recent_projects() -> list[Path]:
    return [Path(name) for name in str(preferences().value("recent", "")).splitlines() if is_file(Path(name))]


def file_of_chair(uid: str, chair: int) -> Path | None:
    """Where that chair's project of a workshop was last seen on this computer."""
    path = Path(str(preferences().value(f"chairs/{uid}-{chair}", "")))
    return path if is_file(path) else None


class Document(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, store: ProjectStore, banner: Banner, editing: Task) -> None:
        super().__init__(window)
        self._window, self._store, self._banner = window, store, banner
        self._editing, self._saving = editing, Task(self)
        self._saved: object = store.revision
        self._lock: QLockFile | None = None
        self.autosave = Autosave(self, store, lambda: self.is_modified)
        store.changed.connect(self.changed)

    @property
    def path(self) -> Path | None:
        return self.autosave.home.path if self.autosave.home else None

    @property
    def is_modified(self) -> bool:
        return self._store.revision != self._saved

    def begin(self, project: "Project", path: Path | None = None) -> None:
        """Replace the project in hand, which must have been let go with `may_leave`."""
        self._saving.finish()
        self._store.reset(project)
        self._settle(_home_at(path) if path else None, self._store.revision)

    def recover(self, project: "Project", copy: UnsavedCopy) -> None:
        """As `begin`, for work that is still unsaved. Its copy stays on disk, in this window's care."""
        self._saving.finish()
        self._store.reset(project)
        self._settle(copy.home, None)
        self.autosave.adopt(copy)

    def replace_for_good(self, project: "Project") -> None:
        """It keeps its file, and nothing can be undone."""
        self._saving.finish()
        self._store.reset(project)
        self._settle(self.autosave.home, None)

    def detach(self) -> None:
        self._saving.finish()
        self._settle(None, self._saved)

    def mark_modified(self) -> None:
        self._saved = None
        self._store.changed.emit()

    def _finish_typing(self) -> None:
        """A cell or box commits its text when it loses the focus. An edit or a save may be under way too."""
        if (editor := self._window.focusWidget()) and editor.hasFocus():
            editor.clearFocus()
        self._editing.finish()
        self._saving.finish()

    def may_leave(self) -> bool:
        self._finish_typing()
        if not self.is_modified:
            return True
        answer = question.ask(self._window, "Save your work first?", "Save", "Don't save")
        return self.save() if answer == "Save" else answer is not None

    def close(self) -> None:
        self._saving.finish()
        self._settle(None, self._store.revision)

    def save(self, *, waits: bool = True) -> bool:
        """Unless it waits, True only means that saving has begun."""
        self._finish_typing()
        if (home := self.autosave.home) is None:
            return self.save_as(waits=waits)
        if stamp_of(home.path) not in (None, home.stamp):
            text = f"{home.path.name} has changed on disk since you opened it, perhaps in another window."
            answer = question.ask(self._window, text, "Save as…", "Overwrite it")
            if answer != "Overwrite it":
                return answer is not None and self.save_as(waits=waits)
        return self._write(home.path, waits)

    def save_as(self, *, waits: bool = True) -> bool:
        path = files.ask_to_save(
            self._window,
            "Save the project",
            self.path.stem if self.path else "workshop",
            {PROJECT_ENDING: "PeerDesk project"},
        )
        return path is not None and self._write(path, waits)

    def _write(self, path: Path, waits: bool) -> bool:
        wait_for_libraries()
        from peerdesk.workflow.storage.saving import save_project

        self._finish_typing()
        project, revision, errors = self._store.project, self._store.revision, list[PeerDeskError]()

        def write(_monitor: Monitor) -> None:
            save_project(project, path)
            # Otherwise the window's thread would wait for that copy, to throw it away.
            self.autosave.wait()

        def done(_result: None) -> None:
            self._banner.report("info", f"Saved {path}")
            self._settle(_home_at(path), revision)
            if self.is_modified:
                self.autosave.save_now()

        def failed(error: PeerDeskError) -> None:
            errors.append(error)
            self._banner.report("error", str(error), [("Save somewhere else…", self.save_as)])

        self._banner.report("info", f"Saving {path.name}…")
        self._saving.start(write, done, failed)
        if waits:
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            try:
                self._saving.finish()
            finally:
                QApplication.restoreOverrideCursor()
        return not errors

    def _settle(self, home: Home | None, saved: object) -> None:
        self.autosave.home, self._saved = home, saved
        if self._lock:
            self._lock.unlock()
        if self.path:
            remove_leftovers(self.path.parent)
            self._lock = lock_for(self.path)
            if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
                self._banner.report(
                    "caution", f"{self.path.name} is open in another PeerDesk window too. Work in only one."
                )
            recent = dict.fromkeys([self.path, *recent_projects()])
            preferences().setValue("recent", "\n".join(map(str, list(recent)[:_MOST_RECENT])))
            if (project := self._store.project).chairs.are_several:
                preferences().setValue(f"chairs/{project.uid}-{project.chairs.own}", str(self.path))
        self.autosave.discard()
        self.changed.emit()


def _home_at(path: Path) -> Home:
    return Home(path.resolve(), stamp_of(path))
