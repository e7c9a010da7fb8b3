"""Keeps a table's selection on the same papers or people when rows come and go."""

from collections.abc import Hashable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject
from PySide6.QtWidgets import QTableView

from peerdesk.gui.widgets.table_model import TableModel


class SelectionKeeper(QObject):
    def __init__(self, view: QTableView, model: TableModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._cursor: tuple[Hashable, int] | None = None
        self._spans: list[tuple[Hashable, int, int]] = []
        model.modelAboutToBeReset.connect(self._remember)
        model.modelReset.connect(self._restore)

    def _remember(self) -> None:
        index = self._view.currentIndex()
        self._cursor = (self._model.key_at(index.row()), index.column()) if index.isValid() else None
        self._spans = [
            (self._model.key_at(place), span.left(), span.right())
            for span in self._view.selectionModel().selection()  # type: ignore[attr-defined]
            for place in range(span.top(), span.bottom() + 1)
        ]

    def _restore(self) -> None:
        model, selection = self._model, QItemSelection()
        places, last = model.places(), model.columnCount() - 1
        flags = QItemSelectionModel.SelectionFlag.ClearAndSelect
        if self._view.selectionBehavior() == QTableView.SelectionBehavior.SelectRows:
            flags |= QItemSelectionModel.SelectionFlag.Rows
        for key, left, right in self._spans:
            if key in places:
                selection.select(
                    model.index(places[key], min(left, last)), model.index(places[key], min(right, last))
                )
        if self._cursor and self._cursor[0] in places:
            key, column = self._cursor
            cursor = model.index(places[key], min(column, last))
            self._view.selectionModel().setCurrentIndex(cursor, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._view.selectionModel().select(selection, flags)
