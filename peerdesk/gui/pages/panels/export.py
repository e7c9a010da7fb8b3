"""The ways in which the panels leave PeerDesk."""

from PySide6.QtWidgets import QWidget

from peerdesk.files.recognition.platforms import UPLOADS
from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.widgets.inputs import button, choice_box, count_box
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.panels.export import export_assignment, export_upload
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.receipts import write_receipt

_RECEIPT = "receipt"
_SEVERAL = "Further draws from the same chances, for comparison. Choosing among them voids the promise of Q."


def ask_to_export_assignment(desk: Desk, count: int = 1) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the assignment",
        "assignment",
        TABLES,
        lambda path, monitor: export_assignment(project, path, count, monitor),
    )


class ExportBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.count = desk, count_box(1, 1000)
        self.count.setToolTip(tooltip(_SEVERAL))
        uploads = [(f"File for {each.platform}", key) for key, each in UPLOADS.items()]
        self.target = choice_box([("Excel or CSV", ""), *uploads, ("Receipt of the draw", _RECEIPT)], "")
        self.target.setAccessibleName("Export as")
        self.target.currentIndexChanged.connect(lambda index: self.count.setEnabled(index == 0))
        self.button = button("Export…", self._export, primary=True)
        self.setLayout(
            row(label("Assignments to export", buddy=self.count), self.count, self.target, self.button)
        )

    def _export(self) -> None:
        project, target, save_file = (
            self._desk.project,
            self.target.currentData(),
            self._desk.exporter.save_file,
        )
        if target == _RECEIPT:
            draw = Panels.of(project).draw
            save_file(
                "Save the receipt", "receipt", {".json": "Receipt"}, lambda path, _: write_receipt(draw, path)
            )
        elif target:
            upload = UPLOADS[target]
            save_file(
                f"Export the file for {upload.platform}",
                "assignment",
                {upload.ending: f"{upload.platform} upload"},
                lambda path, _: export_upload(project, target, path),
            )
        else:
            ask_to_export_assignment(self._desk, self.count.value())
