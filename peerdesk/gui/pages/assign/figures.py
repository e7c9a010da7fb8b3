"""The Assign step's figures: the heatmap with its other views, and the trade-off."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from peerdesk.files.values import words_of
from peerdesk.gui.pages.assign.tradeoff import TradeoffView
from peerdesk.gui.plots.bars import BarChart
from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.plots.heatmap import Heatmap, HeatmapContents, Layer
from peerdesk.gui.widgets.inputs import button, check_box, choice_box
from peerdesk.gui.widgets.layouts import boxed, column, row
from peerdesk.gui.widgets.lazy import Lazy
from peerdesk.gui.widgets.table import search_box
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Draw, Outcome

CHANCES, FIT, SIDE_BY_SIDE = "Chances", "Fit (similarity)", "PLRA beside PM"
_LOADS, _FITS = "Reviewer loads", "Fit per paper"
_KEY = "× conflict   ○ drawn   □ pinned, forbidden or limited   Click a cell to change it. Scroll to zoom."
_ENLARGING = {False: "Fill the window", True: "Back to the settings"}


class AssignFigures(QTabWidget):
    pair_chosen = Signal(object)
    """The ids of a paper and a reviewer. The reviewer's may be empty."""
    enlarged = Signal(bool)

    def __init__(self, desk: Desk, pairs: QWidget) -> None:
        """`pairs` stands beside the heatmap."""
        super().__init__()
        self._desk, self._paper, self._found = desk, "", 0
        self._outcome: Outcome | None = None
        self._draw: Draw | None = None
        self.heatmap, self.tradeoff = Heatmap(), Lazy(lambda: TradeoffView(desk))
        self.loads = Lazy(lambda: BarChart(_LOADS, "Papers", "Reviewers, lightest load first"))
        self.fits = Lazy(lambda: BarChart(_FITS, "Average fit of the panel", "Papers, lowest fit first"))
        self.view = choice_box(
            [(name, name) for name in (CHANCES, FIT, SIDE_BY_SIDE, _LOADS, _FITS)], CHANCES
        )
        self.view.setAccessibleName("What the picture shows")
        self.grouped, self._key, self.search = (
            check_box("Group similar papers", True),
            Hint(_KEY),
            search_box(),
        )
        self.search.setPlaceholderText("Find a paper or reviewer")
        self._enlarge = button(_ENLARGING[False], lambda: self.enlarge(not self.heatmap.has_room_for_titles))
        save = button("Save picture…", self.save_figure)
        for each in (self._enlarge, save):
            # The corner is only as high as the tabs.
            each.setProperty("bigness", "flat")
        self._for_the_heatmap = boxed(row(self.view, self.search))
        self.setCornerWidget(boxed(row(self._for_the_heatmap, self._enlarge, save), 1))
        self._pictures = QStackedWidget()
        for picture in (self.heatmap, self.loads, self.fits):
            self._pictures.addWidget(picture)
        with_pairs = row(self._pictures, pairs, grow=self._pictures)
        self.addTab(boxed(column(with_pairs, self._key, grow=with_pairs, spacing=0), 4), "Heatmap")
        self.addTab(self.tradeoff, "Trade-off")
        for signal in (self.view.currentIndexChanged, self.grouped.toggled, self.currentChanged):
            signal.connect(self._redraw)
        self.search.textChanged.connect(lambda: self._find(0))
        self.search.returnPressed.connect(lambda: self._find(self._found + 1))
        self.heatmap.cell_clicked.connect(self.pair_chosen)
        self.heatmap.hovered.connect(
            lambda text: self._key.setText(" · ".join(text.split("\n")[:3][::-1]) or _KEY)
        )

    def enlarge(self, is_enlarged: bool) -> None:
        self._enlarge.setText(_ENLARGING[is_enlarged])
        self.heatmap.has_room_for_titles = is_enlarged
        self.enlarged.emit(is_enlarged)
        self._redraw()

    def show_outcome(self, outcome: Outcome, draw: Draw | None, paper: str) -> None:
        draw = draw if draw and draw.outcome.plan is outcome.plan else None
        if (outcome, draw, paper) != (self._outcome, self._draw, self._paper):
            if outcome is not self._outcome:
                self._key.setText(_KEY)
            self._outcome, self._draw, self._paper = outcome, draw, paper
            self._redraw()

    def _find(self, number: int) -> None:
        """Enter goes on to the next match."""
        self._found, text, outcome = number, self.search.text().strip(), self._outcome
        matches = _matches(outcome.workshop, text) if outcome and text else []
        paper, reviewer = matches[number % len(matches)] if matches else (None, None)
        if outcome and paper is not None:
            self.pair_chosen.emit((outcome.workshop.papers[paper].id, ""))
        self.heatmap.point_out(paper, reviewer)
        if matches:
            self._key.setText(f"Match {number % len(matches) + 1} of {len(matches)}. Enter shows the next.")
        else:
            self._key.setText("No paper or reviewer matches." if text else _KEY)

    def save_figure(self) -> None:
        self._desk.exporter.save_figure(next(each for each in self.findChildren(Figure) if each.isVisible()))

    def _redraw(self) -> None:
        if (outcome := self._outcome) is None:
            return
        workshop, chances, view = outcome.workshop, outcome.plan.marginals, self.view.currentText()
        drawn = self._draw.chosen if self._draw else None
        self._for_the_heatmap.setVisible(self.currentWidget() is not self.tradeoff)
        self._pictures.setCurrentWidget({_LOADS: self.loads, _FITS: self.fits}.get(view, self.heatmap))
        self._key.setVisible(self._pictures.currentWidget() is self.heatmap)
        if self.currentWidget() is self.tradeoff:
            self.tradeoff.content.show_outcome(outcome)
        elif view == _LOADS:
            loads = None if drawn is None else drawn.sum(axis=0)
            self.loads.content.set_values(workshop.names, chances.sum(axis=0), loads)
        elif view == _FITS:
            panel_fit, names = outcome.plan.panel_fit, list(workshop.paper_positions)
            self.fits.content.set_values(
                names, panel_fit(chances), None if drawn is None else panel_fit(drawn)
            )
        else:
            self.heatmap.set_contents(
                self._heatmap_contents(outcome), workshop.paper_positions.get(self._paper)
            )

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
