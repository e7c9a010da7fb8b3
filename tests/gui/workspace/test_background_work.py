import subprocess
import sys
import threading

import pytest

from peerdesk.gui.pages.assign import assigner
from peerdesk.gui.workspace.tasks import Task
from tests.support import DEMO


def test_only_the_newest_result_arrives_and_on_the_main_thread(chair, qtbot):
    task, release, results = Task(chair.window), threading.Event(), []

    def keep(value):
        results.append((value, threading.current_thread() is threading.main_thread()))

    task.start(lambda _: release.wait() and "old", keep, pytest.fail)
    task.start(lambda _: "new", keep, pytest.fail)
    chair.wait()
    release.set()
    task.wait()
    qtbot.wait(10)
    assert results == [("new", True)]


def test_cancel_frees_the_window_and_stops_the_work(chair, qtbot, monkeypatch):
    def endless(_project, monitor):
        while True:
            monitor.advance(0.5)
            threading.Event().wait(0.005)

    with monkeypatch.context() as patch:
        patch.setattr(assigner, "solve_assignment", endless)
        chair.open(*DEMO)
        chair.desk.go_to("Assign")
        qtbot.waitUntil(lambda: chair.page.progress.isVisible(), timeout=30_000)
    chair.click("Cancel", wait=False)
    assert not chair.window.is_busy
    chair.window.wait_for_workers()
    chair.click("Calculate again")
    assert chair.project.outcome is not None


CLOSE_WHILE_SOLVING = """
import sys
from pathlib import Path
from PySide6.QtCore import QMetaObject, Qt, QTimer
from peerdesk.gui import application
from peerdesk.gui.pages.assign import assigner
from peerdesk.gui.workspace import preferences

def solve(project, monitor, real=assigner.solve_assignment):
    QMetaObject.invokeMethod(Window.shown, "close", Qt.ConnectionType.QueuedConnection)
    while True:
        real(project, monitor)

class Window(application.MainWindow):
    def show(self):
        Window.shown = self
        super().show()
        self.desk.document.may_leave = lambda: True
        self.desk.store.changed.connect(lambda: QTimer.singleShot(0, lambda: self.desk.go_to("Assign")))
        self.desk.opener.open_files(list(map(Path, sys.argv[2:])))

preferences.keep_preferences_in(sys.argv[1])
assigner.solve_assignment, application.MainWindow = solve, Window
sys.exit(application.run_window([]))
"""


def test_closing_during_a_solve_exits_cleanly(tmp_path):
    finished = subprocess.run(
        [sys.executable, "-c", CLOSE_WHILE_SOLVING, tmp_path, *DEMO], capture_output=True, timeout=120
    )
    assert finished.returncode == 0
    assert b"Traceback" not in finished.stderr
