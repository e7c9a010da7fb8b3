"""Starts Qt, and runs the window until it is closed."""

import gc
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from peerdesk.gui.dialogs.unexpected import UnexpectedErrorDialog
from peerdesk.gui.preferences import preferences
from peerdesk.gui.theme import apply_theme
from peerdesk.gui.window import MainWindow
from peerdesk.model.resources import resource

_COLLECT_EVERY_MS = 1000


def prepare_application() -> QApplication:
    app = QApplication.instance() or QApplication(["peerdesk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("PeerDesk")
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

    def show_unexpected(
        _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
    ) -> None:
        traceback.print_exception(error)
        if not window.findChild(UnexpectedErrorDialog):
            UnexpectedErrorDialog(window, error).open()

    sys.excepthook = show_unexpected
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if files:
        window.desk.open_files(files)
    status = app.exec()
    window.wait_for_workers()
    return status


def _collect_garbage_on_this_thread(app: QApplication) -> None:
    """Python's collector runs on whichever thread allocates, and Qt objects freed on a worker crash."""

    def collect() -> None:
        counts = gc.get_count()
        if counts[0] > 700:
            # A full collection takes long enough to be felt, so it waits until no work is running.
            gc.collect(2 if counts[2] > 10 and threading.active_count() == 1 else 1 if counts[1] > 10 else 0)

    gc.disable()
    # Workers hand Python's lock back sooner, which keeps a dragged handle smooth.
    sys.setswitchinterval(0.001)
    timer = QTimer(app, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
