"""One table's card: what comes out of it, why, and every way to change that."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.files.choices import Choices, MappingEdit, row_in_words
from peerdesk.files.mapping import ColumnMapping, TableMapping, Trust
from peerdesk.files.notices import Notice, answer_for, mapping_answer
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.files.words import KIND_NAMES
from peerdesk.gui.cards.cells import Answer, CellsView
from peerdesk.gui.cards.column_editor import ColumnEditor
from peerdesk.gui.cards.numbers import NumbersView
from peerdesk.gui.cards.questions import QuestionsView
from peerdesk.gui.cards.table_settings import TableSettings
from peerdesk.gui.widgets.inputs import button, choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row, scrolling
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import Hint, flagged, label
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import quoted, shortened
from peerdesk.workflow.data.cards import (
    CardView,
    role_in_words,
    rows_not_read,
)
from peerdesk.workflow.project import Project

_EDITOR_WIDTH = 290
_LINES_FOR_RECORDS = 8
_STATES = {Trust.CONFIRMED: "✓ Confirmed", Trust.KNOWN: "✓ Nothing to confirm"}


class Card(QWidget):
    def __init__(
        self,
        project: Callable[[], Project],
        tables: Callable[[], Sequence[ReadTable]],
        answer: Answer,
        confirm: Callable[[ReadTable], object],
    ) -> None:
        """`tables` gives all those that its questions may be about."""
        super().__init__()
        self._answer, self._confirm, self._notes = answer, confirm, list[Notice]()
        self._table: ReadTable | None = None
        self.sentence, self._state, self.details = (
            label(role="heading", wrap=True),
            label(role="muted"),
            Hint(),
        )
        self.confirm_button = button("", self._accept, primary=True)
        self.kind, self.header_row = choice_box(), count_box(0, 999, "none")
        self.columns, self.editor = (
            Table("Columns", whole_rows=True, sortable=False),
            ColumnEditor(self._change),
        )
        self.records = Table(
            "First records", sortable=False, when_empty="Nothing comes out of this table yet."
        )
        self.cells, self.settings = CellsView(answer, tables), TableSettings(answer, tables)
        self.questions, self.notes = QuestionsView(project, tables, answer), Table("Notes", whole_rows=True)
        self.notes.wrap_rows()
        self.numbers = NumbersView(project, answer)
        editor = scrolling(boxed(column(self.editor), 2))
        editor.setFixedWidth(_EDITOR_WIDTH)
        self.records.setFixedHeight(self.fontMetrics().height() * _LINES_FOR_RECORDS)
        lists = column(
            self.columns, label("What PeerDesk reads from the first rows:", "muted"), self.records, spacing=4
        )
        show_note = self.notes.selection_button("Show it in the file", self._show_note)
        self._pages = {
            "Questions": self.questions,
            "Paper numbers": self.numbers,
            "Columns": boxed(row(lists, editor, grow=lists), 6),
            "Rows and cells": boxed(column(self.cells), 6),
            "Notes": boxed(column(self.notes, row(show_note, STRETCH)), 6),
            "More": boxed(column(self.settings), 10),
        }
        self.tabs = QTabWidget()
        for name, page in self._pages.items():
            self.tabs.addTab(page, name)
        self._reading = boxed(
            row(
                label("Read as", buddy=self.kind),
                self.kind,
                4,
                label("Header row", buddy=self.header_row),
                self.header_row,
                4,
                self.details,
                grow=self.details,
            )
        )
        self.sentence.setMinimumHeight(self.confirm_button.sizeHint().height())
        top = row(self.sentence, self._state, self.confirm_button, grow=self.sentence)
        self.setLayout(column(top, self._reading, self.tabs, grow=self.tabs, spacing=6))
        self.kind.activated.connect(lambda: self._edit(MappingEdit(kind=self.kind.currentData())))
        self.header_row.valueChanged.connect(
            lambda number: self._edit(MappingEdit(header_rows=(number - 1,) if number else ()))
        )
        self.columns.selectionModel().selectionChanged.connect(self._show_selected)
        self.notes.row_opened.connect(self._show_note)

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._pages[name])

    def show_table(self, view: CardView | None, notices: Sequence[Notice], others: int = 0) -> None:
        """Without a table, the notices are about all the files. `others` are confirmed along with it."""
        table = view.table if view else None
        self.sentence.setText(view.sentence if view else "These notes are about your files as a whole.")
        is_another = (table and table.sheet.label) != (self._table and self._table.sheet.label)
        was_asking = self.tabs.currentWidget() is self.questions
        self._table, self._notes = table, [each for each in notices if not each.is_question]
        questions = [each for each in notices if each.is_question]
        is_mapped = (
            table is not None and table.mapping.trust is not Trust.NOT_MAPPED and bool(table.mapping.columns)
        )
        self._reading.setVisible(is_mapped)
        self._show_state(table, bool(questions), others)
        self.questions.show_questions(questions)
        self.notes.fill(
            [
                Column("Where", lambda n: place.cell if (place := self._notes[n].place) else ""),
                Column("Note", lambda n: self._notes[n].text, stretch=True),
            ],
            [(each.place, each.text) for each in self._notes],
        )
        counts = {"Questions": len(questions), "Notes": len(self._notes)}
        counts["Paper numbers"] = len(table.bare_numbers) if table else 0
        for index, name in enumerate(self._pages):
            is_shown = counts.get(name, bool(table) if name == "Rows and cells" else is_mapped)
            self.tabs.setTabVisible(index, bool(is_shown))
            self.tabs.setTabText(
                index, flagged(f"{name} ({is_shown:,})", name == "Questions") if name in counts else name
            )
        if view:
            self._show_reading(view)
        if is_another or was_asking or not self.tabs.isTabVisible(self.tabs.currentIndex()):
            self.tabs.setCurrentIndex(next(filter(self.tabs.isTabVisible, range(self.tabs.count())), 0))

    def _show_state(self, table: ReadTable | None, has_questions: bool, others: int) -> None:
        trust = table.mapping.trust if table else None
        self._state.setText("" if has_questions or trust is None else _STATES.get(trust, ""))
        self.confirm_button.setVisible(
            trust is Trust.NOT_MAPPED or (trust is Trust.PROPOSED and not has_questions)
        )
        words = f"This is right, for {others + 1:,} such tables" if others else "This is right"
        self.confirm_button.setText("Read it again" if trust is Trust.NOT_MAPPED else words)

    def _show_reading(self, view: CardView) -> None:
        table, mapping, values = view.table, view.table.mapping, view.values
        numbers = list(values) if mapping.columns else []
        fill_choices(
            self.kind, [*((name, kind) for kind, name in KIND_NAMES.items()), ("nothing", "")], table.kind
        )
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(mapping.header_row + 1)
        rows = [f"row {n + 1}, {quoted(row_in_words(table.sheet, n), 40)}" for n in rows_not_read(table)]
        self.details.setText(f"Not read as data: {'; '.join(rows[:20])}" if rows else "")

        def at(line: int) -> ColumnMapping:
            return (
                mapping.columns[numbers[line]]
                if table.kind
                else replace(mapping.columns[numbers[line]], role="")
            )

        columns = [
            Column("", lambda line: column_letters(numbers[line]), emphasis=lambda _: Emphasis.MUTED),
            Column(
                "Header, and some values",
                lambda line: _heading_of(at(line)),
                below=lambda line: (
                    " · ".join(shortened(text, 28) for text in values[numbers[line]]) or "(empty)"
                ),
                stretch=True,
            ),
            Column(
                "Read as, and why",
                lambda line: role_in_words(at(line)),
                below=lambda line: at(line).reason,
                emphasis=lambda line: None if at(line).role else Emphasis.FAIR,
                stretch=True,
            ),
        ]
        self.columns.fill(columns, [(table.sheet.label, number) for number in numbers])
        header, records = view.header, view.records
        shown = [Column(title, partial(_cell_of, records, n)) for n, title in enumerate(header)]
        self.records.fill(shown, range(len(records)))
        self.cells.show_table(table)
        self.numbers.show_table(table)
        self.settings.show_table(table)
        self._show_selected()

    def _show_selected(self) -> None:
        if self._table:
            label_, count = self._table.sheet.label, len(self._table.header)
            keys = self.columns.selected_keys
            self.editor.show_columns(self._table, [n for of, n in keys if of == label_ and n < count])

    def _show_note(self) -> None:
        if (line := self.notes.current_row) is not None and (place := self._notes[line].place):
            self.show_tab("Rows and cells")
            self.cells.go_to(place)

    def _accept(self) -> None:
        if self._table and self._table.mapping.trust is Trust.NOT_MAPPED:
            self._answer("Read files again", Choices())
        elif self._table:
            self._confirm(self._table)

    def _edit(self, edit: MappingEdit) -> None:
        if self._table:
            self._answer("Change how a table is read", answer_for(self._table, edit))

    def _change(self, name: str, mapping: TableMapping) -> None:
        if self._table:
            # The next change may come before this one has been read, and must build on it.
            self._table = replace(self._table, mapping=mapping)
            self._show_selected()
            self._answer(name, mapping_answer(self._table, mapping))


def _heading_of(mapped: ColumnMapping) -> str:
    """A cell that is merged over both rows of the header stands in each."""
    return " ".join(" ".join(dict.fromkeys((mapped.above, mapped.header))).split()) or "(no header)"


def _cell_of(rows: Sequence[Sequence[str]], column: int, row: int) -> str:
    return rows[row][column]
