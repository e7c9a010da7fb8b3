"""The Data step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QTabWidget, QWidget

from peerdesk.files.notices import Notice, NoticeKind
from peerdesk.gui.dialogs.data_entry import ask_for_pair
from peerdesk.gui.dialogs.detection import ask_for_detection
from peerdesk.gui.pages.data import columns
from peerdesk.gui.pages.data.declarations import DeclarationsTab
from peerdesk.gui.pages.data.entries import EntryTools
from peerdesk.gui.pages.data.files import FilesTab
from peerdesk.gui.pages.data.fit import FitTab
from peerdesk.gui.pages.data.possible_conflicts import DoubtsTab
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.shared_columns import standing_columns
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, share_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import Hint, flagged, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.settings import BidValues
from peerdesk.model.wording import counted
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.assigning import set_settings
from peerdesk.workflow.data.editing import set_conflict, set_limit, set_pinned
from peerdesk.workflow.data.possible_conflicts import unmatched_declarations
from peerdesk.workflow.data.warnings import notes_about
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step

_TABLES = (
    "Papers",
    "Reviewers",
    "Bids",
    "Given scores",
    "Conflicts",
    "Pair limits",
    "Pinned pairs",
    "Reviews",
)
_MOST_PROBLEMS_SHOWN = 3
_WHEN_EMPTY = {
    "Papers": "No papers yet.",
    "Reviewers": "No reviewers yet.",
    "Conflicts": "Nobody declared a conflict, and PeerDesk found no certain one. Is that right?",
    "Pair limits": "No pair has a limit of its own, so Q applies to all pairs.",
}
"""Other tabs hide when they are empty."""


class DataPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.DATA, "Did it read my files right?")
        self.banner, self.counts, self.tabs = Banner(), label(role="lead", wrap=True), QTabWidget()
        self.tables = {name: Table(name, when_empty=_WHEN_EMPTY.get(name, "")) for name in _TABLES}
        self.bid_boxes = {name: self._bid_box(name) for name in vars(BidValues())}
        self.next_button = button("", lambda: desk.go_to(self._next_step), primary=True)
        self._shown: tuple[Any, ...] = ()
        self._notes: list[Notice] = []
        self.files, self.fit = FilesTab(desk), FitTab(desk)
        self.doubts, self.declarations = DoubtsTab(desk), DeclarationsTab(desk)
        self._entry_tools = {
            name: EntryTools(desk, side, self.tables[name])
            for name, side in (("Papers", "paper"), ("Reviewers", "reviewer"))
        }
        footers = self._footers()
        self._tabs: dict[str, QWidget] = {"Files": self.files}
        for name, table in self.tables.items():
            self._tabs[name] = boxed(column(table, footers[name]) if name in footers else column(table), 8)
            if name == "Conflicts":
                self._tabs |= {"Possible conflicts": self.doubts, "Declarations": self.declarations}
        self._tabs |= {"Fit": self.fit}
        for name, tab in self._tabs.items():
            self.tabs.addTab(tab, name)
        for name in ("Papers", "Reviewers", "Bids", "Given scores"):
            self.tables[name].keep_ids_in_view()
        top = row(
            self.counts,
            search_box(*self.tables.values(), self.doubts.causes, self.declarations.table),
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
        project = self.desk.project
        return Step.REVIEWS if project.draw else Step.RANKING if project.standings else Step.ASSIGN

    def start_afresh(self) -> None:
        super().start_afresh()
        self._shown = ()

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._tabs[name])

    def refresh(self) -> None:
        project, problems = self.desk.project, self.desk.opener.problems
        for name, box in self.bid_boxes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(project.settings.bid_values, name))
        self.next_button.setText(f"Next: {self._next_step}")
        shown = project.reading, project.workshop, problems, project.ledger, project.settings.rules
        if self._shown == shown:
            return
        is_first = not (self._shown and self._shown[0].tables)
        is_read_anew = not self._shown or self._shown[0] is not project.reading
        self._shown = shown
        self._notes = notes_about(project)
        self.counts.setText(data_summary(project))
        is_ready = project.workshop.can_assign or project.standings
        allow_unless("" if is_ready else "First add papers and reviewers.", self.next_button)
        self._fill_tabs()
        self._say_what_matters()
        if self.files.waiting and is_read_anew:
            self.show_tab("Files")
        elif is_first and self.tabs.currentWidget() is self.files:
            self.show_tab("Papers")

    def _fill_tabs(self) -> None:
        workshop, reading = self.desk.project.workshop, self.desk.project.reading
        contents = {
            "Papers": columns.paper_columns(self.desk),
            "Reviewers": columns.reviewer_columns(self.desk),
            "Bids": columns.grid_columns(self.desk, bids=True),
            "Given scores": columns.grid_columns(self.desk, bids=False),
            "Conflicts": columns.conflict_columns(workshop),
            "Pair limits": columns.limit_columns(self.desk),
            "Pinned pairs": columns.pair_columns(workshop, sorted(workshop.kept)),
            "Reviews": standing_columns(self.desk.project),
        }
        counts = {"Papers": len(workshop.papers), "Reviewers": len(workshop.reviewers)}
        for name, (shown, keys) in contents.items():
            self.tables[name].fill(shown, keys)
            self._title_tab(name, counts.get(name, len(keys)), is_shown=bool(keys) or name in _WHEN_EMPTY)
        for tools in self._entry_tools.values():
            tools.refresh()
        self.files.show_tables(reading.tables, [*reading.questions, *self._notes])
        self.doubts.show_doubts()
        self.declarations.show_declarations()
        declared = len(self.declarations.declarations)
        self._title_tab("Possible conflicts", self.doubts.open_count, is_shown=bool(self.doubts.doubts))
        has_unmatched = bool(unmatched_declarations(self.desk.project))
        self._title_tab("Declarations", declared, is_shown=bool(declared), is_flagged=has_unmatched)
        self._title_tab("Files", len(reading.tables), is_shown=True, is_flagged=bool(self.files.waiting))

    def _title_tab(self, name: str, count: int, *, is_shown: bool, is_flagged: bool = False) -> None:
        index = self.tabs.indexOf(self._tabs[name])
        self.tabs.setTabVisible(index, is_shown)
        title = name if name in ("Bids", "Given scores") else f"{name} ({count:,})"
        self.tabs.setTabText(index, flagged(title, is_flagged))

    def _say_what_matters(self) -> None:
        project, problems = self.desk.project, self.desk.opener.problems
        if problems:
            lines = [str(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
            dismiss = ("Dismiss", self.desk.opener.dismiss_problems)
            self.banner.say("error", "\n".join([*lines, "Nothing was changed."]), [dismiss])
        elif self.files.waiting:
            # The cards say it themselves, and need the room.
            self.banner.hide()
        elif count := self.doubts.open_count:
            message = f"PeerDesk is not sure about {counted(count, 'possible conflict')}. Please check."
            self.banner.say("caution", message, [("Show them", partial(self.show_tab, "Possible conflicts"))])
        elif count := len(unmatched_declarations(project)):
            message = f"PeerDesk could not match {counted(count, 'declared conflict')} to any paper."
            self.banner.say(
                "caution", message, [("Show the declarations", partial(self.show_tab, "Declarations"))]
            )
        elif self._notes:
            first, more = self._notes[0], len(self._notes) - 1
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

    def _footers(self) -> dict[str, QLayout]:
        def tools(tab: str, remove: Callable[[], object], hint: str, *first: QWidget) -> QLayout:
            return row(
                *first,
                self.tables[tab].selection_button("Remove the selected rows", remove),
                Hint(hint),
                STRETCH,
            )

        values = [
            part
            for name, box in self.bid_boxes.items()
            for part in (label(name.replace("_", " "), buddy=box), box, 8)
        ]
        ask = partial(ask_for_pair, self, self.desk)
        return {
            **{name: each.layout for name, each in self._entry_tools.items()},
            "Bids": row(
                Hint("Type yes, maybe, no or conflict. Each bid has this value for the fit:"),
                8,
                *values,
                STRETCH,
            ),
            "Conflicts": tools(
                "Conflicts",
                partial(self._remove_pairs, "Conflicts", partial(set_conflict, reason=None)),
                "A reviewer never gets a paper with which they have a conflict.",
                button("Conflicts to look for…", partial(ask_for_detection, self, self.desk)),
                button("Add a conflict…", partial(ask, is_conflict=True)),
            ),
            "Pair limits": tools(
                "Pair limits",
                partial(self._remove_pairs, "Pair limits", partial(set_limit, text="")),
                "A pair's own limit replaces Q.",
                button("Add a limit…", partial(ask, is_conflict=False)),
            ),
            "Pinned pairs": tools(
                "Pinned pairs",
                partial(self._remove_pairs, "Pinned pairs", partial(set_pinned, pinned=False)),
                "Every draw keeps these pairs. If they came from a file, you can remove it under Files.",
            ),
        }

    def _show_notes(self) -> None:
        self.show_tab("Files")
        self.files.show_notes()

    def _bid_box(self, name: str) -> QDoubleSpinBox:
        def change(value: float) -> None:
            settings = self.desk.project.settings
            settings = replace(settings, bid_values=replace(settings.bid_values, **{name: value}))
            self.desk.change("Change value of a bid", partial(set_settings, settings=settings))

        box = share_box()
        box.valueChanged.connect(change)
        return box

    def _remove_pairs(self, tab: str, remove: Callable[[Project, IdPair], Project]) -> None:
        chosen = self.tables[tab].selected_keys
        self.desk.change(f"Remove {tab.lower()}", lambda project: reduce(remove, chosen, project))
