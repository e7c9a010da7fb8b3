"""What can be done with the selected seat."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.gui.pages.panels.columns import bid_phrase
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import as_sentence, counted, shortened
from peerdesk.workflow.data.fit import why_it_fits
from peerdesk.workflow.panels.leads import other_leads
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import Offer, apply_seat_change, forbid, pin, replacements, swaps
from peerdesk.workflow.project import LeadRule, Project

_LEAD_TAB = 2
_LONGEST_TITLE = 110
_NOBODY = "Nobody is free for this."


class SeatEditor(QWidget):
    filled = Signal(object)
    """With the `SeatChange` that was made."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ids, self._is_pinned = ("", ""), False
        self._project: Project | None = None
        self._offers: list[list[Offer]] = [[], [], []]
        self._title, self.tabs = label(role="heading", wrap=True), QTabWidget()
        self.about, self._who = label(role="muted", wrap=True), label(role="heading", wrap=True)
        self.why = label(role="muted", wrap=True)
        self.tables = [
            Table(name, whole_rows=True, when_empty=_NOBODY) for name in ("Replace", "Swap", "Lead")
        ]
        for table in self.tables:
            self.tabs.addTab(table, table.accessibleName())
            table.row_opened.connect(self._apply)
        self._pin = button("Pin", self._toggle_pin)
        self._forbid = button(
            "Forbid", lambda: desk.change_slowly("Forbid pair", partial(forbid, ids=self._ids))
        )
        self._use = button("", self._apply)
        self._pin.setToolTip(tooltip("Keep this reviewer on this paper in every later draw and repair."))
        self._forbid.setToolTip(
            tooltip("Take this paper from this reviewer, and never give it to them again.")
        )
        self.tabs.currentChanged.connect(self._name_the_button)
        self.setLayout(
            column(
                self._title,
                self.about,
                self._who,
                self.why,
                row(self._pin, self._forbid),
                self.tabs,
                self._use,
                spacing=6,
            )
        )
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("x" * 32) + 100)

    def show_seat(
        self, panels: Panels, paper: int, reviewer: int | None, warning: str, *, is_lead: bool
    ) -> None:
        self._project, workshop = panels.project, panels.project.workshop
        self._offers = [
            replacements(panels, paper, reviewer),
            [] if reviewer is None else swaps(panels, paper, reviewer),
            other_leads(panels, paper),
        ]
        self._is_pinned = (paper, reviewer) in workshop.kept
        if is_lead:
            lead = panels.leads.get(paper)
            who = "It has no lead." if lead is None else f"Lead: {workshop.names[lead]}"
        elif reviewer is None:
            who = "Add a reviewer, or select one to change."
        else:
            who = f"Reviewer: {workshop.names[reviewer]}"
        self._title.setText(shortened(workshop.papers[paper].label, _LONGEST_TITLE))
        self._who.setText(who)
        self.about.setText(_about_the_panel(panels, paper, warning))
        self.about.setVisible(bool(self.about.text()))
        self.why.setText("" if reviewer is None else "\n".join(why_it_fits(workshop, paper, reviewer)))
        self.why.setVisible(bool(self.why.text()))
        self._pin.setText("Unpin" if self._is_pinned else "Pin")
        self.tabs.setTabText(0, "Add" if reviewer is None else "Replace")
        self.tabs.setTabEnabled(1, reviewer is not None)
        self.tabs.setTabVisible(_LEAD_TAB, panels.project.lead_rule is not LeadRule.NONE)
        if is_lead != (self.tabs.currentIndex() == _LEAD_TAB):
            self.tabs.setCurrentIndex(_LEAD_TAB if is_lead else 0)
        no_reviewer = "First select one of the paper's reviewers." if reviewer is None else ""
        self.tabs.setTabToolTip(1, tooltip(no_reviewer))
        allow_unless(no_reviewer, self._pin, self._forbid)
        if reviewer is not None:
            self._ids = workshop.ids_of((paper, reviewer))
        for table, offers in zip(self.tables, self._offers, strict=True):
            table.fill(_columns(offers), [offer.change for offer in offers])
            if table.current_row is None:
                table.choose(0)
        self._name_the_button()

    def focus_offers(self) -> None:
        self.tables[self.tabs.currentIndex()].setFocus()

    def _toggle_pin(self) -> None:
        name = "Unpin pair" if self._is_pinned else "Pin pair"
        self._desk.change(name, partial(pin, ids=self._ids, pinned=not self._is_pinned))

    def _name_the_button(self) -> None:
        tab = self.tabs.currentIndex()
        verb = self.tabs.tabText(tab)
        names = {"Add": "Add this reviewer", "Lead": "Make this reviewer the lead"}
        self._use.setText(names.get(verb, f"{verb} with this reviewer"))
        allow_unless("" if self._offers[tab] else _NOBODY, self._use)

    def _apply(self) -> None:
        tab = self.tabs.currentIndex()
        if (chosen := self.tables[tab].current_row) is not None:
            change = self._offers[tab][chosen].change
            name = "Change lead" if tab == _LEAD_TAB else f"{self.tabs.tabText(tab)} reviewer"
            # An offer holds only for the panels that it was made for.
            if not self._desk.editing_task.busy and self._project is self._desk.project:
                edit = partial(apply_seat_change, change=change)
                self._desk.change_slowly(name, edit, partial(self.filled.emit, change))


def _about_the_panel(panels: Panels, paper: int, warning: str) -> str:
    sentences = [f"⚑ {as_sentence(warning)}"] if warning else []
    if reserve := panels.reserve_of(paper):
        name, remarks = panels.project.workshop.reviewer_name(reserve.reviewer), panels.remarks_on(reserve)
        who = f"{name} ({remarks})" if remarks else name
        sentences.append(f"If a reviewer drops out, the reserve is {who}.")
    return " ".join(sentences)


def _columns(offers: list[Offer]) -> list[Column]:
    def details(row: int) -> str:
        offer = offers[row]
        return ", ".join(filter(None, (offer.warning, bid_phrase(offer.bid), _situation(offer))))

    return [
        Column(
            "Reviewer",
            lambda row: offers[row].who,
            stretch=True,
            below=details,
            tip=lambda row: f"{offers[row].who}\n{details(row)}",
        ),
        Column("Fit", lambda row: offers[row].fit, "{:.2f}".format, True),
    ]


def _situation(offer: Offer) -> str:
    if offer.swapped_paper:
        return f"now on {offer.swapped_paper}"
    if offer.papers_led is not None:
        return f"leads {counted(offer.papers_led, 'paper')}"
    if offer.room is None:
        return ""
    return f"can take {offer.room} more" if offer.room > 0 else "⚑ has a full load"
