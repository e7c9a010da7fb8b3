"""The Data step."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.files.notices import NoticeKind
from peerdesk.files.reading import Reading
from peerdesk.gui.pages.data import columns
from peerdesk.gui.pages.data.chairs import ChairsTab
from peerdesk.gui.pages.data.conflicts import ConflictsTab
from peerdesk.gui.pages.data.entries import EntryTools
from peerdesk.gui.pages.data.files import FilesTab
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.paper_pdf import offer_pdfs
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import flagged, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.data.view import DataView, data_view
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step

_MOST_PROBLEMS_SHOWN = 3


class DataPage(ViewPage[DataView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.DATA, "Did it read my files right?")
        self.banner, self.counts, self.tabs = Banner(), label(role="lead", wrap=True), QTabWidget(self.body)
        self.tables = {
            name: Table(name, when_empty=f"No {name.lower()} yet.") for name in ("Papers", "Reviewers")
        }
        self.next_button = button("", lambda: desk.go_to(self._next_step), primary=True)
        self._reading = Reading()
        """The one that was drawn last, to tell when the chair has opened a file."""
        self.files, self.conflicts = FilesTab(desk, lambda: self.view), ConflictsTab(desk)
        self._entry_tools = {
            name: EntryTools(desk, side, self.tables[name])
            for name, side in (("Papers", "paper"), ("Reviewers", "reviewer"))
        }
        offer_pdfs(desk, self.tables["Papers"])
        self._tabs: dict[str, QWidget] = {"Files": self.files}
        for name, table in self.tables.items():
            table.keep_ids_in_view()
            self._tabs[name] = boxed(column(table, self._entry_tools[name].layout), 8)
        self.chairs = ChairsTab(desk)
        self._tabs |= {"Conflicts": self.conflicts, "Chairs": self.chairs}
        for name, tab in self._tabs.items():
            self.tabs.addTab(tab, name)
        self.tabs.currentChanged.connect(
            lambda: self._say_what_matters(self.view) if self.is_up_to_date else None
        )
        top = row(
            self.counts,
            search_box(*self.tables.values(), self.conflicts.entries, self.chairs.table),
            grow=self.counts,
        )
        bottom = row(
            button("Add files…", desk.opener.choose_files),
            button("Reload", desk.opener.reload_files),
            STRETCH,
            self.next_button,
        )
        self.set_body(column(self.banner, top, self.tabs, bottom, grow=self.tabs))

    @property
    def _next_step(self) -> Step:
        """After the draw, it is a file of reviews that brings a chair back here."""
        project = self.view.project
        if project.draw or project.standings:
            return Step.REVIEWS if project.draw else Step.RANKING
        return Step.BIDS if project.workshop.bids is None and project.workshop.scores is None else Step.ASSIGN

    def start_afresh(self) -> None:
        super().start_afresh()
        self._reading = Reading()

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._tabs[name])

    def view_of(self, project: Project, earlier: DataView | None, monitor: Monitor) -> DataView:
        return data_view(project, earlier)

    def draw(self, view: DataView) -> None:
        project, earlier = view.project, self._reading
        self._reading = project.reading
        self.next_button.setText(f"Next: {self._next_step}")
        self.counts.setText(view.summary)
        is_ready = project.workshop.can_assign or project.standings
        allow_unless("" if is_ready else "First add papers and reviewers.", self.next_button)
        self._fill_tabs(view)
        self._say_what_matters(view)
        if self.files.waiting and project.reading is not earlier:
            self.show_tab("Files")
        elif not earlier.tables and self.tabs.currentWidget() is self.files:
            self.show_tab("Papers")
        self.show_body()

    def _fill_tabs(self, view: DataView) -> None:
        workshop = view.project.workshop
        self.tables["Papers"].fill(*columns.paper_columns(self.desk, workshop, view.project.chairs))
        self.tables["Reviewers"].fill(*columns.reviewer_columns(self.desk, workshop))
        for tools in self._entry_tools.values():
            tools.draw(view.project)
        self.files.draw(view)
        self.conflicts.draw(view)
        self.chairs.draw(view.project, view.copy_due)
        people = view.project.chairs.people
        counts = map(len, (view.cards, workshop.papers, workshop.reviewers, workshop.conflicts, people))
        flags = {
            "Files": bool(self.files.waiting),
            "Conflicts": bool(view.to_check),
            "Chairs": bool(view.copy_due),
        }
        for index, (name, count) in enumerate(zip(self._tabs, counts, strict=True)):
            self.tabs.setTabText(index, flagged(f"{name} ({count:,})", flags.get(name, False)))

    def _say_what_matters(self, view: DataView) -> None:
        project, problems = view.project, self.desk.opener.problems
        if problems:
            lines = [str(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
            dismiss = ("Dismiss", self.desk.opener.dismiss_problems)
            self.banner.say("error", "\n".join([*lines, "Nothing was changed."]), [dismiss])
        elif self.files.waiting or (view.to_check and self.tabs.currentWidget() is self.conflicts):
            # The tab says it itself, and needs the room.
            self.banner.hide()
        elif view.to_check:
            message = f"Please check the conflicts of {counted(len(view.to_check), 'reviewer')}."
            self.banner.say("caution", message, [("Show them", partial(self.show_tab, "Conflicts"))])
        elif view.copy_due and self.tabs.currentWidget() is not self.chairs:
            self.banner.say("caution", view.copy_due, [("Go to Chairs", partial(self.show_tab, "Chairs"))])
        elif view.notes:
            first, more = view.notes[0], len(view.notes) - 1
            message = (
                f"{first} There {'is' if more == 1 else 'are'} {counted(more, 'more note')}."
                if more
                else str(first)
            )
            # A note on how a file was read asks for nothing, and the step is done all the same.
            tone = "info" if first.kind is NoticeKind.READING else "caution"
            self.banner.say(tone, message, [("Show the notes", self._show_notes)])
        elif not (project.workshop.papers or project.workshop.reviewers):
            self.banner.say(
                "info",
                "Nothing is open yet. Drop files here, or add papers and reviewers below.",
                [("Open files…", self.desk.opener.choose_files)],
            )
        elif project.is_demo:
            self.banner.say("info", "This is the demo. Every paper, person, bid and review is invented.")
        else:
            self.banner.hide()

    def _show_notes(self) -> None:
        self.show_tab("Files")
        self.files.show_notes()
