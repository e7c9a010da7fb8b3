"""Shows what a later download would change, before it is applied."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from peerdesk.files.choices import Choices
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.gui.cards.card import Card
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.workspace import Workspace
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data import importing
from peerdesk.workflow.data.cards import confirmation_of
from peerdesk.workflow.data.changes import ChangeKind, Update, update_between
from peerdesk.workflow.project import Project

_EMPHASES = {
    ChangeKind.MOVED: Emphasis.ALERT,
    ChangeKind.GONE: Emphasis.ALERT,
    ChangeKind.CHANGED: Emphasis.FAIR,
    ChangeKind.NEW: Emphasis.GOOD,
}


class DownloadDialog(Dialog):
    def __init__(self, desk: Workspace, update: Update, apply: Callable[[Project], object]) -> None:
        super().__init__(desk.window, "What your files change")
        self._desk, self._update, self._given = desk, update, Choices()
        self.sentence, self.banner = label(role="lead", wrap=True), Banner()
        self.card = Card(
            lambda: self._update.after, lambda: self._update.after.reading.tables, self._answer, self._confirm
        )
        self.changes = Table("Changes", whole_rows=True, when_empty="Nothing changes.")
        self.changes.wrap_rows()
        self._search, self._pages = search_box(self.changes), QStackedWidget()
        for page in (self.card, self.changes):
            self._pages.addWidget(page)
        self.apply_button = button("Apply these changes", self.accept, primary=True)
        self._again = button("Answer again", partial(self._show, update))
        buttons = row(self._again, STRETCH, button("Cancel", self.reject), self.apply_button)
        top = row(self.sentence, self._search, grow=self.sentence)
        self.set_body(column(top, self.banner, self._pages, buttons, grow=self._pages), (1120, 640))
        self.accepted.connect(lambda: apply(self._update.after))
        self.rejected.connect(desk.reading_task.cancel)
        self._first = update
        self._show(update)

    def _show(self, update: Update) -> None:
        self._update, changes = update, update.changes
        self.sentence.setText(update.sentence)
        self._again.setVisible(update is not self._first)
        self._search.setVisible(not update.questions)
        self._pages.setCurrentWidget(self.card if update.questions else self.changes)
        allow_unless("First answer the questions." if update.questions else "", self.apply_button)
        if update.questions:
            self.card.show_table(update.card, update.questions)
        columns = [
            Column("Change", lambda n: changes[n].kind.value, emphasis=lambda n: _EMPHASES[changes[n].kind]),
            Column("What", lambda n: changes[n].subject, stretch=True),
            Column("Details", lambda n: changes[n].detail, stretch=True),
            Column("What this means", lambda n: changes[n].consequence, stretch=True),
        ]
        self.changes.fill(columns, range(len(changes)))

    def _confirm(self, table: ReadTable) -> None:
        self._answer("Confirm table", confirmation_of(table))

    def _answer(self, _name: str, given: Choices) -> None:
        """An answer that comes while another is being read joins it."""
        task, update = self._desk.reading_task, self._update
        given = self._given = self._given.plus_all(given) if task.busy else given

        def read(monitor: Monitor) -> Update:
            return update_between(update.before, importing.answer(update.after, given, monitor))

        self.banner.hide()
        task.start(read, self._show, self._refuse)

    def _refuse(self, error: PeerDeskError) -> None:
        self.banner.say("error", str(error))
