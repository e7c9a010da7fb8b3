"""The Start step. It is the first thing shown, so it imports nothing heavy."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLayout

from peerdesk.gui.help import show_manual
from peerdesk.gui.pages.page import Page
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, Item, clear, column, row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.document import recent_projects
from peerdesk.gui.workspace.recovery import UnsavedCopy, abandoned_copies

_STEPS = {
    "Data": "Check that your files were read right.",
    "Assign": "Choose how much fit to trade for an assignment that nobody can predict.",
    "Panels": "Look over who reviews what, change a seat, and export.",
    "Reviews": "Send out sheets, collect them, and see who still owes you.",
    "Ranking": "See a calibrated ranking beside the raw average.",
    "Decisions": "Settle the borderline papers, and write the letters.",
}


class StartPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "PeerDesk", "Where do I begin?")
        self.demo_button = button("Try the demo", lambda: desk.opener.open_demo(), primary=True)
        self.banner, self._recent = Banner(), column(spacing=4)
        ways_in = row(
            _way_in(
                "See how it works",
                "A workshop of 40 papers, from the bids to the letters. Every paper, person and review in it "
                "is invented.",
                self.demo_button,
                button("See its ranking", lambda: desk.opener.open_demo("Ranking")),
            ),
            _way_in(
                "Use your own files",
                "Excel or CSV files, the answers to your forms, or your platform's export, just as they "
                "are. You can also drop them anywhere on this window.",
                button("Open files…", lambda: desk.opener.choose_files()),
                button("Open a folder…", lambda: desk.opener.choose_folder()),
            ),
            _way_in(
                "Start from nothing",
                "An Excel workbook with the right sheets and headers, and a page that says what to fill "
                "in. For a tiny workshop, just type into the Data step.",
                button("Save a blank workbook…", lambda: desk.exporter.save_blank_workbook()),
            ),
            spacing=16,
        )
        steps = QFormLayout(horizontalSpacing=16, verticalSpacing=20)
        for step, purpose in _STEPS.items():
            steps.addRow(label(step, "heading"), label(purpose))
        walk_through = button("Read the walk-through", partial(show_manual, desk.window))
        below = row(
            _card("The steps, in any order", 4, steps, 8, STRETCH, row(walk_through, STRETCH)),
            _card("Recent projects", self._recent, STRETCH),
            spacing=16,
        )
        for layout, shares in ((ways_in, (1, 1, 1)), (below, (41, 20))):
            for number, share in enumerate(shares):
                layout.setStretch(number, share)
        welcome = column(
            label(
                "Assign reviewers to papers so that the fit is good and a match is hard to arrange.",
                "lead",
                wrap=True,
            ),
            label("PeerDesk works offline. Nothing leaves this computer.", "muted"),
        )
        self.set_body(column(self.banner, welcome, ways_in, below, STRETCH, spacing=24))

    def refresh(self) -> None:
        clear(self._recent)
        for path in (recent := recent_projects()):
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 240)
            opener = button(name.replace("&", "&&"), partial(self._open, path))
            opener.setToolTip(tooltip(str(path)))
            self._recent.addWidget(opener)
        if not recent:
            self._recent.addWidget(label("Projects that you save will be listed here.", "muted", wrap=True))
        self.banner.hide()
        for copy in abandoned_copies()[:1]:
            actions = [
                ("Recover it", partial(self._recover, copy)),
                ("Discard it", partial(self._discard, copy)),
            ]
            self.banner.say("caution", copy.description, actions)

    def _open(self, path: Path) -> None:
        self.desk.opener.open_project(path)

    def _recover(self, copy: UnsavedCopy) -> None:
        self.desk.opener.recover(copy)

    def _discard(self, copy: UnsavedCopy) -> None:
        copy.discard()
        self.refresh()


def _way_in(title: str, text: str, *buttons: Item) -> QFrame:
    return _card(title, label(text, wrap=True), 8, STRETCH, row(*buttons, STRETCH))


def _card(title: str, *items: Item) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    layout: QLayout = column(label(title, "lead"), *items, spacing=10)
    layout.setContentsMargins(18, 16, 18, 16)
    card.setLayout(layout)
    return card
