"""The table view: sorts, searches, and copies into a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from peerdesk.files.writing.cells import for_csv
from peerdesk.gui.widgets.table_model import Column, TableModel

_ROWS_MEASURED = 40
_COLUMNS_MEASURED = 60
_WIDEST = 260
_NARROWEST_STRETCHED = 170


class Table(QTableView):
    row_chosen = Signal(int)
    """The source row under the cursor, when that changes."""

    def __init__(self, name: str, *, whole_rows: bool = False, sortable: bool = True) -> None:
        super().__init__()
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
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        self.selectionModel().currentRowChanged.connect(self._announce)
        self._widths: list[int] = []

    def fill(self, columns: Sequence[Column], count: int) -> None:
        titles = [column.title for column in self.source.columns]
        reshaped = self.source.fill(columns, count)
        if reshaped and titles != [column.title for column in columns]:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        widths = [self._width_of(column, count) for column in columns[:_COLUMNS_MEASURED]]
        if reshaped or any(new > old for new, old in zip(widths, self._widths, strict=True)):
            self._widths = widths
            self._share_width()

    def wrap_rows(self) -> None:
        """For tables of sentences: rows grow to hold their text."""
        self.setWordWrap(True)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.source.modelReset.connect(self._fit_rows)
        self.source.layoutChanged.connect(self._fit_rows)

    @property
    def current_row(self) -> int | None:
        index = self.currentIndex()
        return self.source.rows[index.row()] if index.isValid() else None

    @property
    def selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection()
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}  # type: ignore[attr-defined]
        return [self.source.rows[place] for place in sorted(places)]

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
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _announce(self, current: QModelIndex, _previous: QModelIndex) -> None:
        if current.isValid():
            self.row_chosen.emit(self.source.rows[current.row()])

    def _width_of(self, column: Column, count: int) -> int:
        measure = self.fontMetrics().horizontalAdvance
        texts = [column.placeholder, *(column.text(row)[:80] for row in range(min(count, _ROWS_MEASURED)))]
        body = min(round(max(map(measure, texts)) * (1.14 if column.emphasis else 1)) + 22, _WIDEST)
        return max(min(body, _NARROWEST_STRETCHED) if column.stretch else body, measure(column.title) + 20)

    def _share_width(self) -> None:
        stretched = [column.stretch for column in self.source.columns[: len(self._widths)]]
        spare = max(self.viewport().width() - sum(self._widths), 0) // max(sum(stretched), 1)
        for number, (width, stretch) in enumerate(zip(self._widths, stretched, strict=False)):
            self.setColumnWidth(number, width + spare * stretch)
        self._fit_rows()

    def _fit_rows(self) -> None:
        if self.wordWrap():
            first = max(self.rowAt(0), 0)
            for place in range(first, min(first + _ROWS_MEASURED, self.source.rowCount())):
                self.setRowHeight(place, self.sizeHintForRow(place) + 8)


def search_box(*tables: Table) -> QLineEdit:
    box = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
    box.setObjectName("search")
    box.setAccessibleName("Search")
    box.setFixedWidth(180)
    for table in tables:
        box.textChanged.connect(table.source.search)
    return box
