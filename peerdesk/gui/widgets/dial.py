"""A slider and a number box that hold one value."""

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.inputs import DecimalBox, ShareBox
from peerdesk.gui.widgets.layouts import column, row
from peerdesk.gui.widgets.text import label, tooltip

_STEPS_PER_UNIT = 1000


class MarkedSlider(QSlider):
    """Hatches the stretch where the request is impossible, and shows the focus, which Qt barely does."""

    impossible_below = 0.0

    def mark_impossible_below(self, value: float) -> None:
        if value != self.impossible_below:
            self.impossible_below = value
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.impossible_below:
            handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
            steps = round(self.impossible_below * _STEPS_PER_UNIT)
            end = QStyle.sliderPositionFromValue(self.minimum(), self.maximum(), steps, self.width() - handle)
            with QPainter(self) as painter:
                zone = QRect(0, 0, end + handle // 2, self.height() - 1)
                painter.setPen(QColor(colours().alert))
                painter.setBrush(QBrush(QColor(colours().alert), Qt.BrushStyle.BDiagPattern))
                painter.drawRect(zone)
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(QColor(colours().text))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class Dial(QWidget):
    """Values are thousandths. `moved` is only for the chair's own changes."""

    moved = Signal(float)

    def __init__(self, title: str, hint: str, low: float, high: float, *, as_percent: bool = False) -> None:
        super().__init__()
        self._factor = 100 if as_percent else 1
        self.slider = MarkedSlider(Qt.Orientation.Horizontal)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(50)
        self.slider.setAccessibleName(title)
        self.box = DecimalBox(decimals=1, suffix="%") if as_percent else ShareBox(decimals=3)
        self.box.setSingleStep(0.01 * self._factor)
        self.box.setKeyboardTracking(False)
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.setMinimumWidth(self.fontMetrics().horizontalAdvance("100.0%") + 34)
        self.set_range(low, high)
        self.setToolTip(tooltip(hint))
        self.setLayout(column(label(title, buddy=self.box), row(self.slider, self.box), spacing=2))
        self.slider.valueChanged.connect(lambda steps: self._move(steps / _STEPS_PER_UNIT))
        self.box.valueChanged.connect(lambda value: self._move(round(value / self._factor, 3)))

    @property
    def value(self) -> float:
        return self.slider.value() / _STEPS_PER_UNIT

    def set_range(self, low: float, high: float) -> None:
        with QSignalBlocker(self.slider), QSignalBlocker(self.box):
            self.slider.setRange(round(low * _STEPS_PER_UNIT), round(high * _STEPS_PER_UNIT))
            self.box.setRange(low * self._factor, high * self._factor)

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self.slider), QSignalBlocker(self.box):
            self.slider.setValue(round(value * _STEPS_PER_UNIT))
            if abs(self.box.value() - value * self._factor) > 1e-9:
                self.box.setValue(value * self._factor)

    def _move(self, value: float) -> None:
        self.show_value(value)
        self.moved.emit(value)
