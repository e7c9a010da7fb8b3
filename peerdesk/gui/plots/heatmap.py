"""The heatmap: one or two linked panes, a colour bar, and a hover."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from peerdesk.gui.keyboard import is_enter
from peerdesk.gui.plots.figure import ARROWS, ZOOMS, Figure
from peerdesk.gui.plots.heatmap_pane import HeatmapPane
from peerdesk.gui.plots.name_axis import NameAxis
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.text import tooltip
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Pair, Workshop
from peerdesk.workflow.data.fit import why_it_fits

_PIXELS_FOR_A_TITLE, _PIXELS_FOR_ITS_START = 380, 130


@dataclass(frozen=True, eq=False)
class Layer:
    title: str
    values: Floats
    chances: Floats
    drawn: list[Pair]


@dataclass(frozen=True, eq=False)
class HeatmapContents:
    workshop: Workshop
    similarity: Floats
    layers: list[Layer]
    order: tuple[Ints, Ints]
    scale_title: str
    top: float


class Heatmap(Figure):
    cell_clicked = Signal(object)
    """With the ids of its paper and its reviewer."""
    hovered = Signal(str)

    def __init__(self) -> None:
        super().__init__("Heatmap")
        self.contents: HeatmapContents | None = None
        self.has_room_for_titles = False
        self._chosen_paper: int | None = None
        self._found_reviewer: int | None = None
        self.panes = [self._add_pane(column) for column in range(2)]
        for pane, other in (self.panes, self.panes[::-1]):
            pane.plot.vb.sigRangeChangedManually.connect(
                lambda _, source=pane, follower=other: follower.plot.setRange(
                    source.plot.viewRect(), padding=0
                )
            )
        self._bar = self.add_plot(row=0, col=2)
        self._bar.setFixedWidth(72)
        self._bar.hideAxis("left")
        self._bar.getAxis("bottom").setTicks([])
        self._bar.showAxis("right")
        self._bar.getAxis("right").setWidth(58)
        self._bar.getAxis("right").enableAutoSIPrefix(False)
        self._gradient = pg.ImageItem(np.linspace(0, 1, 256)[:, None], axisOrder="row-major", levels=(0, 1))
        self._bar.addItem(self._gradient)
        self._cursor = 0, 0
        """The keyboard's row and column."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.canvas.scene().sigMouseMoved.connect(self._hover)
        self.canvas.scene().sigMouseClicked.connect(self._click)

    def set_contents(self, contents: HeatmapContents, chosen_paper: int | None) -> None:
        self.contents, self._chosen_paper = contents, chosen_paper
        self.redraw()

    def show_all(self) -> None:
        for pane in self.panes:
            pane.show_all()

    def point_out(self, paper: int | None, reviewer: int | None) -> None:
        """Bring a paper's row or a reviewer's column into view, close enough to read its name."""
        self._found_reviewer = reviewer
        self.redraw()
        if self.contents:
            row, column = (
                None if position is None else int(np.flatnonzero(order == position)[0])
                for position, order in zip((paper, reviewer), self.contents.order, strict=True)
            )
            for pane in self.panes[: len(self.contents.layers)]:
                pane.close_in_on(row, column)

    def describe(self, pane: int, paper: int, reviewer: int) -> str:
        assert self.contents is not None
        workshop, layer = self.contents.workshop, self.contents.layers[pane]
        facts = [f"Chance: {percent(layer.chances[paper, reviewer])}"]
        if (paper, reviewer) in workshop.conflicts:
            facts.append(f"Conflict: {workshop.conflicts[paper, reviewer]}")
        else:
            facts.append(f"Fit: {self.contents.similarity[paper, reviewer]:.2f}")
            if bid := workshop.bid_word(paper, reviewer):
                facts.append(f"Bid: {bid}")
        if (paper, reviewer) in layer.drawn:
            facts.append("In the drawn assignment")
        return "\n".join(
            [
                workshop.papers[paper].label,
                workshop.reviewers[reviewer].label,
                " · ".join(facts),
                *why_it_fits(workshop, paper, reviewer),
            ]
        )

    def redraw(self) -> None:
        if (contents := self.contents) is None:
            return
        scale = colours().scale
        table = pg.ColorMap(np.linspace(0, 1, len(scale)), list(scale)).getLookupTable(nPts=256)
        self._arrange(len(contents.layers))
        workshop, (papers, reviewers) = contents.workshop, contents.order
        places = np.argsort(papers), np.argsort(reviewers)

        def cells(pairs: list[Pair]) -> Ints:
            found = np.array(pairs, dtype=np.int64).reshape(-1, 2)
            return np.column_stack([places[0][found[:, 0]], places[1][found[:, 1]]])

        chosen, found = self._chosen_paper, self._found_reviewer
        longest = (_PIXELS_FOR_A_TITLE if self.has_room_for_titles else _PIXELS_FOR_ITS_START) // len(
            contents.layers
        )
        for pane, layer in zip(self.panes, contents.layers, strict=False):
            pane.plot.setTitle(layer.title or None, color=colours().text, size=f"{self.font().pointSize()}pt")
            pane.plot.getAxis("left").set_names([workshop.papers[p].label for p in papers], longest)
            pane.plot.getAxis("bottom").set_names([workshop.names[r] for r in reviewers])
            pane.marks.conflicts, pane.marks.drawn = cells(list(workshop.conflicts)), cells(layer.drawn)
            pane.marks.fixed = cells([*workshop.kept, *workshop.limits])
            pane.marks.chosen_row = int(places[0][chosen]) if chosen is not None else None
            pane.marks.chosen_column = (
                int(places[1][found]) if found is not None and found < len(reviewers) else None
            )
            pane.show(layer.values, contents.order, contents.top, table)
            pane.marks.update()
        self._gradient.setLookupTable(table)
        self._gradient.setRect(QRectF(0, 0, 1, contents.top))
        self._bar.setRange(QRectF(0, 0, 1, contents.top), padding=0)
        self._bar.vb.setBorder(colours().line)
        self._bar.setLabel("right", contents.scale_title)
        self._bar.getAxis("bottom").setHeight(self.panes[0].plot.getAxis("bottom").maximumHeight())
        self._bar.getAxis("right").setTicks(
            [[(v, f"{v:.2f}") for v in np.linspace(0, contents.top, 5).tolist()]]
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, column) = Qt.Key(event.key()), self._cursor
        if key in ARROWS:
            self._place_cursor(row + ARROWS[key][1], column + ARROWS[key][0])
        elif key in ZOOMS:
            for pane in self.panes:
                pane.plot.vb.scaleBy((ZOOMS[key],) * 2, QPointF(column + 0.5, row + 0.5))
        elif is_enter(event) and self.contents:
            self._place_cursor(row, column)
            (papers, reviewers), (row, column) = self.contents.order, self._cursor
            self.cell_clicked.emit(self.contents.workshop.ids_of((papers[row], reviewers[column])))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._place_cursor(*self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        for pane in self.panes:
            pane.show_cursor(None)
        self._tell("")

    def _place_cursor(self, row: int, column: int) -> None:
        if self.contents:
            papers, reviewers = self.contents.order
            row, column = min(max(row, 0), len(papers) - 1), min(max(column, 0), len(reviewers) - 1)
            self._cursor = row, column
            for pane in self.panes:
                pane.show_cursor(self._cursor)
            self._tell(self.describe(len(self.contents.layers) - 1, int(papers[row]), int(reviewers[column])))

    def _tell(self, text: str) -> None:
        self.setToolTip(tooltip(text))
        self.setAccessibleDescription(text)
        self.hovered.emit(text)

    def _add_pane(self, column: int) -> HeatmapPane:
        axes = {side: NameAxis(side) for side in ("left", "bottom")}
        plot = self.add_plot(zoomable=True, axisItems=axes, row=0, col=column)
        return HeatmapPane(plot)

    def _arrange(self, count: int) -> None:
        second = self.panes[1].plot
        if second.isVisible() != (count == 2):
            second.setVisible(count == 2)
            second.setMaximumWidth(1e6 if count == 2 else 0)
            second.setMinimumWidth(0)
            self.panes[0].show_all()
            self.panes[1].show_all()

    def _cell_at(self, point: QPointF) -> tuple[int, int, int] | None:
        found = ((number, pane.cell_at(point)) for number, pane in enumerate(self.panes))
        return next(((number, *cell) for number, cell in found if cell), None)

    def _hover(self, point: QPointF) -> None:
        cell = self._cell_at(point)
        self._tell(self.describe(*cell) if cell else "")

    def _click(self, event: Any) -> None:
        if event.double():
            self.show_all()
        elif self.contents and (cell := self._cell_at(event.scenePos())):
            self.cell_clicked.emit(self.contents.workshop.ids_of(cell[1:]))
