"""What few tables need: where the table ends, whose it is, and how its rows and its text are read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from peerdesk.files.choices import Choices, MappingEdit
from peerdesk.files.containers.decoding import ENCODINGS
from peerdesk.files.mapping import PAPER_ROLES, ROLE_OF_CELLS, TableMapping
from peerdesk.files.notices import mapping_answer
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.files.sheet import Sheet
from peerdesk.gui.cards.cells import Answer
from peerdesk.gui.widgets.inputs import check_box, choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.workflow.data.cards import ending_at


class TableSettings(QWidget):
    def __init__(self, answer: Answer, tables: Callable[[], Sequence[ReadTable]]) -> None:
        super().__init__()
        self._answer, self._tables, self._table = answer, tables, ReadTable(Sheet("", "", ()), TableMapping())
        self.header_height, self.last_row, self.encoding = count_box(1, 9), count_box(1, 10**8), choice_box()
        self.reviewer, self.paper = QLineEdit(), QLineEdit()
        self.join_rows = check_box("Rows with the same id are one entry, such as a row for each author")
        self.numbers_rows = check_box("No column names the paper, and each row is another one")
        self._form = QFormLayout()
        for title, field in (
            ("Rows that the header takes up", self.header_height),
            ("Last row of this table", self.last_row),
            ("Encoding, if names look wrong", self.encoding),
            ("The reviewer, if no column says", self.reviewer),
            ("The paper, if no column says", self.paper),
        ):
            self._form.addRow(label(title, buddy=field), field)
        self.setLayout(column(row(self._form, STRETCH), self.join_rows, self.numbers_rows, STRETCH))
        self.header_height.valueChanged.connect(self._choose_header_height)
        self.last_row.valueChanged.connect(
            lambda number: answer("Change end of a table", ending_at(self._table, self._tables(), number))
        )
        self.encoding.activated.connect(self._choose_encoding)
        for line in (self.reviewer, self.paper):
            line.editingFinished.connect(self._change_mapping)
        for box in (self.join_rows, self.numbers_rows):
            box.clicked.connect(self._change_mapping)

    def show_table(self, table: ReadTable) -> None:
        self._table, mapping = table, table.mapping
        with QSignalBlocker(self.header_height), QSignalBlocker(self.last_row):
            self.header_height.setRange(1, max(mapping.header_row + 1, 1))
            self.header_height.setValue(len(mapping.header_rows))
            self.last_row.setRange(
                max(mapping.header_row, table.area.top) + 1, max(len(table.whole or table.sheet), 1)
            )
            self.last_row.setValue(len(table.sheet))
        # Variants such as utf-8-sig are shown under their family's name.
        encoding = "utf-8" if table.sheet.encoding == "ascii" else table.sheet.encoding
        shown = next((key for key in ENCODINGS if encoding.startswith(key)), encoding)
        fill_choices(
            self.encoding, [(name, key) for key, name in ({shown: shown} | ENCODINGS).items()], shown
        )
        self._form.setRowVisible(self.encoding, bool(encoding))
        for line, name in ((self.reviewer, mapping.reviewer), (self.paper, mapping.paper)):
            line.setText(name)
            self._form.setRowVisible(line, table.kind in ROLE_OF_CELLS)
        self.join_rows.setChecked(mapping.join_rows)
        self.join_rows.setVisible(table.kind in ("papers", "reviewers"))
        self.numbers_rows.setChecked(mapping.numbers_rows)
        self.numbers_rows.setVisible(
            table.kind in ("papers", "reviews") and not table.columns.keys() & PAPER_ROLES
        )

    def _choose_header_height(self, height: int) -> None:
        end = self._table.mapping.header_row + 1
        mapping = replace(self._table.mapping, header_rows=tuple(range(end - height, end)))
        self._answer("Change header", mapping_answer(self._table, mapping))

    def _choose_encoding(self) -> None:
        edit = MappingEdit(encoding=self.encoding.currentData())
        self._answer("Change encoding", Choices({self._table.sheet.file: edit}))

    def _change_mapping(self) -> None:
        mapping = replace(
            self._table.mapping,
            reviewer=self.reviewer.text().strip(),
            paper=self.paper.text().strip(),
            join_rows=self.join_rows.isChecked(),
            numbers_rows=self.numbers_rows.isChecked(),
        )
        if mapping != self._table.mapping:
            self._answer("Change how a table is read", mapping_answer(self._table, mapping))
