"""The Panels step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QTabWidget

from peerdesk.gui.dialogs.drawing import draw_after_asking
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.panels.checklist import Checklist
from peerdesk.gui.pages.panels.columns import (
    LEAD_COLUMN,
    PaperRows,
    history_columns,
    reviewer_columns,
)
from peerdesk.gui.pages.panels.export import ExportBar
from peerdesk.gui.pages.panels.first_draw import FirstDraw
from peerdesk.gui.pages.panels.leads import LeadChoice
from peerdesk.gui.pages.panels.repair import RepairDialog
from peerdesk.gui.pages.panels.seat import SeatEditor
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import flagged, label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.workflow.assignment.assigning import fresh_seed, solve_assignment
from peerdesk.workflow.assignment.checklist import checklist_of, count_flagged
from peerdesk.workflow.data.answering import why_no_draw
from peerdesk.workflow.data.editing import drop_out
from peerdesk.workflow.panels.better_repairs import Repair, repairs_on_offer
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import SeatChange, apply_seat_change
from peerdesk.workflow.panels.warnings import panel_warnings, seats_in_doubt
from peerdesk.workflow.project import Export, Outcome, Project
from peerdesk.workflow.stale_exports import why_out_of_date
from peerdesk.workflow.steps import Step


class PanelsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.PANELS, "Who reviews what?")
        self._task = Task(self)
        self._shown: tuple[Panels, PaperRows] | None = None
        self.banner, self.summary, self.tabs = Banner(), label(role="lead", wrap=True), QTabWidget()
        self.by_paper, self.by_reviewer, self.history = (
            Table("By paper"),
            Table("By reviewer", whole_rows=True),
            Table("History"),
        )
        self.seat = SeatEditor(desk)
        dropping_out = row(
            self.by_reviewer.selection_button("The selected reviewer drops out", self._drop_out), STRETCH
        )
        self.tabs.addTab(boxed(row(self.by_paper, self.seat), 8), "By paper, weakest first")
        self.tabs.addTab(boxed(column(self.by_reviewer, dropping_out), 8), "By reviewer")
        self.tabs.addTab(boxed(column(self.history), 8), "History")
        self.history.wrap_rows()
        self.by_reviewer.wrap_rows()
        self.first_draw, self.checklist, self.leads = FirstDraw(desk), Checklist(desk), LeadChoice(desk)
        self.tabs.addTab(self.checklist, "Checklist")
        self.tabs.setCornerWidget(self.leads)
        self.seed = QLineEdit()
        self.seed.setFixedWidth(90)
        self.seed.setToolTip(
            tooltip("The seed is the number of this lottery. The same seed gives the same draw.")
        )
        self.seed_button = button("Draw with this seed", lambda: self._draw(self.seed.text().strip()))
        self.seed.returnPressed.connect(self.seed_button.click)
        self.redraw_button = button("Draw again…", lambda: self._draw(fresh_seed()))
        self.export = ExportBar(desk)
        self.header.addWidget(ProgressStrip(self._task))
        top = row(self.summary, search_box(self.by_paper, self.by_reviewer, self.history), grow=self.summary)
        bottom = row(
            label("Seed", buddy=self.seed),
            self.seed,
            self.seed_button,
            self.redraw_button,
            STRETCH,
            self.export,
            self.next_button_to(Step.REVIEWS),
        )
        self._drawn = boxed(column(self.banner, top, self.tabs, bottom, grow=self.tabs))
        self.set_body(column(self.first_draw, self._drawn))
        self.by_paper.selectionModel().currentChanged.connect(self._show_seat)
        self.by_paper.row_opened.connect(self.seat.focus_offers)
        self.seat.filled.connect(self._follow)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._task.cancel()
        self._shown = None
        self.by_paper.fill([], [])
        self.export.start_afresh()

    def refresh(self) -> None:
        project = self.desk.project
        if not project.workshop.can_assign:
            self.show_need_for_files("Panels need papers and reviewers.")
            return
        if project.draw is None and not project.is_current(project.outcome):
            self._work_out_the_chances()
            return
        self.show_body()
        self.first_draw.setVisible(project.draw is None)
        self._drawn.setVisible(project.draw is not None)
        if project.draw is None:
            self.first_draw.refresh()
            return
        if self._shown and self._shown[0].project is project:
            return
        panels = Panels.of(project)
        self._show_panels(panels)
        needs_repair = "The panels are out of date. Click Repair first." if panels.damage else ""
        allow_unless(why_no_draw(project) or needs_repair, self.export.button)
        allow_unless(why_no_draw(project), self.seed_button, self.redraw_button)
        self._say_what_matters(panels)

    def _work_out_the_chances(self) -> None:
        """So that a chair who follows the checklist to Data can come straight back."""
        project, to_assign = self.desk.project, ("Go to Assign", partial(self.desk.go_to, Step.ASSIGN))
        if project.outcome is None:
            self.show_need("First choose the loads and the method on the Assign step.", to_assign)
        else:
            self.show_need("The data has changed, so the chances must be worked out again.", to_assign)
            self._with_current_chances(lambda: None, lambda error: self.show_need(str(error), to_assign))

    def _with_current_chances(
        self, then: Callable[[], object], failed: Callable[[PeerDeskError], object]
    ) -> None:
        def keep(outcome: Outcome) -> None:
            if self.desk.project.is_current(outcome):
                self.desk.store.amend(replace(self.desk.project, outcome=outcome))
            # If an edit came meanwhile, this solves again.
            self._with_current_chances(then, failed)

        project = self.desk.project
        if project.is_current(project.outcome):
            then()
        else:
            self._task.start(partial(solve_assignment, project), keep, failed)

    def _say_what_matters(self, panels: Panels) -> None:
        project = panels.project
        if reason := why_no_draw(project):
            self.banner.say("caution", reason, [("Go to Data", partial(self.desk.go_to, Step.DATA))])
            return
        if panels.damage:
            self.banner.say(
                "caution", f"These panels are out of date. {panels.damage}", [("Repair…", self._repair)]
            )
            return
        sentences, actions = panel_warnings(panels), []
        if outdated := why_out_of_date(project, Export.PANELS):
            sentences.insert(0, outdated)
        if seats_in_doubt(panels):
            actions.append(
                ("Go to Possible conflicts", partial(self.desk.go_to, Step.DATA, "Possible conflicts"))
            )
        if panels.draw.outcome.settings != project.settings:
            sentences.append(
                "The settings have changed since this draw. The panels stay as they are until you draw again."
            )
        level = "caution" if sentences else "info"
        if len(project.draws) > 1:
            sentences.append(
                f"This is draw {len(project.draws)}. If you draw until you like the result, Q no longer "
                "limits anybody's chance."
            )
        self.banner.say(level, " ".join(sentences), actions)

    def _show_panels(self, panels: Panels) -> None:
        rows, self._shown = PaperRows(panels), None
        self.seed.setText(panels.draw.seed)
        self.summary.setText(panels.summary)
        self.by_paper.fill(*rows.contents())
        self.by_reviewer.fill(*reviewer_columns(panels))
        self.history.fill(*history_columns(panels.project.history))
        checks = checklist_of(panels.project, panels.instance.similarity)
        self.checklist.show_checks(checks)
        self.tabs.setTabText(
            self.tabs.indexOf(self.checklist), flagged("Checklist", count_flagged(checks) > 0)
        )
        self.leads.refresh()
        self.export.refresh()
        if self.by_paper.current_row is None:
            self.by_paper.choose(0, rows.first_seat_column)
        self._shown = panels, rows
        self._show_seat()

    def _show_seat(self) -> None:
        if self._shown and (chosen := self.by_paper.current_row) is not None:
            panels, rows = self._shown
            place = self.by_paper.currentIndex().column()
            is_lead = self.by_paper.source.columns[place].title == LEAD_COLUMN
            self.seat.show_seat(
                panels,
                rows.papers[chosen],
                rows.reviewer_at(chosen, place),
                rows.warning_at(chosen),
                is_lead=is_lead,
            )

    def _follow(self, change: SeatChange) -> None:
        """The panel is sorted anew, which would leave the cursor on somebody else."""
        project = self.desk.project
        if self._shown and change.added and (pair := project.workshop.pair_of(change.added[0])):
            self.by_paper.choose(*self._shown[1].cell_of(*pair))
        self.by_paper.setFocus()
        news = " ".join(f"Tell {who}: {what}" for who, what in project.events[-1].news)
        self.desk.banner.report("info", f"{change.title}. {news}")

    def _draw(self, seed: str) -> None:
        self._with_current_chances(partial(draw_after_asking, self, self.desk, seed), self.desk.show_error)

    def _drop_out(self) -> None:
        if (chosen := self.by_reviewer.current_row) is not None:
            reviewer = self.desk.project.workshop.reviewers[chosen].id
            self.desk.change("Drop out", partial(drop_out, reviewer=reviewer))

    def _repair(self) -> None:
        self._task.start(
            partial(repairs_on_offer, self.desk.project),
            partial(self._preview, self.desk.project),
            self.desk.show_error,
        )

    def _preview(self, project: Project, repairs: list[Repair]) -> None:
        now = self.desk.project
        if (project.workshop, project.seats, project.leads) == (now.workshop, now.seats, now.leads):
            RepairDialog(self, project, repairs, self._apply_repair).open()

    def _apply_repair(self, change: SeatChange) -> None:
        self.desk.change_slowly("Repair panels", partial(apply_seat_change, change=change))
        self.tabs.setCurrentIndex(2)
