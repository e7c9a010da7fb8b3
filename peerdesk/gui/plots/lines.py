"""A few named curves, told apart by colour, dash and symbol."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from peerdesk.gui.keyboard import is_enter
from peerdesk.gui.plots.figure import ARROWS, Figure
from peerdesk.gui.theme import colours

Point = tuple[float, float]
# The first symbol is the largest, so that it still shows where a later curve lies on top of it.
_MARKS = ((Qt.PenStyle.SolidLine, "o", 12), (Qt.PenStyle.DashLine, "s", 8), (Qt.PenStyle.DotLine, "t1", 7))


class LineChart(Figure):
    point_clicked = Signal(str, int)
    """The curve's name, and the point's place in it."""

    def __init__(self, name: str, left: str, bottom: str) -> None:
        super().__init__(name)
        self.plot = self.add_plot(left, bottom)
        self.plot.showGrid(x=True, y=True, alpha=0.25)
        self._legend = pg.LegendItem(colCount=4)
        self._legend.setFixedHeight(26)
        self.canvas.ci.setContentsMargins(4, 6, 10, 8)
        self.canvas.addItem(self._legend, row=1, col=0)
        self.curves: Mapping[str, Sequence[Point]] = {}
        self._marked: Point | None = None
        self._cursor = 0, 0

    def allow_choosing(self) -> None:
        """By the keyboard too: left and right along a curve, up and down between curves."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (curve, point) = Qt.Key(event.key()), self._cursor
        if key in ARROWS:
            self._cursor = curve + ARROWS[key][1], point + ARROWS[key][0]
            self.redraw()
        elif is_enter(event) and (found := self._under_cursor()):
            self.point_clicked.emit(*found)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._marked and (found := self._under_cursor()):
            gaps = [abs(x - self._marked[0]) for x, _ in self.curves[found[0]]]
            self._cursor = self._cursor[0], gaps.index(min(gaps))
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.redraw()

    def _under_cursor(self) -> tuple[str, int] | None:
        names = [name for name, points in self.curves.items() if points]
        if not names:
            return None
        curve = self._cursor[0] % len(names)
        self._cursor = curve, min(max(self._cursor[1], 0), len(self.curves[names[curve]]) - 1)
        return names[curve], self._cursor[1]

    def show_curves(self, curves: Mapping[str, Sequence[Point]], marked: Point | None = None) -> None:
        self.curves, self._marked = curves, marked
        self.redraw()

    def redraw(self) -> None:
        self.plot.clear()
        self._legend.clear()
        self._legend.setLabelTextColor(colours().text)
        for (name, points), colour, (dash, symbol, size) in zip(
            self.curves.items(), colours().series, _MARKS, strict=False
        ):
            pen = pg.mkPen(colour, width=2, style=dash)
            curve = self._add(name, points, size, pen=pen, symbol=symbol, symbolBrush=colour)
            curve.sigPointsClicked.connect(
                lambda _, spots, __, name=name: self.point_clicked.emit(name, int(spots[0].index()))
            )
        if self._marked:
            ring = self._add("Now", [self._marked], 19, pen=None, symbol="o", symbolBrush=None)
            ring.setSymbolPen(pg.mkPen(colours().text, width=2))
            ring.setZValue(-1)
        if self.hasFocus() and (found := self._under_cursor()):
            x, y = self.curves[found[0]][found[1]]
            pen = pg.mkPen(colours().alert, width=2)
            self.plot.plot([x], [y], symbol="s", symbolSize=22, symbolBrush=None, symbolPen=pen)
            self.setAccessibleDescription(f"{found[0]}: {y:,.1f} at {x:.1f}")

    def _add(self, name: str, points: Sequence[Point], size: int, **style: Any) -> Any:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        curve = self.plot.plot(xs, ys, antialias=True, symbolSize=size, symbolPen=None, **style)
        self._legend.addItem(curve, name)
        return curve
