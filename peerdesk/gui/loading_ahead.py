"""Loads the libraries and builds the steps while the chair reads the Start step."""

import gc
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer

from peerdesk.gui.import_lock import is_free
from peerdesk.gui.steps import module_of
from peerdesk.gui.window import MainWindow
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.steps import Step

_PAUSE_MS = 40
_FIRST = ("numpy", "peerdesk.gui.workspace.opener", "peerdesk.gui.workspace.exporter")
_LAST = ("highspy", "openpyxl", "peerdesk.workflow.storage.saving", "peerdesk.workflow.progress")


def load_ahead(window: MainWindow) -> None:
    """On a worker, since no module makes a Qt object as it loads. A test checks that."""
    if window.is_busy:
        return
    is_free.clear()
    Task(window).start(import_what_is_needed_soon, lambda _: _build_pages(window, list(Step)), lambda _: None)


def _build_pages(window: MainWindow, steps: Sequence[Step]) -> None:
    """One at a time, so that the window answers in between. The chair's own work goes first."""
    if steps and window.isVisible():
        if not window.is_busy:
            window.page(steps[0])
            steps = steps[1:]
        QTimer.singleShot(_PAUSE_MS, window, partial(_build_pages, window, steps))
    else:
        # What is loaded by now stays, so a full collection need not walk through it.
        gc.freeze()


def import_what_is_needed_soon(monitor: Monitor) -> None:
    try:
        for name in (*_FIRST, *map(module_of, Step), *_LAST):
            monitor.check()
            import_module(name)
    finally:
        is_free.set()
