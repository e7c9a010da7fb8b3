"""An axis that shows names, as many as the zoom leaves room for."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

_LONGEST_PIXELS = 84
_LABEL_PIXELS = 22


class NameAxis(pg.AxisItem):  # type: ignore[misc]
    """Name i spans i to i + 1. Names along the bottom stand upright."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self._names: Sequence[str] = ()
        self._font = QFont()
        self._font.setPointSizeF(self._font.pointSizeF() * 0.85)
        self._room = 0

    def set_names(self, names: Sequence[str]) -> None:
        if names == self._names:
            return
        self._names = names
        longest = sorted(names, key=len)[-5:]
        widest = max(map(QFontMetrics(self._font).horizontalAdvance, longest), default=0)
        self._room = min(widest + 2, _LONGEST_PIXELS)
        (self.setWidth if self.orientation == "left" else self.setHeight)(self._room + _LABEL_PIXELS + 6)
        self.update()

    def paint(self, painter: QPainter, _option: Any, _widget: Any = None) -> None:
        low, high = sorted(self.range)
        is_left, size, metrics = self.orientation == "left", self.size(), QFontMetrics(self._font)
        pixels = (size.height() if is_left else size.width()) / max(high - low, 1e-9)
        step = max(1, math.ceil(metrics.ascent() / max(pixels, 1e-9)))
        painter.save()
        painter.setFont(self._font)
        painter.setPen(self.textPen())
        if is_left:
            painter.translate(size.width(), 0)
        else:
            painter.rotate(-90)
        first = math.ceil(max(low - 0.5, 0) / step) * step
        for index in range(first, min(math.floor(high + 0.5), len(self._names)), step):
            box = QRectF(-self._room - 4, (index + 0.5 - low) * pixels - 10, self._room, 20)
            text = metrics.elidedText(self._names[index], Qt.TextElideMode.ElideRight, self._room)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()
