"""The Decisions step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt

from peerdesk.gui.dialogs import files
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.round_settings import ask_for_round_settings
from peerdesk.gui.pages.decisions.columns import case_columns
from peerdesk.gui.pages.decisions.exports import EXPORTS, read_back
from peerdesk.gui.pages.decisions.letters import LettersDialog
from peerdesk.gui.pages.decisions.meeting import MeetingDialog
from peerdesk.gui.pages.decisions.places import ask_for_places
from peerdesk.gui.pages.page import Page
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete
from peerdesk.workflow.decisions.agenda import (
    Case,
    agenda_of,
    cases,
    decide_off_the_agenda,
    set_agenda_length,
    what_was_decided,
)
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.decisions.places import running_counts
from peerdesk.workflow.project import Export
from peerdesk.workflow.ranking.choosing import set_places
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.reviews.review_status import held_notes
from peerdesk.workflow.stale_exports import why_out_of_date
from peerdesk.workflow.steps import Step

_OFF_THE_AGENDA = (
    "This accepts the papers above the acceptance line, and rejects those below it. It skips a paper that "
    "is on the agenda, is tied at the line, is missing a review, or has a review with a possible conflict."
)
_AFTER_THE_MEETING = (
    "The meeting has ended. This step shows the rank and your private note for every paper, so first make "
    "sure that nobody else can see your screen."
)


class DecisionsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.DECISIONS, "Who is in?")
        self._ranker, self._cases = desk.ranker, list[Case]()
        self._dialog: Dialog | None = None
        self._letters_task = Task(self)
        self.banner, self.summary, self.counts = Banner(), label(role="lead", wrap=True), label(wrap=True)
        self.table = Table("Decisions", whole_rows=True)
        self.places, self.agenda_length, self.decision = (
            count_box(1, 99_999),
            count_box(0, 99_999),
            choice_box(),
        )
        self.export_target = choice_box([(name, name) for name in EXPORTS], next(iter(EXPORTS)))
        self.export_target.setAccessibleName("What to export")
        self.header.addWidget(ProgressStrip(self._ranker.task))
        self.header.addWidget(button("Workshop settings…", partial(ask_for_round_settings, self, desk)))
        self.meeting_button = button("Start the meeting…", lambda: self._meet(agenda_of(self._cases)))
        the_rest = button("Decide the others by rank", self._decide_the_rest)
        the_rest.setToolTip(tooltip(_OFF_THE_AGENDA))
        planning = row(
            label("Papers to accept", buddy=self.places),
            self.places,
            button("Limits…", partial(ask_for_places, self, desk)),
            16,
            label("Papers on the agenda", buddy=self.agenda_length),
            self.agenda_length,
            self.meeting_button,
            STRETCH,
            the_rest,
        )
        on_selection = self.table.selection_button
        deciding = row(
            label("Decision", buddy=self.decision),
            self.decision,
            on_selection("Apply to the selected papers", self._decide_selected),
            on_selection("Discuss them…", lambda: self._meet(self._selected)),
            STRETCH,
            button("Read a filled-in meeting sheet…", lambda: read_back(desk, files.ask_to_open(self))),
        )
        letters = button("Letters…", self._open_letters, primary=True)
        exports = row(self.export_target, button("Export…", self._export), STRETCH, letters)
        top = row(column(self.summary, self.counts, spacing=2), STRETCH, search_box(self.table))
        top.setStretch(0, 100)
        self.set_body(column(self.banner, top, planning, self.table, deciding, exports, grow=self.table))
        self.places.valueChanged.connect(
            lambda count: desk.change("Change papers to accept", partial(set_places, places=count))
        )
        self.agenda_length.valueChanged.connect(
            lambda length: desk.change("Change agenda", partial(set_agenda_length, length=length))
        )
        self.table.row_opened.connect(lambda: self.decision.setFocus(Qt.FocusReason.ShortcutFocusReason))
        self._ranker.changed.connect(self._show)

    @property
    def _selected(self) -> list[Case]:
        return [self._cases[line] for line in self.table.selected_rows]

    def refresh(self) -> None:
        self._ranker.update()
        self._show()

    def start_afresh(self) -> None:
        super().start_afresh()
        self._dialog = None

    def take_dropped(self, paths: Sequence[Path]) -> None:
        if self.need and not self._dialog:
            super().take_dropped(paths)
        else:
            read_back(self.desk, paths)

    def _show(self) -> None:
        project, ranker, ranking = self.desk.project, self._ranker, self._ranker.current
        if not self.isVisible() or self._dialog:
            return
        if not ranker.has_reviews:
            self.show_need_for_reviews("Decisions need reviews.", Step.DECISIONS)
            return
        if ranking is None:
            if not ranker.task.busy:
                way = ("Go to Ranking", partial(self.desk.go_to, Step.RANKING))
                self.show_need("The ranking is not ready. The Ranking step says why.", way)
            return
        self.show_body()
        self._cases = cases(project, ranking)
        agenda, labels = agenda_of(self._cases), project.round.settings.labels
        choices = [*((text, text) for text in labels), ("Undecided", "")]
        fill_choices(self.decision, choices, dict(choices).get(self.decision.currentText(), labels[0]))
        for box, value in ((self.places, ranking.places), (self.agenda_length, len(agenda))):
            with QSignalBlocker(box):
                box.setValue(value)
        allow_unless("" if agenda else "First put some papers on the agenda.", self.meeting_button)
        undecided, to_discuss = (
            sum(not case.decision.label for case in each) for each in (self._cases, agenda)
        )
        self.summary.setText(
            f"Still to decide: {counted(undecided, 'paper')} ({to_discuss:,} on the agenda)."
            if undecided
            else "Every paper has a decision."
        )
        self.counts.setText(" · ".join(map(str, running_counts(project, ranking.places))))
        self._say_what_matters(ranking)
        self.table.fill(*case_columns(self.desk, self._cases))

    def _say_what_matters(self, ranking: Ranking) -> None:
        project = self.desk.project
        exports = why_out_of_date(project, Export.DECISIONS, Export.LETTERS)
        if incomplete := why_incomplete(project):
            message, step = incomplete[0], step_with_questions(project)
        elif outdated := [
            project.workshop.paper_phrase(case.paper) for case in self._cases if case.is_outdated
        ]:
            advice = "To keep a decision, select the paper and apply the same decision again."
            self.banner.say(
                "caution", f"Grades have changed since you decided on {listed(outdated, 2)}. {advice}"
            )
            return
        elif not project.ledger.grading.chosen.is_confirmed:
            message, step = f"{ranking.scale} Confirm this on the Ranking step.", Step.RANKING
        elif held := held_notes(project.standings, project.workshop):
            message, step = " ".join(held), Step.REVIEWS
        else:
            written = "You have written the letters." if Export.LETTERS in project.exports else ""
            self.banner.say("caution" if exports else "info", exports or written)
            return
        way = (f"Go to {step}", partial(self.desk.go_to, step))
        self.banner.say("caution", f"{exports} {message}".strip(), [way])

    def _meet(self, chosen: list[Case]) -> None:
        if self._ranker.current and chosen:
            # The window may show beside the meeting, on the same projector.
            self.show_need("The meeting is open in its own window.")
            self._open(MeetingDialog(self, self.desk, self._ranker.current, chosen), self._end_meeting)

    def _end_meeting(self) -> None:
        self.show_need(_AFTER_THE_MEETING, ("Show all papers", self._resume))

    def _open(self, dialog: Dialog, then: Callable[[], None]) -> None:
        """The step waits while it is open, since each key in the dialog is an edit."""
        self._dialog = dialog
        dialog.finished.connect(then)
        dialog.open()

    def _resume(self) -> None:
        self._dialog = None
        self.refresh()

    def _decide_the_rest(self) -> None:
        if ranking := self._ranker.current:
            self.desk.editing_task.finish()
            before = self.desk.project
            try:
                self.desk.apply("Decide by rank", partial(decide_off_the_agenda, ranking=ranking))
            except InputError as error:
                self.desk.show_error(error)
            else:
                self.desk.banner.report("info", what_was_decided(before, self.desk.project, ranking))

    def _decide_selected(self) -> None:
        papers = [case.paper for case in self._selected]
        self.desk.change("Set decision", partial(decide, papers=papers, label=self.decision.currentData()))

    def _open_letters(self) -> None:
        ranking = self._ranker.latest
        counts = running_counts(self.desk.project, ranking.places) if ranking else []
        overfull = [count for count in counts if count.is_overfull]
        self._open(LettersDialog(self, self.desk, self._letters_task, overfull), self._resume)

    def _export(self) -> None:
        if ranking := self._ranker.current:
            EXPORTS[self.export_target.currentData()](self.desk, ranking)
