"""Asks which columns of the reviews the authors see, with a sample of each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, check_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import counted, quoted
from peerdesk.workflow.decisions.audiences import confirm_columns, is_for_authors, prose_columns

_ADVICE = (
    "Tick the columns that the authors may read. They also get each review's overall grade, and never a "
    "reviewer's name or confidence."
)
_ABOUT_CONFIDENTIAL = (
    "The confidential remarks come from every column whose header says that it is private. If such a column "
    "of an opened file is for the authors after all, change its role on the Data step, under Files."
)


class ColumnsTab(QWidget):
    def __init__(self, desk: Desk, confirmed: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._confirmed = desk, confirmed
        self.boxes: dict[str, QCheckBox] = {}
        lines = column(spacing=4)
        for each in prose_columns(desk.project):
            never = ", never sent" if each.is_confidential else ""
            title = f"{quoted(each.header, 110)} ({counted(each.count, 'review')}{never})"
            box = check_box(title.replace("&", "&&"), is_for_authors(desk.project, each))
            allow_unless("Confidential remarks are never sent." if each.is_confidential else "", box)
            if not each.is_confidential:
                self.boxes[each.header] = box
                box.toggled.connect(partial(self._change, each.header))
            sample = label(f"For example: {quoted(each.text, 400)}", "muted", wrap=True)
            sample.setIndent(24)
            lines.addLayout(column(box, sample, 8, spacing=2))
            if each.is_confidential:
                lines.addWidget(label(_ABOUT_CONFIDENTIAL, "muted", wrap=True))
        if not lines.count():
            lines.addWidget(label("No review has any text."))
        lines.addStretch(1)
        area = scrolling(boxed(lines))
        confirm = button("Confirm the ticked columns", self._confirm)
        self.setLayout(column(label(_ADVICE, wrap=True), area, row(STRETCH, confirm), grow=area))

    def _change(self, header: str, is_ticked: bool) -> None:
        """Once a column is confirmed, its tick must never say one thing and the letters another."""
        if header in self._desk.project.round.audiences:
            self._desk.change(
                "Change what authors see", partial(confirm_columns, for_authors={header: is_ticked})
            )

    def _confirm(self) -> None:
        ticks = {header: box.isChecked() for header, box in self.boxes.items()}
        self._desk.change("Confirm what authors see", partial(confirm_columns, for_authors=ticks))
        self._confirmed()
