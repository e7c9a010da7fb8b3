"""The slope chart: a line for each paper, from its average rank to its calibrated rank."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.theme import colours
from peerdesk.workflow.ranking.ranked import Ranking

_MOST_LABELS = 10


class _RankAxis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: Sequence[float], _scale: float, _spacing: float) -> list[str]:
        """There is no rank 0, and none between two others."""
        return [f"{value:.0f}" if value >= 1 and value % 1 == 0 else "" for value in values]


class SlopeChart(Figure):
    row_clicked = Signal(int)

    def __init__(self, *, names_papers: bool = True) -> None:
        super().__init__("Slope chart")
        self._most_labels = _MOST_LABELS if names_papers else 0
        self._plot = self.add_plot("Rank", axisItems={"left": _RankAxis("left")})
        self._plot.invertY(True)
        self.allow_zoom(y=True)
        self._plot.getAxis("bottom").setTicks([[(0, "Average"), (1, "Calibrated")]])
        self._plot.getAxis("left").setStyle(maxTickLevel=0)
        self._ranking: Ranking | None = None
        self.chosen: int | None = None
        self.canvas.scene().sigMouseClicked.connect(self._click)

    def show_ranking(self, ranking: Ranking) -> None:
        self._ranking, self.chosen = ranking, None
        last = len(ranking.rows) + 1
        self._plot.setLimits(yMin=-last / 50, yMax=last)
        self._plot.setRange(xRange=(-0.25, 1.5), yRange=(-last / 50, last), padding=0)
        self.redraw()

    def choose(self, row: int) -> None:
        self.chosen = row
        self.redraw()

    def redraw(self) -> None:
        if (ranking := self._ranking) is None:
            return
        self._plot.clear()
        crossing = np.array([ranking.crossing(row) for row in ranking.rows])
        self._draw(np.flatnonzero(crossing == 0).tolist(), pg.mkPen(colours().line, width=1.3))
        line = pg.mkPen(colours().muted, style=Qt.PenStyle.DotLine, width=1.5)
        self._plot.addItem(pg.InfiniteLine(ranking.places + 0.5, angle=0, pen=line))
        self._label(f"top {ranking.places}", -0.25, ranking.places + 0.5, colours().muted, anchor=1)
        ways = (
            (1, colours().accent, Qt.PenStyle.SolidLine, "▲"),
            (-1, colours().alert, Qt.PenStyle.DashLine, "▼"),
        )
        for way, colour, style, sign in ways:
            rows = np.flatnonzero(crossing == way).tolist()
            self._draw(rows, pg.mkPen(colour, width=2, style=style))
            for row in rows if len(rows) <= self._most_labels else ():
                if row != self.chosen:
                    self._label(f"{sign} {ranking.rows[row].paper}", 1, ranking.rows[row].rank, colour)
        if self.chosen is not None:
            self._draw([self.chosen], pg.mkPen(colours().text, width=3))
            self._label(ranking.rows[self.chosen].paper, 1, ranking.rows[self.chosen].rank, colours().text)

    def _draw(self, rows: Sequence[int], pen: Any) -> None:
        assert self._ranking is not None
        if rows:
            ends = [(self._ranking.rows[row].average_rank, self._ranking.rows[row].rank) for row in rows]
            self._plot.addItem(
                pg.PlotCurveItem(
                    np.tile([0, 1], len(rows)), np.ravel(ends), connect="pairs", pen=pen, antialias=True
                )
            )

    def _label(self, text: str, x: float, y: float, colour: str, anchor: float = 0.5) -> None:
        item = pg.TextItem(text[:16], colour, anchor=(0, anchor))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        item.setFont(font)
        item.setPos(x, y)
        self._plot.addItem(item)

    def _click(self, event: Any) -> None:
        if self._ranking:
            point = self._plot.vb.mapSceneToView(event.scenePos())
            across = min(max(point.x(), 0), 1)
            heights = np.array([row.average_rank - across * row.move for row in self._ranking.rows])
            self.row_clicked.emit(int(np.abs(heights - point.y()).argmin()))
