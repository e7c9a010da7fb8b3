"""The Decisions step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from peerdesk.gui.dialogs import files, question
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.dialogs.round_settings import ask_for_round_settings
from peerdesk.gui.pages.decisions.by_rank import ByRankDialog
from peerdesk.gui.pages.decisions.columns import case_columns
from peerdesk.gui.pages.decisions.exports import EXPORTS, read_back
from peerdesk.gui.pages.decisions.meeting import MeetingDialog
from peerdesk.gui.pages.decisions.places import PlacesTable, ask_for_places
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.paper_pdf import offer_pdfs
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, check_box, choice_box, count_box, fill_choices, show_number
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row, scrolling
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import shortened
from peerdesk.workflow.data.editing import set_withdrawn
from peerdesk.workflow.decisions.agenda import Case, set_agenda_length
from peerdesk.workflow.decisions.by_rank import proposals
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.decisions.submissions import available_columns, show_columns
from peerdesk.workflow.decisions.view import DecisionsView, decisions_view
from peerdesk.workflow.decisions.waiting_list import Offer, answer_offer
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import set_places
from peerdesk.workflow.steps import Step

_ABOUT_THE_COLUMNS = (
    "Tick the columns of your submissions that you want to see in this list. The meeting shows them too, so "
    "everybody in the room can read them."
)
_AFTER_THE_MEETING = (
    "The meeting has ended. This step shows the rank and your private note for every paper, so first make "
    "sure that nobody else can see your screen."
)


class DecisionsPage(ViewPage[DecisionsView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.DECISIONS, "Who is in?")
        self._ranker = desk.ranker
        self._dialog: Dialog | None = None
        self._dialogs_task = Task(self)
        """It is the page's, since its worker may outlive a dialog."""
        self.banner, self.summary, self.counts = Banner(), label(role="lead", wrap=True), PlacesTable()
        self.table = Table("Decisions", whole_rows=True)
        self.places, self.agenda_length, self.decision = (
            count_box(1, 99_999),
            count_box(0, 99_999),
            choice_box(),
        )
        self.export_target = choice_box([(name, name) for name in EXPORTS], next(iter(EXPORTS)))
        self.export_target.setAccessibleName("What to export")
        self.header.addWidget(button("Workshop settings…", partial(ask_for_round_settings, self, desk)))
        self.meeting_button = button("Start the meeting…", lambda: self._meet(lambda: self.view.agenda))
        planning = row(
            label("Papers to accept", buddy=self.places),
            self.places,
            button("Limits…", partial(ask_for_places, self, desk)),
            16,
            label("Papers on the agenda", buddy=self.agenda_length),
            self.agenda_length,
            self.meeting_button,
            STRETCH,
        )
        on_selection = self.table.selection_button
        deciding = row(
            label("Decision", buddy=self.decision),
            self.decision,
            on_selection("Apply to the selected papers", self._decide_selected),
            on_selection("Open them in the meeting…", lambda: self._meet(lambda: self._selected)),
            on_selection("Withdraw", self._withdraw),
            STRETCH,
            button("Decide the others by rank…", self._decide_the_rest),
        )
        letters = button("Next: Mail", partial(desk.go_to, Step.MAIL), primary=True)
        read = button("Read a filled-in meeting sheet…", lambda: read_back(desk, files.ask_to_open(self)))
        exports = row(self.export_target, button("Export…", self._export), read, STRETCH, letters)
        self.header.insertWidget(self.header.count() - 1, search_box(self.table))
        self.header.insertWidget(self.header.count() - 1, button("Columns…", self._choose_columns))
        left = column(self.summary, STRETCH, planning)
        top = row(left, self.counts, grow=left)
        self.set_body(column(self.banner, top, self.table, deciding, exports, grow=self.table))
        self.places.valueChanged.connect(
            lambda count: desk.change("Change papers to accept", partial(set_places, places=count))
        )
        self.agenda_length.valueChanged.connect(
            lambda length: desk.change("Change agenda", partial(set_agenda_length, length=length))
        )
        offer_pdfs(desk, self.table)
        self.table.row_opened.connect(lambda: self.decision.setFocus(Qt.FocusReason.ShortcutFocusReason))

    @property
    def _selected(self) -> list[Case]:
        return [self.view.cases[line] for line in self.table.selected_rows]

    def refresh(self) -> None:
        if not self._dialog:
            super().refresh()

    def start_afresh(self) -> None:
        super().start_afresh()
        self._dialog = None

    def take_dropped(self, paths: Sequence[Path]) -> None:
        if self.need and not self._dialog:
            super().take_dropped(paths)
        else:
            read_back(self.desk, paths)

    def view_of(self, project: Project, earlier: DecisionsView | None, monitor: Monitor) -> DecisionsView:
        return decisions_view(project, self._ranker, monitor)

    def draw(self, view: DecisionsView) -> None:
        if not view.has_grades:
            self.show_need_for_reviews("Decisions need reviews.", Step.DECISIONS, view.project)
            return
        if view.ranking is None:
            way = ("Go to Ranking", partial(self.desk.go_to, Step.RANKING))
            self.show_need("The ranking is not ready. The Ranking step says why.", way)
            return
        labels = view.project.round.settings.labels
        choices = [*((text, text) for text in labels), ("Undecided", "")]
        fill_choices(self.decision, choices, dict(choices).get(self.decision.currentText(), labels[0]))
        for box, value in ((self.places, view.ranking.places), (self.agenda_length, len(view.agenda))):
            show_number(box, value)
        allow_unless("" if view.agenda else "First put some papers on the agenda.", self.meeting_button)
        self.summary.setText(view.summary)
        self.counts.show_counts(view.counts)
        if offer := view.offer:
            ways = [
                (f"Accept it as {each}" if len(offer.labels) > 1 else "Accept it", each)
                for each in offer.labels
            ]
            actions = [
                (text, partial(self._answer, offer, each))
                for text, each in (*ways, ("Leave the place free", ""))
            ]
            self.banner.say("caution", offer.words, actions)
        elif view.warning:
            step = view.step_to_mend_it
            self.banner.say(
                "caution", view.warning, [(f"Go to {step}", partial(self.desk.go_to, step))] if step else []
            )
        else:
            self.banner.hide()
        self.table.fill(*case_columns(self.desk, view))
        self.show_body()

    def _meet(self, cases: Callable[[], Sequence[Case]]) -> None:
        self.catch_up()
        if not self.need and (chosen := cases()):
            # The window may show beside the meeting, on the same projector.
            self.show_need("The meeting is open in its own window.")
            # The step waits while it is open, since each key in the dialog is an edit.
            self._dialog = MeetingDialog(self, self.desk, self._dialogs_task, self.view, chosen)
            self._dialog.finished.connect(self._end_meeting)
            self._dialog.open()

    def _end_meeting(self) -> None:
        self.show_need(_AFTER_THE_MEETING, ("Show all papers", self._resume))

    def _resume(self) -> None:
        self._dialog = None
        self.refresh()

    def _decide_the_rest(self) -> None:
        self.catch_up()
        view = self.view
        if ranking := view.ranking:
            self._dialogs_task.start(
                lambda _: proposals(view.project, ranking),
                lambda proposed: ByRankDialog(self, self.desk, view, proposed).open(),
                self.desk.show_error,
            )

    def _choose_columns(self) -> None:
        project = self.desk.project
        boxes = {
            header: check_box(shortened(header, 90), header in project.round.shown_columns)
            for header in available_columns(project)
        }

        def accept() -> None:
            ticked = [header for header, box in boxes.items() if box.isChecked()]
            self.desk.apply("Choose columns", partial(show_columns, headers=ticked))

        advice = label(_ABOUT_THE_COLUMNS if boxes else "Your submissions have no other columns.", wrap=True)
        FormDialog(
            self, "Columns", [("", advice), ("", scrolling(boxed(column(*boxes.values(), STRETCH))))], accept
        ).open()

    def _withdraw(self) -> None:
        papers = self.table.selected_keys
        names = self.desk.project.workshop.papers_phrase(papers, 5)
        if question.confirm(self, f"Withdraw {names}? You can take this back on the Data step.", "Withdraw"):
            self.desk.change_slowly("Withdraw", partial(set_withdrawn, side="papers", ids=papers))

    def _answer(self, offer: Offer, label: str) -> None:
        self.desk.change(
            "Fill free place" if label else "Leave place free",
            partial(answer_offer, offer=offer, label=label),
        )
        if label:
            way = ("Go to Mail", partial(self.desk.go_to, Step.MAIL))
            self.desk.banner.report("info", "The letter to its authors is on the Mail step.", [way])

    def _decide_selected(self) -> None:
        papers = [case.paper for case in self._selected]
        self.desk.change("Set decision", partial(decide, papers=papers, label=self.decision.currentData()))

    def _export(self) -> None:
        # A report must not have one project's decisions beside another's ranking.
        self.catch_up()
        if ranking := self.view.ranking:
            EXPORTS[self.export_target.currentData()](self.desk, ranking)
