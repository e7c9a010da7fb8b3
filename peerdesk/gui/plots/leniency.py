"""Each reviewer's leniency, with its uncertainty."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.plots.name_axis import NameAxis
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.text import tooltip
from peerdesk.workflow.ranking.ranked import Leniency

_SDS_FOR_90_PERCENT = 1.645


class LeniencyChart(Figure):
    def __init__(self) -> None:
        super().__init__("Reviewer leniency")
        self._plot = self.add_plot("Reviewers", "Leniency, in grades", axisItems={"left": NameAxis("left")})
        self._plot.invertY(True)
        self.allow_zoom(y=True)
        self.setToolTip(
            tooltip(
                "Reviewers left of 0 are harsher than the others, and those on the right are more "
                "lenient. Each line is a 90% range."
            )
        )
        self._found: Sequence[Leniency] = ()

    def show_leniency(self, found: Sequence[Leniency], names: Sequence[str]) -> None:
        self._found = found
        self._plot.getAxis("left").set_names(names)
        self.redraw()

    def redraw(self) -> None:
        self._plot.clear()
        if not self._found:
            return
        effects = np.array([each.effect for each in self._found])
        reach = _SDS_FOR_90_PERCENT * np.array([each.sd for each in self._found])
        rows = np.arange(len(effects)) + 0.5
        self._plot.addItem(pg.InfiniteLine(0, pen=colours().line))
        self._plot.addItem(pg.ErrorBarItem(x=effects, y=rows, width=2 * reach, pen=pg.mkPen(colours().muted)))
        self._plot.plot(
            effects, rows, pen=None, symbol="o", symbolSize=7, symbolBrush=colours().accent, symbolPen=None
        )
        widest = 1.05 * float((np.abs(effects) + reach).max())
        self._plot.setLimits(yMin=0, yMax=len(rows))
        self._plot.setRange(xRange=(-widest, widest), yRange=(0, len(rows)), padding=0)
