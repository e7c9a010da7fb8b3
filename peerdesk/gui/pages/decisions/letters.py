"""The way to the letters: what the authors see, the check, and the templates."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.template_editor import NOTHING_IS_SENT, TemplateEditor
from peerdesk.gui.pages.decisions.letter_check import CheckTab
from peerdesk.gui.pages.decisions.letter_columns import ColumnsTab
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.text import Hint, flagged
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.decisions.audiences import unconfirmed_columns
from peerdesk.workflow.decisions.letter_check import open_matters, why_no_letters, write_letters
from peerdesk.workflow.decisions.letters import letters
from peerdesk.workflow.decisions.places import Count
from peerdesk.workflow.reviews.templates import letter_kind

_COLUMNS, _CHECK, _TEMPLATES = range(3)


class LettersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, overfull: Sequence[Count] = ()) -> None:
        super().__init__(parent, "Letters to the authors")
        self._desk = desk
        self._labels = {letter_kind(label): label for label in desk.project.round.settings.labels}
        self.columns, self.check = ColumnsTab(desk, self._go_on), CheckTab(desk)
        self.editor = TemplateEditor(
            desk, [(label, kind) for kind, label in self._labels.items()], self._drafts
        )
        self.tabs, self.state = QTabWidget(), Hint()
        for tab in (self.columns, self.check, self.editor):
            self.tabs.addTab(boxed(column(tab), 10), "")
        self.banner = Banner()
        if overfull:
            counts = listed(
                f"{counted(each.used, 'paper')} for {counted(each.places or 0, 'place')} ({each.name})"
                for each in overfull
            )
            self.banner.say("caution", f"You have accepted more papers than there are places: {counts}.")
        self._write = button("", self._write_letters, primary=True)
        bottom = row(self.state, STRETCH, button("Close", self.accept), self._write)
        self.set_body(column(self.banner, self.tabs, bottom, grow=self.tabs), (1100, 620))
        desk.store.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self.editor.refresh)
        self._refresh()
        self._go_on()

    def _drafts(self, kind: str) -> list[Draft]:
        return [letter.draft for letter in letters(self._desk.project, self._labels[kind])]

    def _refresh(self) -> None:
        project = self._desk.project
        try:
            found = letters(project)
            reason = why_no_letters(project, found)
        except InputError as error:
            found, reason = [], str(error)
        self.check.show_matters(open_matters(project, found))
        titles = (
            flagged("1. What the authors see", bool(unconfirmed_columns(project))),
            flagged(f"2. Check ({len(self.check.matters):,})", bool(self.check.matters)),
            "3. Templates and preview",
        )
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, title)
        self.state.setText(reason or NOTHING_IS_SENT)
        self._write.setText(f"Write {counted(len(found), 'letter')}…")
        self._write.setEnabled(not reason)

    def _go_on(self) -> None:
        if unconfirmed_columns(self._desk.project):
            self.tabs.setCurrentIndex(_COLUMNS)
        else:
            self.tabs.setCurrentIndex(_CHECK if self.check.matters else _TEMPLATES)

    def _write_letters(self) -> None:
        write = partial(write_letters, self._desk.project)
        if self._desk.exporter.save_folder("Choose where the folder of letters goes", write):
            self.accept()
