"""The checklist before a draw. Each warning has a button that leads to its remedy."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.assignment.checklist import Check, Remedy

_MOST_SHOWN = 3


class Checklist(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.checks: Sequence[Check] = ()
        self._grid = QGridLayout()
        self._grid.setSpacing(12)
        self._grid.setColumnStretch(1, 1)
        self.setLayout(column(scrolling(boxed(column(self._grid, STRETCH), 8))))

    def show_checks(self, checks: Sequence[Check]) -> None:
        checks = sorted(checks, key=lambda check: not check.warnings)
        if checks == self.checks:
            return
        self.checks = checks
        clear(self._grid)
        top = Qt.AlignmentFlag.AlignTop
        for line, check in enumerate(checks):
            lines = list(check.warnings[:_MOST_SHOWN])
            if len(check.warnings) > _MOST_SHOWN:
                lines.append(f"… and {len(check.warnings) - _MOST_SHOWN:,} more.")
            sign = label("⚑ Check", "heading") if lines else label("✓ Fine", "muted")
            text = label("\n".join(lines) or check.all_clear, "" if lines else "muted", wrap=True)
            text.setAlignment(top)
            self._grid.addWidget(sign, line, 0, top)
            self._grid.addWidget(text, line, 1)
            if lines:
                name = check.remedy.value
                place = (name,) if check.remedy is Remedy.REVIEWS else ("Data", name)
                self._grid.addWidget(button(f"Go to {name}", partial(self._desk.go_to, *place)), line, 2, top)
