"""The Reviews step's Questions tab: a card for each returned sheet that waits for an answer."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from peerdesk.files.choices import Choices
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.gui.cards.card import Card
from peerdesk.gui.pages.reviews.collector import Collector
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.data.cards import confirmation_of
from peerdesk.workflow.reviews.collecting import tables_of


class WaitingTab(QWidget):
    def __init__(self, desk: Desk, collector: Collector) -> None:
        super().__init__()
        self._desk, self._collector, self._digest = desk, collector, ""
        self._tables: Sequence[ReadTable] = ()
        self.files = Table("Files with questions", whole_rows=True, sortable=False)
        self.files.setFixedWidth(210)
        self.card = Card(
            lambda: desk.project,
            lambda: self._tables,
            self._answer,
            lambda table: self._answer("Confirm table", confirmation_of(table)),
        )
        layout = row(self.files, self.card, grow=self.card, spacing=12)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.files.row_chosen.connect(self._show_card)

    def refresh(self) -> None:
        waiting = self._desk.project.inbox.waiting
        names = [each.name for each in waiting.values()]
        self.files.fill([Column("File", names.__getitem__, stretch=True)], list(waiting))
        if self.files.current_row is None:
            self.files.choose(0)
        self._show_card()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_card()

    def _show_card(self) -> None:
        project, line = self._desk.project, self.files.current_row
        if line is None or not self.isVisible() or self.files.source.keys[line] not in project.inbox.waiting:
            return
        self._digest = str(self.files.source.keys[line])
        questions = project.inbox.waiting[self._digest].questions
        self._tables, place = tables_of(project, self._digest), questions[0].place
        asked_about = (each for each in self._tables if place is None or place.is_on(each.sheet.place()))
        self.card.show_table(next(asked_about, None), questions)

    def _answer(self, name: str, given: Choices) -> None:
        self._collector.answer(self._digest, name, given)
