"""A few named curves, told apart by colour, dash and symbol."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from peerdesk.gui.keyboard import is_enter
from peerdesk.gui.plots.figure import ARROWS, Figure
from peerdesk.gui.theme import colours

Point = tuple[float, ...]
"""Its place along the bottom, and then its height in each chart."""
_CHARTS_IN_A_ROW = 3
# The first symbol is the largest, so that it still shows where a later curve lies on top of it.
_MARKS = ((Qt.PenStyle.SolidLine, "o", 9), (Qt.PenStyle.DashLine, "s", 6), (Qt.PenStyle.DotLine, "t1", 6))


class LineChart(Figure):
    point_clicked = Signal(str, int)
    """The curve's name, and the point's place in it."""

    def __init__(self, name: str, titles: Sequence[str], bottom: str) -> None:
        """A chart for each title. They all show the same curves."""
        super().__init__(name)
        self._titles = titles
        for number in range(len(titles)):
            line, place = divmod(number, _CHARTS_IN_A_ROW)
            plot = self.add_plot("", bottom, row=line, col=place)
            plot.showGrid(x=True, y=True, alpha=0.25)
            plot.getAxis("left").setStyle(maxTickLevel=0)
            self.canvas.ci.layout.setColumnStretchFactor(place, 1)
        # Beside several charts, the legend has the place that is left over.
        is_alone = len(titles) == 1
        self._legend = pg.LegendItem(colCount=4 if is_alone else 1)
        self._legend.setFixedHeight(26 if is_alone else 90)
        self.canvas.ci.setContentsMargins(4, 6, 10, 8)
        self.canvas.addItem(self._legend, row=1, col=0 if is_alone else len(titles) % _CHARTS_IN_A_ROW)
        self.curves: Mapping[str, Sequence[Point]] = {}
        self._marked: Point | None = None
        self._cursor = 0, 0
        self._items: dict[str, list[Any]] = {}
        """By name, a curve's item in each chart."""

    def allow_choosing(self) -> None:
        """By the keyboard too: left and right along a curve, up and down between curves."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (curve, point) = Qt.Key(event.key()), self._cursor
        if key in ARROWS:
            self._cursor = curve + ARROWS[key][1], point + ARROWS[key][0]
            self._move_points()
        elif is_enter(event) and (found := self._under_cursor()):
            self.point_clicked.emit(*found)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._marked and (found := self._under_cursor()):
            gaps = [abs(point[0] - self._marked[0]) for point in self.curves[found[0]]]
            self._cursor = self._cursor[0], gaps.index(min(gaps))
        self._move_points()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._move_points()

    def _under_cursor(self) -> tuple[str, int] | None:
        names = [name for name, points in self.curves.items() if points]
        if not names:
            return None
        curve = self._cursor[0] % len(names)
        self._cursor = curve, min(max(self._cursor[1], 0), len(self.curves[names[curve]]) - 1)
        return names[curve], self._cursor[1]

    def show_curves(self, curves: Mapping[str, Sequence[Point]], marked: Point | None = None) -> None:
        has_other_curves = list(curves) != list(self.curves)
        self.curves, self._marked = curves, marked
        if has_other_curves:
            self.redraw()
        else:
            self._move_points()

    def redraw(self) -> None:
        self._legend.clear()
        self._legend.setLabelTextColor(colours().text)
        for plot, title in zip(self.plots, self._titles, strict=True):
            plot.clear()
            plot.setTitle(title, color=colours().text, size=f"{self.font().pointSizeF():g}pt")
        self._items = {}
        self._move_points()

    def _move_points(self) -> None:
        """The curves stay, since making them takes pyqtgraph far longer than moving them."""
        theme, found = colours(), self._under_cursor() if self.hasFocus() else None
        for (name, points), colour, (dash, symbol, size) in zip(
            self.curves.items(), theme.series, _MARKS, strict=False
        ):
            pen = pg.mkPen(colour, width=2, style=dash)
            self._place(
                name, points, pen=pen, symbol=symbol, symbolSize=size, symbolBrush=colour, symbolPen=None
            )
        ring, frame = pg.mkPen(theme.text, width=2), pg.mkPen(theme.alert, width=2)
        if self._marked:
            self._place(
                "Your setting", [self._marked], pen=None, symbolSize=16, symbolBrush=None, symbolPen=ring
            )
        if found or "" in self._items:
            points = [self.curves[found[0]][found[1]]] if found else []
            self._place("", points, symbol="s", symbolSize=19, symbolBrush=None, symbolPen=frame)
            self.setAccessibleDescription(f"{found[0]} at {points[0][0]:.1f}" if found else "")

    def _place(self, name: str, points: Sequence[Point], **style: Any) -> None:
        if name not in self._items:
            self._items[name] = [plot.plot(antialias=True, **style) for plot in self.plots]
            if name:
                self._legend.addItem(self._items[name][0], name)
            for item in self._items[name]:
                if name in self.curves:
                    item.sigPointsClicked.connect(
                        lambda _, spots, __: self.point_clicked.emit(name, int(spots[0].index()))
                    )
                else:
                    item.setZValue(-1)
        for number, item in enumerate(self._items[name], 1):
            item.setData([point[0] for point in points], [point[number] for point in points])
