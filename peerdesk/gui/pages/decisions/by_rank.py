"""Shows what deciding by rank would do, before it does it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.pages.decisions.columns import submission_columns
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.decisions.by_rank import Proposal, decide_as_proposed, proposals_in_words
from peerdesk.workflow.decisions.view import DecisionsView


class ByRankDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, view: DecisionsView, proposed: Sequence[Proposal]
    ) -> None:
        super().__init__(parent, "Decide by rank")
        self._desk, self._view, self._proposed = desk, view, list(proposed)
        self.summary = label(role="heading", wrap=True)
        self.table = Table("Proposed decisions", whole_rows=True, when_empty="Every paper has a decision.")
        self._accept = button("Make these decisions", self._decide, primary=True)
        skip = self.table.selection_button("Leave the selected papers undecided", self._skip)
        bottom = row(skip, STRETCH, button("Cancel", self.reject), self._accept)
        self.set_body(column(self.summary, self.table, bottom, grow=self.table), (1100, 640))
        self._show()

    def _show(self) -> None:
        proposed, workshop = list(self._proposed), self._view.project.workshop
        papers = [each.case.paper for each in proposed]
        columns = [
            Column("Rank", lambda line: getattr(proposed[line].case.ranked, "rank", None), numeric=True),
            Column("Paper", lambda line: workshop.paper_label(papers[line]), stretch=True),
            Column(
                "Decision",
                lambda line: proposed[line].label,
                placeholder="stays open",
                emphasis=lambda _: Emphasis.STRONG,
                is_whole=True,
            ),
            *submission_columns(self._view, papers),
            Column("Why", lambda line: proposed[line].why, stretch=True),
        ]
        self.table.fill(columns, papers)
        self.summary.setText(proposals_in_words(self._view.project, proposed))
        has_any = any(each.label for each in proposed)
        allow_unless("" if has_any else "No paper can be decided by its rank.", self._accept)

    def _skip(self) -> None:
        for line in self.table.selected_rows:
            if self._proposed[line].label:
                self._proposed[line] = replace(self._proposed[line], label="", why="you want to decide it")
        self._show()

    def _decide(self) -> None:
        self._desk.change("Decide by rank", partial(decide_as_proposed, proposed=self._proposed))
        self.accept()
