"""The project in the window, and the one door through which it is edited."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.workspace.document import Document
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError

if TYPE_CHECKING:
    from peerdesk.workflow.project import Project


class Workspace(QObject):
    step_requested = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window, self.store, self.banner = window, ProjectStore(self), Banner()
        self.reading_task, self.writing_task = Task(self), Task(self)
        self.document = Document(window, self.store, self.banner)

    @property
    def project(self) -> Project:
        return self.store.project

    def go_to(self, step: str) -> None:
        self.step_requested.emit(step)

    def apply(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, which the menu then offers as "Undo `name`". A refusal is the caller's to show.

        Edits in a row with one `gesture`, such as a drag, are undone together.
        """
        project = edit(self.project)
        if project is not self.project:
            self.banner.hide()
        self.store.record(name, project, gesture)

    def change(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, or say why not."""
        try:
            self.apply(name, edit, gesture)
        except PeerDeskError as error:
            self.show_error(error)
            self.store.changed.emit()

    def show_error(self, error: PeerDeskError) -> None:
        self.banner.report("error", str(error))
