"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QWidget

from peerdesk.gui import theme
from peerdesk.gui.help import show_about, show_experiment, show_manual
from peerdesk.gui.keyboard import MAIN_BUTTON_KEYS, press_main_button, show_details
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.document import recent_projects
from peerdesk.gui.workspace.preferences import preferences
from peerdesk.workflow.steps import Step

Key = QKeySequence.StandardKey


def build_menus(window: QMainWindow, desk: Desk, pages: QWidget) -> None:
    bar = window.menuBar()
    _fill_file(bar.addMenu("&File"), window, desk)
    _fill_edit(bar.addMenu("&Edit"), desk, pages)
    _fill_view(bar.addMenu("&View"), window, desk)
    _fill_help(bar.addMenu("&Help"), window)


def _fill_file(menu: QMenu, window: QMainWindow, desk: Desk) -> None:
    _add(menu, "&New", lambda: desk.opener.start_afresh(), Key.New)
    _add(menu, "&Open files…", lambda: desk.opener.choose_files(), Key.Open)
    _add(menu, "Open a &folder…", lambda: desk.opener.choose_folder(), "Ctrl+Shift+O")
    recent = menu.addMenu("Recen&t projects")
    recent.aboutToShow.connect(partial(_list_recent, recent, desk))
    _add(menu, "&Save the project", partial(desk.document.save, waits=False), Key.Save)
    _add(menu, "Save the project &as…", partial(desk.document.save_as, waits=False), "Ctrl+Shift+S")
    menu.addSeparator()
    _add(menu, "Save a &copy for a co-chair…", lambda: desk.co_chairs.save_a_copy())
    _add(menu, "Take &in their copy…", lambda: desk.co_chairs.choose_a_copy())
    _add(menu, "&Export the whole workshop…", lambda: desk.exporter.save_whole_workshop())
    _add(menu, "Start next &year's workshop…", lambda: desk.opener.ask_to_start_next_year())
    menu.addSeparator()
    _add(menu, "&Paste cells as a table", lambda: desk.opener.paste_cells(), Key.Paste)
    _add(menu, "&Reload the files", lambda: desk.opener.reload_files(), "F5")
    menu.addSeparator()
    _add(menu, "Try the &demo", lambda: desk.opener.open_demo())
    _add(menu, "Save a &blank workbook…", lambda: desk.exporter.save_blank_workbook())
    menu.addSeparator()
    _add(menu, "&Quit", window.close, "Ctrl+Q")


def _fill_edit(menu: QMenu, desk: Desk, pages: QWidget) -> None:
    store = desk.store
    undo, redo = _add(menu, "&Undo", desk.undo, Key.Undo), _add(menu, "&Redo", desk.redo)
    redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])

    def show_what_can_be_undone() -> None:
        for action, verb, name in ((undo, "&Undo", store.to_undo), (redo, "&Redo", store.to_redo)):
            action.setText(f"{verb} {name}".strip())
            action.setEnabled(bool(name))

    store.changed.connect(show_what_can_be_undone)
    show_what_can_be_undone()
    menu.addSeparator()
    press = _add(menu, "Press the step's &main button", lambda: press_main_button(pages))
    press.setShortcuts([QKeySequence(keys) for keys in MAIN_BUTTON_KEYS])


def _fill_view(menu: QMenu, window: QMainWindow, desk: Desk) -> None:
    for number, step in enumerate(Step, 1):
        _add(menu, f"&{number} {step}", partial(desk.go_to, step), f"Ctrl+{number}")
    menu.addSeparator()
    _add(menu, "&Search this table", partial(_focus_search, window), Key.Find)
    _add(menu, "So&rt by the cursor's column", _sort_focused_table, "Ctrl+R")
    _add(menu, "Show &details at the cursor", show_details, "Ctrl+I")
    menu.addSeparator()
    appearance, group = menu.addMenu("&Appearance"), QActionGroup(window)
    for choice in theme.CHOICES:
        action = group.addAction(_add(appearance, f"&{choice.capitalize()}", partial(_choose_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == preferences().value("theme", "system"))


def _fill_help(menu: QMenu, window: QMainWindow) -> None:
    _add(menu, "&Walk-through", partial(show_manual, window), Key.HelpContents)
    _add(menu, "&Files that PeerDesk reads", partial(show_manual, window, "files.md"))
    _add(menu, "&Keyboard", partial(show_manual, window, "keyboard.md"))
    _add(menu, "When does &calibration help?", partial(show_experiment, window))
    menu.addSeparator()
    _add(menu, "&About PeerDesk", partial(show_about, window))


def _add(menu: QMenu, text: str, act: Callable[[], object], shortcut: Key | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: act())
    return action


def _list_recent(menu: QMenu, desk: Desk) -> None:
    menu.clear()
    for path in recent_projects():
        _add(menu, path.name.replace("&", "&&"), partial(desk.opener.open_project, path))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _choose_theme(choice: str) -> None:
    preferences().setValue("theme", choice)
    theme.apply_theme(choice)


def _focus_search(window: QMainWindow) -> None:
    for box in window.findChildren(QLineEdit, "search"):
        if box.isVisible():
            box.setFocus()
            box.selectAll()


def _sort_focused_table() -> None:
    from peerdesk.gui.widgets.table import Table

    if isinstance(table := QApplication.focusWidget(), Table):
        table.sort_by_cursor()
