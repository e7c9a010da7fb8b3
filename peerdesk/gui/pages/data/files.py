"""The Data step's Files tab: every sheet, and how it is read."""

from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from peerdesk.files.choices import Choices, SheetChoice
from peerdesk.files.questions import answer_for
from peerdesk.files.recognition.layout import Table as ReadTable
from peerdesk.files.recognition.words import KIND_NAMES
from peerdesk.files.tables.bid_marks import BidMarks
from peerdesk.gui.dialogs import question
from peerdesk.gui.pages.sheet_view import SheetView
from peerdesk.gui.widgets.inputs import choice_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, keep_room_when_hidden, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid

_WORDS_A_LINE = 3
_MOST_WORDS = 12


class FilesTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._tables: Sequence[ReadTable] = ()
        self.sheets = Table("Files", whole_rows=True, when_empty="No file is open.")
        self.sheets.setFixedWidth(330)
        self.view, self._words = SheetView(desk.opener.answer), QGridLayout()
        self.word_boxes: dict[str, QComboBox] = {}
        self._right = boxed(column(self.view, row(boxed(self._words), STRETCH), grow=self.view, spacing=4))
        keep_room_when_hidden(self._right)
        remove = self.sheets.selection_button("Remove the selected file", self._remove_file)
        remove.setToolTip(tooltip("The file stays on your computer."))
        layout = row(column(self.sheets, row(remove, STRETCH)), self._right, grow=self._right, spacing=12)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.sheets.row_chosen.connect(self._show_sheet)

    def show_tables(self, tables: Sequence[ReadTable]) -> None:
        self._tables = tables
        columns = [
            Column(
                "File",
                lambda n: tables[n].sheet.label,
                tip=lambda n: f"{tables[n].sheet.label}\n{tables[n].sheet.path}",
                stretch=True,
            ),
            Column("Read as", lambda n: tables[n].kind or "not read", tip=lambda n: _read_as(tables[n])),
        ]
        self.sheets.fill(columns, [(table.sheet.path, table.sheet.label) for table in tables])
        if self.sheets.current_row is None:
            self.sheets.choose(0)
        self._show_sheet()

    def go_to(self, place: Place) -> None:
        for number, table in enumerate(self._tables):
            if (table.sheet.file, table.sheet.name) == (place.file, place.sheet):
                self.sheets.choose(number)
                self.view.go_to(place)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_sheet()

    def _show_sheet(self) -> None:
        number = self.sheets.current_row
        self._right.setVisible(number is not None)
        if number is not None and self.isVisible():
            self.view.show_table(self._tables[number])
            self._show_words(self._tables[number])

    def _show_words(self, table: ReadTable) -> None:
        """Even a word that PeerDesk knows may mean something else in this workshop."""
        marks = BidMarks(table)
        words, meanings = marks.words[:_MOST_WORDS], [(bid.word, int(bid)) for bid in Bid]
        # Boxes that stay keep the keyboard's focus.
        if words != list(self.word_boxes):
            clear(self._words)
            self.word_boxes = {word: choice_box() for word in words}
            for index, (word, box) in enumerate(self.word_boxes.items()):
                line, place = divmod(index, _WORDS_A_LINE)
                self._words.addWidget(
                    label(f"{quoted(word, 30)} means"), line, 2 * place, Qt.AlignmentFlag.AlignRight
                )
                self._words.addWidget(box, line, 2 * place + 1)
                box.setPlaceholderText("choose…")
                box.setAccessibleName(f"The meaning of {word}")
                box.activated.connect(partial(self._choose_meaning, word))
        for word, box in self.word_boxes.items():
            fill_choices(box, meanings, marks.meaning_of(word))

    def _choose_meaning(self, word: str, _index: int) -> None:
        choice = SheetChoice(bid_words={word: Bid(self.word_boxes[word].currentData())})
        table = self._tables[self.sheets.current_row or 0]
        self._desk.opener.answer("Change meaning of a bid", answer_for(table, choice))

    def _remove_file(self) -> None:
        if (number := self.sheets.current_row) is None:
            return
        sheet, opener = self._tables[number].sheet, self._desk.opener
        together = [table for table in self._tables if table.sheet.path == sheet.path]
        if (count := len({table.sheet.file for table in together})) == 1:
            opener.remove_file(sheet.path)
            return
        only_this, all_of_them = "Stop reading this file", f"Remove all {count:,} files"
        text = f"{sheet.file} is one of {count:,} files that you opened from {quoted(Path(sheet.path).name)}."
        answer = question.ask(self, f"{text} What should PeerDesk do?", only_this, all_of_them)
        if answer == all_of_them:
            opener.remove_file(sheet.path)
        elif answer == only_this:
            # It stays in the list, because the next reading of its folder would bring it back.
            its_own = (table for table in together if table.sheet.file == sheet.file)
            skips = (answer_for(table, SheetChoice(kind="")) for table in its_own)
            opener.answer(only_this, reduce(Choices.plus_all, skips))


def _read_as(table: ReadTable) -> str:
    if not table.kind:
        return table.layout.remark or "It is not read."
    source = f", from {table.layout.platform}" if table.layout.platform else ""
    shape = f", as a grid with {table.row_side}s in rows" if table.is_grid else ""
    return f"Read as {KIND_NAMES[table.kind]}{source}{shape}."
