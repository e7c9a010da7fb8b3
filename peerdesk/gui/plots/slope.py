"""The slope chart: a line for each paper, from its average rank to its calibrated rank.

From a tie, the line starts at the nearest of the tied ranks, so that breaking the tie is no slope.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.theme import colours
from peerdesk.model.wording import shortened
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking

_MOST_LABELS = 10
_LONGEST_LABEL = 45
_MOST_THICK_LINES = 60


class _RankAxis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: Sequence[float], _scale: float, _spacing: float) -> list[str]:
        """There is no rank 0, and none between two others."""
        return [f"{value:.0f}" if value >= 1 and value % 1 == 0 else "" for value in values]


class SlopeChart(Figure):
    paper_clicked = Signal(str)

    def __init__(self, label_of: Callable[[str], str] | None = None) -> None:
        """Without `label_of`, it names no paper."""
        super().__init__("Slope chart")
        self._label_of = label_of
        self._plot = self.add_plot("Rank", axisItems={"left": _RankAxis("left")})
        self._plot.invertY(True)
        self.allow_zoom(y=True)
        self._plot.getAxis("bottom").setTicks([[(0, "Average"), (1, "Calibrated")]])
        self._plot.getAxis("left").setStyle(maxTickLevel=0)
        self._rows: list[RankedPaper] = []
        self._places: int | None = None
        self.chosen = ""
        self.canvas.scene().sigMouseClicked.connect(self._click)

    def show_ranking(self, ranking: Ranking, track: str | None = None) -> None:
        """None is every track."""
        self._rows = [row for row in ranking.rows if track in (None, row.track)]
        contests = [
            each for each in ranking.contests if not ranking.is_by_track or track in (None, each.track)
        ]
        # Several tracks have several lines, which would only clutter the chart.
        self._places = contests[0].places if len(contests) == 1 else None
        self.chosen = ""
        last = max(len(each.rows) for each in contests) + 1
        self._plot.setLimits(yMin=-last / 50, yMax=last)
        self._plot.setRange(xRange=(-0.25, 1.5), yRange=(-last / 50, last), padding=0)
        self.redraw()

    def choose(self, paper: str) -> None:
        self.chosen = paper
        self.redraw()

    def redraw(self) -> None:
        self._plot.clear()
        self._draw([row for row in self._rows if not row.crossing], pg.mkPen(colours().line, width=1.3))
        if self._places is not None:
            line = pg.mkPen(colours().muted, style=Qt.PenStyle.DotLine, width=1.5)
            # It ends before the papers' names, which it would strike through.
            self._plot.addItem(pg.PlotCurveItem([-0.25, 1], [self._places + 0.5] * 2, pen=line))
            self._label(f"top {self._places}", -0.25, self._places + 0.5, colours().muted, anchor=1)
        ways = (
            (1, colours().accent, Qt.PenStyle.SolidLine, "▲"),
            (-1, colours().alert, Qt.PenStyle.DashLine, "▼"),
        )
        for way, colour, style, sign in ways:
            rows = [row for row in self._rows if row.crossing == way]
            self._draw(rows, pg.mkPen(colour, width=2, style=style))
            for row in rows if len(rows) <= _MOST_LABELS else ():
                if row.paper != self.chosen:
                    self._name(row, colour, f"{sign} ")
        for row in self._rows:
            if row.paper == self.chosen:
                self._draw([row], pg.mkPen(colours().text, width=3))
                self._name(row, colours().text)

    def _draw(self, rows: Sequence[RankedPaper], pen: Any) -> None:
        if len(rows) > _MOST_THICK_LINES:
            # Qt paints a line of one pixel many times faster than any other.
            pen.setWidth(1)
        if rows:
            ends = [(row.rank + row.move, row.rank) for row in rows]
            self._plot.addItem(
                pg.PlotCurveItem(
                    np.tile([0, 1], len(rows)), np.ravel(ends), connect="pairs", pen=pen, antialias=True
                )
            )

    def _name(self, row: RankedPaper, colour: str, sign: str = "") -> None:
        if self._label_of:
            self._label(sign + shortened(self._label_of(row.paper), _LONGEST_LABEL), 1, row.rank, colour)

    def _label(self, text: str, x: float, y: float, colour: str, anchor: float = 0.5) -> None:
        item = pg.TextItem(text, colour, anchor=(0, anchor))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        item.setFont(font)
        item.setPos(x, y)
        self._plot.addItem(item)

    def _click(self, event: Any) -> None:
        if self._rows:
            point = self._plot.vb.mapSceneToView(event.scenePos())
            across = min(max(point.x(), 0), 1)
            heights = np.array([row.rank + (1 - across) * row.move for row in self._rows])
            self.paper_clicked.emit(self._rows[np.abs(heights - point.y()).argmin()].paper)
