"""A place for a widget that is costly to build, such as a chart on a tab that may never be opened."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.layouts import column

W = TypeVar("W", bound=QWidget)


class Lazy(QWidget, Generic[W]):
    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build
        self._built: W | None = None

    @property
    def content(self) -> W:
        if self._built is None:
            self._built = self._build()
            self.setLayout(column(self._built))
        return self._built
