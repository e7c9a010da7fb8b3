"""What the Panels step shows before there are any: the checklist, and the ways to draw."""

from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs.chairs import ask_for_chairs
from peerdesk.gui.dialogs.drawing import ask_for_seed, draw_after_asking
from peerdesk.gui.pages.panels.checklist import Checklist
from peerdesk.gui.pages.panels.leads import LeadChoice
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Action, Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import counted
from peerdesk.workflow.assignment.assigning import fresh_seed
from peerdesk.workflow.assignment.checklist import count_flagged
from peerdesk.workflow.chairs.naming import advice_before_the_draw
from peerdesk.workflow.panels.view import PanelsView
from peerdesk.workflow.steps import Step


class FirstDraw(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.heading, self.checklist, self.leads = (
            label(role="lead", wrap=True),
            Checklist(desk),
            LeadChoice(desk),
        )
        self._buttons = (
            button("Use my own seed…", partial(ask_for_seed, self, desk)),
            button("Draw an assignment", lambda: draw_after_asking(self, desk, fresh_seed()), primary=True),
        )
        self.banner = Banner()
        bottom = row(self.leads, STRETCH, *self._buttons)
        self.setLayout(column(self.banner, self.heading, self.checklist, bottom, grow=self.checklist))

    def draw(self, view: PanelsView) -> None:
        checks, desk = view.checks, self._desk
        way: Action = ("Name the chairs…", partial(ask_for_chairs, self, desk))
        if view.project.chairs.are_several:
            way = ("Go to Chairs", partial(desk.go_to, Step.DATA, "Chairs"))
        self.banner.say("caution", advice_before_the_draw(view.project), [way])
        self.checklist.show_checks(checks)
        self.leads.draw(view.project.lead_rule)
        if reason := view.why_no_draw:
            self.heading.setText(reason)
        elif flagged := count_flagged(checks):
            self.heading.setText(
                f"Please look at {counted(flagged, 'point')} before you draw. You can also draw now."
            )
        else:
            self.heading.setText("Everything on the checklist is fine. You can draw the assignment.")
        allow_unless(reason, *self._buttons)
