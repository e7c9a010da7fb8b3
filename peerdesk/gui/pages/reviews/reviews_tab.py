"""The Reviews step's list of reviews, with the selected one in full beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.gui.dialogs import question
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.dialogs.review_form import ask_for_correction
from peerdesk.gui.pages.reviews.columns import review_list
from peerdesk.gui.pages.reviews.second_look import SecondLook
from peerdesk.gui.widgets.layouts import STRETCH, column, row, split
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.ledger import Status
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.excluding import admit, exclude, standing_of
from peerdesk.workflow.reviews.review_in_full import review_in_full
from peerdesk.workflow.reviews.review_status import Standing, conflict_of


class ReviewsTab(QWidget):
    def __init__(self, desk: Desk, second_look: SecondLook) -> None:
        super().__init__()
        self._desk, self._project = desk, Project()
        self._second_look = second_look
        self.table = Table("Reviews", whole_rows=True, when_empty="No review has come in yet.")
        self.pane = ProsePane("The selected review")
        tools = row(
            self.table.selection_button("Count this review", partial(self._with_ids, self._admit)),
            self.table.selection_button("Exclude it…", partial(self._with_ids, self._exclude)),
            STRETCH,
            self.table.selection_button("Ask again…", self._ask_again),
            self.table.selection_button("Correct…", self._correct),
        )
        both = split(self.table, self.pane)
        both.setSizes([660, 420])
        layout = column(both, tools, grow=both)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.table.row_chosen.connect(self._show_chosen)
        # A search may hide the selected review.
        self.table.source.modelReset.connect(self._choose_one)
        self.table.row_opened.connect(self._correct)

    @property
    def _chosen(self) -> Standing | None:
        chosen, standings = self.table.current_row, self._project.standings
        return standings[chosen] if chosen is not None and chosen < len(standings) else None

    def draw(self, project: Project) -> None:
        self._project = project
        self.table.fill(*review_list(project))
        self._choose_one()

    def _choose_one(self) -> None:
        if self.table.current_row is None and self.table.source.rows:
            self.table.choose(self.table.source.rows[0])
        self._show_chosen()

    def choose_first_on_hold(self) -> None:
        standings = self._project.standings
        self.table.choose(next((row for row, each in enumerate(standings) if each.status.is_held), 0))

    def _show_chosen(self) -> None:
        standing = self._chosen
        self.pane.show_parts(review_in_full(self._project, standing) if standing else [])

    def _correct(self) -> None:
        if standing := self._chosen:
            ask_for_correction(self, self._desk, standing)

    def _ask_again(self) -> None:
        if standing := self._chosen:
            self._second_look.ask_in_own_words(standing)

    def _with_ids(self, act: Callable[[IdPair], None]) -> None:
        if (standing := self._chosen) and standing.review.reviewer:
            act(standing.entry.ids)
        else:
            self._desk.banner.report("caution", "Select a review whose reviewer is named.")

    def _admit(self, ids: IdPair) -> None:
        desk, before = self._desk, self._desk.project
        if not any(each.entry.ids == ids for each in before.standings):
            return
        standing = standing_of(before, ids)
        if standing.status is Status.CONFLICTED:
            warning = f"{conflict_of(standing, before.workshop)} Should their review count all the same?"
            if not question.confirm(self, warning, "Count it despite the conflict"):
                return
        desk.change("Count review", partial(admit, ids=ids))
        standing = standing_of(desk.project, ids)
        if standing.status.is_held and desk.project is not before:
            again = ("Count it anyway", partial(self._admit, ids))
            desk.banner.report("caution", f"This review is still {standing.words}.", [again])
        elif standing.status is Status.COUNTS and desk.project is before:
            desk.banner.report("info", "This review already counts.")

    def _exclude(self, ids: IdPair) -> None:
        reason, hint = (
            QLineEdit(),
            label(
                "The review will no longer count. You can then find another reviewer with Repair, on the "
                "Panels step."
            ),
        )
        FormDialog(
            self,
            "Exclude the review",
            [("", hint), ("Reason", reason)],
            lambda: self._desk.apply("Exclude review", partial(exclude, ids=ids, reason=reason.text())),
            "Exclude",
        ).open()
