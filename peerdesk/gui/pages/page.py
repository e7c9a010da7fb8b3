"""The frame of a step: its title, its question, its view, and what it shows when it has nothing to show."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QStackedLayout, QTabWidget, QWidget

from peerdesk.gui.widgets.banner import Action
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.chairs import FIRST
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.steps import Step

if TYPE_CHECKING:
    from peerdesk.workflow.project import Project

View = TypeVar("View")


class Page(QWidget):
    def __init__(self, desk: Desk, title: str, question: str) -> None:
        super().__init__()
        # Qt styles every widget again whenever one that holds it gets a parent, so the frame comes first.
        desk.pages.addWidget(self)
        self.desk, self.body = desk, QWidget()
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
        self._blank = QWidget()
        self._stack.addWidget(self._blank)
        self._stack.addWidget(self.body)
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
        layout.setContentsMargins(0, 0, 0, 0)
        self.body.setLayout(layout)

    def show_body(self) -> None:
        self._stack.setCurrentWidget(self.body)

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

    def show_need_for_the_first_chair(self, project: Project, what: str) -> None:
        text = (
            f"{project.chairs.people[FIRST].name} is in charge of {what}. You get the result with their copy."
        )
        self.show_need(text, ("Take in their copy…", self.desk.co_chairs.choose_a_copy))

    def show_need_for_reviews(self, text: str, step: Step, project: Project) -> None:
        other = (
            ("Go to Reviews", partial(self.desk.go_to, Step.REVIEWS))
            if project.workshop.can_assign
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


class ViewPage(Page, Generic[View]):
    """Draws a frozen view of the project, which is made on a worker. Only the newest is ever drawn."""

    def __init__(self, desk: Desk, title: str, question: str) -> None:
        super().__init__(desk, title, question)
        self._drawn: tuple[Project, View] | None = None
        self._viewing = Task(self)
        progress = ProgressStrip(self._viewing)
        progress.cancelled.connect(partial(self._offer_to_go_on, "You stopped the calculation."))
        self.header.addWidget(progress)

    def view_of(self, project: Project, earlier: View | None, monitor: Monitor) -> View:
        """It runs on the worker, so it must touch no widget."""
        raise NotImplementedError

    def draw(self, view: View) -> None:
        raise NotImplementedError

    @property
    def view(self) -> View:
        """What the page shows. Until there is one, it shows no controls that could ask."""
        assert self._drawn is not None
        return self._drawn[1]

    @property
    def is_up_to_date(self) -> bool:
        return self._drawn is not None and self._drawn[0] is self.desk.project

    def start_afresh(self) -> None:
        super().start_afresh()
        self._viewing.cancel()
        self._stack.setCurrentWidget(self._blank)

    def showEvent(self, event: QShowEvent) -> None:
        if not (self.is_up_to_date or self.need or event.spontaneous()):
            self._stack.setCurrentWidget(self._blank)
        super().showEvent(event)

    def refresh(self) -> None:
        project = self.desk.project
        if self.is_up_to_date:
            self.draw(self.view)
        elif not self._viewing.busy:
            # Workers share one lock, so a second one would only slow down the first.
            work = partial(self.view_of, project, self._drawn[1] if self._drawn else None)
            self._viewing.start(work, partial(self._take, project), partial(self._fail, project))

    def catch_up(self) -> None:
        """Wait for the view of the latest edit, before something leaves PeerDesk with what the page shows."""
        self.desk.editing_task.finish()
        self._viewing.finish()

    def _take(self, project: Project, view: View) -> None:
        if project is self.desk.project:
            self._drawn = project, view
        self._refresh_if_shown()

    def _fail(self, project: Project, error: PeerDeskError) -> None:
        if project is self.desk.project:
            self._offer_to_go_on(str(error))
        else:
            self._refresh_if_shown()

    def _offer_to_go_on(self, text: str) -> None:
        self.show_need(text, ("Calculate again", self.refresh))
