"""A card's list of paper numbers, each with the title that PeerDesk takes it to mean."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from peerdesk.files.choices import Choices, Naming
from peerdesk.files.notices import name_answer
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.gui.cards.cells import Answer
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import button, search_choice_box, typed_choice
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.widgets.text import label
from peerdesk.model.errors import InputError
from peerdesk.workflow.data.cards import asking_for_its_numbers, meanings_of_numbers
from peerdesk.workflow.project import Project

_ADVICE = (
    "This table names the papers by their numbers alone, and your list of papers has other numbers, or "
    "none. Please check that each number means the title beside it."
)


class NumbersView(QWidget):
    def __init__(self, project: Callable[[], Project], answer: Answer) -> None:
        super().__init__()
        self._project, self._answer = project, answer
        self.table = Table("Paper numbers", whole_rows=True)
        correct = self.table.selection_button("It means another paper…", self._correct)
        self._ask_again = Choices()
        self.again = button("The table uses other numbers…", lambda: answer("Answer again", self._ask_again))
        buttons = row(correct, self.again, STRETCH)
        layout = column(label(_ADVICE, wrap=True), self.table, buttons, grow=self.table)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    def show_table(self, table: ReadTable) -> None:
        meanings = meanings_of_numbers(table, self._project().workshop)
        self._ask_again = asking_for_its_numbers(table, self._project())
        self.again.setVisible(self._ask_again != Choices())
        columns = [
            Column("Number in this table", lambda line: meanings[line][0]),
            Column("The paper that it means", lambda line: meanings[line][1], stretch=True),
        ]
        self.table.fill(columns, [number for number, _ in meanings])

    def _correct(self) -> None:
        number = self.table.selected_keys[0]
        paper = search_choice_box([(each.label, each.id) for each in self._project().workshop.papers])

        def accept() -> None:
            if (id_ := typed_choice(paper)) is None:
                raise InputError("Choose the paper from the list.")
            self._answer("Say what a number means", name_answer("paper", number, Naming.SAME, id_))

        FormDialog(self, "Choose the paper", [(f"In all your files, {number} means", paper)], accept).open()
