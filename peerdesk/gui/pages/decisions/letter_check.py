"""The check before the letters. Each point is redacted, mended or passed here."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.files.writing.mail import addresses
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.prose import Part, Style
from peerdesk.workflow.data.editing import edit_entry
from peerdesk.workflow.decisions.letter_check import (
    Fault,
    Matter,
    pass_matters,
    redact_matters,
    reopen_matters,
)
from peerdesk.workflow.project import Project

_NOTHING_LEFT = (
    "PeerDesk has found nothing more. It understands only English and can miss a hint, so please read the "
    'letters under "Templates and preview" before you send them.'
)


class CheckTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.matters: Sequence[Matter] = ()
        self.table = Table("Points to check", whole_rows=True, when_empty=_NOTHING_LEFT)
        self.pane = ProsePane("The selected point")
        self._redact = button(
            "Remove it from the letter", partial(self._settle, "Remove from letter", redact_matters)
        )
        self._pass = button("", partial(self._settle, "Keep in letter", pass_matters))
        self._address = button("Type the address…", self._ask_for_address)
        self._reopen = button("Check again what I kept", partial(desk.change, "Check again", reopen_matters))
        tools = row(self._redact, self._pass, self._address, STRETCH, self._reopen)
        layout = column(self.table, self.pane, tools)
        layout.setStretchFactor(self.table, 3)
        layout.setStretchFactor(self.pane, 2)
        self.setLayout(layout)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)

    @property
    def _selected(self) -> list[Matter]:
        return [self.matters[line] for line in self.table.selected_rows]

    def show_matters(self, project: Project, matters: Sequence[Matter]) -> None:
        self.matters = matters
        papers = [project.workshop.papers[project.workshop.paper_positions[each.paper]] for each in matters]
        columns = [
            Column("Paper", lambda line: papers[line].label),
            Column(
                "What to check",
                lambda line: matters[line].why,
                emphasis=lambda line: Emphasis.FAIR if matters[line].passage else None,
                stretch=True,
            ),
            Column("Passage", lambda line: matters[line].passage, stretch=True),
        ]
        self.table.fill(columns, matters)
        if not self.table.selected_rows:
            self.table.choose(0)
        self._reopen.setVisible(bool(project.round.passed) or any(project.round.rulings.values()))
        self._show_selected()

    def _show_selected(self) -> None:
        selected = self._selected
        has_passages = any(each.fault is Fault.PASSAGE for each in selected)
        lacks_an_address = [each.fault for each in selected] == [Fault.NO_ADDRESS]
        allow_unless("" if has_passages else "First select a row that has a passage.", self._redact)
        allow_unless("" if selected else "First select a row in the table.", self._pass)
        self._pass.setText("Keep it in the letter" if has_passages else "Leave it as it is")
        self._address.setVisible(lacks_an_address)
        parts = []
        for each in selected[:20]:
            parts.append(
                Part(f"In {self._desk.project.workshop.paper_phrase(each.paper)}: {each.why}", Style.HEADING)
            )
            parts += [Part(text) for text in (each.passage, each.detail) if text]
        self.pane.show_parts(parts)

    def _settle(self, name: str, settle: Callable[[Project, Sequence[Matter]], Project]) -> None:
        selected = self._selected
        self._desk.change(name, lambda project: settle(project, selected))

    def _ask_for_address(self) -> None:
        box, paper = QLineEdit(), self._selected[0].paper

        def enter() -> None:
            typed = box.text().replace(",", " ").replace(";", " ").split()
            if not typed or len(addresses(*typed)) < len(set(typed)):
                raise InputError("Type one or more plain addresses, such as ann@example.org.")
            edit = partial(edit_entry, side="papers", id_=paper, field="author_emails", text="; ".join(typed))
            self._desk.apply("Edit paper", edit)

        FormDialog(self, "The authors' address", [("Email", box)], enter).open()
