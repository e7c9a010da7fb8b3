"""The Data step's tab on the chairs: their conflicts, and who is in charge of each paper."""

from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs import question
from peerdesk.gui.dialogs.chairs import ask_for_chairs, ask_which_co_chair
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, choice_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.chairs import FIRST
from peerdesk.workflow.chairs.naming import (
    chairs_summary,
    charge_in_words,
    conflicts_in_words,
    put_in_charge,
    rule_on_chair,
)
from peerdesk.workflow.project import Project

_CLEARING = "{} can then see who reviews it, and read the reviews. Are you sure that there is no conflict?"
_KEEPING = (
    "You have a conflict with {}. If you keep it, you will see who reviews it, and the report will say so."
)


class ChairsTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.summary = label(wrap=True)
        self.table = Table("Chairs", whole_rows=True, when_empty="No chair is named yet.")
        self._name = button("Name the chairs…", partial(ask_for_chairs, self, desk))
        self._sharing = boxed(
            row(
                self.table.selection_button("Hand over", self._hand_over),
                self.table.selection_button("Keep", self._keep),
                STRETCH,
                button("Take in their copy…", lambda: desk.co_chairs.choose_a_copy()),
                button("Save a copy for a co-chair…", lambda: desk.co_chairs.save_a_copy()),
            )
        )
        rule = self.table.selection_button("A chair's conflict…", self._ask_about_a_conflict)
        bottom = row(rule, self._sharing, STRETCH, grow=self._sharing)
        layout = column(row(self.summary, self._name, grow=self.summary), self.table, bottom, grow=self.table)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    def draw(self, project: Project, copy_due: str) -> None:
        chairs, workshop = project.chairs, project.workshop
        self.summary.setText(f"{chairs_summary(project)} {copy_due}")
        allow_unless("" if chairs.own == FIRST else "Only the first chair can do that.", self._name)
        self._sharing.setVisible(chairs.are_several)
        papers = sorted(
            workshop.papers if chairs.people else (), key=lambda each: each.id not in workshop.chair_conflicts
        )
        columns = [
            Column("Paper", lambda n: papers[n].label, stretch=True),
            *([Column("Track", lambda n: papers[n].track)] if any(each.track for each in papers) else []),
            Column(
                "A chair's conflict",
                lambda n: conflicts_in_words(project, papers[n].id) or None,
                emphasis=lambda n: Emphasis.FAIR if papers[n].id in workshop.chair_conflicts else None,
                stretch=True,
            ),
            Column("In charge", lambda n: charge_in_words(project, papers[n].id), is_whole=True),
        ]
        self.table.fill(columns, [each.id for each in papers])

    def _hand_over(self) -> None:
        if (
            chair := ask_which_co_chair(self, self._desk.project.chairs, "Who is to be in charge?")
        ) is not None:
            self._desk.change(
                "Hand over", partial(put_in_charge, papers=self.table.selected_keys, chair=chair)
            )

    def _keep(self) -> None:
        project, papers = self._desk.project, self.table.selected_keys
        chairs, workshop = project.chairs, project.workshop
        own = [
            each
            for each in papers
            if chairs.own in workshop.chair_conflicts.get(each, ()) and not chairs.is_anothers(each)
        ]
        if not own or question.confirm(self, _KEEPING.format(workshop.papers_phrase(own)), "Keep it"):
            self._desk.change("Keep papers", partial(put_in_charge, papers=papers, chair=chairs.own))

    def _ask_about_a_conflict(self) -> None:
        project, papers = self._desk.project, self.table.selected_keys
        chairs, found = project.chairs, project.workshop.chair_conflicts.get(papers[0], {})
        who = choice_box(
            [(each.name, n) for n, each in enumerate(chairs.people)], min(found, default=chairs.own)
        )
        answer = choice_box([("has a conflict", True), ("has no conflict", False)], True)

        def rule() -> None:
            if not (
                answer.currentData()
                or question.confirm(self, _CLEARING.format(who.currentText()), "There is no conflict")
            ):
                return
            edit = partial(
                rule_on_chair, papers=papers, chair=who.currentData(), has_a_conflict=answer.currentData()
            )
            self._desk.apply("Set a chair's conflict", edit)

        about = label(f"This is about {project.workshop.papers_phrase(papers)}.", wrap=True)
        FormDialog(
            self, "A chair's conflict", [("", about), ("Chair", who), ("This chair", answer)], rule
        ).open()
