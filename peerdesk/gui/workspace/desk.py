"""What every page may ask of the window: the project, other steps, and the work that steps share."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.workspace.document import Document
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError

if TYPE_CHECKING:
    from peerdesk.gui.workspace.exporter import Exporter
    from peerdesk.gui.workspace.opener import Opener
    from peerdesk.gui.workspace.ranker import Ranker
    from peerdesk.workflow.project import Project


class Desk(QObject):
    """Its helpers load on first use, so that the first window waits for none of them."""

    step_requested = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window, self.store, self.banner = window, ProjectStore(self), Banner()
        self.reading_task, self.writing_task = Task(self), Task(self)
        self.document = Document(window, self.store, self.banner)

    @property
    def project(self) -> Project:
        return self.store.project

    @cached_property
    def opener(self) -> Opener:
        from peerdesk.gui.workspace.opener import Opener

        return Opener(self)

    @cached_property
    def exporter(self) -> Exporter:
        from peerdesk.gui.workspace.exporter import Exporter

        return Exporter(self)

    @cached_property
    def ranker(self) -> Ranker:
        from peerdesk.gui.workspace.ranker import Ranker

        return Ranker(self, self.store)

    def go_to(self, step: str) -> None:
        self.step_requested.emit(step)

    def apply(self, edit: Callable[[Project], Project]) -> None:
        """Make a quick change. A refusal is the caller's to show."""
        project = edit(self.project)
        self.banner.hide()
        self.store.set(project)

    def change(self, edit: Callable[[Project], Project]) -> None:
        """Make a quick change, or say why not."""
        try:
            self.apply(edit)
        except PeerDeskError as error:
            self.show_error(error)
            self.store.changed.emit()

    def show_error(self, error: PeerDeskError) -> None:
        self.banner.report("error", str(error))
