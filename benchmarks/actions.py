"""What a chair does in a whole round, one action at a time, through the window's own controls."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QLineEdit, QPushButton, QWidget

from benchmarks.conference import write_conference, write_reviews
from peerdesk.gui.loading_ahead import load_ahead
from peerdesk.gui.window import MainWindow

Actions = Iterator[tuple[str, Callable[[], object]]]


class Chair:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window, self.desk, self.folder = window, window.desk, folder

    @property
    def page(self):
        return self.window.page(self.window.step)

    @property
    def dialog(self):
        return next(each for each in self.window.findChildren(QDialog) if each.isVisible())

    def click(self, start: str) -> None:
        """A file dialog that it opens is answered at once."""
        buttons = self.window.findChildren(QPushButton)
        shown = [each for each in buttons if each.isVisible()]
        found = next((each for each in shown if each.text().startswith(start)), None)
        assert found, f"No button starts with {start!r}: {[each.text() for each in shown]}"
        assert found.isEnabled(), start
        self.answering(found.click)

    def answering(self, action: Callable[[], object]) -> None:
        name = self.folder / f"saved {len(list(self.folder.iterdir()))}"
        with (
            patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(name), "")),
            patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(self.folder)),
            patch("peerdesk.gui.dialogs.question.ask", lambda _parent, _text, answer, *_: answer),
        ):
            action()

    def search(self, text: str) -> None:
        next(each for each in self.page.findChildren(QLineEdit, "search") if each.isVisible()).setText(text)

    def visit(self, step: str) -> Actions:
        yield f"Go to {step}", partial(self.desk.go_to, step)

    def tabs(self, tabs) -> Actions:
        for number in [*filter(tabs.isTabVisible, range(1, tabs.count())), 0]:
            yield f"{self.window.step}: tab {tabs.tabText(number)}", partial(tabs.setCurrentIndex, number)

    def searching(self, text: str) -> Actions:
        yield f"{self.window.step}: search", partial(self.search, text)
        yield f"{self.window.step}: clear the search", partial(self.search, "")


def type_in(table, row: int, title: str, text: str) -> None:
    column = [each.title for each in table.source.columns].index(title)
    table.source.setData(table.source.index(row, column), text)


def pick(box: QComboBox, number: int) -> None:
    box.setCurrentIndex(number)
    box.activated.emit(number)


def press(widget: QWidget, letter: str) -> None:
    QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter))


def whole_round(chair: Chair, papers: int, reviewers: int) -> Actions:
    paths = write_conference(chair.folder, papers, reviewers)
    yield "Start, and load the libraries", partial(load_ahead, chair.window)
    yield "Open the files", lambda: chair.desk.opener.open_files(paths)
    for step in (_data, _bids, _assign, _panels, _reviews, _ranking, _decisions, _letters, _keeping):
        yield from step(chair)


def _data(chair: Chair) -> Actions:
    tables = chair.page.tables
    yield from chair.tabs(chair.page.tabs)
    yield from chair.searching("bel")
    yield "Sort the papers", partial(tables["Papers"].sortByColumn, 1, Qt.SortOrder.AscendingOrder)
    yield "Edit a title", partial(type_in, tables["Papers"], 3, "Title", "A better title")
    yield "Edit a name", partial(type_in, tables["Reviewers"], 3, "Name", "Ann Lee")
    yield "Undo an edit", chair.desk.undo
    yield "Redo an edit", chair.desk.redo
    yield "Reload the files", chair.desk.opener.reload_files


def _bids(chair: Chair) -> Actions:
    yield from chair.visit("Bids")
    yield from chair.tabs(chair.page.tabs)
    grid = chair.page.tables["All bids"].source
    yield "Edit a bid", partial(grid.setData, grid.index(2, 5), "yes")


def _assign(chair: Chair) -> Actions:
    yield from chair.visit("Assign")
    page = chair.page
    yield "Choose Hard to cheat", page.presets.cards["Hard to cheat"].click
    yield "Type a Q", partial(page.controls.q.box.setValue, 0.6)
    yield "Change a load", partial(page.controls.max_load.setValue, 9)
    yield "Find a paper in the heatmap", partial(chair.search, "P17")
    yield "Select a candidate", partial(page.pairs.table.choose, 1)
    yield "Forbid a pair", partial(chair.click, "Forbid")
    yield "Fill the window", partial(chair.click, "Fill the window")
    yield "Go back to the settings", partial(chair.click, "Back to the settings")
    yield "Show PLRA beside PM", partial(pick, page.figures.view, 2)
    yield "Open What could a cheat gain?", partial(chair.click, "What could")
    yield "Try a reviewer's gain", partial(pick, chair.dialog.reviewer, 5)
    yield "Close the gain", chair.dialog.close
    yield "Describe the assignment", partial(chair.click, "Describe")
    yield "Close the description", chair.dialog.close
    yield from chair.tabs(page.figures)


def _panels(chair: Chair) -> Actions:
    yield from chair.visit("Panels")
    page = chair.page

    def seat_column() -> int:
        return [each.title for each in page.by_paper.source.columns].index("Reviewer 1")

    yield "Draw", partial(chair.click, "Draw an assignment")
    yield "Choose leads", partial(pick, page.leads.box, 1)
    yield "Draw again, with leads", partial(chair.click, "Draw again")
    yield "Select a seat", partial(page.by_paper.choose, 5, seat_column())
    yield "Pin a seat", partial(chair.click, "Pin")
    yield "Select another seat", partial(page.by_paper.choose, 9, seat_column())
    yield "Replace a reviewer", partial(chair.click, "Replace with")
    yield from chair.tabs(page.tabs)
    yield from chair.searching("bel")
    page.tabs.setCurrentIndex(1)
    page.by_reviewer.choose(4)
    yield "A reviewer drops out", partial(chair.click, "The selected reviewer")
    yield "Find repairs", partial(chair.click, "Repair")
    yield "Apply a repair", partial(chair.click, "Apply")
    yield "Export the panels", partial(chair.click, "Export")


def _reviews(chair: Chair) -> Actions:
    yield from chair.visit("Mail")
    yield "Open the texts", partial(chair.click, "Edit the text")
    yield "Type in a message", partial(press, chair.dialog.body, "a")
    yield "Close the texts", chair.dialog.close
    yield "Write the invitations", partial(chair.click, "Write as drafts")
    yield from chair.visit("Reviews")
    path = write_reviews(chair.folder, list(chair.desk.project.seats)[1:])
    yield "Collect the reviews", partial(chair.page.take_dropped, [path])
    yield from chair.tabs(chair.page.tabs)
    yield from chair.searching("bel")
    yield "Open the review form", partial(chair.click, "Type a review")
    yield "Close the review form", chair.dialog.close


def _ranking(chair: Chair) -> Actions:
    yield from chair.visit("Ranking")
    page = chair.page
    yield "Confirm the scale", partial(chair.click, "The scale is right")
    yield "Change the places", partial(page.lines.places.setValue, 40)
    yield "Select a ranked paper", partial(page.lists.calibrated.choose, 30)
    yield "Rank within tracks", partial(pick, page.lines.grouping, 1)
    yield "Show the details", partial(page.show_details, True)
    yield from chair.tabs(page.tabs)
    yield from chair.searching("bel")
    yield "Export the ranking", partial(chair.click, "Export")


def _decisions(chair: Chair) -> Actions:
    yield from chair.visit("Decisions")
    page = chair.page
    yield "Propose decisions", partial(chair.click, "Decide the others by rank…")
    yield "Decide by rank", partial(chair.click, "Make these decisions")
    yield "Start the meeting", partial(chair.click, "Start the meeting")
    yield "Type a meta-review", partial(press, chair.dialog.meta_review, "a")
    yield "Go to the next paper", partial(chair.click, "Next")
    yield "End the meeting", partial(chair.click, "End the meeting")
    yield "Show the papers again", partial(chair.click, "Show all papers")
    page.table.choose(2)
    yield "Decide a paper", partial(chair.click, "Apply to the selected papers")
    for number in range(page.export_target.count()):
        pick(page.export_target, number)
        yield f"Export: {page.export_target.currentText()}", partial(chair.click, "Export")


def _letters(chair: Chair) -> Actions:
    yield from chair.visit("Mail")
    yield "Ask what authors see", partial(chair.click, f"Read {len(chair.page.table.source.rows):,}")
    yield "Open the letters", partial(chair.click, "Confirm the ticked columns")
    yield "Type in a letter", partial(press, chair.dialog.boxes[-1], "a")
    yield "Approve a letter", partial(chair.click, "Approve (")
    with patch("peerdesk.gui.dialogs.question.ask", lambda _parent, _text, answer, *_: answer):
        yield "Approve the letters unread", partial(chair.click, "Approve all")
    yield "Close the letters", lambda: [each.close() for each in chair.window.findChildren(QDialog)]
    yield "Write the letters", partial(chair.click, "Write as drafts")


def _keeping(chair: Chair) -> Actions:
    yield "Save the project", partial(chair.answering, partial(chair.desk.document.save, waits=False))
    yield "Open the project", partial(chair.desk.opener.open_project, chair.desk.document.path)
    yield from chair.visit("Data")
    yield "Edit a title late in the round", partial(type_in, chair.page.tables["Papers"], 4, "Title", "Later")
    for step in ("Panels", "Reviews", "Ranking", "Decisions"):
        yield from chair.visit(step)
