"""Shows the repairs on offer, and applies the one that the chair picks."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QTabWidget, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.workflow.panels.better_repairs import Repair
from peerdesk.workflow.panels.repair_preview import new_seats, repair_summary
from peerdesk.workflow.panels.seat_changes import SeatChange, apply_seat_change
from peerdesk.workflow.project import Project


class RepairDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        project: Project,
        repairs: Sequence[Repair],
        apply: Callable[[SeatChange], object],
    ) -> None:
        super().__init__(parent, "Repair the panels")
        self._project, self._repairs, self._apply = project, repairs, apply
        self.summary, self.choices = label(wrap=True), QButtonGroup(self)
        self.seats = Table("New pairs", whole_rows=True, when_empty="No paper needs a new reviewer.")
        self.news = Table("Who to tell", whole_rows=True)
        self.news.wrap_rows()
        tabs = QTabWidget()
        for table in (self.seats, self.news):
            tabs.addTab(table, table.accessibleName())
        for number, repair in enumerate(repairs):
            choice = QRadioButton(repair.title.replace("&", "&&"), self)
            choice.setChecked(number == 0)
            choice.setVisible(len(repairs) > 1)
            self.choices.addButton(choice, number)
        self.choices.idToggled.connect(self._show)
        accept = button("Apply", self._finish, primary=True)
        accept.setDefault(True)
        bottom = row(STRETCH, button("Cancel", self.reject), accept)
        self.set_body(column(*self.choices.buttons(), self.summary, tabs, bottom, grow=tabs), (900, 500))
        self._show()

    @property
    def _change(self) -> SeatChange:
        return self._repairs[self.choices.checkedId()].change

    def _show(self) -> None:
        seats = new_seats(self._project, self._change)
        news = apply_seat_change(self._project, self._change).events[-1].news
        self.summary.setText(repair_summary(self._project, self._change))

        def field(name: str, row: int) -> object:
            return getattr(seats[row], name)

        columns = [
            Column("Paper", partial(field, "paper"), stretch=True),
            Column("Goes to", partial(field, "reviewer")),
            Column("As", partial(field, "role")),
            Column(
                "Fit",
                partial(field, "fit"),
                numeric=True,
                emphasis=lambda row: Emphasis.FAIR if seats[row].is_poor else None,
                words=lambda row: f"{'poor: ' if seats[row].is_poor else ''}{seats[row].fit:.2f}",
            ),
            Column("Bid", partial(field, "bid"), placeholder="no bids"),
            Column("New load", partial(field, "load"), numeric=True),
        ]
        self.seats.fill(columns, seats)
        self.news.fill(
            [
                Column("Who to tell", lambda row: news[row][0]),
                Column("Message", lambda row: news[row][1], stretch=True),
            ],
            news,
        )

    def _finish(self) -> None:
        self._apply(self._change)
        self.accept()
