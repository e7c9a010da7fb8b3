"""The report's slope chart: a line for each paper, from its average rank to its calibrated rank.

From a tie, the line starts at the nearest of the tied ranks, so that breaking the tie is no slope.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.theme import colours
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking

_MOST_THICK_LINES = 60


class _RankAxis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: Sequence[float], _scale: float, _spacing: float) -> list[str]:
        """There is no rank 0, and none between two others."""
        return [f"{value:.0f}" if value >= 1 and value % 1 == 0 else "" for value in values]


class SlopeChart(Figure):
    """It names no paper, since the report leaves the committee."""

    def __init__(self, ranking: Ranking) -> None:
        super().__init__("Slope chart")
        theme, last = colours(), max(len(each.rows) for each in ranking.contests) + 1
        self._plot = self.add_plot("Rank", axisItems={"left": _RankAxis("left")})
        self._plot.invertY(True)
        self._plot.getAxis("bottom").setTicks([[(0, "Average"), (1, "Calibrated")]])
        self._plot.getAxis("left").setStyle(maxTickLevel=0)
        self._plot.setRange(xRange=(-0.25, 1.25), yRange=(-last / 50, last), padding=0)
        for crossing, pen in (
            (0, pg.mkPen(theme.line, width=1.3)),
            (1, pg.mkPen(theme.accent, width=2)),
            (-1, pg.mkPen(theme.alert, width=2, style=Qt.PenStyle.DashLine)),
        ):
            self._draw([row for row in ranking.rows if row.crossing == crossing], pen)
        # Several tracks have several lines, which would only clutter the chart.
        if not ranking.is_by_track:
            line = pg.mkPen(theme.muted, style=Qt.PenStyle.DotLine, width=1.5)
            self._plot.addItem(pg.PlotCurveItem([-0.25, 1.25], [ranking.places + 0.5] * 2, pen=line))
            label = pg.TextItem(f"top {ranking.places}", theme.muted, anchor=(0, 1))
            label.setPos(-0.25, ranking.places + 0.5)
            self._plot.addItem(label)

    def _draw(self, rows: Sequence[RankedPaper], pen: Any) -> None:
        if len(rows) > _MOST_THICK_LINES:
            # Qt paints a line of one pixel many times faster than any other.
            pen.setWidth(1)
        if rows:
            ends = np.ravel([(row.rank + row.move, row.rank) for row in rows])
            sides = np.tile([0, 1], len(rows))
            self._plot.addItem(pg.PlotCurveItem(sides, ends, connect="pairs", pen=pen, antialias=True))
