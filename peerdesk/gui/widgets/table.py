"""The table view: sorts, searches, and copies into a spreadsheet."""

import csv
import io
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QTableView

from peerdesk.files.writing.cells import for_csv
from peerdesk.gui.keyboard import is_enter
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.cell_painter import CellPainter
from peerdesk.gui.widgets.column_widths import Width, shared_out, widths_of
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.selection import SelectionKeeper
from peerdesk.gui.widgets.table_model import Column, TableModel

_COLUMNS_MEASURED = 60
_CELL_PADDING = 16
_SELECT_FIRST = "First select a row in the table."
_JUMPS = QKeySequence.StandardKey.MoveToStartOfDocument, QKeySequence.StandardKey.MoveToEndOfDocument


class Table(QTableView):
    row_chosen = Signal(int)
    """The source row under the cursor, when that changes."""
    row_opened = Signal(int)
    """By a double click, or by Enter."""

    def __init__(
        self, name: str, *, whole_rows: bool = False, sortable: bool = True, when_empty: str = ""
    ) -> None:
        super().__init__()
        self.when_empty = when_empty
        self.source = TableModel(self)
        self.setModel(self.source)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        if whole_rows:
            self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(8)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        # Qt's own minimum depends on the font, and would widen a column beyond its share.
        header.setMinimumSectionSize(8)
        # A form's long headers differ only at their end.
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.doubleClicked.connect(lambda: self.row_opened.emit(self.current_row))
        self._widths: list[Width] = []
        self._is_measured = True
        self._waiting_search: str | None = None
        SelectionKeeper(self, self.source)

    def fill(self, columns: Sequence[Column], keys: Sequence[Hashable]) -> None:
        """A row for each key, which says what the row is about: an id, or a pair of ids."""
        titles = [column.title for column in self.source.columns]
        reshaped = self.source.fill(columns, keys)
        if reshaped and titles != [column.title for column in columns]:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        if reshaped:
            self._widths = []
            if any(column.below or column.wraps for column in columns):
                self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 8)
        self._is_measured = False
        self._catch_up()

    def search(self, text: str) -> None:
        self._waiting_search = text
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()
        self._fit_rows()

    def _catch_up(self) -> None:
        """A table on a hidden tab is neither searched nor measured until it is shown."""
        if not self.isVisible():
            return
        if self._waiting_search is not None:
            text, self._waiting_search = self._waiting_search, None
            self.source.search(text)
        if not self._is_measured:
            self._is_measured, columns = True, self.source.columns[:_COLUMNS_MEASURED]
            widths = widths_of(columns, len(self.source.keys), self.fontMetrics().horizontalAdvance)
            pairs = zip(widths, self._widths, strict=False)
            if not self._widths or any(new.wanted > old.wanted for new, old in pairs):
                self._widths = widths
                self._share_width()

    def wrap_rows(self) -> None:
        """For tables of sentences: rows grow to hold their text."""
        self.setWordWrap(True)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.source.modelReset.connect(self._fit_rows)
        self.source.layoutChanged.connect(self._fit_rows)

    def keep_ids_in_view(self) -> None:
        """For wide tables. Once the first column has scrolled away, the row headers stand in for it."""
        self.source.rows_are_headed_by_id = True
        self.horizontalScrollBar().valueChanged.connect(lambda at: self.verticalHeader().setVisible(at > 0))

    def selection_button(self, text: str, action: Callable[[], object]) -> QPushButton:
        """A button that is off while nothing is selected."""
        widget = button(text, action)

        def follow(*_: object) -> None:
            allow_unless("" if self.selectionModel().hasSelection() else _SELECT_FIRST, widget)

        follow()
        for signal in (self.selectionModel().selectionChanged, self.source.modelReset):
            signal.connect(follow)
        return widget

    def sort_by_cursor(self) -> None:
        """Up, down, then as it was: what clicks on a header do."""
        header, column = self.horizontalHeader(), max(self.currentIndex().column(), 0)
        if not self.isSortingEnabled():
            return
        if header.sortIndicatorSection() != column:
            header.setSortIndicator(column, Qt.SortOrder.AscendingOrder)
        elif header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder:
            header.setSortIndicator(column, Qt.SortOrder.DescendingOrder)
        else:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    @property
    def current_row(self) -> int | None:
        index = self.currentIndex()
        return self.source.rows[index.row()] if index.isValid() else None

    @property
    def selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection()
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}  # type: ignore[attr-defined]
        return [self.source.rows[place] for place in sorted(places)]

    @property
    def selected_keys(self) -> list[Any]:
        return [self.source.keys[row] for row in self.selected_rows]

    def choose(self, row: int, column: int = 0) -> None:
        """Move the cursor to a source row, if the search shows it."""
        if row in self.source.rows:
            index = self.source.index(self.source.rows.index(row), column)
            self.setCurrentIndex(index)
            self.scrollTo(index)

    def selection_as_text(self) -> str:
        """Tab-separated, with the headers if every row is selected."""
        indexes = self.selectedIndexes()
        columns = [self.source.columns[number] for number in sorted({index.column() for index in indexes})]
        rows = [[column.text(row) for column in columns] for row in self.selected_rows]
        if len(rows) == self.source.rowCount() > 1:
            rows.insert(0, [column.title for column in columns])
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(for_csv, row) for row in rows)
        return text.getvalue()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText(self.selection_as_text())
        elif (
            is_enter(event) and self.current_row is not None and self.state() != QTableView.State.EditingState
        ):
            if self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(self.currentIndex())
            else:
                self.row_opened.emit(self.current_row)
        else:
            super().keyPressEvent(event)

    def selectionCommand(
        self, index: QModelIndex | QPersistentModelIndex, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        # Qt would leave the selection behind, and a button would act on a row that is not marked.
        if isinstance(event, QKeyEvent) and any(map(event.matches, _JUMPS)):
            event = QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier)
        return super().selectionCommand(index, event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Qt puts the cursor on the first cell without selecting it, so that nothing shows where it is.
        is_by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if is_by_tab and not self.selectionModel().hasSelection():
            self.setCurrentIndex(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
        else:
            with QPainter(self.viewport()) as painter:
                CellPainter(self, self.source, painter).paint(event.rect())
        if not self.source.rows:
            text = "Nothing here matches the search." if self.source.is_searched else self.when_empty
            with QPainter(self.viewport()) as painter:
                painter.setPen(colours().muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _announce(self, current: QModelIndex, _previous: QModelIndex) -> None:
        if current.isValid():
            self.row_chosen.emit(self.source.rows[current.row()])

    def _share_width(self) -> None:
        widths = shared_out(
            self._widths, self.viewport().width(), may_cut=not self.source.rows_are_headed_by_id
        )
        for number, width in enumerate(widths):
            self.setColumnWidth(number, width)
        self._fit_rows()

    def _fit_rows(self) -> None:
        if self.wordWrap() and self.isVisible():
            first = max(self.rowAt(0), 0)
            for place in range(first, self.source.rowCount()):
                if self.rowViewportPosition(place) > self.viewport().height():
                    break
                self.setRowHeight(place, self._height_of_text(self.source.rows[place]) + 8)

    def _height_of_text(self, row: int) -> int:
        """Qt's own hint forgets the cells' padding, and so cuts a text that almost fits."""
        metrics, heights = self.fontMetrics(), []
        for number, column in enumerate(self.source.columns):
            room = QRect(0, 0, self.columnWidth(number) - _CELL_PADDING, 0)
            text = column.shown_in_full(row)
            heights.append(metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height())
        return max(heights, default=0)


def search_box(*tables: Table) -> QLineEdit:
    box = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
    box.setObjectName("search")
    box.setAccessibleName("Search")
    box.setFixedWidth(180)
    for table in tables:
        box.textChanged.connect(table.search)
    return box
