"""The Data step's Files tab: a card for each table."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from peerdesk.files.choices import Choices, MappingEdit
from peerdesk.files.mapping import Trust
from peerdesk.files.notices import Notice, answer_for
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.files.words import KIND_NAMES
from peerdesk.gui.cards.card import Card
from peerdesk.gui.dialogs import question
from peerdesk.gui.widgets.layouts import STRETCH, column, keep_room_when_hidden, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.problems import Place
from peerdesk.model.wording import counted, quoted
from peerdesk.workflow.data.cards import confirm, confirmation_of, confirmed_with
from peerdesk.workflow.data.view import DataView


class FilesTab(QWidget):
    def __init__(self, desk: Desk, view: Callable[[], DataView]) -> None:
        super().__init__()
        self._desk, self._view = desk, view
        self._entries: list[tuple[ReadTable | None, list[Notice]]] = []
        self.sheets = Table("Files", whole_rows=True, sortable=False, when_empty="No file is open.")
        self.sheets.setFixedWidth(210)
        self.sheets.horizontalHeader().hide()
        self.card = Card(
            lambda: view().project,
            lambda: view().project.reading.tables,
            desk.opener.answer,
            self._confirm,
        )
        keep_room_when_hidden(self.card)
        remove = self.sheets.selection_button("Remove the file", self._remove_file)
        remove.setToolTip(tooltip("The file stays on your computer."))
        layout = row(column(self.sheets, row(remove, STRETCH)), self.card, grow=self.card, spacing=12)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.sheets.row_chosen.connect(self._show_card)

    @property
    def waiting(self) -> list[int]:
        """The lines of the tables that need the chair."""
        return [line for line, entry in enumerate(self._entries) if _what_is_needed(*entry)]

    def draw(self, view: DataView) -> None:
        tables, notices = view.project.reading.tables, [*view.project.reading.questions, *view.notes]
        line = self.sheets.current_row
        was_waiting = line in self.waiting
        by_sheet: dict[Place | None, list[Notice]] = {table.sheet.place(): [] for table in tables}
        for notice in notices:
            sheet = notice.place and Place(notice.place.file, notice.place.sheet)
            by_sheet.setdefault(sheet if sheet in by_sheet else None, []).append(notice)
        before = {table.sheet.label for table, _ in self._entries if table}
        entries = self._entries = [(table, by_sheet[table.sheet.place()]) for table in tables]
        if None in by_sheet:
            entries.append((None, by_sheet[None]))
        names = [table.sheet.label if table else "All files" for table, _ in entries]
        files = Column(
            "File",
            lambda n: _short_name(entries[n][0], tables),
            tip=lambda n: f"{names[n]}\n{table.sheet.path}" if (table := entries[n][0]) else "",
            below=lambda n: _what_is_needed(*entries[n]) or _in_short(*entries[n]),
            emphasis=lambda n: Emphasis.STRONG if _what_is_needed(*entries[n]) else None,
            stretch=True,
        )
        self.sheets.fill(
            [files],
            [(table and table.sheet.path, name) for (table, _), name in zip(entries, names, strict=True)],
        )
        line, has_new = self.sheets.current_row, any(table.sheet.label not in before for table in tables)
        if line is None or (line not in self.waiting and (was_waiting or has_new)):
            self.sheets.choose(next(iter(self.waiting), line or 0))
        self._show_card()

    def show_notes(self) -> None:
        """Those of the first table that has any."""
        noted = (line for line, (table, notices) in enumerate(self._entries) if notices)
        self.sheets.choose(len(self._entries) - 1 if self._entries[-1][0] is None else next(noted, 0))
        self.card.show_tab("Notes")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_card()

    def _show_card(self) -> None:
        line = self.sheets.current_row
        self.card.setVisible(line is not None)
        if line is not None and self.isVisible():
            table, notices = self._entries[line]
            card = self._view().cards.get(table) if table else None
            self.card.show_table(card, notices, len(self._confirmed_with(table)) - 1 if table else 0)

    def _confirmed_with(self, table: ReadTable) -> list[ReadTable]:
        unasked = [
            each for each, notices in self._entries if each and not any(n.is_question for n in notices)
        ]
        return confirmed_with(table, unasked) or [table]

    def _confirm(self, table: ReadTable) -> None:
        # An edit that is still being read would otherwise undo the confirmation.
        if self._desk.reading_task.busy:
            self._desk.opener.answer("Confirm table", confirmation_of(table))
        else:
            self._desk.change("Confirm table", partial(confirm, tables=self._confirmed_with(table)))

    def _remove_file(self) -> None:
        if (line := self.sheets.current_row) is None or (table := self._entries[line][0]) is None:
            return
        sheet, opener = table.sheet, self._desk.opener
        together = [each for each, _ in self._entries if each and each.sheet.path == sheet.path]
        if (count := len({each.sheet.file for each in together})) == 1:
            opener.remove_file(sheet.path)
            return
        only_this, all_of_them = "Stop reading this file", f"Remove all {count:,} files"
        text = f"{sheet.file} is one of {count:,} files that you opened from {quoted(Path(sheet.path).name)}."
        answer = question.ask(self, f"{text} What should PeerDesk do?", only_this, all_of_them)
        if answer == all_of_them:
            opener.remove_file(sheet.path)
        elif answer == only_this:
            # It stays in the list, because the next reading of its folder would bring it back.
            its_own = (each for each in together if each.sheet.file == sheet.file)
            skips = (answer_for(each, MappingEdit(kind="")) for each in its_own)
            opener.answer(only_this, reduce(Choices.plus_all, skips))


def _short_name(table: ReadTable | None, tables: Sequence[ReadTable]) -> str:
    """What tells the tables of one file apart comes first, since the end may be cut off."""
    if table is None:
        return "All files"
    sheet = table.sheet
    has_fellows = any(each is not table and each.sheet.file == sheet.file for each in tables)
    return f"{sheet.name} ({sheet.file})" if sheet.name and has_fellows else sheet.file


def _what_is_needed(table: ReadTable | None, notices: Sequence[Notice]) -> str:
    if questions := sum(each.is_question for each in notices):
        return f"⚑ {counted(questions, 'question')}"
    return "⚑ Please confirm" if table and table.mapping.trust is Trust.PROPOSED else ""


def _in_short(table: ReadTable | None, notices: Sequence[Notice]) -> str:
    parts = [counted(len(notices), "note")] if notices else []
    if table and table.mapping.trust is not Trust.NOT_MAPPED:
        parts.insert(0, f"✓ {KIND_NAMES[table.kind]}" if table.kind else "not read")
    return ", ".join(parts)
