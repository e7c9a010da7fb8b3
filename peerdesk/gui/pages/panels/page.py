"""The Panels step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QTabWidget

from peerdesk.gui.dialogs.drawing import draw_after_asking
from peerdesk.gui.dialogs.new_seats import NewSeatsDialog
from peerdesk.gui.pages.page import ViewPage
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
from peerdesk.gui.pages.panels.seat import SeatEditor
from peerdesk.gui.pages.paper_pdf import offer_pdfs
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Action, Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import flagged, label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.chairs import FIRST
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.assigning import fresh_seed, solve_assignment, why_no_new_draw
from peerdesk.workflow.assignment.checklist import count_flagged
from peerdesk.workflow.data.editing import drop_out
from peerdesk.workflow.panels.on_top import keep_known_seats, known_to_a_conflicted_chair
from peerdesk.workflow.panels.repairing import Repair, drawing_in_secret, repairs_on_offer
from peerdesk.workflow.panels.seat_changes import SeatChange
from peerdesk.workflow.panels.view import DrawnView, PanelsView, panels_view
from peerdesk.workflow.project import Outcome, Project
from peerdesk.workflow.steps import Step


class PanelsPage(ViewPage[PanelsView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.PANELS, "Who reviews what?")
        self._task = Task(self)
        self._new_seat: IdPair | None = None
        """Where the cursor goes once the edit is drawn. Its panel is then sorted anew."""
        self._is_filling = False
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
        self.export = ExportBar(desk, self.catch_up)
        self.header.addWidget(ProgressStrip(self._task))
        top = row(self.summary, search_box(self.by_paper, self.by_reviewer, self.history), grow=self.summary)
        bottom = row(
            label("Seed", buddy=self.seed),
            self.seed,
            self.seed_button,
            self.redraw_button,
            STRETCH,
            self.export,
            self.next_button_to(Step.MAIL),
        )
        self._panels = boxed(column(self.banner, top, self.tabs, bottom, grow=self.tabs))
        self.set_body(column(self.first_draw, self._panels))
        self.by_paper.selectionModel().currentChanged.connect(self._show_seat)
        offer_pdfs(desk, self.by_paper)
        self.by_paper.row_opened.connect(self.seat.focus_offers)
        self.seat.filled.connect(self._follow)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._task.cancel()
        self.by_paper.fill([], [])
        self.export.start_afresh()

    def catch_up(self) -> None:
        self._task.finish()
        super().catch_up()

    def view_of(self, project: Project, earlier: PanelsView | None, monitor: Monitor) -> PanelsView:
        return panels_view(project)

    def draw(self, view: PanelsView) -> None:
        if not view.project.workshop.can_assign:
            self.show_need_for_files("Panels need papers and reviewers.")
            return
        if view.drawn is None and view.project.chairs.own != FIRST:
            self.show_need_for_the_first_chair(view.project, "the draw")
            return
        if view.needs_chances:
            self._work_out_the_chances()
            return
        self.first_draw.setVisible(view.drawn is None)
        self._panels.setVisible(view.drawn is not None)
        if view.drawn is None:
            self.first_draw.draw(view)
        else:
            self._draw_panels(view, view.drawn)
            self._say_what_matters(view, view.drawn)
        self.show_body()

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

    def _say_what_matters(self, view: PanelsView, drawn: DrawnView) -> None:
        if view.why_no_draw:
            self.banner.say(
                "caution", view.why_no_draw, [("Go to Data", partial(self.desk.go_to, Step.DATA))]
            )
            return
        if drawn.about_own_papers:
            ways: list[Action] = [("Draw the reviewers…", partial(self._repair, "Draw reviewers"))]
            if known_to_a_conflicted_chair(view.project):
                ways = [
                    ("Draw them again…", partial(self._repair, "Draw again", drawing_in_secret)),
                    ("Keep them", partial(self.desk.change, "Keep reviewers", keep_known_seats)),
                ]
            self.banner.say("caution", drawn.about_own_papers, ways)
            return
        if drawn.damage:
            self.banner.say(
                "caution", f"These panels are out of date. {drawn.damage}", [("Repair…", self._repair)]
            )
            return
        sentences, actions = list(drawn.warnings), list[Action]()
        if view.copy_due:
            sentences.insert(0, view.copy_due)
            actions.append(("Go to Chairs", partial(self.desk.go_to, Step.DATA, "Chairs")))
        if drawn.has_seats_in_doubt:
            actions.append(("Go to Conflicts", partial(self.desk.go_to, Step.DATA, "Conflicts")))
        if drawn.has_abstentions:
            actions.append(("Repair…", self._repair))
        if len(view.project.draws) > 1:
            sentences.append(
                f"This is draw {view.project.draw_number}. If you draw until you like the result, Q no "
                "longer limits anybody's chance."
            )
        self.banner.say(
            "caution" if drawn.warnings or view.copy_due else "info", " ".join(sentences), actions
        )

    def _draw_panels(self, view: PanelsView, drawn: DrawnView) -> None:
        rows, project = PaperRows(drawn), view.project
        self.seed.setText(drawn.panels.draw.seed)
        self.summary.setText(drawn.summary)
        self.by_reviewer.fill(*reviewer_columns(drawn))
        self.history.fill(*history_columns(project.history))
        self.checklist.show_checks(view.checks)
        self.tabs.setTabText(
            self.tabs.indexOf(self.checklist), flagged("Checklist", count_flagged(view.checks) > 0)
        )
        self.leads.draw(project.lead_rule)
        self.export.draw(project)
        needs_repair = "The panels are out of date. Click Repair first." if drawn.damage else ""
        allow_unless(view.why_no_draw or needs_repair, self.export.button)
        allow_unless(view.why_no_draw or why_no_new_draw(project), self.seed_button, self.redraw_button)
        self._is_filling = True
        self.by_paper.fill(*rows.contents())
        pair = project.workshop.pair_of(self._new_seat) if self._new_seat else None
        if pair and drawn.panels.chosen[pair]:
            self.by_paper.choose(*rows.cell_of(*pair))
        elif self.by_paper.current_row is None:
            self.by_paper.choose(0, rows.first_seat_column)
        self._new_seat, self._is_filling = None, False
        self._show_seat()

    def _show_seat(self) -> None:
        chosen = self.by_paper.current_row
        if chosen is not None and not self._is_filling and (drawn := self.view.drawn):
            rows, place = PaperRows(drawn), self.by_paper.currentIndex().column()
            is_lead = self.by_paper.source.columns[place].title == LEAD_COLUMN
            reviewer = rows.reviewer_at(chosen, place)
            self.seat.show_seat(
                drawn.panels, rows.papers[chosen], reviewer, rows.warning_at(chosen), is_lead=is_lead
            )
            self.seat.setEnabled(not drawn.panels.is_elsewhere[rows.papers[chosen]])

    def _follow(self, change: SeatChange) -> None:
        self._new_seat = next(iter(change.added), None)
        self.by_paper.setFocus()
        news = " ".join(f"Tell {who}: {what}" for who, what in self.desk.project.events[-1].news)
        self.desk.banner.report(
            "info", f"{change.title}. {news}", [("Go to Mail", partial(self.desk.go_to, Step.MAIL))]
        )

    def _draw(self, seed: str) -> None:
        self._with_current_chances(partial(draw_after_asking, self, self.desk, seed), self.desk.show_error)

    def _drop_out(self) -> None:
        for reviewer in self.by_reviewer.selected_keys[:1]:
            self.desk.change_slowly("Drop out", partial(drop_out, reviewer=reviewer))

    def _repair(
        self,
        title: str = "Repair panels",
        work: Callable[[Project, Monitor], list[Repair]] = repairs_on_offer,
    ) -> None:
        project = self.desk.project
        self._task.start(partial(work, project), partial(self._preview, title, project), self.desk.show_error)

    def _preview(self, title: str, project: Project, repairs: list[Repair]) -> None:
        now = self.desk.project
        if (project.workshop, project.seats, project.leads) == (now.workshop, now.seats, now.leads):
            NewSeatsDialog(self, self.desk, title, project, repairs).open()
