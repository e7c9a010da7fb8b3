"""The buttons under the lists of papers and of reviewers."""

from functools import partial

from PySide6.QtWidgets import QLayout

from peerdesk.gui.dialogs.data_entry import ask_for_entry
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, choice_box
from peerdesk.gui.widgets.layouts import STRETCH, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.data.editing import set_withdrawn
from peerdesk.workflow.data.importing import read_again
from peerdesk.workflow.data.merging import merging, separations
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step

_ABOUT_MERGING = {
    "paper": "The paper that you keep gets the authors, conflicts, bids, reviewers and reviews of both. "
    "If one person has reviewed both, only one of these reviews counts.",
    "reviewer": "The reviewer whom you keep gets the conflicts, bids, papers and reviews of both. "
    "Where both are on one panel, only one review counts, and a seat becomes free.",
}
_ABOUT_SEPARATING = (
    "What was merged goes back to where it was. If a later download was taken for an earlier {side} by "
    "mistake, the earlier one is withdrawn with its panels and reviews, and the row in your file becomes a "
    "new {side}."
)


class EntryTools:
    def __init__(self, desk: Desk, side: str, table: Table) -> None:
        self._desk, self._side, self._table, self._project = desk, side, table, Project()
        self._withdraw = table.selection_button("Withdraw", self._toggle)
        self._merge, self._separate = (
            button("Merge…", self._ask_to_merge),
            button("Separate…", self._ask_to_separate),
        )
        self.layout: QLayout = row(
            button(f"Add a {side}…", partial(ask_for_entry, table, desk, f"{side}s")),
            self._withdraw,
            self._merge,
            self._separate,
            Hint("Double-click a cell, or press Enter on it, to change it."),
            STRETCH,
        )
        table.selectionModel().selectionChanged.connect(self._show_tools)

    def draw(self, project: Project) -> None:
        self._project = project
        self._show_tools()

    def _show_tools(self) -> None:
        ids, side = self._table.selected_keys, self._side
        self._withdraw.setText("Take back the withdrawal" if self._are_withdrawn(ids) else "Withdraw")
        allow_unless(
            "" if len(ids) == 2 else f"First select two {side}s. Hold Ctrl for the second.", self._merge
        )
        can_separate = len(ids) == 1 and separations(self._project, side, ids[0])
        reason = f"First select a {side} that was merged, or was matched with another row or spelling."
        allow_unless("" if can_separate else reason, self._separate)

    def _are_withdrawn(self, ids: list[str]) -> bool:
        return bool(ids) and self._project.workshop.absent(self._side).keys() >= set(ids)

    def _toggle(self) -> None:
        ids = self._table.selected_keys
        is_withdrawn = not self._are_withdrawn(ids)
        edit = partial(set_withdrawn, side=f"{self._side}s", ids=ids, is_withdrawn=is_withdrawn)
        self._desk.change_slowly(f"Withdraw {self._side}" if is_withdrawn else "Take back withdrawal", edit)

    def _ask_to_merge(self) -> None:
        side, project, ids = self._side, self._project, self._table.selected_keys
        # The earlier one is the likelier to have a panel, and its id is the one that people know.
        order = [each.id for each in project.reading.workshop.entries(side)]
        ids.sort(key=lambda id_: order.index(id_) if id_ in order else len(order))
        kept = choice_box([(project.workshop.entry(side, id_).label, id_) for id_ in ids], ids[0])

        def merge() -> None:
            into = kept.currentData()
            given = merging(self._desk.project, side, ids[1 - ids.index(into)], into)
            self._desk.opener.answer(f"Merge {side}s", given)

        fields = [("", label(_ABOUT_MERGING[side], wrap=True)), ("Keep", kept)]
        FormDialog(self._table, f"Merge two {side}s", fields, merge, "Merge").open()

    def _ask_to_separate(self) -> None:
        side, id_ = self._side, self._table.selected_keys[0]
        found = separations(self._project, side, id_)
        wrong = choice_box([(each.words, number) for number, each in enumerate(found)], 0)

        def separate() -> None:
            project = found[wrong.currentData()].apply(self._desk.project)
            self._desk.opener.reread(f"Separate {side}s", partial(read_again, project), Step.DATA)

        fields = [("This was wrong", wrong), ("", label(_ABOUT_SEPARATING.format(side=side), wrap=True))]
        title = f"Separate {self._project.workshop.entry(side, id_).label}"
        FormDialog(self._table, title, fields, separate, "Separate").open()
