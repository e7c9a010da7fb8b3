"""The Reviews step's Questions tab: a card for each returned sheet that waits for an answer."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from peerdesk.files.choices import Choices
from peerdesk.gui.cards.card import Card
from peerdesk.gui.pages.reviews.collector import Collector
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.workflow.data.cards import confirmation_of
from peerdesk.workflow.reviews.view import ReviewsView


class WaitingTab(QWidget):
    def __init__(self, collector: Collector, view: Callable[[], ReviewsView]) -> None:
        super().__init__()
        self._view, self._collector, self._digest = view, collector, ""
        self.files = Table("Files with questions", whole_rows=True, sortable=False)
        self.files.setFixedWidth(210)
        self.card = Card(
            lambda: view().project,
            lambda: view().waiting[self._digest].tables,
            self._answer,
            lambda table: self._answer("Confirm table", confirmation_of(table)),
        )
        layout = row(self.files, self.card, grow=self.card, spacing=12)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.files.row_chosen.connect(self._show_card)

    def draw(self, view: ReviewsView) -> None:
        waiting = view.project.inbox.waiting
        names = [each.name for each in waiting.values()]
        self.files.fill([Column("File", names.__getitem__, stretch=True)], list(waiting))
        if self.files.current_row is None:
            self.files.choose(0)
        self._show_card()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_card()

    def _show_card(self) -> None:
        if (line := self.files.current_row) is None or not self.isVisible():
            return
        view, digest = self._view(), str(self.files.source.keys[line])
        if digest in view.waiting:
            self._digest = digest
            self.card.show_table(view.waiting[digest].card, view.project.inbox.waiting[digest].questions)

    def _answer(self, name: str, given: Choices) -> None:
        self._collector.answer(self._digest, name, given)
