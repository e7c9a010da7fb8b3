"""The Data step's tab of possible conflicts, which are confirmed or dismissed by their cause."""

from collections.abc import Sequence
from functools import partial, reduce

from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.workshop import Pair, Workshop
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.data.possible_conflicts import Doubt, settle
from peerdesk.workflow.data.view import DataView

_ADVICE = (
    "PeerDesk is not sure about these conflicts. It avoids them until you dismiss them. If the reviewer "
    "already has the paper, they keep it until you confirm the conflict."
)
_VERDICTS = {None: "open", True: "confirmed", False: "dismissed"}


class DoubtsTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.doubts: Sequence[Doubt] = ()
        self._workshop = Workshop()
        self.causes = Table("Possible conflicts", whole_rows=True)
        self.pairs = Table(
            "Pairs of the selected conflict",
            whole_rows=True,
            when_empty="Select a possible conflict to see its papers and reviewers.",
        )
        self.causes.row_chosen.connect(self._show_pairs)
        buttons = row(
            self.causes.selection_button("Confirm the conflict", partial(self._settle, "Confirm", True)),
            self.causes.selection_button("Dismiss: no conflict", partial(self._settle, "Dismiss", False)),
            self.causes.selection_button("Undo my answer", partial(self._settle, "Reopen", None)),
            STRETCH,
            self.pairs.selection_button("Dismiss only the selected pairs", self._dismiss_pairs),
        )
        layout = column(label(_ADVICE, "muted", wrap=True), self.causes, self.pairs, buttons)
        layout.setStretchFactor(self.causes, 3)
        layout.setStretchFactor(self.pairs, 2)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    def draw(self, view: DataView) -> None:
        doubts, self._workshop = view.doubts, view.project.workshop
        chosen = self.causes.current_row
        was_open = chosen is not None and self.doubts[chosen].verdict is None
        self.doubts = doubts

        def blocked(row: int) -> str:
            if doubts[row].verdict is not None:
                return ""
            return f"{len(doubts[row].pairs):,}" if doubts[row].pairs else "only the panel rule"

        columns = [
            Column(
                "State",
                lambda row: _VERDICTS[doubts[row].verdict],
                emphasis=lambda row: Emphasis.FAIR if doubts[row].verdict is None else Emphasis.MUTED,
            ),
            Column("Why it may be a conflict", lambda row: doubts[row].cause.words, stretch=True),
            Column("Pairs blocked", lambda row: len(doubts[row].pairs), numeric=True, words=blocked),
        ]
        self.causes.fill(columns, [doubt.cause for doubt in doubts])
        # The selection would follow a settled cause to the end of the list.
        chosen = self.causes.current_row
        if chosen is None or (was_open and view.open_doubts and doubts[chosen].verdict is not None):
            self.causes.choose(0)
        self._show_pairs()

    def _show_pairs(self) -> None:
        workshop, chosen = self._workshop, self.causes.current_row
        pairs: tuple[Pair, ...] = () if chosen is None else self.doubts[chosen].pairs
        papers = [workshop.papers[paper] for paper, _ in pairs]
        people = [workshop.reviewers[reviewer] for _, reviewer in pairs]

        def wrote(row: int) -> str:
            paper = papers[row]
            return "; ".join(dict.fromkeys((*paper.authors, *paper.affiliations, *paper.author_emails)))

        def person(row: int) -> str:
            return "; ".join(
                filter(None, (people[row].short_label, people[row].affiliation, people[row].email))
            )

        columns = [
            Column("Paper", lambda row: papers[row].label, stretch=True),
            Column("Its authors", wrote, stretch=True),
            Column("Reviewer", person, stretch=True),
        ]
        self.pairs.fill(columns, [workshop.ids_of(pair) for pair in pairs])

    def _settle(self, verb: str, verdict: bool | None) -> None:
        chosen = [self.doubts[row] for row in self.causes.selected_rows]
        # "Select all, then confirm" means the rest, and not those that were just dismissed.
        undecided = [each for each in chosen if each.verdict is None and verdict is not None]
        causes = [each.cause for each in undecided or chosen]
        self._desk.change(f"{verb} possible conflict", partial(settle, causes=causes, verdict=verdict))

    def _dismiss_pairs(self) -> None:
        pairs = self.pairs.selected_keys
        dismiss = partial(set_conflict, reason=None)
        self._desk.change_slowly("Dismiss possible conflict", lambda project: reduce(dismiss, pairs, project))
