"""The project in the window, and the one door through which it is edited."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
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
    tab_requested = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window, self.store, self.banner = window, ProjectStore(self), Banner()
        self.reading_task, self.writing_task = Task(self), Task(self)
        self.document = Document(window, self.store, self.banner)
        self._search_task = Task(self)
        self._waiting: list[Callable[[], object]] = []
        """The edits that were made while conflicts were being looked for."""
        self.store.begun.connect(self._search_task.cancel)

    @property
    def project(self) -> Project:
        return self.store.project

    def go_to(self, step: str, tab: str = "") -> None:
        self.step_requested.emit(step)
        if tab:
            self.tab_requested.emit(tab)

    def apply(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, which the menu then offers as "Undo `name`". A refusal is the caller's to show.

        Edits in a row with one `gesture`, such as a drag, are undone together.
        """
        from peerdesk.workflow.data.editing import needs_a_long_search

        if self._search_task.busy:
            self._waiting.append(partial(self.change, name, edit, gesture))
            return
        project = edit(self.project)
        if needs_a_long_search(project, self.project):
            self._waiting = [partial(self.change, name, edit, gesture)]
            self.banner.say("info", "Looking for conflicts…")
            self._search_task.start(lambda _: project.workshop, self._make_waiting_edits, self.show_error)
            return
        if project is not self.project:
            self.banner.hide()
        self.store.record(name, project, gesture)

    def _make_waiting_edits(self, _workshop: object) -> None:
        """The project may have changed meanwhile, so the first is made again. Its search is remembered."""
        waiting, self._waiting = self._waiting, []
        for edit in waiting:
            edit()

    def change(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, or say why not."""
        try:
            self.apply(name, edit, gesture)
        except PeerDeskError as error:
            self.show_error(error)
            self.store.changed.emit()

    def show_error(self, error: PeerDeskError) -> None:
        self.banner.report("error", str(error))
