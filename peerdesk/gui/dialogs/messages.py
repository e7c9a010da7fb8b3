"""Edits a message's template beside its preview, and writes the drafts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, choice_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.round import Template
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.reviews.messages import (
    KIND_NAMES,
    Message,
    messages,
    set_template,
    template_of,
    write_messages,
)

_WHY_NOBODY = {
    "bidding": "Every reviewer has a maximum load of 0.",
    "reviewing": "No reviewer has a paper.",
    "reminder": "No drawn panel is waiting for a review.",
    "accepted": "Accept some papers on the Decisions step first.",
    "rejected": "Reject some papers on the Decisions step first.",
}


class MessagesDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, kinds: Sequence[str], pdf_folder: Path | None = None
    ) -> None:
        super().__init__(parent, "Messages")
        self._desk, self._pdf_folder, self._messages = desk, pdf_folder, list[Message]()
        self.kind, self.recipient = (
            choice_box([(KIND_NAMES[kind], kind) for kind in kinds], kinds[0]),
            choice_box(),
        )
        self.subject, self.body, self.preview = (
            QLineEdit(),
            QPlainTextEdit(tabChangesFocus=True),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
        )
        self.preview.setAccessibleName("Preview")
        self.banner, self._write = Banner(), button("Write the drafts…", self._write_drafts, primary=True)
        left = column(
            row(label("Kind", buddy=self.kind), self.kind, STRETCH),
            label("Subject", buddy=self.subject),
            self.subject,
            label("Text, with the fields to fill in between braces", buddy=self.body),
            self.body,
        )
        right = column(row(label("Preview for", buddy=self.recipient), self.recipient, STRETCH), self.preview)
        note = Hint("PeerDesk sends nothing. It writes drafts for your mail program, and a mail-merge file.")
        layout = column(
            row(left, right, spacing=16),
            self.banner,
            row(note, STRETCH, button("Close", self.accept), self._write),
        )
        self.set_body(layout, (1000, 560))
        self.kind.currentIndexChanged.connect(self._show_template)
        self.recipient.currentIndexChanged.connect(self._show_preview)
        self.subject.textChanged.connect(self._edit)
        self.body.textChanged.connect(self._edit)
        self._show_template()
        if not self._messages and kinds[0] == "accepted":
            self.kind.setCurrentIndex(self.kind.findData("rejected"))

    def _show_template(self) -> None:
        template = template_of(self._desk.project, self.kind.currentData())
        with QSignalBlocker(self.subject), QSignalBlocker(self.body):
            self.subject.setText(template.subject)
            self.body.setPlainText(template.body)
        self._edit()

    def _edit(self) -> None:
        kind, template = self.kind.currentData(), Template(self.subject.text(), self.body.toPlainText())
        self._desk.apply(
            "Edit message", partial(set_template, kind=kind, template=template), (id(self), kind)
        )
        try:
            self._messages = messages(self._desk.project, kind)
            without = [each.draft.about for each in self._messages if not each.draft.to]
            if not self._messages:
                self.banner.say("caution", f"There is nobody to write to. {_WHY_NOBODY[kind]}")
            elif without:
                self.banner.say("caution", f"There is no usable address for {listed(without)}.")
            else:
                self.banner.hide()
        except InputError as error:
            self._messages = []
            self.banner.say("error", str(error))
        self._write.setText(f"Write {counted(len(self._messages), 'draft')}…")
        self._write.setEnabled(bool(self._messages))
        shown = (
            self.recipient.currentIndex() if 0 <= self.recipient.currentIndex() < len(self._messages) else 0
        )
        fill_choices(
            self.recipient,
            [(each.draft.about[:50], number) for number, each in enumerate(self._messages)],
            shown,
        )
        self._show_preview()

    def _show_preview(self) -> None:
        self.preview.clear()
        for message in self._messages[self.recipient.currentIndex() :][:1]:
            draft, attached = message.draft, "Attached: their sheet\n" if message.attach else ""
            self.preview.setPlainText(
                f"To: {', '.join(draft.to)}\nSubject: {draft.subject}\n{attached}\n{draft.body}"
            )

    def _write_drafts(self) -> None:
        if self._desk.exporter.save_folder(
            "Choose where the folder of drafts goes",
            partial(write_messages, self._desk.project, self.kind.currentData(), self._pdf_folder),
        ):
            if self.kind.currentData() == "accepted":
                # The other authors are waiting too.
                self.kind.setCurrentIndex(self.kind.findData("rejected"))
                if self._messages:
                    return
            self.accept()
