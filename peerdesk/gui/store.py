"""Holds the project, and is the one place where it is replaced."""

from PySide6.QtCore import QObject, Signal

from peerdesk.workflow.project import Project


class ProjectStore(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._project = Project()

    @property
    def project(self) -> Project:
        return self._project

    def set(self, project: Project) -> None:
        self._project = project
        self.changed.emit()
