"""The frame of a step: its title, its question, and what it shows when it has nothing to show."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QStackedLayout, QTabWidget, QWidget

from peerdesk.gui.widgets.banner import Action
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, row
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.steps import Step


class Page(QWidget):
    def __init__(self, desk: Desk, title: str, question: str) -> None:
        super().__init__()
        self.desk = desk
        self.question = Hint(question)
        self.header = row(label(title, "title"), 4, self.question, STRETCH)
        self.header.addStrut(36)
        self._need = label(role="lead", wrap=True)
        self._need.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._ways, self._way_names = row(), list[str]()
        self._stack = QStackedLayout()
        self._stack.addWidget(
            boxed(column(STRETCH, self._need, 8, row(STRETCH, self._ways, STRETCH), STRETCH, 60))
        )
        layout = column(self.header, self._stack, grow=self._stack)
        layout.setContentsMargins(18, 10, 18, 12)
        self.setLayout(layout)
        desk.store.changed.connect(self._refresh_if_shown)
        desk.store.begun.connect(self.start_afresh)

    @property
    def need(self) -> str:
        """What the step is waiting for, or empty."""
        return "" if self._stack.currentIndex() else self._need.text()

    def set_body(self, layout: QLayout) -> None:
        self._stack.addWidget(boxed(layout))
        self.show_body()

    def show_body(self) -> None:
        self._stack.setCurrentIndex(1)

    def show_need(self, text: str, *ways: Action) -> None:
        names = [name for name, _ in ways]
        if (self.need, self._way_names) == (text, names):
            return
        self._way_names = names
        self._need.setText(text)
        clear(self._ways)
        for index, (name, action) in enumerate(ways):
            self._ways.addWidget(button(name, action, primary=index == 0))
        self._stack.setCurrentIndex(0)

    def show_need_for_files(self, text: str) -> None:
        opener = self.desk.opener
        self.show_need(text, ("Open files…", opener.choose_files), ("Try the demo", opener.open_demo))

    def show_need_for_reviews(self, text: str, step: Step) -> None:
        other = (
            ("Go to Reviews", partial(self.desk.go_to, Step.REVIEWS))
            if self.desk.project.workshop.can_assign
            else ("Try the demo", partial(self.desk.opener.open_demo, step))
        )
        self.show_need(text, ("Add reviews…", self.desk.opener.choose_reviews), other)

    def next_button_to(self, step: Step) -> QPushButton:
        return button(f"Next: {step}", partial(self.desk.go_to, step))

    def take_dropped(self, paths: Sequence[Path]) -> None:
        self.desk.opener.open_files(paths)

    def start_afresh(self) -> None:
        """Forget whatever belonged to the last project."""
        for box in self.findChildren(QLineEdit, "search"):
            box.clear()
        for tabs in self.findChildren(QTabWidget):
            tabs.setCurrentIndex(next(filter(tabs.isTabVisible, range(tabs.count())), 0))

    def refresh(self) -> None:
        """Show the project as it now is. Hidden pages wait until they are shown."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()
