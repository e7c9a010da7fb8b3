"""One sheet as PeerDesk reads it. Its kind, its columns' roles and its cells can all be changed here."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QMenu, QWidget

from peerdesk.files.choices import Choices, SheetChoice
from peerdesk.files.containers.decoding import ENCODINGS
from peerdesk.files.questions import answer_for, cell_answer, role_answer, rows_answer
from peerdesk.files.recognition.layout import ROLES
from peerdesk.files.recognition.layout import Table as ReadTable
from peerdesk.files.recognition.words import KIND_NAMES, role_name
from peerdesk.files.sheet import cell_at
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.model.problems import Place, column_letters

_MOST_ROWS = 100_000
_MOST_COLUMNS = 500

Answer = Callable[[str, Choices], object]
"""Takes the name under which it can be undone, and the choices."""
_KIND_FIRST = 'First say what this sheet is, under "Read as".'


class SheetView(QWidget):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        self._answer = answer
        self._table: ReadTable | None = None
        self._rows: Sequence[int] = ()
        self.kind, self.role, self.encoding = choice_box(), choice_box(), choice_box()
        self.header_row = count_box(0, 999, "none")
        self.cells = Table("Cells", sortable=False)
        self.cells.horizontalHeader().setSectionsClickable(True)
        self.leave_out = self.cells.selection_button("Leave the row out", self._toggle_rows)
        self._role_title, self._encoding_title = (
            label(buddy=self.role),
            label("Encoding", buddy=self.encoding),
        )
        self.role.setAccessibleName("The selected column's role")
        for box in (self.kind, self.role, self.encoding):
            box.setMaximumWidth(self.fontMetrics().height() * 13)
        top = row(
            label("Read as", buddy=self.kind),
            self.kind,
            4,
            label("Header row", buddy=self.header_row),
            self.header_row,
            4,
            self._encoding_title,
            self.encoding,
            STRETCH,
        )
        bottom = row(self._role_title, self.role, STRETCH, self.leave_out)
        hint = Hint(
            "Click a column's heading to change its role. Double-click a cell to correct it. "
            "Your file is not changed."
        )
        self.setLayout(column(top, self.cells, bottom, hint, grow=self.cells, spacing=6))
        self.kind.activated.connect(lambda: self._choose(SheetChoice(kind=self.kind.currentData())))
        self.header_row.valueChanged.connect(lambda number: self._choose(SheetChoice(header_row=number - 1)))
        self.encoding.activated.connect(self._choose_encoding)
        self.role.activated.connect(lambda: self._choose_role(self._column, self.role.currentData()))
        self.cells.horizontalHeader().sectionClicked.connect(self._offer_roles)
        self.cells.selectionModel().currentChanged.connect(self._show_cursor)

    def show_table(self, table: ReadTable, marked: Sequence[Place] = ()) -> None:
        """With `marked` cells, only their rows and the header are listed."""
        sheet, layout = table.sheet, table.layout
        places = {
            (each.row, each.column) for each in marked if (each.file, each.sheet) == (sheet.file, sheet.name)
        }
        rows = sorted({row for row, _ in places if row is not None and row != layout.header_row})
        self._table = table
        self._rows = range(min(len(sheet), _MOST_ROWS))
        if rows:
            self._rows = [row for row in (layout.header_row, *rows) if row >= 0]
        kinds = [(name, kind) for kind, name in KIND_NAMES.items()]
        fill_choices(self.kind, [*kinds, ("nothing", "")], table.kind)
        self._show_encoding(sheet.encoding)
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(layout.header_row + 1)
        width = max([len(layout.roles), *(len(sheet.row(row)) for row in self._rows[:200])])
        numbers = Column(
            "Row", lambda line: self._rows[line] + 1, numeric=True, emphasis=lambda _: Emphasis.MUTED
        )
        columns = [self._cells_column(table, number, places) for number in range(min(width, _MOST_COLUMNS))]
        self.cells.fill([numbers, *columns], [(sheet.label, row) for row in self._rows])
        self._show_cursor()

    def _show_encoding(self, encoding: str) -> None:
        """Variants such as utf-8-sig are shown under their family's name."""
        encoding = "utf-8" if encoding == "ascii" else encoding
        shown = next((key for key in ENCODINGS if encoding.startswith(key)), encoding)
        names = {shown: shown} | ENCODINGS
        fill_choices(self.encoding, [(name, key) for key, name in names.items()], shown)
        for widget in (self._encoding_title, self.encoding):
            widget.setVisible(bool(encoding))

    def go_to(self, place: Place) -> None:
        if place.row in self._rows:
            self.cells.choose(self._rows.index(place.row), (place.column or 0) + 1)

    def _cells_column(
        self, table: ReadTable, number: int, marked: Container[tuple[int | None, int | None]]
    ) -> Column:
        rows, layout, role = self._rows, table.layout, cell_at(list(table.layout.roles), number)

        def emphasis(line: int) -> Emphasis | None:
            row = rows[line]
            if (row, number) in marked:
                return Emphasis.ALERT
            if row == layout.header_row:
                return Emphasis.STRONG
            return None if role and table.reads_row(row) else Emphasis.MUTED

        def correct(line: int, text: str) -> None:
            self._answer("Correct cell", cell_answer(table, rows[line], number, text))

        return Column(
            f"{column_letters(number)}: {role_name(role)} ▾",
            lambda line: cell_at(table.cells_to_show(rows[line]), number),
            edit=correct,
            emphasis=emphasis,
        )

    @property
    def _column(self) -> int:
        return max(self.cells.currentIndex().column() - 1, 0)

    @property
    def _is_left_out(self) -> bool:
        line = self.cells.current_row
        if self._table is None or line is None or line >= len(self._rows):
            return False
        row, layout = self._rows[line], self._table.layout
        return self._table.sheet.is_left_out(row) or (row in layout.skipped_rows and not layout.platform)

    def _show_cursor(self) -> None:
        if self._table is None:
            return
        roles = ("", *ROLES.get(self._table.kind, ()))
        self._role_title.setText(f"Column {column_letters(self._column)} is")
        fill_choices(
            self.role,
            [(role_name(role), role) for role in roles],
            cell_at(list(self._table.layout.roles), self._column),
        )
        allow_unless("" if self._table.kind else _KIND_FIRST, self.role)
        self.leave_out.setText("Take the row back" if self._is_left_out else "Leave the row out")

    def _offer_roles(self, section: int) -> None:
        if self._table is None or section == 0:
            return
        menu, header = QMenu(self), self.cells.horizontalHeader()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not self._table.kind:
            menu.addAction(_KIND_FIRST).setEnabled(False)
        for role in ("", *ROLES[self._table.kind]) if self._table.kind else ():
            action = menu.addAction(role_name(role))
            action.setCheckable(True)
            action.setChecked(role == cell_at(list(self._table.layout.roles), section - 1))
            action.triggered.connect(partial(self._choose_role, section - 1, role))
        menu.popup(header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height())))

    def _choose_role(self, number: int, role: str, _is_checked: bool = False) -> None:
        if self._table:
            # The kind stays, so that changing one column doesn't turn the sheet into something else.
            kind = answer_for(self._table, SheetChoice(kind=self._table.kind))
            self._answer("Change column's role", kind.plus_all(role_answer(self._table, number, role)))

    def _choose(self, choice: SheetChoice) -> None:
        if self._table:
            self._answer("Change how a sheet is read", answer_for(self._table, choice))

    def _choose_encoding(self) -> None:
        if self._table:
            choice = SheetChoice(encoding=self.encoding.currentData())
            self._answer("Change encoding", Choices({self._table.sheet.file: choice}))

    def _toggle_rows(self) -> None:
        if self._table:
            rows = [self._rows[line] for line in self.cells.selected_rows]
            name = "Take row back" if self._is_left_out else "Leave row out"
            self._answer(name, rows_answer(self._table, rows, not self._is_left_out))
