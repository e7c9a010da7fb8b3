"""The import preview: what each sheet, column and bid word was taken for, all changeable."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from peerdesk.files.choices import SheetChoice, role_key
from peerdesk.files.recognition.layout import GRID, ROLES
from peerdesk.files.recognition.layout import Table as ReadTable
from peerdesk.files.sheet import cell_at
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.pages.shared_columns import problem_columns
from peerdesk.gui.widgets.inputs import button, choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import flagged, label
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.problems import Place, column_letters
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Bid
from peerdesk.workflow.data.importing import bid_words_in, preview
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.project import Project

_MOST_ROWS = 100_000
_WORDS_A_LINE = 3


def _role_name(role: str) -> str:
    return {"": "not read", GRID: "one id's column of a grid"}.get(role, role.replace("_", " "))


class ImportPreview(Dialog):
    """Works on a candidate project, which becomes the real one only if the chair accepts."""

    def __init__(self, parent: QWidget, candidate: Project, place: Place | None = None) -> None:
        super().__init__(parent, "How the files are read")
        self.candidate, self._task = candidate, Task(parent)
        self.sheets, self.problems = Table("Sheets", whole_rows=True), Table("Problems", whole_rows=True)
        self.cells = Table("Cells", sortable=False)
        self.cells.verticalHeader().show()
        self.problems.wrap_rows()
        self.problems.setFixedHeight(self.fontMetrics().height() * 8)
        self.sheets.setFixedWidth(300)
        self.kind, self.role, self.header_row = choice_box(), choice_box(), count_box(0, 999, "none")
        self.word_boxes: dict[str, QComboBox] = {}
        self._role_title, self._status, self._words = (
            label(buddy=self.role),
            label(role="heading", wrap=True),
            QGridLayout(),
        )
        self.role.setAccessibleName("The selected column's role")
        self.use_button = button("Use these files", self.accept, primary=True)
        choices = row(
            *(
                label("Read this sheet as", buddy=self.kind),
                self.kind,
                8,
                label("Header row", buddy=self.header_row),
            ),
            *(self.header_row, 8, self._role_title, self.role, STRETCH),
        )
        right = column(choices, self.cells, row(boxed(self._words), STRETCH), grow=self.cells)
        top = row(self.sheets, right, grow=right, spacing=12)
        bottom = row(
            self._status,
            ProgressStrip(self._task),
            button("Cancel", self.reject),
            self.use_button,
            grow=self._status,
        )
        layout = column(top, self.problems, bottom, grow=top)
        self.set_body(layout, (1100, 620))
        self.sheets.row_chosen.connect(self._show_sheet)
        self.problems.row_chosen.connect(self._go_to_problem)
        self.cells.selectionModel().currentColumnChanged.connect(self._show_role)
        self.kind.currentIndexChanged.connect(lambda: self._choose(SheetChoice(kind=self.kind.currentData())))
        self.header_row.valueChanged.connect(lambda number: self._choose(SheetChoice(header_row=number - 1)))
        self.role.currentIndexChanged.connect(self._choose_role)
        self.finished.connect(self._task.cancel)
        self._show(candidate)
        places = [each.place for each in candidate.reading.problems or candidate.reading.notes]
        self.problems.choose(places.index(place) if place in places else 0)

    @property
    def _table(self) -> ReadTable:
        return self.candidate.reading.tables[self.sheets.current_row or 0]

    def _choose(self, choice: SheetChoice) -> None:
        self.candidate = replace(
            self.candidate, choices=self.candidate.choices.plus(self._table.sheet.label, choice)
        )
        self.use_button.setEnabled(False)
        self._task.start(
            partial(preview, self.candidate), self._show, lambda error: self._status.setText(str(error))
        )

    def _choose_role(self) -> None:
        key = role_key(self._table.header, max(self.cells.currentIndex().column(), 0))
        self._choose(SheetChoice(roles={key: self.role.currentData()}))

    def _show(self, candidate: Project) -> None:
        self.candidate, reading = candidate, candidate.reading
        tables, problems = reading.tables, reading.problems
        troubled = {(each.place.file, each.place.sheet) for each in problems if each.place}

        def is_troubled(number: int) -> bool:
            return (tables[number].sheet.file, tables[number].sheet.name) in troubled

        name = Column(
            "Sheet",
            lambda n: flagged(tables[n].sheet.label, is_troubled(n)),
            stretch=True,
            emphasis=lambda n: Emphasis.ALERT if is_troubled(n) else None,
        )
        self.sheets.fill(
            [name, Column("Read as", lambda n: tables[n].kind or "not read")],
            [each.sheet.label for each in tables],
        )
        self.problems.fill(*problem_columns(problems or reading.notes, "Problem" if problems else "Note"))
        self.problems.setVisible(bool(problems or reading.notes))
        self._status.setText(
            f"{counted(len(problems), 'problem')}. Change how a sheet is read, or mend the file and open "
            f"it again."
            if problems
            else f"In the files: {data_summary(candidate)}"
        )
        self.use_button.setEnabled(not problems)
        self.sheets.choose(self.sheets.current_row or 0)
        self._show_sheet()

    def _show_sheet(self) -> None:
        table = self._table
        sheet, layout = table.sheet, table.layout
        fill_choices(self.kind, [(kind or "nothing", kind) for kind in (*ROLES, "")], table.kind)
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(layout.header_row + 1)
        places = [each.place for each in self.candidate.reading.problems]
        marked = {
            (at.row, at.column) for at in places if at and (at.file, at.sheet) == (sheet.file, sheet.name)
        }

        def emphasis(number: int, line: int) -> Emphasis | None:
            if (line, number) in marked:
                return Emphasis.ALERT
            if line == layout.header_row:
                return Emphasis.STRONG
            is_read = line > layout.header_row and line not in layout.skipped_rows
            return None if is_read and cell_at(list(layout.roles), number) else Emphasis.MUTED

        def text(number: int, line: int) -> str:
            cell = cell_at(table.cells_of(line), number)
            return flagged(cell, (line, number) in marked)

        width = max(len(layout.roles), *(len(sheet.row(line)) for line in range(min(len(sheet), 50))), 1)
        roles = [*layout.roles, *[""] * width]
        titles = [
            f"{column_letters(c)}: {'grid' if roles[c] == GRID else _role_name(roles[c])}"
            for c in range(width)
        ]
        selected = max(self.cells.currentIndex().column(), 0)
        self.cells.fill(
            [
                Column(title, partial(text, c), emphasis=partial(emphasis, c))
                for c, title in enumerate(titles)
            ],
            range(min(len(sheet), _MOST_ROWS)),
        )
        if not self.cells.currentIndex().isValid():
            self.cells.choose(0, min(selected, width - 1))
        self._show_role()
        self._show_words(table)

    def _show_role(self) -> None:
        table, number = self._table, max(self.cells.currentIndex().column(), 0)
        self._role_title.setText(f"The selected column, {column_letters(number)}, is")
        roles = ("", *ROLES.get(table.kind, ()))
        fill_choices(
            self.role, [(_role_name(role), role) for role in roles], cell_at(list(table.layout.roles), number)
        )

    def _show_words(self, table: ReadTable) -> None:
        words, meanings = bid_words_in(table), [(bid.word, int(bid)) for bid in Bid]
        # Boxes that stay keep the keyboard's focus.
        if words.keys() == self.word_boxes.keys():
            for word, box in self.word_boxes.items():
                fill_choices(box, meanings, words[word])
            return
        clear(self._words)
        self.word_boxes = {}
        for index, (word, meaning) in enumerate(words.items()):
            box = self.word_boxes[word] = choice_box(meanings, meaning)
            box.setPlaceholderText("choose…")
            box.currentIndexChanged.connect(
                lambda _, word=word, box=box: self._choose(
                    SheetChoice(bid_words={word: Bid(box.currentData())})
                )
            )
            line, place = divmod(index, _WORDS_A_LINE)
            self._words.addWidget(label(f'"{word[:20]}" means'), line, 2 * place, Qt.AlignmentFlag.AlignRight)
            self._words.addWidget(box, line, 2 * place + 1)
            box.setAccessibleName(f"The meaning of {word}")

    def _go_to_problem(self, number: int) -> None:
        reading = self.candidate.reading
        place = (reading.problems or reading.notes)[number].place
        for index, table in enumerate(reading.tables):
            if place and (table.sheet.file, table.sheet.name) == (place.file, place.sheet):
                self.sheets.choose(index)
                self.cells.choose(place.row or 0, place.column or 0)
