"""Labels, buttons and layouts. Text is always plain, since much of it comes from users' files."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Item = QWidget | QLayout | int | None
"""A part of a layout: an int is a gap, and STRETCH takes the spare room."""


def label(text: str = "", role: str = "", *, wrap: bool = False, buddy: QWidget | None = None) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if buddy:
        widget.setBuddy(buddy)
        buddy.setAccessibleName(text.replace("&", ""))
    return widget


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", "primary" if primary else "")
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is rich text, so make it rich and escape it."""
    return f"<qt>{html.escape(text[:1500]).replace(chr(10), '<br>')}</qt>" if text else ""


def row(*items: Item, grow: QWidget | QLayout | None = None, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, grow, spacing)


def column(*items: Item, grow: QWidget | QLayout | None = None, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, grow, spacing)


def boxed(layout: QLayout, margin: int = 0) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(layout: QBoxLayout, items: tuple[Item, ...], grow: object, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout


def count_box(low: int, high: int, lowest_means: str = "") -> QSpinBox:
    """A whole number, announced only once it is fully typed."""
    box = QSpinBox(minimum=low, maximum=high)
    box.setKeyboardTracking(False)
    box.setSpecialValueText(lowest_means)
    return box


def share_box() -> QDoubleSpinBox:
    box = QDoubleSpinBox(maximum=1, singleStep=0.05)
    box.setKeyboardTracking(False)
    return box


def check_box(text: str, checked: bool = False) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def split(orientation: Qt.Orientation, main: QWidget, side: QWidget) -> QSplitter:
    """`side` can be dragged shut; `main` takes the spare room."""
    splitter = QSplitter(orientation)
    splitter.addWidget(main)
    splitter.addWidget(side)
    splitter.setCollapsible(0, False)
    splitter.setStretchFactor(0, 1)
    splitter.setHandleWidth(8)
    return splitter


def fill_choices(box: QComboBox, choices: Sequence[tuple[str, object]], current: object) -> None:
    """Show these (text, value) choices without announcing a change."""
    with QSignalBlocker(box):
        if [(box.itemText(i), box.itemData(i)) for i in range(box.count())] != list(choices):
            box.clear()
            for text, value in choices:
                box.addItem(text, value)
        box.setCurrentIndex(next((i for i, (_, value) in enumerate(choices) if value == current), -1))


def choice_box(choices: Sequence[tuple[str, object]] = (), current: object = None) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    fill_choices(box, choices, current)
    return box


def keep_room_when_hidden(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
