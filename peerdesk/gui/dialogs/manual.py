"""The manual, read from the pages that ship with PeerDesk. It follows no link beyond them."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.model.resources import manual_folder

PAGES = {
    "walkthrough.md": "Walk-through",
    "files.md": "Files",
    "updates.md": "Later downloads",
    "second-look.md": "A second look",
    "co-chairs.md": "Co-chairs",
    "mail.md": "Mail",
    "exports.md": "Exports",
    "conflicts.md": "Conflicts",
    "keyboard.md": "Keyboard",
    "methods.md": "Methods",
    "reference.md": "Command line",
    "project-file.md": "Project file",
    "benchmarks.md": "Benchmarks",
    "installing.md": "Installing",
    "architecture.md": "Architecture",
}
_PICTURE_WIDTH = 760


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.casefold()).replace(" ", "-")


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "PeerDesk manual")
        self.pages, self.text = QListWidget(), QTextBrowser(openLinks=False)
        self.pages.setObjectName("steps")
        self.pages.setAccessibleName("Pages")
        self.pages.addItems(list(PAGES.values()))
        self.pages.setFixedWidth(self.fontMetrics().horizontalAdvance("Command line") + 62)
        self.text.setAccessibleName("Text")
        body = row(self.pages, self.text, grow=self.text, spacing=12)
        self.set_body(column(body, row(STRETCH, button("Close", self.close)), grow=body), (1030, 760))
        self.pages.currentRowChanged.connect(self._show_page)
        self.text.anchorClicked.connect(lambda url: self.go_to(url.toString()))

    def go_to(self, link: str) -> None:
        page, _, anchor = link.partition("#")
        if page in PAGES:
            self.pages.setCurrentRow(list(PAGES).index(page))
        document = self.text.document()
        for block in _blocks(document):
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self.text.setTextCursor(QTextCursor(block))
                top = document.documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top) - 8)
        self.text.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._show_page(self.pages.currentRow())
        super().changeEvent(event)

    def _show_page(self, number: int) -> None:
        markdown = (manual_folder() / list(PAGES)[number]).read_text(encoding="utf-8")
        document, font = QTextDocument(self.text), self.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        document.setDefaultFont(font)
        document.setDocumentMargin(18)
        # Without a paragraph between them, Qt carries the end of a code block into a table's first cell.
        document.setMarkdown(re.sub(r"(?m)^(```|    .*)\n\n(?=\|)", "\\1\n\n&nbsp;\n\n", markdown))
        for name in re.findall(r"!\[[^]]*]\(([^)]+)\)", markdown):
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), self._picture(name))
        _give_room(document)
        self.text.setDocument(document)
        self.text.verticalScrollBar().setValue(0)

    def _picture(self, name: str) -> QImage:
        # Qt would shrink it without smoothing.
        ratio = self.devicePixelRatioF()
        picture = QImage(str(manual_folder() / name)).scaledToWidth(
            round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _give_room(document: QTextDocument) -> None:
    """Qt sets Markdown tight, and no style sheet reaches it."""
    for block in _blocks(document):
        if (style := block.blockFormat()).headingLevel():
            style.setTopMargin(22 if block.position() else 0)
            style.setBottomMargin(8)
        style.setNonBreakableLines(False)
        QTextCursor(block).setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            frame = table.format()
            frame.setBorder(1)
            frame.setBorderCollapse(True)
            frame.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            frame.setBorderBrush(QColor(colours().line))
            frame.setCellPadding(5)
            frame.setTopMargin(8)
            frame.setBottomMargin(8)
            table.setFormat(frame)
