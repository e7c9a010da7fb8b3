"""The Assign step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from peerdesk.gui.dialogs.drawing import ask_for_seed, draw_after_asking
from peerdesk.gui.pages.assign.assigner import Assigner
from peerdesk.gui.pages.assign.cheating import CheatingDialog
from peerdesk.gui.pages.assign.controls import AssignControls
from peerdesk.gui.pages.assign.figures import AssignFigures
from peerdesk.gui.pages.assign.metrics import MetricsTable
from peerdesk.gui.pages.assign.pairs import PairsPane
from peerdesk.gui.pages.assign.presets import PresetCards
from peerdesk.gui.pages.assign.statement import StatementDialog
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.panels.export import ask_to_export_assignment
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Action, Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, keep_room_when_hidden, row, scrolling
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.chairs import FIRST
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Settings
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.assigning import apply_fix, fresh_seed, set_settings
from peerdesk.workflow.assignment.view import AssignView, assign_view
from peerdesk.workflow.assignment.words import cost_and_gain, summary
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step

_NOT_READY = "The chances are not worked out yet."
_OTHER_CHANCES = "Something has changed since your draw. Your panels stay until you draw again."


class AssignPage(ViewPage[AssignView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.ASSIGN, "How random should the assignment be?")
        self.assigner, self._cheating_task = Assigner(self, desk.store), Task(self)
        self.chosen_paper = ""
        self.pairs = PairsPane(desk)
        self.figures, self.metrics = AssignFigures(desk, self.pairs), MetricsTable()
        self.banner, self.summary, self.presets = Banner(), label(role="heading", wrap=True), PresetCards()
        self.trade, self.notes = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.seed_button = button("Use my own seed…", partial(ask_for_seed, self, desk))
        self.controls = AssignControls(self.seed_button, self.figures.grouped, self.trade)
        self._export = self._header_button(
            "Export the assignment…", partial(ask_to_export_assignment, self, desk)
        )
        self._explainers = (
            self._header_button("What could a cheat gain?", self._ask_what_is_gained),
            self._header_button(
                "Describe the method…", lambda: StatementDialog(self, self.view.project).open()
            ),
        )
        self.progress = ProgressStrip(self.assigner.task)
        self._set_pairs = button("", partial(self.choose_pair, ("", "")))
        self.draw_button = button("Draw an assignment", self._draw, primary=True)
        self._lay_out()
        self.controls.changed.connect(self._set_settings)
        self.presets.chosen.connect(lambda request: self._set_settings(partial(replace, randomness=request)))
        self.progress.cancelled.connect(self.assigner.note_stopped)
        self.controls.released.connect(self.refresh)
        self.figures.pair_chosen.connect(self.choose_pair)
        self.figures.enlarged.connect(self._make_room)
        self.pairs.closed.connect(self._close_pairs)
        self.assigner.wants_a_refresh.connect(self._refresh_if_shown)
        self.assigner.state_changed.connect(self._show_state)

    def _lay_out(self) -> None:
        for widget in (self.progress, *self._explainers, self._export):
            self.header.addWidget(widget)
        settings = scrolling(boxed(column(self.presets, 4, self.controls, self.notes, STRETCH, spacing=4)))
        self._side = boxed(column(settings, self._set_pairs, self.draw_button, spacing=4))
        self._side.setFixedWidth(
            self.fontMetrics().horizontalAdvance("Highest chance of any pairing (Q)") + 64
        )
        self._results = boxed(column(self.summary, self.figures, self.metrics, grow=self.figures, spacing=4))
        keep_room_when_hidden(self._results)
        self.pairs.hide()
        self._export.hide()
        main = column(self.banner, self._results, grow=self._results, spacing=6)
        self.set_body(row(self._side, main, grow=main, spacing=14))

    def start_afresh(self) -> None:
        super().start_afresh()
        self.chosen_paper = ""
        self.pairs.hide()
        self.figures.enlarge(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.pairs.isVisible():
            self._close_pairs()
        elif event.key() == Qt.Key.Key_Escape and self._side.isHidden():
            self.figures.enlarge(False)
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        if self.controls.drag is None:
            super().refresh()
        else:
            # A drag changes only the settings, and a worker makes each sketch.
            self._draw_chances(self.desk.project)
            allow_unless(_NOT_READY, self.draw_button, self.seed_button)

    def view_of(self, project: Project, earlier: AssignView | None, monitor: Monitor) -> AssignView:
        return assign_view(project)

    def draw(self, view: AssignView) -> None:
        project, workshop = view.project, view.project.workshop
        if not workshop.can_assign or project.chairs.own != FIRST:
            self.assigner.forget()
            self.presets.stop()
            allow_unless("There is no assignment to explain here.", *self._explainers)
            self._export.hide()
            if workshop.can_assign:
                self.show_need_for_the_first_chair(project, "the loads and the draw")
            else:
                self.show_need_for_files(
                    "An assignment needs papers and reviewers. One table of bids is enough."
                )
            return
        self._draw_chances(project)
        self._draw_pairs()
        count = len(workshop.kept | workshop.limits.keys())
        self._set_pairs.setText(f"Pinned, forbidden or limited ({count:,})")
        self._set_pairs.setVisible(count > 0)
        self.trade.setText(cost_and_gain(project.outcome) if project.outcome else "")
        notes = [*project.outcome.notes] if project.outcome else []
        self.notes.setText(
            " ".join([*notes, _OTHER_CHANCES] if project.draw and not view.is_drawn else notes)
        )
        self._show_state()
        self.show_body()

    def _draw_chances(self, project: Project) -> None:
        self.assigner.update(dragging=self.controls.drag is not None)
        shown = self.assigner.sketch or project.outcome
        self.controls.show_settings(project.settings, project.outcome, self.assigner.sketch)
        # Pins may be the very reason why there is no result.
        self._results.setVisible(shown is not None or not self.pairs.isHidden())
        if shown:
            self.summary.setText(summary(shown))
            self.figures.show_outcome(shown, project.draw, self.chosen_paper)
            self.metrics.show_outcome(shown)

    def _draw_pairs(self) -> None:
        project = self.view.project
        if self.chosen_paper not in project.workshop.paper_positions:
            self.chosen_paper = ""
        if not self.pairs.isHidden():
            self.pairs.draw(project.workshop, project.outcome, self.chosen_paper)

    def choose_pair(self, ids: IdPair) -> None:
        self.chosen_paper = ids[0]
        self.figures.setCurrentIndex(0)
        self.pairs.show()
        self._draw_pairs()
        self.pairs.choose(ids)
        self.refresh()

    def _close_pairs(self) -> None:
        self.chosen_paper = ""
        self.pairs.hide()
        self.figures.heatmap.setFocus()
        self.refresh()

    def _make_room(self, is_enlarged: bool) -> None:
        for widget in (self._side, self.summary, self.metrics):
            widget.setVisible(not is_enlarged)

    def _show_state(self) -> None:
        if not self.is_up_to_date:
            return
        view, error, is_busy = self.view, self.assigner.error, self.assigner.is_busy
        not_ready = "" if view.is_current else str(error or _NOT_READY)
        allow_unless(view.why_no_draw or not_ready, self.draw_button)
        # Otherwise the draw would go past the checklist, which has this button too.
        past_the_checklist = "Click Next, and look at the checklist first." if view.flagged else ""
        allow_unless(view.why_no_draw or not_ready or past_the_checklist, self.seed_button)
        allow_unless(not_ready, *self._explainers)
        self.presets.show_project(view.project, may_solve=view.is_current and not is_busy)
        if view.project.draw:
            self.draw_button.setText(
                "See the drawn assignment" if view.is_drawn else "Draw all panels again…"
            )
        else:
            self.draw_button.setText("Next: check and draw" if view.flagged else "Draw an assignment")
        self._export.setVisible(view.is_drawn)
        self.summary.setEnabled(view.is_current or is_busy)
        self.banner.say(*self._message(view))

    def _message(self, view: AssignView) -> tuple[str, str, list[Action]]:
        project, error = view.project, self.assigner.error
        if view.why_no_draw:
            go = partial(self.desk.go_to, view.step, view.tab)
            return "caution", view.why_no_draw, [(f"Go to {view.tab or view.step}", go)]
        if error:
            fixes = error.fixes if isinstance(error, InfeasibleError) else ()
            below = " Below is the last result that worked." if project.outcome else ""
            ways: list[Action] = [
                (fix.label, partial(self._set_settings, partial(apply_fix, fix=fix))) for fix in fixes
            ]
            return "error", f"{error}{below}", ways
        if not view.is_current and not self.assigner.is_busy and self.controls.drag is None:
            stale = " What is shown is out of date." if project.outcome else ""
            again = ("Calculate again", partial(self.assigner.update, again=True))
            return "caution", f"You stopped the calculation.{stale}", [again]
        return "info", "", []

    def _set_settings(self, change: Callable[[Settings], Settings]) -> None:
        self.desk.change(
            "Change settings", lambda now: set_settings(now, change(now.settings)), self.controls.drag
        )

    def _header_button(self, text: str, action: Callable[[], object]) -> QPushButton:
        """The header stays in view while the page waits."""

        def act() -> None:
            self.catch_up()
            if self.is_up_to_date and self.view.is_current:
                action()

        return button(text, act)

    def _ask_what_is_gained(self) -> None:
        outcome = self.view.project.outcome
        assert outcome is not None
        paper = outcome.workshop.paper_positions.get(self.chosen_paper)
        CheatingDialog(self, self._cheating_task, outcome, paper).open()

    def _draw(self) -> None:
        self.catch_up()
        go_on = partial(self.desk.go_to, Step.PANELS)
        if self.view.is_drawn or self.view.flagged or not self.view.is_current:
            go_on()
        else:
            draw_after_asking(self, self.desk, fresh_seed(), go_on)
