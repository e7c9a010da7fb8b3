"""Shows the new pairs of a repair, or of more reviews, before they are applied."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, check_box
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.mail import Kind
from peerdesk.model.workshop import Bid
from peerdesk.workflow.panels.repair_preview import new_seats, repair_summary
from peerdesk.workflow.panels.repairing import Repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import MAIL_TABS, Step


class NewSeatsDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, title: str, project: Project, repairs: Sequence[Repair]
    ) -> None:
        super().__init__(parent, title)
        self._desk, self._project, self._repairs = desk, project, repairs
        self.summary = label(wrap=True)
        self.extra = check_box("Allow one extra paper a person, which gives a better result", False)
        self.seats = Table("New pairs", whole_rows=True, when_empty="There is no new pair.")
        self.extra.toggled.connect(self._show)
        self._accept = button("Apply", self._apply, primary=True)
        self._accept.setDefault(True)
        bottom = row(STRETCH, button("Cancel", self.reject), self._accept)
        self.set_body(column(self.summary, self.extra, self.seats, bottom, grow=self.seats), (900, 500))
        self.extra.setVisible(len(repairs) > 1)
        self._show()

    @property
    def _repair(self) -> Repair:
        return self._repairs[self.extra.isChecked()]

    def _show(self) -> None:
        seats = new_seats(self._project, self._repair.change)
        allow_unless("" if seats else self._repair.remark, self._accept)
        self.summary.setText(repair_summary(self._project, self._repair))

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
            Column(
                "Bid",
                partial(field, "bid"),
                placeholder="no bids",
                emphasis=lambda row: Emphasis.ALERT if seats[row].bid == Bid.NO.word else None,
            ),
            Column("New load", partial(field, "load"), numeric=True),
        ]
        self.seats.fill(columns, seats)

    def _apply(self) -> None:
        desk, news = self._desk, "The Mail step has a message for each reviewer who must hear of this change."
        report = partial(
            desk.banner.report,
            "info",
            news,
            [("Go to Mail", partial(desk.go_to, Step.MAIL, MAIL_TABS[Kind.ASSIGNMENT]))],
        )
        desk.change_slowly(self.windowTitle(), partial(apply_seat_change, change=self._repair.change), report)
        self.accept()
