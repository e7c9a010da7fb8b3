"""The Reviews step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QTabWidget

from peerdesk.gui.dialogs import files
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.dialogs.messages import MessagesDialog
from peerdesk.gui.dialogs.round_settings import ask_for_round_settings
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.reviews.columns import arrival_columns, paper_tallies, reviewer_tallies
from peerdesk.gui.pages.shared_columns import standing_columns
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.wording import counted
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.panels.panels import sound_panels
from peerdesk.workflow.reviews.chasing import SeatState, reviews_off_the_panels, tallies
from peerdesk.workflow.reviews.collecting import ReturnedFile, collect, read_returned
from peerdesk.workflow.reviews.excluding import admit, exclude, standing_of
from peerdesk.workflow.reviews.packets import write_bidding_sheets, write_packets

_TABS = {
    "By reviewer": "",
    "By paper": "",
    "Reviews": "No review has come in yet.",
    "Collected files": "Drop returned sheets on this step. What became of each is listed here.",
}
"""With what each says when it is empty."""


class ReviewsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Reviews", "Who still owes me?")
        self._task, self._waiting = Task(self), list[Path]()
        self._pdf_folder: Path | None = None
        self.summary, self.tabs = label(role="lead", wrap=True), QTabWidget()
        self.banner = Banner()
        self.tables = {name: Table(name, whole_rows=True, when_empty=text) for name, text in _TABS.items()}
        self.tables["Collected files"].wrap_rows()
        on_selection = self.tables["Reviews"].selection_button
        tools = row(
            on_selection("Let the selected count", partial(self._with_review, self._admit)),
            on_selection("Exclude the selected…", partial(self._with_review, self._exclude)),
            STRETCH,
        )
        for name, table in self.tables.items():
            layout = column(table, tools) if name == "Reviews" else column(table)
            self.tabs.addTab(boxed(layout, 8), name)
        self.header.addWidget(ProgressStrip(self._task))
        self.header.addWidget(button("The round…", partial(ask_for_round_settings, self, desk)))
        self._pdf_button = button("Include PDFs…", self._choose_pdfs)
        ways = row(
            label("Send out", "heading"),
            button("Bidding sheets…", self._write_bidding_sheets),
            button("Review packets…", self._write_packets),
            self._pdf_button,
            button("Messages…", self._write_messages),
            STRETCH,
            Hint("Drop returned sheets here, or"),
            button("Collect sheets…", lambda: self._take(files.ask_to_open(self))),
            button("Collect a folder…", self._choose_returned, primary=True),
        )
        top = row(self.summary, search_box(*self.tables.values()), grow=self.summary)
        self.set_body(column(self.banner, top, self.tabs, ways, grow=self.tabs))

    def start_afresh(self) -> None:
        super().start_afresh()
        self._task.cancel()
        self._use_pdfs(None)
        self.tables["Collected files"].fill([], ())

    def refresh(self) -> None:
        project, workshop = self.desk.project, self.desk.project.workshop
        if not workshop.can_assign:
            self.show_need_for_files("Sheets for reviewers need papers and reviewers.")
            return
        self.show_body()
        by_paper, by_reviewer = tallies(project)
        self.tables["By reviewer"].fill(*reviewer_tallies(workshop, by_reviewer))
        self.tables["By paper"].fill(*paper_tallies(workshop, by_paper))
        self.tables["Reviews"].fill(*standing_columns(project))
        totals = {state: sum(len(tally[state]) for tally in by_paper) for state in SeatState}
        received = sum(review.grade is not None for review in project.reviews)
        parts = [f"{counted(received, 'review')} in"]
        if project.draw:
            parts.append(f"{totals[SeatState.MISSING]:,} missing")
        if totals[SeatState.ABSTAINED]:
            parts.append(f"{totals[SeatState.ABSTAINED]:,} abstained")
        if held := sum(each.status.is_held for each in project.standings):
            parts.append(f"{held:,} held for you")
        self.summary.setText(f"{', '.join(parts)}.")
        self._say_what_matters()

    def _say_what_matters(self) -> None:
        project = self.desk.project
        if not project.draw:
            message = "Bidding sheets can go out now. Review packets and reminders need drawn panels."
            self.banner.say("info", message, [("Go to Assign", partial(self.desk.go_to, "Assign"))])
        elif strays := len(reviews_off_the_panels(project)):
            cause = " The demo's reviews were invented before your draw." if project.is_demo else ""
            self.banner.say(
                "info", f"{counted(strays, 'review')} came from outside the paper's panel.{cause}"
            )
        else:
            self.banner.hide()

    def _write_bidding_sheets(self) -> None:
        write = partial(write_bidding_sheets, self.desk.project)
        self.desk.exporter.save_folder("Choose where the folder of bidding sheets goes", write)

    def _write_packets(self) -> None:
        try:
            sound_panels(self.desk.project)
        except InputError as error:
            self.desk.show_error(error)
        else:
            write = partial(write_packets, self.desk.project, self._pdf_folder)
            self.desk.exporter.save_folder("Choose where the folder of review packets goes", write)

    def _write_messages(self) -> None:
        kinds = (
            ("reviewing", "reminder", "bidding")
            if self.desk.project.draw
            else ("bidding", "reviewing", "reminder")
        )
        MessagesDialog(self, self.desk, kinds, self._pdf_folder).open()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        if self.need:
            super().take_dropped(paths)
        else:
            self._take(paths)

    def _take(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        self._waiting = [*self._waiting, *paths] if self._task.busy else list(paths)
        self._task.start(partial(read_returned, self._waiting), self._collect, self.desk.show_error)

    def _collect(self, returned: list[ReturnedFile]) -> None:
        project, arrivals = collect(self.desk.project, returned)
        self.desk.apply("Collect sheets", lambda _: project)
        self.tables["Collected files"].fill(*arrival_columns(arrivals))
        self.tabs.setCurrentIndex(list(_TABS).index("Collected files"))

    def _choose_returned(self) -> None:
        if folder := files.ask_for_folder(self, "Choose the folder of returned sheets"):
            self._take([folder])

    def _choose_pdfs(self) -> None:
        self._use_pdfs(
            None if self._pdf_folder else files.ask_for_folder(self, "Choose the folder of the papers' PDFs")
        )

    def _use_pdfs(self, folder: Path | None) -> None:
        self._pdf_folder = folder
        self._pdf_button.setText("Leave out the PDFs" if folder else "Include PDFs…")

    def _with_review(self, act: Callable[[IdPair], None]) -> None:
        chosen, standings = self.tables["Reviews"].current_row, self.desk.project.standings
        if chosen is None or not standings[chosen].review.reviewer:
            self.desk.banner.report("caution", "Select a review whose reviewer is named.")
        else:
            act(standings[chosen].entry.ids)

    def _admit(self, ids: IdPair) -> None:
        before = self.desk.project
        self.desk.change("Count review", partial(admit, ids=ids))
        standing = standing_of(self.desk.project, ids)
        if standing.status.is_held and self.desk.project is not before:
            again = ("Let it count anyway", partial(self._admit, ids))
            self.desk.banner.report("caution", f"This review is still {standing.words}.", [again])
        elif standing.status is Status.COUNTS and self.desk.project is before:
            self.desk.banner.report("info", "This review already counts.")

    def _exclude(self, ids: IdPair) -> None:
        reason, hint = (
            QLineEdit(),
            label("It stops counting, and its seat opens for a repair on the Panels step."),
        )
        FormDialog(
            self,
            "Exclude the review",
            [("", hint), ("Reason", reason)],
            lambda: self.desk.apply("Exclude review", partial(exclude, ids=ids, reason=reason.text())),
            "Exclude",
        ).open()
