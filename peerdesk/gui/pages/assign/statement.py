"""A paragraph about the assignment, to copy."""

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.inputs import button, choice_box
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.workflow.assignment.statement import for_a_call_for_papers, for_a_co_chair
from peerdesk.workflow.project import Project

_NOT_FIXED = (
    "PeerDesk chose this limit for your present data. If you want to promise it, type this number as Q and "
    "do not change it."
)


class StatementDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent, "Describe the assignment")
        self._project = project
        self.reader = choice_box((("For a co-chair", False), ("For a call for papers", True)), False)
        self.reader.setAccessibleName("Who the paragraph is for")
        self.text, self._note = QPlainTextEdit(tabChangesFocus=True), label(role="muted", wrap=True)
        self.text.setAccessibleName("The paragraph")
        buttons = row(
            self._note, button("Close", self.close), button("Copy", self._copy, primary=True), grow=self._note
        )
        self.set_body(column(row(self.reader, STRETCH), self.text, buttons, grow=self.text), (640, 300))
        self.reader.currentIndexChanged.connect(self._write)
        self._write()

    def _write(self) -> None:
        is_public, request = self.reader.currentData(), self._project.settings.randomness
        self.text.setPlainText((for_a_call_for_papers if is_public else for_a_co_chair)(self._project))
        self._note.setText(_NOT_FIXED if is_public and request.q is None and request.method != "best" else "")

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
        self._note.setText("It is copied. Paste it into your message.")
