"""The choice of who leads each paper."""

from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.inputs import choice_box, fill_choices
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.panels.leads import LEAD_NAMES, set_lead_rule
from peerdesk.workflow.project import LeadRule

_CHOICES = [(name, rule) for rule, name in LEAD_NAMES.items()]


class LeadChoice(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.box = desk, choice_box(_CHOICES)
        self.box.setToolTip(
            tooltip(
                "A lead can be a meta-reviewer, a shepherd or a discussion lead. PeerDesk shares the papers "
                "evenly."
            )
        )
        self.box.activated.connect(self._choose)
        self.setLayout(row(label("A lead for each paper", buddy=self.box), self.box))

    def draw(self, rule: LeadRule) -> None:
        fill_choices(self.box, _CHOICES, rule)

    def _choose(self) -> None:
        self._desk.change_slowly("Change leads", partial(set_lead_rule, rule=self.box.currentData()))
