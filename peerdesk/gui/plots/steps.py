"""A small chart of the steps from a paper's average to its calibrated grade."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from peerdesk.gui.theme import colours

_MOST_LINES = 6
_LEAST_SHARE_OF_SCALE = 0.15
"""Shown at least, so that a tiny change looks tiny."""
_ARROWHEAD = 6


class StepsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("From the average to the calibrated grade")
        self.setFixedSize(self.fontMetrics().height() * 23, self._line_height * _MOST_LINES)
        self.steps: Sequence[tuple[str, float]] = ()
        self._average = self._score = self._scale_length = 0.0

    @property
    def _line_height(self) -> int:
        return self.fontMetrics().height() + 3

    def show_steps(
        self, average: float, steps: Sequence[tuple[str, float]], score: float, scale_length: float
    ) -> None:
        """`scale_length` is negative where lower is better, so that better is always to the right."""
        self._average, self.steps, self._score, self._scale_length = average, steps, score, scale_length
        self.setAccessibleDescription(f"The average of {average:.2f} becomes {score:.2f}.")
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._scale_length:
            return
        grades = list(accumulate((change for _, change in self.steps), initial=self._average))
        # Changes that are too small to show go into the last step.
        grades[-1] = self._score if self.steps else self._average
        names = ["Average", *(name for name, _ in self.steps), "Calibrated"]
        measure, theme = self.fontMetrics().horizontalAdvance, colours()
        left = self.width() * 0.52
        room = self.width() - left - measure(" -00.00") - 10
        shares = [grade / self._scale_length for grade in (*grades, self._score)]
        span = max(max(shares) - min(shares), _LEAST_SHARE_OF_SCALE)
        middle = (max(shares) + min(shares)) / 2
        *xs, last = (left + room * (0.5 + (share - middle) / span) for share in shares)
        ys = [(line + 0.5) * self._line_height for line in range(len(names))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, (name, y) in enumerate(zip(names, ys, strict=True)):
                painter.setPen(theme.muted if 0 < line < len(names) - 1 else theme.text)
                self._write(painter, name, 0, y)
            painter.setPen(QPen(QColor(theme.muted), 1, Qt.PenStyle.DotLine))
            for x, (above, below) in zip(xs, pairwise(ys), strict=True):
                painter.drawLine(QPointF(x, above), QPointF(x, below))
            for (start, end), y in zip(pairwise(xs), ys[1:], strict=False):
                _draw_arrow(painter, start, end, y)
            for x, y, grade in ((xs[0], ys[0], self._average), (last, ys[-1], self._score)):
                painter.setPen(theme.text)
                painter.setBrush(QColor(theme.text))
                painter.drawEllipse(QPointF(x, y), 3.5, 3.5)
                self._write(painter, f"{grade:.2f}", x + 9, y)

    def _write(self, painter: QPainter, text: str, x: float, y: float) -> None:
        area = QRectF(x, y - self._line_height / 2, self.width(), self._line_height)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


def _draw_arrow(painter: QPainter, start: float, end: float, y: float) -> None:
    colour = QColor(colours().accent if end > start else colours().alert)
    base = end - _ARROWHEAD if end > start else end + _ARROWHEAD
    if abs(end - start) > _ARROWHEAD:
        painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(start, y), QPointF(base, y))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(end, y), QPointF(base, y - 5), QPointF(base, y + 5)]))
