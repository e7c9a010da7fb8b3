import subprocess
import sys

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFileOpenEvent, QTextTable
from PySide6.QtWidgets import QApplication, QTabWidget

from peerdesk.gui.application import FinderRequests
from peerdesk.gui.dialogs.manual import PAGES, ManualDialog
from peerdesk.gui.help import show_manual
from peerdesk.gui.theme import apply_theme
from peerdesk.gui.window import MainWindow
from peerdesk.workflow.steps import Step
from tests.support import conflicts_of

FIRST_WINDOW = """
import sys
from peerdesk.__main__ import main
from peerdesk.gui.application import MainWindow, prepare_application
from peerdesk.gui.workspace.preferences import keep_preferences_in

keep_preferences_in(sys.argv[1])
app, window = prepare_application(), MainWindow()
window.show_on_screen()
app.processEvents()
print(window.step, *{"numpy", "scipy", "cvxpy", "openpyxl", "pyqtgraph"} & set(sys.modules))
"""


def test_the_first_window_waits_for_no_heavy_library(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", FIRST_WINDOW, tmp_path]).split() == [b"Start"]


def test_the_first_window_leaves_room_for_its_title_bar_on_a_small_screen(chair):
    window = MainWindow()
    window.show_on_screen()
    assert window.screen().availableSize().width() < 1280
    assert window.isMaximized()
    assert window.normalGeometry().height() < window.screen().availableSize().height()
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_the_demo_exports_an_assignment_in_three_clicks(chair, tmp_path):
    chair.click("Try the demo")
    path = chair.will_save(tmp_path / "out.xlsx")  # The third click is Save.
    chair.click("Export the assignment…")
    pairs = {row[:2] for row in list(load_workbook(path)["Assignment"].values)[1:]}
    assert len(pairs) == 120
    assert not pairs & conflicts_of(chair.project.workshop)


def test_the_demo_shows_a_ranking_in_one_click(chair):
    chair.click("See its ranking")
    assert (chair.window.step, len(chair.page.ranking.rows)) == ("Ranking", 40)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_step_and_tab_fits_a_small_screen(chair, theme, request):
    request.addfinalizer(lambda: apply_theme("light"))
    apply_theme(theme)
    chair.window.resize(1280, 690)
    chair.click("Try the demo")
    chair.click("See the drawn assignment")
    area = chair.window.page_area
    for step in Step:
        chair.go_to(step)
        for tabs in chair.page.findChildren(QTabWidget):
            tabs.setCurrentIndex(tabs.count() - 1)
        chair.wait()
        assert (step, area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (
            step,
            0,
            0,
        )


def test_the_walk_through_opens_from_help_with_its_pictures_and_links(chair):
    chair.press(Qt.Key.Key_F1)
    manual = chair.window.findChild(ManualDialog)
    document = manual.text.document()
    assert manual.text.toPlainText().startswith("A chair's walk-through")
    assert document.resource(document.ResourceType.ImageResource, "images/assign.png").width() == 760
    manual.text.anchorClicked.emit("methods.md#panel-rules")
    assert manual.text.textCursor().block().text() == "Panel rules"
    show_manual(chair.window, "keyboard.md#in-the-meeting")
    assert manual.text.textCursor().block().text() == "In the meeting"


def test_no_table_in_the_manual_starts_with_a_blank_line(chair):
    corners = []
    for page in PAGES:
        show_manual(chair.window, page)
        frames = chair.window.findChild(ManualDialog).text.document().rootFrame().childFrames()
        corners += [
            frame.cellAt(0, 0).firstCursorPosition().block().text()
            for frame in frames
            if isinstance(frame, QTextTable)
        ]
    assert "Exit status" in corners
    assert all(corners)


def test_a_file_from_the_finder_opens_but_the_command_line_is_not_opened_twice(chair, write, monkeypatch):
    path = write("bids.csv", "paper,reviewer,bid\nA,X,yes\n")
    monkeypatch.setattr(sys, "argv", ["peerdesk", str(path)])
    requests, papers = FinderRequests(chair.window), []
    for _ in range(2):
        requests.eventFilter(None, QFileOpenEvent(str(path)))
        chair.wait()
        papers.append(len(chair.project.workshop.papers))
    assert papers == [0, 1]
