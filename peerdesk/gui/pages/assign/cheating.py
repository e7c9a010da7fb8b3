"""What could someone gain? One reviewer bids for one paper alone, under each method."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.inputs import button, search_choice_box, take_the_only_match_on_enter, typed_choice
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Pair
from peerdesk.workflow.assignment.cheating import Gain, gain_in_words, gains_of, the_trick
from peerdesk.workflow.project import Outcome

_PROMPT = "Choose a reviewer and a paper."


class CheatingDialog(Dialog):
    def __init__(self, parent: QWidget, task: Task, outcome: Outcome, paper: int | None) -> None:
        """The task is the page's, since its worker may outlive this dialog."""
        super().__init__(parent, "What could a cheat gain?")
        self._outcome, self._task, workshop = outcome, task, outcome.workshop
        self.reviewer = search_choice_box([(each.label, each.id) for each in workshop.reviewers])
        self.paper = search_choice_box([(each.label[:120], each.id) for each in workshop.papers])
        self.result_text = label(_PROMPT, "heading", wrap=True)
        self.table = Table("The reviewer's chances", sortable=False)
        self.table.setFixedHeight(self.table.verticalHeader().defaultSectionSize() * 4 + 12)
        form = QFormLayout()
        for name, box in (("Reviewer", self.reviewer), ("Paper", self.paper)):
            form.addRow(label(name, buddy=box), box)
            box.currentTextChanged.connect(self._try)
            take_the_only_match_on_enter(box)
        ending = row(ProgressStrip(task), STRETCH, button("Close", self.close))
        advice = label(the_trick(outcome), wrap=True)
        self.set_body(
            column(advice, form, self.table, self.result_text, STRETCH, ending, spacing=12), (660, 360)
        )
        self.finished.connect(task.cancel)
        self._show(None, [])
        self.paper.setCurrentIndex(-1 if paper is None else paper)

    def _try(self) -> None:
        pair = self._outcome.workshop.pair_of((typed_choice(self.paper), typed_choice(self.reviewer)))
        self._show(None, [])
        if pair is None:
            self._task.cancel()
        else:
            self.result_text.setText("Assigning again…")
            self._task.start(
                partial(gains_of, self._outcome, pair),
                partial(self._show, pair),
                lambda error: self.result_text.setText(str(error)),
            )

    def _show(self, pair: Pair | None, gains: list[Gain]) -> None:
        def emphasis(n: int) -> Emphasis | None:
            return Emphasis.STRONG if gains[n].method == self._outcome.method else None

        columns = [
            Column("Method", lambda n: METHOD_NAMES[gains[n].method], stretch=True, emphasis=emphasis),
            Column("Chance now", lambda n: gains[n].before, percent, numeric=True),
            Column(
                "Chance after cheating", lambda n: gains[n].after, percent, numeric=True, emphasis=emphasis
            ),
            Column("Limit", lambda n: gains[n].cap, percent, numeric=True),
        ]
        self.table.fill(columns, [each.method for each in gains])
        self.result_text.setText(gain_in_words(self._outcome, pair, gains) if pair else _PROMPT)
