"""Writes the drafts of invitations and reminders."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.round_settings import NamesReminder
from peerdesk.gui.dialogs.template_editor import HOW_TO_SEND, NOTHING_IS_SENT, TemplateEditor
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, check_box
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.reviews.messages import KIND_NAMES, messages, reviews_come_as_downloads, write_messages

_WHY_NOBODY = {
    "bidding": "Every reviewer has a maximum load of 0.",
    "reviewing": "No reviewer has a paper.",
    "reminder": "No assigned review is missing.",
}


class MessagesDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, kinds: Sequence[str], pdf_folder: Path | None) -> None:
        super().__init__(parent, "Invitations and reminders")
        self._desk, self._pdf_folder = desk, pdf_folder
        self.editor = TemplateEditor(desk, [(KIND_NAMES[kind], kind) for kind in kinds], self._drafts)
        self._reminder = NamesReminder(desk, ("workshop", "chair", "deadline"))
        self._write = button("", self._write_drafts, primary=True)
        self.attach = check_box(
            "Attach an Excel sheet for each reviewer to fill in", not reviews_come_as_downloads(desk.project)
        )
        bottom = row(Hint(NOTHING_IS_SENT), STRETCH, button("Close", self.accept), self._write)
        self.set_body(column(self._reminder, self.editor, self.attach, bottom, grow=self.editor), (1000, 600))
        self.editor.changed.connect(self._show_state)
        self._reminder.answered.connect(self.editor.show_drafts)
        self.editor.refresh()
        self._reminder.watch()

    def _drafts(self, kind: str) -> list[Draft]:
        return [each.draft for each in messages(self._desk.project, kind)]

    def _show_state(self) -> None:
        drafts, banner = self.editor.drafts, self.editor.banner
        self._write.setText(f"Write {counted(len(drafts), 'draft')}…")
        allow_unless("" if drafts else "There is nobody to write to.", self._write)
        if without := [each.about for each in drafts if not each.to]:
            banner.say("caution", f"There is no usable address for {listed(without)}.")
        elif not (drafts or banner.message):
            banner.say(
                "caution", f"There is nobody to write to. {_WHY_NOBODY[self.editor.kind.currentData()]}"
            )

    def _write_drafts(self) -> None:
        write = partial(
            write_messages,
            self._desk.project,
            self.editor.kind.currentData(),
            self._pdf_folder,
            attach=self.attach.isChecked(),
        )
        if self._desk.exporter.save_folder("Choose where the folder of drafts goes", write, HOW_TO_SEND):
            self.accept()
