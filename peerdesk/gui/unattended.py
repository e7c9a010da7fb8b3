"""A window that a script drives: for the self-test, the manual's pictures and the benchmarks."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

from peerdesk.gui.application import prepare_application
from peerdesk.gui.window import MainWindow
from peerdesk.gui.workspace.preferences import keep_preferences_in, preferences

_PATIENCE_SECONDS = 180


def find_fonts_off_screen() -> None:
    """Off screen, Qt doesn't ask Windows for its fonts."""
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))


@contextmanager
def unattended_window() -> Iterator[MainWindow]:
    """Light, at 1280 x 720, with preferences of its own. It closes without asking to save."""
    with tempfile.TemporaryDirectory() as folder:
        keep_preferences_in(folder)
        preferences().setValue("theme", "light")
        find_fonts_off_screen()
        prepare_application()
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        try:
            yield window
        finally:
            window.desk.document.close()
            window.close()
            window.wait_for_workers()


def settle(window: MainWindow, quiet_seconds: float = 0) -> None:
    """Run the event loop until the window has had no work for that long."""
    start = last_busy = time.monotonic()
    QApplication.processEvents()
    while window.is_busy or time.monotonic() - last_busy < quiet_seconds:
        if time.monotonic() - start > _PATIENCE_SECONDS:
            raise TimeoutError("the window's work did not finish")
        if window.is_busy:
            last_busy = time.monotonic()
        time.sleep(0.01)
        QApplication.processEvents()
