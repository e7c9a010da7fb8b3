"""Opens the windows of the Help menu."""

from PySide6.QtWidgets import QWidget

from peerdesk.gui.import_lock import wait_for_libraries


def show_manual(window: QWidget, link: str = "walkthrough.md") -> None:
    from peerdesk.gui.dialogs.manual import ManualDialog

    dialog = window.findChild(ManualDialog) or ManualDialog(window)
    dialog.show()
    dialog.go_to(link)
    dialog.raise_()
    dialog.activateWindow()


def show_experiment(window: QWidget) -> None:
    wait_for_libraries()
    from peerdesk.gui.dialogs.experiment import ExperimentDialog

    ExperimentDialog(window).show()


def show_about(window: QWidget) -> None:
    from peerdesk.gui.dialogs.about import AboutDialog

    AboutDialog(window).open()
