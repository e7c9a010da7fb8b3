"""Asks for one pair's own Q."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from peerdesk.model.workshop import Workshop


class PairLimitDialog(QDialog):
    def __init__(self, parent: QWidget, workshop: Workshop) -> None:
        super().__init__(parent)
        self.setWindowTitle("Limit one pair")
        self._workshop = workshop
        self.paper, self.reviewer = QComboBox(), QComboBox()
        self.paper.addItems([paper.label[:80] for paper in workshop.papers])
        self.reviewer.addItems([reviewer.label[:80] for reviewer in workshop.reviewers])
        self.limit = QDoubleSpinBox(decimals=3, maximum=1, singleStep=0.05, value=0.5)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("&Paper", self.paper)
        form.addRow("&Reviewer", self.reviewer)
        form.addRow("&Highest chance (0 is never)", self.limit)
        form.addRow(buttons)

    @property
    def pair(self) -> tuple[str, str]:
        return self._workshop.ids_of((self.paper.currentIndex(), self.reviewer.currentIndex()))
