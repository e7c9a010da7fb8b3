"""A table's cells as PeerDesk reads them. They can be corrected here, and rows can be left out."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtWidgets import QWidget

from peerdesk.files.choices import Choices, MappingEdit, row_keys
from peerdesk.files.mapping import RowUse
from peerdesk.files.notices import answer_for, cell_answer, rows_answer
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.files.sheet import cell_at
from peerdesk.files.words import role_name
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import Hint, tooltip
from peerdesk.model.problems import Place, column_letters
from peerdesk.workflow.data.cards import ending_at

_MOST_ROWS = 100_000
_MOST_COLUMNS = 500
_ROWS_ABOVE_A_MARK = 2

Answer = Callable[[str, Choices], object]
"""Takes the name under which it can be undone, and the choices."""


class CellsView(QWidget):
    def __init__(self, answer: Answer, tables: Callable[[], Sequence[ReadTable]]) -> None:
        super().__init__()
        self._answer, self._tables = answer, tables
        self._table: ReadTable | None = None
        self._rows: Sequence[int] = ()
        self.cells = Table("Cells", sortable=False)
        self.leave_out = self.cells.selection_button("Leave the row out", self._toggle_rows)
        self._loads = self.cells.selection_button("It holds the loads", self._take_as_loads)
        self._loads.setToolTip(tooltip("The row gives the most papers for each reviewer above it."))
        self._end = self.cells.selection_button("The table ends here", self._end_the_table)
        self._end.setToolTip(tooltip("The rows below this one become a table of their own."))
        bottom = row(
            self.leave_out, self._end, self._loads, Hint("Double-click a cell to correct it."), STRETCH
        )
        self.setLayout(column(self.cells, bottom, grow=self.cells, spacing=6))
        self.cells.selectionModel().currentChanged.connect(self._show_cursor)

    def show_table(self, table: ReadTable, marked: Sequence[Place] = ()) -> None:
        """With `marked` cells, only their rows, a few above them and the header are listed."""
        sheet, mapping = table.sheet, table.mapping
        places = {(each.row, each.column) for each in marked if each.is_on(sheet.place())}
        rows = {row for row, _ in places if row is not None and row != mapping.header_row}
        self._table = table
        self._rows = range(table.area.top, min(len(sheet), _MOST_ROWS))
        if rows:
            above = range(max(min(rows) - _ROWS_ABOVE_A_MARK, table.area.top), min(rows))
            self._rows = sorted(each for each in {*mapping.header_rows, *above, *rows} if each < len(sheet))
        numbers = Column(
            "Row", lambda line: self._rows[line] + 1, numeric=True, emphasis=lambda _: Emphasis.MUTED
        )
        width = min(len(mapping.columns) or sheet.width, _MOST_COLUMNS)
        columns = [self._cells_column(table, number, places) for number in range(width)]
        self.cells.fill([numbers, *columns], [(sheet.label, row) for row in self._rows])
        self._loads.setVisible(table.is_grid and table.names_papers and table.kind != "reviews" and not rows)
        self._end.setVisible(not marked)
        self._show_cursor()

    def go_to(self, place: Place) -> None:
        if place.row in self._rows:
            self.cells.choose(self._rows.index(place.row), (place.column or 0) + 1)

    def _cells_column(
        self, table: ReadTable, number: int, marked: Container[tuple[int | None, int | None]]
    ) -> Column:
        rows, role = self._rows, table.role_at(number) if table.kind else ""

        def emphasis(line: int) -> Emphasis | None:
            use = table.use_of(rows[line])
            if (rows[line], number) in marked or (rows[line], None) in marked:
                return Emphasis.ALERT
            if use is RowUse.HEADER:
                return Emphasis.STRONG
            return None if use is RowUse.DATA and (role or not table.kind) else Emphasis.MUTED

        def correct(line: int, text: str) -> None:
            self._answer("Correct cell", cell_answer(table, rows[line], number, text))

        return Column(
            f"{column_letters(number)}: {role_name(role)}" if table.kind else column_letters(number),
            lambda line: cell_at(table.sheet.row(rows[line]), number),
            edit=correct,
            emphasis=emphasis,
        )

    @property
    def _is_left_out(self) -> bool:
        line = self.cells.current_row
        if self._table is None or line is None or line >= len(self._rows):
            return False
        return self._table.use_of(self._rows[line]) in (RowUse.LEFT_OUT, RowUse.MARGIN, RowUse.LOADS)

    def _show_cursor(self) -> None:
        self.leave_out.setText("Take the row back" if self._is_left_out else "Leave the row out")

    def _toggle_rows(self) -> None:
        if table := self._table:
            rows = [self._rows[line] for line in self.cells.selected_rows]
            given = rows_answer(table, rows, not self._is_left_out)
            if RowUse.LOADS in map(table.use_of, rows):
                given = given.plus_all(answer_for(table, MappingEdit(load_row="")))
            self._answer("Take row back" if self._is_left_out else "Leave row out", given)

    def _take_as_loads(self) -> None:
        if (table := self._table) and (line := self.cells.current_row) is not None:
            edit = MappingEdit(load_row=row_keys(table.as_in_file)[self._rows[line]])
            self._answer("Read row as loads", answer_for(table, edit))

    def _end_the_table(self) -> None:
        if (table := self._table) and (line := self.cells.current_row) is not None:
            self._answer("Change end of a table", ending_at(table, self._tables(), self._rows[line] + 1))
