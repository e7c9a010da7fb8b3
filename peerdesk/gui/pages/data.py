"""The Data step."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QTabWidget

from peerdesk.gui.desk import Desk
from peerdesk.gui.dialogs.pair_limit import PairLimitDialog
from peerdesk.gui.pages import data_columns as columns
from peerdesk.gui.pages.page import Page
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.basics import STRETCH, boxed, button, column, label, row, share_box
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.model.settings import BidValues
from peerdesk.model.wording import counted
from peerdesk.workflow.describing import data_summary
from peerdesk.workflow.editing import set_limit

_TABS = (
    "Problems",
    "Papers",
    "Reviewers",
    "Bids",
    "Similarity",
    "Conflicts",
    "Pair limits",
    "Kept pairs",
    "Reviews",
    "Files",
    "Notes",
)
_ALWAYS_SHOWN = {"Papers", "Reviewers", "Conflicts", "Pair limits", "Files"}


class DataPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Data", "Did it read my files right?")
        self.banner, self.counts, self.tabs = Banner(), label(role="lead"), QTabWidget()
        self.tables = {name: Table(name, whole_rows=name in ("Problems", "Files", "Notes")) for name in _TABS}
        self.bid_boxes = {name: self._bid_box(name) for name in vars(BidValues())}
        self.next_button = button("Next: assign", partial(desk.go_to, "Assign"), primary=True)
        self._shown: tuple[object, ...] = ()
        footers = self._footers()
        for name, table in self.tables.items():
            self.tabs.addTab(boxed(column(table, *filter(None, [footers.get(name)])), 8), name)
        for name in ("Problems", "Notes"):
            self.tables[name].wrap_rows()
        top = row(self.counts, STRETCH, search_box(*self.tables.values()))
        bottom = row(
            button("Add files…", desk.choose_files),
            button("Reload", desk.reload_files),
            button("How the files are read…", desk.show_preview),
            STRETCH,
            self.next_button,
        )
        self.set_body(column(self.banner, top, self.tabs, bottom, grow=self.tabs))

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex(_TABS.index(name))

    def refresh(self) -> None:
        project, problems = self.desk.project, self.desk.import_problems
        if not (project.reading.tables or problems):
            self.show_need_for_files("Nothing is open yet. Open or drop Excel or CSV files.")
            return
        self.show_body()
        for name, box in self.bid_boxes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(project.settings.bid_values, name))
        if self._shown == (project.workshop, problems):
            return
        had_problems = not self._shown or bool(self._shown[1])
        self._shown = project.workshop, problems
        self.counts.setText(data_summary(project.workshop))
        self.next_button.setEnabled(project.workshop.can_assign)
        self._fill_tables()
        self._say_what_matters()
        if problems or had_problems:
            self.show_tab("Problems" if problems else "Papers")

    def _fill_tables(self) -> None:
        workshop, reading = self.desk.project.workshop, self.desk.project.reading
        contents = {
            "Problems": columns.problem_columns(self.desk.import_problems, "Problem"),
            "Papers": columns.paper_columns(self.desk),
            "Reviewers": columns.reviewer_columns(self.desk),
            "Bids": columns.grid_columns(workshop, bids=True),
            "Similarity": columns.grid_columns(workshop, bids=False),
            "Conflicts": columns.conflict_columns(workshop),
            "Pair limits": columns.limit_columns(self.desk),
            "Kept pairs": columns.pair_columns(workshop, sorted(workshop.kept)),
            "Reviews": columns.review_columns(workshop, workshop.reviews),
            "Files": columns.file_columns(reading.tables),
            "Notes": columns.problem_columns(reading.notes, "Note"),
        }
        for index, name in enumerate(_TABS):
            self.tables[name].fill(*contents[name])
            count = contents[name][1]
            self.tabs.setTabVisible(index, bool(count) or name in _ALWAYS_SHOWN)
            self.tabs.setTabText(index, name if name in ("Bids", "Similarity") else f"{name} ({count:,})")

    def _say_what_matters(self) -> None:
        project, problems = self.desk.project, self.desk.import_problems
        if problems:
            self.banner.say(
                "error",
                f"Nothing was changed, because of {counted(len(problems), 'problem')}. Mend the files and "
                f"open them again.",
                [("Dismiss", self.desk.dismiss_problems)],
            )
        elif notes := project.reading.notes:
            message = (
                str(notes[0])
                if len(notes) == 1
                else f"There are {len(notes)} notes on how the files were read."
            )
            self.banner.say(
                "caution", message, [("Show the notes", partial(self.show_tab, "Notes"))] * (len(notes) > 1)
            )
        else:
            self.banner.say(
                "info", "This is the demo. Every paper, person and bid is invented." * project.is_demo
            )

    def _footers(self) -> dict[str, QLayout]:
        values = [
            part
            for name, box in self.bid_boxes.items()
            for part in (label(name.replace("_", " "), buddy=box), box, 8)
        ]
        limits = label("A pair's own limit replaces Q for that pair.", "muted")
        return {
            "Papers": row(
                label("Double-click under Reviews needed to give a paper its own number.", "muted")
            ),
            "Reviewers": row(
                label("Double-click under Min load or Max load to give a reviewer their own.", "muted")
            ),
            "Bids": row(label("The fit that each answer stands for:", "muted"), 8, *values, STRETCH),
            "Pair limits": row(button("Add a limit…", self._add_limit), limits, STRETCH),
            "Files": row(button("Remove the selected file", self._remove_file), STRETCH),
        }

    def _bid_box(self, name: str) -> QDoubleSpinBox:
        def change(value: float) -> None:
            project = self.desk.project
            values = replace(project.settings.bid_values, **{name: value})
            self.desk.store.set(replace(project, settings=replace(project.settings, bid_values=values)))

        box = share_box()
        box.valueChanged.connect(change)
        return box

    def _add_limit(self) -> None:
        if not self.desk.project.workshop.can_assign:
            return
        dialog = PairLimitDialog(self, self.desk.project.workshop)
        if dialog.exec():
            self.desk.change(lambda project: set_limit(project, dialog.pair, str(dialog.limit.value())))
        dialog.deleteLater()

    def _remove_file(self) -> None:
        if (selected := self.tables["Files"].current_row) is not None:
            self.desk.remove_file(self.desk.project.reading.tables[selected].sheet.path)
