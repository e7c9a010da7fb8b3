"""A question with named answers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(parent: QWidget, question: str, *answers: str) -> str | None:
    """The answer chosen, or None for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "PeerDesk", "", QMessageBox.StandardButton.NoButton, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    cancel = box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    if len(answers) == 1:
        # A confirmation guards something, so Enter alone must not give it.
        box.setDefaultButton(cancel)
    box.exec()
    box.deleteLater()
    return next(
        (answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None
    )


def confirm(parent: QWidget, question: str, answer: str) -> bool:
    return ask(parent, question, answer) == answer
