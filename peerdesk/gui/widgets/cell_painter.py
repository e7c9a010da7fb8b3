"""Paints a table's cells of one or two lines each.

Qt's own painting asks the model a dozen questions about each cell. Each of them waits for Python's lock
while a worker runs, so that one picture took a third of a second.
"""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QPen
from PySide6.QtWidgets import QTableView

from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.table_model import Column, TableModel, alignment_of, look_of

_PADDING, _MARGIN = 7, 3
_NARROWEST_LETTER = 3


class CellPainter:
    def __init__(self, view: QTableView, model: TableModel, painter: QPainter) -> None:
        self._view, self._model, self._painter = view, model, painter
        bold = QFont(view.font())
        bold.setBold(True)
        self._fonts = {False: (view.font(), view.fontMetrics()), True: (bold, QFontMetrics(bold))}
        palette = view.palette()
        self._text, self._stripe, self._highlight, self._highlighted_text = (
            palette.color(role)
            for role in (
                QPalette.ColorRole.Text,
                QPalette.ColorRole.AlternateBase,
                QPalette.ColorRole.Highlight,
                QPalette.ColorRole.HighlightedText,
            )
        )

    def paint(self, area: QRect) -> None:
        view, model = self._view, self._model
        places = _between(view.rowAt(area.top()), view.rowAt(area.bottom()), len(model.rows))
        numbers = _between(view.columnAt(area.left()), view.columnAt(area.right()), len(model.columns))
        spans = [
            (number, view.columnViewportPosition(number), view.columnWidth(number)) for number in numbers
        ]
        selected = [
            (range(each.top(), each.bottom() + 1), range(each.left(), each.right() + 1))
            for each in view.selectionModel().selection()  # type: ignore[attr-defined]
        ]
        cursor = (view.currentIndex().row(), view.currentIndex().column()) if view.hasFocus() else None
        for place in places:
            top, height = view.rowViewportPosition(place), view.rowHeight(place)
            in_this_row = [columns for rows, columns in selected if place in rows]
            for number, left, width in spans:
                box = QRect(left, top, width, height)
                is_selected = any(number in columns for columns in in_this_row)
                self._cell(box, model.columns[number], place, is_selected)
                if cursor == (place, number):
                    self._painter.setPen(QPen(self._text, 2, j=Qt.PenJoinStyle.MiterJoin))
                    self._painter.drawRect(box.adjusted(1, 1, -1, -1))

    def _cell(self, box: QRect, column: Column, place: int, is_selected: bool) -> None:
        painter, row = self._painter, self._model.rows[place]
        look = look_of(column, row)
        if is_selected:
            painter.fillRect(box, self._highlight)
        elif look.ground:
            painter.fillRect(box, QColor(look.ground))
        elif place % 2:
            painter.fillRect(box, self._stripe)
        inside = box.adjusted(_PADDING, 0, -_PADDING, 0)
        text, ink = (
            column.shown(row),
            self._highlighted_text if is_selected else QColor(look.ink or self._text),
        )
        if column.wraps:
            text, below = self._broken(text, inside.width(), is_bold=look.is_bold)
            ink_below = ink
        else:
            below = column.below(row) if column.below else ""
            ink_below = ink if is_selected else QColor(colours().muted)
        if below:
            self._write(
                inside.adjusted(0, box.height() // 2, 0, -_MARGIN), below, column, ink_below, is_bold=False
            )
            inside.adjust(0, _MARGIN, 0, -box.height() // 2)
        self._write(inside, text, column, ink, is_bold=look.is_bold)

    def _broken(self, text: str, width: int, *, is_bold: bool) -> tuple[str, str]:
        """At the last space that fits."""
        fitting = self._fonts[is_bold][1].elidedText(text, Qt.TextElideMode.ElideRight, width)
        space = fitting.rfind(" ")
        return (text, "") if fitting == text or space < 0 else (text[:space], text[space + 1 :])

    def _write(self, box: QRect, text: str, column: Column, ink: QColor, *, is_bold: bool) -> None:
        if text := text[: (box.width() + 2 * _PADDING) // _NARROWEST_LETTER + 1]:
            font, metrics = self._fonts[is_bold]
            self._painter.setFont(font)
            self._painter.setPen(ink)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
            self._painter.drawText(box, alignment_of(column), text)


def _between(first: int, last: int, count: int) -> range:
    """Qt gives -1 for a place beyond the last row or column."""
    return range(0) if first < 0 else range(first, count if last < 0 else last + 1)
