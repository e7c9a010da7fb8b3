"""The Data step's tab of what reviewers declared in their own words, with what each item matched."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs.data_entry import ask_for_declared_conflict
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.evidence import Cause, Declaration
from peerdesk.workflow.data.possible_conflicts import papers_blocked_by, settle
from peerdesk.workflow.data.view import DataView


class DeclarationsTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.declarations: Sequence[Declaration] = ()
        self._unmatched: set[Cause] = set()
        self.table = Table("Declarations", whole_rows=True)
        self.table.wrap_rows()
        buttons = row(
            self.table.selection_button("Choose the paper that it means…", self._add_conflict),
            self.table.selection_button("No paper is affected", self._set_aside),
            Hint("If a name matched nothing, check whether an author spells it differently."),
            STRETCH,
        )
        layout = column(self.table, buttons)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    def draw(self, view: DataView) -> None:
        project, workshop = view.project, view.project.workshop
        unmatched = {each.cause for each in view.unmatched}
        items = self.declarations = sorted(
            workshop.search.declarations, key=lambda each: each.cause not in unmatched
        )

        def matched(row: int) -> str:
            if items[row].matches:
                return "; ".join(items[row].matches)
            return "nothing: please check" if items[row].cause in unmatched else "settled by you"

        def blocked(row: int) -> str:
            names = []
            for paper in papers_blocked_by(project, items[row]):
                doubt = " (possible)" if (paper, items[row].reviewer) in workshop.possible else ""
                names.append(f"{workshop.papers[paper].label}{doubt}")
            return "\n".join(names)

        def emphasis(row: int) -> Emphasis | None:
            return Emphasis.FAIR if items[row].cause in unmatched else None

        columns = [
            Column("Reviewer", lambda row: workshop.names[items[row].reviewer]),
            Column("Declared", lambda row: items[row].text, stretch=True),
            Column("It matched", matched, stretch=True, emphasis=emphasis),
            Column("It blocks", blocked, stretch=True),
        ]
        self.table.fill(columns, [each.cause for each in items])
        # The selection would follow a settled one to the end of the list.
        if self.table.current_row is None or not (self._unmatched - unmatched).isdisjoint(
            self.table.selected_keys
        ):
            self.table.choose(0)
        self._unmatched = unmatched

    def _add_conflict(self) -> None:
        if (chosen := self.table.current_row) is not None:
            ask_for_declared_conflict(self, self._desk, self.declarations[chosen])

    def _set_aside(self) -> None:
        chosen = [self.declarations[row] for row in self.table.selected_rows]
        if causes := [each.cause for each in chosen if not each.matches]:
            self._desk.change("Set declaration aside", partial(settle, causes=causes, verdict=False))
        else:
            advice = (
                "This declaration matched a paper. To allow the pair, go to Conflicts or Possible conflicts."
            )
            self._desk.banner.report("caution", advice)
