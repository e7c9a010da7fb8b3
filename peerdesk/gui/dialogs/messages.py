"""Writes the drafts of invitations and reminders."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.template_editor import NOTHING_IS_SENT, TemplateEditor
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.reviews.messages import KIND_NAMES, messages, write_messages

_WHY_NOBODY = {
    "bidding": "Every reviewer has a maximum load of 0.",
    "reviewing": "No reviewer has a paper.",
    "reminder": "No drawn panel is waiting for a review.",
}


class MessagesDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, kinds: Sequence[str], pdf_folder: Path | None) -> None:
        super().__init__(parent, "Messages")
        self._desk, self._pdf_folder = desk, pdf_folder
        self.editor = TemplateEditor(
            desk, [(KIND_NAMES[kind], kind) for kind in kinds], self._drafts, "their sheet"
        )
        self._write = button("", self._write_drafts, primary=True)
        bottom = row(Hint(NOTHING_IS_SENT), STRETCH, button("Close", self.accept), self._write)
        self.set_body(column(self.editor, bottom, grow=self.editor), (1000, 560))
        self.editor.changed.connect(self._show_state)
        self.editor.refresh()

    def _drafts(self, kind: str) -> list[Draft]:
        return [each.draft for each in messages(self._desk.project, kind)]

    def _show_state(self) -> None:
        drafts, banner = self.editor.drafts, self.editor.banner
        self._write.setText(f"Write {counted(len(drafts), 'draft')}…")
        self._write.setEnabled(bool(drafts))
        if without := [each.about for each in drafts if not each.to]:
            banner.say("caution", f"There is no usable address for {listed(without)}.")
        elif not (drafts or banner.message):
            banner.say(
                "caution", f"There is nobody to write to. {_WHY_NOBODY[self.editor.kind.currentData()]}"
            )

    def _write_drafts(self) -> None:
        write = partial(write_messages, self._desk.project, self.editor.kind.currentData(), self._pdf_folder)
        if self._desk.exporter.save_folder("Choose where the folder of drafts goes", write):
            self.accept()
