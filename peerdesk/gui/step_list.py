"""The steps down the left of the window, each with a line that says where the chair stands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.text import tooltip
from peerdesk.workflow.steps import Step

if TYPE_CHECKING:
    from peerdesk.workflow.progress import Progress

_MARK = Qt.ItemDataRole.AccessibleDescriptionRole
_IS_URGENT = Qt.ItemDataRole.UserRole
_PADDING = 9
_MARK_SIZE = 0.85
"""As a share of the size of the step's name."""


class StepList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("steps")
        self.setAccessibleName("Steps")
        self.addItems(list(Step))
        self.setItemDelegate(_StepPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("⚑ 999 to decide") + 32)

    def mark_of(self, step: Step) -> str:
        return self.item(list(Step).index(step)).data(_MARK) or ""

    def show_progress(self, progress: Mapping[Step, Progress]) -> None:
        for number, step in enumerate(Step):
            item, found = self.item(number), progress.get(step)
            item.setData(_MARK, found.mark if found else "")
            item.setData(_IS_URGENT, bool(found and found.is_urgent))
            item.setToolTip(tooltip(found.sentence if found else ""))


class _StepPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, _index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 2 * _PADDING)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        background = QStyleOptionViewItem(option)
        self.initStyleOption(background, index)
        background.text = ""
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, background, painter, option.widget
        )
        theme, mark = colours(), index.data(_MARK)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        inside = option.rect.adjusted(_PADDING, _PADDING, 0, -_PADDING + 1)
        painter.save()
        painter.setFont(option.font)
        painter.setPen(QColor(theme.on_accent if is_selected else theme.text))
        painter.drawText(
            inside, Qt.AlignmentFlag.AlignTop if mark else Qt.AlignmentFlag.AlignVCenter, index.data()
        )
        if mark:
            small = QFont(option.font)
            small.setPointSizeF(small.pointSizeF() * _MARK_SIZE)
            painter.setFont(small)
            if not is_selected:
                painter.setPen(QColor(theme.alert if index.data(_IS_URGENT) else theme.muted))
            text = QFontMetrics(small).elidedText(mark, Qt.TextElideMode.ElideRight, inside.width())
            painter.drawText(inside, Qt.AlignmentFlag.AlignBottom, text)
        painter.restore()
