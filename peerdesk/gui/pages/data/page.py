"""The Data step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QTabWidget, QWidget

from peerdesk.gui.dialogs.data_entry import ask_for_entry, ask_for_pair
from peerdesk.gui.dialogs.detection import ask_for_detection
from peerdesk.gui.pages.data import columns
from peerdesk.gui.pages.data.fit import FitTab
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.shared_columns import problem_columns, standing_columns
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, share_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.settings import BidValues
from peerdesk.model.wording import counted
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.assigning import set_settings
from peerdesk.workflow.data.editing import remove_entries, set_conflict, set_limit, set_pinned
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.project import Project

_TABS = (
    "Problems",
    "Papers",
    "Reviewers",
    "Bids",
    "Given scores",
    "Conflicts",
    "Pair limits",
    "Pinned pairs",
    "Reviews",
    "Files",
    "Notes",
)
_WHEN_EMPTY = {
    "Papers": "No papers yet.",
    "Reviewers": "No reviewers yet.",
    "Conflicts": "No conflict is declared, and PeerDesk found none. Is that right?",
    "Pair limits": "No pair has a limit of its own, so Q holds for all.",
    "Files": "No file is open.",
}
"""Other tabs hide when they are empty."""


class DataPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Data", "Did it read my files right?")
        self.banner, self.counts, self.tabs = Banner(), label(role="lead", wrap=True), QTabWidget()
        self.tables = {
            name: Table(
                name, whole_rows=name in ("Problems", "Files", "Notes"), when_empty=_WHEN_EMPTY.get(name, "")
            )
            for name in _TABS
        }
        self.bid_boxes = {name: self._bid_box(name) for name in vars(BidValues())}
        self.next_button = button("Next: assign", partial(desk.go_to, "Assign"), primary=True)
        self._shown: tuple[object, ...] = ()
        footers = self._footers()
        for name, table in self.tables.items():
            self.tabs.addTab(boxed(column(table, *filter(None, [footers.get(name)])), 8), name)
        self.fit = FitTab(desk)
        self.tabs.addTab(self.fit, "Fit")
        for name in ("Problems", "Notes"):
            self.tables[name].wrap_rows()
            self.tables[name].row_opened.connect(partial(self._show_cell, name))
        for name in ("Papers", "Reviewers", "Bids", "Given scores"):
            self.tables[name].keep_ids_in_view()
        top = row(self.counts, search_box(*self.tables.values()), grow=self.counts)
        bottom = row(
            button("Add files…", desk.opener.choose_files),
            button("Reload", desk.opener.reload_files),
            button("How the files are read…", desk.opener.show_preview),
            STRETCH,
            self.next_button,
        )
        self.set_body(column(self.banner, top, self.tabs, bottom, grow=self.tabs))

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex([*_TABS, "Fit"].index(name))

    def refresh(self) -> None:
        project, problems = self.desk.project, self.desk.opener.problems
        for name, box in self.bid_boxes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(project.settings.bid_values, name))
        if self._shown == (project.workshop, problems, project.ledger):
            return
        had_problems = not self._shown or bool(self._shown[1])
        self._shown = project.workshop, problems, project.ledger
        self.counts.setText(data_summary(project))
        self.next_button.setEnabled(project.workshop.can_assign)
        self._fill_tables()
        self._say_what_matters()
        if problems or had_problems:
            self.show_tab("Problems" if problems else "Papers")

    def _fill_tables(self) -> None:
        workshop, reading = self.desk.project.workshop, self.desk.project.reading
        contents = {
            "Problems": problem_columns(self.desk.opener.problems, "Problem"),
            "Papers": columns.paper_columns(self.desk),
            "Reviewers": columns.reviewer_columns(self.desk),
            "Bids": columns.grid_columns(self.desk, bids=True),
            "Given scores": columns.grid_columns(self.desk, bids=False),
            "Conflicts": columns.conflict_columns(workshop),
            "Pair limits": columns.limit_columns(self.desk),
            "Pinned pairs": columns.pair_columns(workshop, sorted(workshop.kept)),
            "Reviews": standing_columns(self.desk.project),
            "Files": columns.file_columns(reading.tables),
            "Notes": problem_columns(reading.notes, "Note"),
        }
        for index, name in enumerate(_TABS):
            self.tables[name].fill(*contents[name])
            count = len(contents[name][1])
            self.tabs.setTabVisible(index, bool(count) or name in _WHEN_EMPTY)
            self.tabs.setTabText(index, name if name in ("Bids", "Given scores") else f"{name} ({count:,})")

    def _say_what_matters(self) -> None:
        project, problems = self.desk.project, self.desk.opener.problems
        if problems:
            self.banner.say(
                "error",
                f"Nothing was changed, because of {counted(len(problems), 'problem')}. Mend the files and "
                f"open them again.",
                [("Dismiss", self.desk.opener.dismiss_problems)],
            )
        elif notes := project.reading.notes:
            message = (
                str(notes[0])
                if len(notes) == 1
                else f"There are {len(notes)} notes on how the files were read."
            )
            self.banner.say(
                "caution",
                message,
                [("Show the notes", partial(self.show_tab, "Notes"))] if len(notes) > 1 else [],
            )
        elif not (project.workshop.papers or project.workshop.reviewers):
            self.banner.say(
                "info",
                "Nothing is open yet. Drop files here, or add papers and reviewers below.",
                [("Open files…", self.desk.opener.choose_files)],
            )
        else:
            self.banner.say(
                "info",
                "This is the demo. Every paper, person and bid is invented." if project.is_demo else "",
            )

    def _footers(self) -> dict[str, QLayout]:
        def tools(tab: str, remove: Callable[[], object], hint: str, *first: QWidget) -> QLayout:
            return row(
                *first, self.tables[tab].selection_button("Remove the selected", remove), Hint(hint), STRETCH
            )

        def entries(side: str) -> QLayout:
            add = button(f"Add a {side[:-1]}…", partial(ask_for_entry, self, self.desk, side))
            hint = "Double-click a cell, or press Enter on it, to change it."
            return tools(side.capitalize(), partial(self._remove_entries, side), hint, add)

        def link(tab: str) -> QLayout:
            table = self.tables[tab]
            show = table.selection_button(
                "Show it in the file…", lambda: self._show_cell(tab, table.current_row)
            )
            return row(show, STRETCH)

        values = [
            part
            for name, box in self.bid_boxes.items()
            for part in (label(name.replace("_", " "), buddy=box), box, 8)
        ]
        ask = partial(ask_for_pair, self, self.desk)
        return {
            "Problems": link("Problems"),
            "Papers": entries("papers"),
            "Reviewers": entries("reviewers"),
            "Bids": row(
                Hint("Type yes, maybe, no or conflict. Each stands for this fit:"), 8, *values, STRETCH
            ),
            "Conflicts": tools(
                "Conflicts",
                partial(self._remove_pairs, "Conflicts", "conflicts", partial(set_conflict, reason=None)),
                "A conflict blocks its pair until you remove it.",
                button("What to look for…", partial(ask_for_detection, self, self.desk)),
                button("Add a conflict…", partial(ask, is_conflict=True)),
            ),
            "Pair limits": tools(
                "Pair limits",
                partial(self._remove_pairs, "Pair limits", "limits", partial(set_limit, text="")),
                "A pair's own limit replaces Q.",
                button("Add a limit…", partial(ask, is_conflict=False)),
            ),
            "Pinned pairs": tools(
                "Pinned pairs",
                partial(self._remove_pairs, "Pinned pairs", "kept", partial(set_pinned, pinned=False)),
                "Every draw keeps these. To draw from scratch, remove their file under Files.",
            ),
            "Files": tools("Files", self._remove_file, "The file itself is not touched."),
            "Notes": link("Notes"),
        }

    def _show_cell(self, tab: str, line: int | None) -> None:
        listed = self.desk.opener.problems if tab == "Problems" else self.desk.project.reading.notes
        self.desk.opener.show_preview(None if line is None else listed[line].place)

    def _bid_box(self, name: str) -> QDoubleSpinBox:
        def change(value: float) -> None:
            settings = self.desk.project.settings
            settings = replace(settings, bid_values=replace(settings.bid_values, **{name: value}))
            self.desk.change("Change value of a bid", partial(set_settings, settings=settings))

        box = share_box()
        box.valueChanged.connect(change)
        return box

    def _remove_entries(self, side: str) -> None:
        entries = getattr(self.desk.project.workshop, side)
        if ids := [entries[number].id for number in self.tables[side.capitalize()].selected_rows]:
            self.desk.change(f"Remove {side}", lambda project: remove_entries(project, side, ids))

    def _remove_pairs(self, tab: str, field: str, remove: Callable[[Project, IdPair], Project]) -> None:
        workshop = self.desk.project.workshop
        pairs = sorted(getattr(workshop, field))
        chosen = [workshop.ids_of(pairs[number]) for number in self.tables[tab].selected_rows]
        self.desk.change(f"Remove {tab.lower()}", lambda project: reduce(remove, chosen, project))

    def _remove_file(self) -> None:
        if (selected := self.tables["Files"].current_row) is not None:
            self.desk.opener.remove_file(self.desk.project.reading.tables[selected].sheet.path)
