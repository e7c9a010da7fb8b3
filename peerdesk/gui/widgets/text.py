"""Labels and tooltips. Text is always plain, since much of it comes from users' files."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QWidget,
)


def label(text: str = "", role: str = "", *, wrap: bool = False, buddy: QWidget | None = None) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if buddy:
        widget.setBuddy(buddy)
        buddy.setAccessibleName(text.replace("&", ""))
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is rich text, so make it rich and escape it."""
    return f"<qt>{html.escape(text[:1500]).replace(chr(10), '<br>')}</qt>" if text else ""


class Hint(QLabel):
    """One muted line that is cut short, with the rest in its tooltip, rather than widen the window."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "muted")
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def flagged(text: str, needs_attention: bool) -> str:
    return f"⚑ {text}" if needs_attention else text
