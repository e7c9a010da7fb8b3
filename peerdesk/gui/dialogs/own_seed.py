"""A draw from a seed of the chair's choosing, with the fingerprint to publish beforehand."""

from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import boxed, row
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.assignment.assigning import draw_assignment
from peerdesk.workflow.panels.receipts import fingerprint

_ADVICE = (
    "The same chances and seed always give the same assignment.\n\nTo let others check the draw: "
    "save the project, and publish this fingerprint with a public event that is still to come, such as a "
    "lottery. Afterwards, type its result as the seed, and share the receipt from the Panels step."
)


def ask_for_seed(parent: QWidget, desk: Desk) -> None:
    assert desk.project.outcome is not None
    # Once the fingerprint is out, these very chances must be kept.
    desk.document.mark_modified()
    shown, seed = QLineEdit(fingerprint(desk.project.outcome), readOnly=True), QLineEdit()
    shown.setMinimumWidth(shown.fontMetrics().horizontalAdvance(shown.text()) + 16)
    copy = button("Copy", lambda: QApplication.clipboard().setText(shown.text()))

    def draw() -> None:
        desk.apply("Draw assignment", lambda project: draw_assignment(project, seed.text().strip()))
        desk.go_to("Panels")

    fields = [("", label(_ADVICE, wrap=True)), ("Fingerprint", boxed(row(shown, copy))), ("Seed", seed)]
    FormDialog(parent, "Draw with your own seed", fields, draw, "Draw").open()
    seed.setFocus()
