"""The project in the window, and the one door through which it is edited."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.layouts import PageStack
from peerdesk.gui.workspace.document import Document
from peerdesk.gui.workspace.step_progress import Tracker
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.steps import Step

if TYPE_CHECKING:
    from peerdesk.workflow.project import Project


class Workspace(QObject):
    step_requested = Signal(object)
    tab_requested = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window, self.store, self.banner = window, ProjectStore(self), Banner()
        self.pages = PageStack()
        self.reading_task, self.writing_task, self.editing_task = Task(self), Task(self), Task(self)
        self.document = Document(window, self.store, self.banner, self.editing_task)
        self.tracker = Tracker(self, self.store)
        self._waiting: list[Callable[[], object]] = []
        """The edits that were made while a worker was busy with an earlier one."""
        self.store.begun.connect(self.drop_waiting_edits)

    @property
    def project(self) -> Project:
        return self.store.project

    def go_to(self, step: Step, tab: str = "") -> None:
        self.step_requested.emit(step)
        if tab:
            self.tab_requested.emit(tab)

    def apply(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, which the menu then offers as "Undo `name`". A refusal is the caller's to show.

        Edits in a row with one `gesture`, such as a drag, are undone together.
        """
        if self.editing_task.busy:
            self._waiting.append(partial(self.change, name, edit, gesture))
        else:
            self._record(name, _edited(self.project, edit), gesture)

    def change_slowly(
        self, name: str, edit: Callable[[Project], Project], then: Callable[[], object] | None = None
    ) -> None:
        """For an edit that takes long by itself. Those that follow wait for it, and keep their order."""
        again = partial(self.change_slowly, name, edit, then)
        if self.editing_task.busy:
            self._waiting.append(again)
            return
        before = self.project

        def work(monitor: Monitor) -> Project:
            monitor.part(0, 1, name).advance(0)
            return _edited(before, edit)

        def take(project: Project) -> None:
            if self.project is before:
                self._record(name, project, None)
                if then:
                    then()
            else:
                # A result has arrived meanwhile, and must not be lost.
                again()
            self._make_waiting_edits()

        def refuse(error: PeerDeskError) -> None:
            self._refuse(error)
            self._make_waiting_edits()

        self.editing_task.start(work, take, refuse)

    def undo(self) -> None:
        self.editing_task.finish()
        if name := self.store.to_undo:
            self.store.undo()
            # It may be on another step, where the chair cannot see it.
            self.banner.report("info", f"You have undone this: {name}.", [("Redo", self.redo)])

    def redo(self) -> None:
        self.editing_task.finish()
        self.banner.hide()
        self.store.redo()

    def _record(self, name: str, project: Project, gesture: object) -> None:
        if project is not self.project:
            self.banner.hide()
        self.store.record(name, project, gesture)

    def _make_waiting_edits(self) -> None:
        waiting, self._waiting = self._waiting, []
        for edit in waiting:
            edit()

    def drop_waiting_edits(self) -> None:
        self._waiting = []
        self.editing_task.cancel()

    def _refuse(self, error: PeerDeskError) -> None:
        self.show_error(error)
        self.store.changed.emit()

    def change(self, name: str, edit: Callable[[Project], Project], gesture: object = None) -> None:
        """Make an edit, or say why not."""
        try:
            self.apply(name, edit, gesture)
        except PeerDeskError as error:
            self._refuse(error)

    def show_error(self, error: PeerDeskError) -> None:
        self.banner.report("error", str(error))


def _edited(project: Project, edit: Callable[[Project], Project]) -> Project:
    from peerdesk.workflow.chairs.paper_work import require_own_work

    return require_own_work(project, edit(project))
