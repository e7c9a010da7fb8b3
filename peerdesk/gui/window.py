"""The main window: steps down the left, and the current page beside them."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from peerdesk.gui.keyboard import move_focus
from peerdesk.gui.menus import build_menus
from peerdesk.gui.pages.page import Page
from peerdesk.gui.step_list import StepList
from peerdesk.gui.steps import build_page
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row, scrolling
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.gui.workspace.tasks import Task
from peerdesk.workflow.steps import Step

_FIRST_SIZE = QSize(1280, 800)
# The title bar and borders, whose real size is known only once the window is shown.
_FRAME = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.desk = Desk(self)
        self.steps = StepList()
        self._pages: dict[Step, Page] = {}
        tasks = self.desk.reading_task, self.desk.writing_task, self.desk.editing_task
        strips = [ProgressStrip(task) for task in tasks]
        strips[-1].cancelled.connect(self.desk.drop_waiting_edits)
        strips[-1].cancelled.connect(self.desk.store.changed)
        footer = column(self.desk.banner, row(STRETCH, *strips), spacing=0)
        footer.setContentsMargins(18, 0, 18, 4)
        # On a small screen the pages scroll; the window never grows past its edge.
        self.page_area = scrolling(self.desk.pages)
        main = column(self.page_area, footer, grow=self.page_area, spacing=0)
        self._body = boxed(row(self.steps, main, grow=main, spacing=0))
        self.setCentralWidget(self._body)
        self.setAcceptDrops(True)
        build_menus(self, self.desk, self.desk.pages)
        self.steps.currentRowChanged.connect(self._show_step)
        self.desk.step_requested.connect(lambda step: self.steps.setCurrentRow(list(Step).index(step)))
        self.desk.tab_requested.connect(lambda tab: self.page(self.step).show_tab(tab))
        self.desk.document.changed.connect(self._show_title)
        self.desk.tracker.changed.connect(lambda: self.steps.show_progress(self.desk.tracker.progress))
        self._show_title()
        self.desk.go_to(Step.START)
        self.resize(_FIRST_SIZE)

    @property
    def step(self) -> Step:
        return list(Step)[self.steps.currentRow()]

    @property
    def is_busy(self) -> bool:
        return any(task.busy for task in self.findChildren(Task))

    def page(self, step: Step) -> Any:
        if step not in self._pages:
            self._pages[step] = build_page(step, self.desk)
        return self._pages[step]

    def show_on_screen(self) -> None:
        """Where it was last time; or else at a size that the screen has room for."""
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def wait_for_workers(self) -> None:
        """Call after closing and before the window is destroyed."""
        for task in self.findChildren(Task):
            task.wait()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self._body, forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.desk.banner.hide()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.page(self.step).take_dropped(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.desk.document.may_leave():
            event.ignore()
            return
        self.desk.document.close()
        self.desk.tracker.stop()
        preferences().setValue("geometry", self.saveGeometry())
        for task in self.findChildren(Task):
            # A file that is being saved is finished first.
            if task is not self.desk.writing_task:
                task.cancel()
        super().closeEvent(event)

    def _show_step(self) -> None:
        # Otherwise the focus would land on whichever of the new page's controls Qt finds first.
        self.steps.setFocus()
        self.desk.banner.hide_if_only_a_note()
        self.desk.pages.setCurrentWidget(self.page(self.step))

    def _show_title(self) -> None:
        document = self.desk.document
        name = document.path.stem.replace("[*]", "") if document.path else "Untitled"
        demo = " (the demo: invented data)" if self.desk.store.is_demo else ""
        self.setWindowTitle(f"{name}[*]{demo} – PeerDesk")
        self.setWindowModified(document.is_modified)
