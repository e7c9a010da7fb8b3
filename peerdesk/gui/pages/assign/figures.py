"""The Assign step's figures, in tabs."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QTabWidget

from peerdesk.files.values import words_of
from peerdesk.gui.pages.assign.tradeoff import TradeoffView
from peerdesk.gui.plots.bars import BarChart
from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.plots.heatmap import Heatmap, HeatmapContents, Layer
from peerdesk.gui.widgets.inputs import button, check_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.lazy import Lazy
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Draw, Outcome

CHANCES, FIT, SIDE_BY_SIDE = "Chances", "Fit (similarity)", "PLRA beside PM"
_LOADS, _FITS = "Reviewer loads", "Fit per paper"
_KEY = (
    "× conflict    ○ drawn    Scroll to zoom. Point at a cell to see the paper's title, or click it to list "
    "the possible reviewers."
)


class AssignFigures(QTabWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._outcome: Outcome | None = None
        self._draw: Draw | None = None
        self.chosen_paper: int | None = None
        self.heatmap = Heatmap()
        self.loads = Lazy(lambda: BarChart(_LOADS, "Papers", "Reviewers, lightest load first"))
        self.fits = Lazy(lambda: BarChart(_FITS, "Average fit of the panel", "Papers, lowest fit first"))
        self.tradeoff = Lazy(lambda: TradeoffView(desk))
        self.view = QComboBox()
        self.view.setAccessibleName("What the heatmap shows")
        self.view.addItems([CHANCES, FIT, SIDE_BY_SIDE])
        self.grouped = check_box("Group similar papers", checked=True)
        self._key = Hint(_KEY)
        self.candidates, self._paper_title = (
            Table("Candidates", whole_rows=True),
            label(role="heading", wrap=True),
        )
        self._side = boxed(
            column(
                self._paper_title,
                self.candidates,
                row(STRETCH, button("Close", self._close_candidates)),
                spacing=4,
            )
        )
        self._side.setFixedWidth(280)
        self._side.hide()
        self.search, self._found = search_box(), 0
        self.search.setPlaceholderText("Find a paper or reviewer")
        zoom_out = button("Zoom out", self.heatmap.show_all)
        tools = row(self.view, self.grouped, zoom_out, STRETCH, self.search)
        picture = row(self.heatmap, self._side, grow=self.heatmap)
        self.addTab(boxed(column(tools, picture, self._key, grow=picture, spacing=4), 6), "Heatmap")
        self.addTab(self.tradeoff, "Trade-off")
        self.addTab(self.loads, _LOADS)
        self.addTab(self.fits, _FITS)
        self.view.currentIndexChanged.connect(self._redraw)
        self.grouped.toggled.connect(self._redraw)
        self.currentChanged.connect(self._redraw)
        self.search.textChanged.connect(lambda: self._find(0))
        self.search.returnPressed.connect(lambda: self._find(self._found + 1))
        self.heatmap.paper_clicked.connect(self.choose_paper)
        self.heatmap.hovered.connect(
            lambda text: self._key.setText(" · ".join(text.split("\n")[:3][::-1]) or _KEY)
        )

    def show_outcome(self, outcome: Outcome, draw: Draw | None) -> None:
        draw = draw if draw and draw.outcome.plan is outcome.plan else None
        if (outcome, draw) != (self._outcome, self._draw):
            if self._outcome and self.chosen_paper is not None:
                self.chosen_paper = outcome.workshop.paper_positions.get(
                    self._outcome.workshop.papers[self.chosen_paper].id
                )
            self._outcome, self._draw = outcome, draw
            self._redraw()

    def choose_paper(self, paper: int | None) -> None:
        self.chosen_paper = paper
        self._redraw()

    def _find(self, number: int) -> None:
        """Enter goes on to the next match."""
        self._found, text = number, self.search.text().strip()
        matches = _matches(self._outcome.workshop, text) if self._outcome and text else []
        paper, reviewer = matches[number % len(matches)] if matches else (None, None)
        if paper is not None:
            self.choose_paper(paper)
        self.heatmap.point_out(paper, reviewer)
        if matches:
            self._key.setText(f"Match {number % len(matches) + 1} of {len(matches)}. Enter shows the next.")
        else:
            self._key.setText("No paper or reviewer matches." if text else _KEY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._side.isVisible():
            self._close_candidates()
        else:
            super().keyPressEvent(event)

    def _close_candidates(self) -> None:
        self.heatmap.setFocus()
        self.choose_paper(None)

    def save_figure(self) -> None:
        figure = self.currentWidget().findChild(Figure)
        assert figure is not None
        self._desk.exporter.save_figure(figure)

    def _redraw(self) -> None:
        if (outcome := self._outcome) is None:
            return
        workshop, x = outcome.workshop, outcome.plan.marginals
        drawn = self._draw.chosen if self._draw else None
        figure = self.currentWidget()
        if figure is self.tradeoff:
            self.tradeoff.content.show_outcome(outcome)
        elif figure is self.loads:
            names = workshop.names
            self.loads.content.set_values(names, x.sum(axis=0), None if drawn is None else drawn.sum(axis=0))
        elif figure is self.fits:
            panel_fit = outcome.plan.panel_fit
            names = [paper.id for paper in workshop.papers]
            self.fits.content.set_values(names, panel_fit(x), None if drawn is None else panel_fit(drawn))
        else:
            self.heatmap.set_contents(self._heatmap_contents(outcome), self.chosen_paper)
            self._side.setVisible(self.chosen_paper is not None)
            if self.chosen_paper is not None:
                self._list_candidates(outcome, self.chosen_paper)

    def _heatmap_contents(self, outcome: Outcome) -> HeatmapContents:
        plan, workshop, view = outcome.plan, outcome.workshop, self.view.currentText()
        similarity = plan.instance.similarity
        drawn = [(p, r) for p, r in np.argwhere(self._draw.chosen).tolist()] if self._draw else []
        order = (
            outcome.planner.block_order
            if self.grouped.isChecked()
            else (np.arange(workshop.shape[0]), np.arange(workshop.shape[1]))
        )
        if view == FIT:
            return HeatmapContents(
                workshop, similarity, [Layer("", similarity, plan.marginals, drawn)], order, "Fit", 1
            )
        plans = {"": plan}
        if view == SIDE_BY_SIDE:
            plans = {
                METHOD_NAMES[name]: outcome.plans[name] for name in ("plra", "pm") if name in outcome.plans
            } or plans
        layers = [
            Layer(title, each.marginals, each.marginals, drawn if each is plan else [])
            for title, each in plans.items()
        ]
        return HeatmapContents(
            workshop, similarity, layers, order, "Chance (0 to Q)", max(each.q for each in plans.values())
        )

    def _list_candidates(self, outcome: Outcome, paper: int) -> None:
        workshop, chances, fit = (
            outcome.workshop,
            outcome.plan.marginals[paper],
            outcome.plan.instance.similarity[paper],
        )
        people = [
            r for r in np.lexsort((-fit, -chances.round(6))).tolist() if (paper, r) not in workshop.conflicts
        ]
        self._paper_title.setText(workshop.papers[paper].label[:120])
        columns = [
            Column("Reviewer", lambda i: workshop.names[people[i]], stretch=True),
            Column("Chance", lambda i: chances[people[i]], percent, numeric=True),
            Column("Fit", lambda i: fit[people[i]], "{:.2f}".format, numeric=True),
        ]
        if workshop.bids is not None:
            columns[2] = Column("Bid", lambda i: workshop.bid_word(paper, people[i]))
        self.candidates.fill(columns, [workshop.reviewers[person].id for person in people])


def _matches(workshop: Workshop, text: str) -> list[tuple[int | None, int | None]]:
    """Papers as (position, None) and reviewers as (None, position). A whole id comes first."""
    wanted = words_of(text) or text
    found: list[tuple[bool, tuple[int | None, int | None]]] = []
    for number, paper in enumerate(workshop.papers):
        if wanted in words_of(paper.label):
            found.append((words_of(paper.id) != wanted, (number, None)))
    for number, reviewer in enumerate(workshop.reviewers):
        if wanted in words_of(reviewer.label):
            found.append((words_of(reviewer.id) != wanted, (None, number)))
    return [place for _, place in sorted(found, key=lambda each: each[0])]
