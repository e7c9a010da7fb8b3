"""A message's template beside its preview."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import choice_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.round import Template
from peerdesk.model.wording import shortened
from peerdesk.workflow.reviews.templates import set_template, template_of

NOTHING_IS_SENT = "PeerDesk sends nothing. It writes drafts for you to send."
HOW_TO_SEND = 'Open each draft in your mail program and send it, or use "mail merge.csv".'


class TemplateEditor(QWidget):
    changed = Signal()

    def __init__(
        self,
        desk: Desk,
        kinds: Sequence[tuple[str, str]],
        drafts_of: Callable[[str], list[Draft]],
    ) -> None:
        super().__init__()
        self._desk, self._drafts_of = desk, drafts_of
        self.drafts: list[Draft] = []
        self.kind, self.recipient, self.banner = choice_box(kinds, kinds[0][1]), choice_box(), Banner()
        self.subject, self.body = QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        left = column(
            row(label("Template for", buddy=self.kind), self.kind, STRETCH),
            label("Subject", buddy=self.subject),
            self.subject,
            label("Text. PeerDesk fills in the words in curly brackets.", buddy=self.body),
            self.body,
        )
        right = column(row(label("Preview for", buddy=self.recipient), self.recipient, STRETCH), self.preview)
        self.setLayout(column(row(left, right, spacing=16), self.banner))
        self.kind.currentIndexChanged.connect(self.refresh)
        self.recipient.currentIndexChanged.connect(self._show_preview)
        self.subject.textChanged.connect(self._edit)
        self.body.textChanged.connect(self._edit)

    def refresh(self) -> None:
        template = template_of(self._desk.project, self.kind.currentData())
        with QSignalBlocker(self.subject), QSignalBlocker(self.body):
            self.subject.setText(template.subject)
            self.body.setPlainText(template.body)
        self.show_drafts()

    def _edit(self) -> None:
        kind, template = self.kind.currentData(), Template(self.subject.text(), self.body.toPlainText())
        self._desk.apply(
            "Edit message", partial(set_template, kind=kind, template=template), (id(self), kind)
        )
        self.show_drafts()

    def show_drafts(self) -> None:
        try:
            self.drafts = self._drafts_of(self.kind.currentData())
            self.banner.hide()
        except InputError as error:
            self.drafts = []
            self.banner.say("error", str(error))
        shown = self.recipient.currentIndex() if 0 <= self.recipient.currentIndex() < len(self.drafts) else 0
        fill_choices(
            self.recipient,
            [(shortened(each.about, 50), number) for number, each in enumerate(self.drafts)],
            shown,
        )
        self._show_preview()
        self.changed.emit()

    def _show_preview(self) -> None:
        self.preview.clear()
        if self.drafts:
            draft = self.drafts[self.recipient.currentIndex()]
            self.preview.setPlainText(f"To: {', '.join(draft.to)}\nSubject: {draft.subject}\n\n{draft.body}")
