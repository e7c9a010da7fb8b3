"""The Assign step."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from peerdesk.gui.dialogs.drawing import ask_for_seed, draw_after_asking
from peerdesk.gui.pages.assign.assigner import Assigner
from peerdesk.gui.pages.assign.cheating import GamingDialog
from peerdesk.gui.pages.assign.controls import AssignControls
from peerdesk.gui.pages.assign.figures import AssignFigures
from peerdesk.gui.pages.assign.metrics import MetricsTable
from peerdesk.gui.pages.assign.presets import PresetCards
from peerdesk.gui.pages.assign.statement import StatementDialog
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.panels.export import ask_to_export_assignment
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, check_box
from peerdesk.gui.widgets.layouts import boxed, column, keep_room_when_hidden, row, scrolling
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.settings import Settings
from peerdesk.model.wording import counted
from peerdesk.workflow.assignment.assigning import apply_fix, fresh_seed, set_settings
from peerdesk.workflow.assignment.checklist import checklist_of, count_flagged
from peerdesk.workflow.assignment.presets import HARD_TO_CHEAT
from peerdesk.workflow.assignment.words import cost_and_gain, protects_little, summary, what_pm_buys
from peerdesk.workflow.data.answering import step_with_questions, why_no_draw
from peerdesk.workflow.project import Outcome, Project
from peerdesk.workflow.steps import Step

_OTHER_CHANCES = "Something has changed since your draw. Your panels stay until you draw again."


class AssignPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.ASSIGN, "How random should the assignment be?")
        self.assigner = Assigner(self, desk.store)
        self.controls, self.figures, self.metrics = AssignControls(), AssignFigures(desk), MetricsTable()
        self.banner, self.summary = Banner(), label(role="lead", wrap=True)
        self.trade, self.presets, self._gaming_task = label(wrap=True), PresetCards(), Task(self)
        # Otherwise the tabs below would jump whenever it gains a line.
        self.trade.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.trade.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._explainers = (
            button("What could a cheat gain?", self._ask_what_is_gained),
            button("Describe the method…", lambda: StatementDialog(self, desk.project).open()),
        )
        self._flagged = 0
        """How many lines of the checklist the chair must see before the first draw."""
        self._checked: Project | None = None
        self.progress = ProgressStrip(self.assigner.task)
        self.draw_button = button("Draw an assignment", self._draw, primary=True)
        self.seed_button = button("Use my own seed…", partial(ask_for_seed, self, desk))
        self.export_button = button("Draw and export…", partial(self._draw, exports=True))
        self._other_chances = label(_OTHER_CHANCES, "muted", wrap=True)
        show_metrics = check_box("Show the metrics")
        self.comparison = label(role="muted", wrap=True)
        details = boxed(column(self.metrics, self.comparison, spacing=2))
        details.hide()
        show_metrics.toggled.connect(details.setVisible)
        for widget in (self.progress, *self._explainers):
            self.header.addWidget(widget)
        side = boxed(
            column(
                scrolling(self.controls),
                self._other_chances,
                self.seed_button,
                self.export_button,
                self.draw_button,
                spacing=4,
            )
        )
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("Spread (PM, exponential form)") + 76)
        save_figure = button("Save figure…", self.figures.save_figure)
        # The corner is only as high as the tabs.
        save_figure.setProperty("bigness", "flat")
        self.figures.setCornerWidget(boxed(row(show_metrics, save_figure), 1))
        self._results = boxed(
            column(
                self.presets,
                2,
                self.summary,
                self.trade,
                self.figures,
                2,
                details,
                grow=self.figures,
                spacing=4,
            )
        )
        keep_room_when_hidden(self._results)
        main = column(self.banner, self._results, grow=self._results)
        self.set_body(row(side, main, grow=main, spacing=18))
        self.controls.changed.connect(self._set_settings)
        self.presets.chosen.connect(
            lambda request: self._set_settings(replace(desk.project.settings, randomness=request))
        )
        self.presets.filled.connect(self._refresh_if_shown)
        self.progress.cancelled.connect(self.assigner.note_stopped)
        self.controls.released.connect(self.refresh)
        self.assigner.wants_a_refresh.connect(self._refresh_if_shown)
        self.assigner.state_changed.connect(self._show_state)

    def refresh(self) -> None:
        project = self.desk.project
        if not project.workshop.can_assign:
            self.assigner.forget()
            self.presets.stop()
            allow_unless("First open your papers and reviewers.", *self._explainers)
            self.show_need_for_files("An assignment needs papers and reviewers. One table of bids is enough.")
            return
        self.show_body()
        self.assigner.update(dragging=self.controls.drag is not None)
        sketch = self.assigner.sketch
        shown = sketch or project.outcome
        self.controls.show_settings(project.settings, project.outcome, sketch)
        self._results.setVisible(shown is not None)
        self.trade.setEnabled(sketch is None)
        if shown and project.outcome:
            self.summary.setText(summary(shown))
            self.trade.setText(self._trade_in_words(project.outcome))
            self.figures.show_outcome(shown, project.draw)
            self.metrics.show_outcome(shown)
            self.comparison.setText(what_pm_buys(project.outcome))
        self._show_state()

    def _trade_in_words(self, outcome: Outcome) -> str:
        hard = self.presets.cards[HARD_TO_CHEAT].preset
        has_a_way_out = hard and hard.request and hard.request != outcome.settings.randomness
        sentences = [cost_and_gain(outcome)]
        if protects_little(outcome) and has_a_way_out:
            sentences.append(
                f'If you worry that somebody will bid for a friend\'s paper, choose "{HARD_TO_CHEAT}".'
            )
        return " ".join(sentences)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._flagged = 0
        self.figures.choose_paper(None)

    def _show_state(self) -> None:
        project, error = self.desk.project, self.assigner.error
        is_current = project.is_current(project.outcome)
        not_ready = "" if is_current else str(error or "The chances are not worked out yet.")
        allow_unless(
            why_no_draw(project) or not_ready, self.draw_button, self.seed_button, self.export_button
        )
        allow_unless(not_ready, *self._explainers)
        self.presets.show_project(project, may_solve=is_current and not self.assigner.is_busy)
        is_drawn = project.is_drawn
        if project.draw:
            self._flagged = 0
            self.draw_button.setText("See the drawn assignment" if is_drawn else "Draw all panels again…")
        else:
            if project.outcome and is_current and self.controls.drag is None and project is not self._checked:
                self._checked = project
                self._flagged = count_flagged(checklist_of(project, project.outcome.plan.instance.similarity))
            self.draw_button.setText("Next: check and draw" if self._flagged else "Draw an assignment")
        self._other_chances.setVisible(project.draw is not None and not is_drawn)
        # Otherwise the draw would go past the checklist, which has this button too.
        self.seed_button.setVisible(not self._flagged)
        self.export_button.setText("Export the assignment…" if is_drawn else "Draw and export…")
        self.export_button.setVisible(is_drawn or (project.draw is None and not self._flagged))
        self.summary.setEnabled(is_current or self.assigner.is_busy)
        if reason := why_no_draw(project):
            step = step_with_questions(project)
            self.banner.say("caution", reason, [(f"Go to {step}", partial(self.desk.go_to, step))])
        elif error:
            fixes = error.fixes if isinstance(error, InfeasibleError) else ()
            actions = [
                (fix.label, partial(self._set_settings, apply_fix(project.settings, fix))) for fix in fixes
            ]
            below = " Below is the last result that worked." if project.outcome else ""
            self.banner.say("error", f"{error}{below}", actions)
        elif not is_current and not self.assigner.is_busy and self.controls.drag is None:
            stale = " What is shown is out of date." if project.outcome else ""
            self.banner.say(
                "caution",
                f"You stopped the calculation.{stale}",
                [("Calculate again", partial(self.assigner.update, again=True))],
            )
        else:
            self._show_notes(project)

    def _show_notes(self, project: Project) -> None:
        notes = " ".join(project.outcome.notes) if project.outcome else ""
        if self._flagged:
            warning = f"Before you draw, please look at {counted(self._flagged, 'point')} on the checklist."
            show = ("Show the checklist", partial(self.desk.go_to, Step.PANELS))
            self.banner.say("caution", f"{warning} {notes}".strip(), [show])
        else:
            self.banner.say("info", notes)

    def _set_settings(self, settings: Settings) -> None:
        self.desk.change("Change settings", partial(set_settings, settings=settings), self.controls.drag)

    def _ask_what_is_gained(self) -> None:
        assert self.desk.project.outcome is not None
        GamingDialog(self, self._gaming_task, self.desk.project.outcome, self.figures.chosen_paper).open()

    def _draw(self, *, exports: bool = False) -> None:
        def go_on() -> None:
            self.desk.go_to(Step.PANELS)
            if exports:
                ask_to_export_assignment(self.desk)

        if self.desk.project.is_drawn or self._flagged:
            go_on()
        else:
            draw_after_asking(self, self.desk, fresh_seed(), go_on)
