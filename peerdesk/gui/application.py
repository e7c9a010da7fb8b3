"""Starts Qt, and runs the window until it is closed."""

import gc
import signal
import sys
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from peerdesk.gui.loading_ahead import load_ahead
from peerdesk.gui.theme import apply_theme
from peerdesk.gui.window import MainWindow
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.model.resources import resource

_COLLECT_EVERY_MS = 1000
_FIRST_PAINT_MS = 150


def prepare_application() -> QApplication:
    app = QApplication.instance() or QApplication(["peerdesk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("PeerDesk")
    app.setDesktopFileName("peerdesk")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))

    def follow_theme() -> None:
        apply_theme(str(preferences().value("theme", "system")))

    follow_theme()
    app.styleHints().colorSchemeChanged.connect(follow_theme)
    _collect_garbage_on_this_thread(app)
    return app


def run_window(files: Sequence[Path]) -> int:
    app = prepare_application()
    window = MainWindow()
    sys.excepthook = partial(show_unexpected, window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if sys.platform == "darwin":
        app.installEventFilter(FinderRequests(window))
    window.show_on_screen()
    if files:
        QTimer.singleShot(_FIRST_PAINT_MS, window, lambda: window.desk.opener.open_files(files))
    else:
        QTimer.singleShot(_FIRST_PAINT_MS, window, partial(load_ahead, window))
    status = app.exec()
    window.wait_for_workers()
    return status


def show_unexpected(window: MainWindow, _kind: object, error: BaseException, _trace: object) -> None:
    """Qt would only print it. The project is immutable, so it is whole whatever was under way."""
    import traceback

    from peerdesk.gui.dialogs.unexpected import UnexpectedErrorDialog

    traceback.print_exception(error)
    if not window.findChild(UnexpectedErrorDialog):
        parent = QApplication.activeModalWidget() or window
        UnexpectedErrorDialog(parent, error, window.desk.document.save).open()
        window.desk.document.autosave.save_now()


class FinderRequests(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._desk = window.desk
        # macOS sends the command line's words this way too, the program's own name among them.
        self._arguments = {Path(each).resolve() for each in sys.argv}

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            if (path := Path(event.file())).resolve() in self._arguments:
                self._arguments.remove(path.resolve())
            else:
                self._desk.opener.open_files([path])
            return True
        return False


def _collect_garbage_on_this_thread(app: QApplication) -> None:
    """Python's collector runs on whichever thread allocates, and Qt objects freed on a worker crash."""

    def collect() -> None:
        counts = gc.get_count()
        if counts[0] > 700:
            # A full collection takes long enough to be felt, so it waits until no work is running.
            gc.collect(2 if counts[2] > 10 and threading.active_count() == 1 else 1 if counts[1] > 10 else 0)

    gc.disable()
    # Workers hand Python's lock back sooner, which keeps a dragged handle smooth.
    sys.setswitchinterval(0.0002)
    timer = QTimer(app, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
