"""One papers-by-reviewers picture, with its marks."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from peerdesk.gui.theme import colours
from peerdesk.model.arrays import Floats, Ints

_MOST_MARKS = 4000
_PIXELS_FOR_A_NAME = 22
_SMALLEST_MARKED_CELL = 3.0


def reduce_by_maximum(values: Floats, rows: int, columns: int) -> Floats:
    """At most this many rows and columns. Averaging or skipping would lose a sparse picture's cells."""
    for axis, most in enumerate((rows, columns)):
        if values.shape[axis] > most:
            starts = np.arange(most) * values.shape[axis] // most
            values = np.maximum.reduceat(values, starts, axis=axis)
    return values


def _around(place: int | None, count: int, pixels: float) -> tuple[int, int]:
    if place is None:
        return 0, count
    span = min(max(int(pixels // _PIXELS_FOR_A_NAME), 1), count)
    first = min(max(place - span // 2, 0), count - span)
    return first, first + span


class Marks(pg.GraphicsObject):  # type: ignore[misc]
    """Crosses on conflicts, dots on drawn pairs, squares on pinned and limited ones, and the frames."""

    def __init__(self) -> None:
        super().__init__()
        self.shape_in_cells = (0, 0)
        self.conflicts: Ints = np.empty((0, 2), dtype=np.int64)
        self.drawn: Ints = self.conflicts
        self.fixed: Ints = self.conflicts
        self.chosen_row: int | None = None
        self.chosen_column: int | None = None
        self.cursor_cell: tuple[int, int] | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.shape_in_cells[1], self.shape_in_cells[0])

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels, view = painter.transform(), self.getViewBox().viewRect()
        cell = min(abs(to_pixels.m11()), abs(to_pixels.m22()))
        radius = min(max(cell * 0.32, 2 if cell > _SMALLEST_MARKED_CELL else 1.2), 8)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.chosen_row is not None:
            painter.setPen(QPen(QColor(colours().text), 1))
            painter.drawRect(to_pixels.mapRect(QRectF(0, self.chosen_row, self.shape_in_cells[1], 1)))
        if self.chosen_column is not None:
            painter.setPen(QPen(QColor(colours().text), 1))
            painter.drawRect(to_pixels.mapRect(QRectF(self.chosen_column, 0, 1, self.shape_in_cells[0])))
        if self.cursor_cell:
            frame = to_pixels.mapRect(QRectF(*self.cursor_cell[::-1], 1, 1)).adjusted(-2, -2, 2, 2)
            for colour, width in ((colours().base, 4), (colours().text, 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawRect(frame)

        def centres(cells: Ints) -> list[QPointF]:
            rows, columns = cells.T + 0.5
            seen = cells[
                (rows > view.top())
                & (rows < view.bottom())
                & (columns > view.left())
                & (columns < view.right())
            ]
            # Where marks would bury the picture, they wait for the zoom.
            if len(seen) > _MOST_MARKS or (cell < _SMALLEST_MARKED_CELL and len(seen) > _MOST_MARKS // 8):
                return []
            return [to_pixels.map(QPointF(column + 0.5, row + 0.5)) for row, column in seen.tolist()]

        painter.setPen(QPen(QColor(colours().alert), max(radius / 2.5, 1)))
        arms = QPointF(radius, radius), QPointF(radius, -radius)
        painter.drawLines(
            [QLineF(centre - arm, centre + arm) for centre in centres(self.conflicts) for arm in arms]
        )
        corner = QPointF(radius + 1.5, radius + 1.5)
        for colour, width in (("black", 3), ("white", 1)):
            painter.setPen(QPen(QColor(colour), width))
            painter.drawRects([QRectF(centre - corner, centre + corner) for centre in centres(self.fixed)])
        painter.setPen(QPen(QColor("black"), max(radius / 3, 0.8)))
        painter.setBrush(QColor("white"))
        for centre in centres(self.drawn):
            painter.drawEllipse(centre, radius, radius)


class HeatmapPane:
    """Draws only what is in view, at no more than one cell a pixel."""

    def __init__(self, plot: Any) -> None:
        self.plot = plot
        self.values: Floats = np.zeros((0, 0))
        self._order: tuple[Ints, Ints] = (np.arange(0), np.arange(0))
        self._top = 1.0
        self.image = pg.ImageItem(axisOrder="row-major")
        self.marks = Marks()
        plot.addItem(self.image)
        plot.addItem(self.marks)
        plot.invertY(True)
        plot.disableAutoRange()
        plot.vb.sigRangeChanged.connect(self._render)
        plot.vb.sigResized.connect(self._render)

    def show(self, values: Floats, order: tuple[Ints, Ints], top: float, colour_table: Any) -> None:
        is_new_shape = values.shape != self.values.shape
        self.values, self._order, self._top = values, order, top
        self.image.setLookupTable(colour_table)
        self.plot.vb.setBorder(colours().line)
        if is_new_shape:
            rows, columns = values.shape
            self.marks.prepareGeometryChange()
            self.marks.shape_in_cells = rows, columns
            self.plot.setLimits(xMin=0, xMax=columns, yMin=0, yMax=rows, minXRange=1, minYRange=1)
            self.show_all()
        self._render()

    def show_all(self) -> None:
        self.plot.setRange(self.marks.boundingRect(), padding=0)

    def close_in_on(self, row: int | None, column: int | None) -> None:
        """Along a side without a place, everything is shown."""
        (rows, columns), view = self.values.shape, self.plot.vb
        self.plot.setRange(
            xRange=_around(column, columns, view.width()), yRange=_around(row, rows, view.height()), padding=0
        )

    def show_cursor(self, cell: tuple[int, int] | None) -> None:
        self.marks.cursor_cell = cell
        self.marks.update()
        if cell:
            ranges = zip(cell[::-1], self.plot.viewRange(), strict=True)
            self.plot.vb.translateBy([min(at - low, 0) + max(at + 1 - high, 0) for at, (low, high) in ranges])

    def cell_at(self, scene_point: QPointF) -> tuple[int, int] | None:
        """The paper and reviewer under a point."""
        if not self.plot.isVisible() or not self.plot.vb.sceneBoundingRect().contains(scene_point):
            return None
        point = self.plot.vb.mapSceneToView(scene_point)
        row, column = math.floor(point.y()), math.floor(point.x())
        if 0 <= row < self.values.shape[0] and 0 <= column < self.values.shape[1]:
            return int(self._order[0][row]), int(self._order[1][column])
        return None

    def _render(self, *_: Any) -> None:
        (left, right), (top, bottom) = self.plot.viewRange()
        top, left = max(math.floor(top), 0), max(math.floor(left), 0)
        papers, reviewers = self._order[0][top : math.ceil(bottom)], self._order[1][left : math.ceil(right)]
        if not (len(papers) and len(reviewers) and self.plot.isVisible()):
            return
        height, width = max(int(self.plot.vb.height()), 1), max(int(self.plot.vb.width()), 1)
        if len(papers) > height:
            bands = np.array_split(papers, np.arange(1, height) * len(papers) // height)
            visible = np.array([self.values[band].max(axis=0) for band in bands])[:, reviewers]
        else:
            visible = self.values[papers][:, reviewers]
        pixels = reduce_by_maximum(visible, height, width)
        # SVG and PDF viewers blur a small image when they enlarge it, so enlarge it here.
        pixels = pixels.repeat(max(height // len(papers), 1), 0).repeat(max(width // len(reviewers), 1), 1)
        self.image.setImage(pixels, levels=(0, self._top), autoLevels=False)
        self.image.setRect(QRectF(left, top, len(reviewers), len(papers)))
