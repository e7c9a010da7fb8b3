"""An axis that shows names, as many as the zoom leaves room for."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

_LONGEST_PIXELS = 90
_LABEL_PIXELS = 22
_SLANT = math.radians(40)
_MOST_SKIPPED = 8


class NameAxis(pg.AxisItem):  # type: ignore[misc]
    """Name i spans i to i + 1. Names along the bottom slant, and wait for the zoom if few would show."""

    def __init__(self, side: str) -> None:
        self._room = self._most_pixels = 0
        super().__init__(side)
        self._names: Sequence[str] = ()
        self._font = QFont()
        self._font.setPointSizeF(self._font.pointSizeF() * 0.85)

    def set_names(self, names: Sequence[str], most_pixels: int = _LONGEST_PIXELS) -> None:
        if (names, most_pixels) == (self._names, self._most_pixels):
            return
        self._names, self._most_pixels = names, most_pixels
        longest = sorted(names, key=len)[-5:]
        widest = max(map(QFontMetrics(self._font).horizontalAdvance, longest), default=0)
        self._room = min(widest + 2, most_pixels)
        for_label = _LABEL_PIXELS * self.label.isVisible()
        if self.orientation == "left":
            self.setWidth(self._room + for_label + 6)
        else:
            self.setHeight(self._room * math.sin(_SLANT) + for_label + 14)
        self.update()

    def paint(self, painter: QPainter, _option: Any, _widget: Any = None) -> None:
        low, high = sorted(self.range)
        is_left, size, metrics = self.orientation == "left", self.size(), QFontMetrics(self._font)
        pixels = (size.height() if is_left else size.width()) / max(high - low, 1e-9)
        pitch = metrics.height() - 1 if is_left else metrics.height() / math.sin(_SLANT)
        step = max(1, math.ceil(pitch / max(pixels, 1e-9)))
        painter.save()
        painter.setFont(self._font)
        painter.setPen(self.textPen())
        if step > _MOST_SKIPPED and not is_left and any(self._names):
            box = QRectF(0, 0, size.width(), 2 * metrics.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "Zoom in to see the names")
        else:
            first = math.ceil(max(low - 0.5, 0) / step) * step
            for index in range(first, min(math.floor(high + 0.5), len(self._names)), step):
                self._write(painter, self._names[index], (index + 0.5 - low) * pixels)
        painter.restore()

    def _write(self, painter: QPainter, name: str, along: float) -> None:
        room = self._room
        painter.save()
        if self.orientation == "left":
            painter.translate(self.size().width() - 4, along)
        else:
            painter.translate(along, 6)
            painter.rotate(-math.degrees(_SLANT))
            room = min(room, int((self.scenePos().x() + along) / math.cos(_SLANT)))
        text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
        side = Qt.AlignmentFlag.AlignLeft if self.orientation == "left" else Qt.AlignmentFlag.AlignRight
        painter.drawText(QRectF(-room, -10, room, 20), side | Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()

    def boundingRect(self) -> QRectF:
        box: QRectF = super().boundingRect()
        return box.adjusted(-self._room * (self.orientation == "bottom"), 0, 0, 0)
