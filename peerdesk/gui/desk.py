"""What every page may ask of the window: the project, other steps, and reading or writing files."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs import files
from peerdesk.gui.store import ProjectStore
from peerdesk.gui.tasks import Task
from peerdesk.gui.widgets.banner import Banner
from peerdesk.model.errors import InputError, PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.workflow import importing
from peerdesk.workflow.project import Project
from peerdesk.workflow.template import write_template


class Desk(QObject):
    step_requested = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.store = ProjectStore(self)
        self.reading_task, self.writing_task = Task(self), Task(self)
        self.banner = Banner()
        self.import_problems: tuple[Problem, ...] = ()
        """Why the last import was refused."""
        self._opening: list[Path] = []

    @property
    def project(self) -> Project:
        return self.store.project

    def go_to(self, step: str) -> None:
        self.step_requested.emit(step)

    def change(self, edit: Callable[[Project], Project]) -> None:
        """Apply a quick change, or say why not."""
        try:
            project = edit(self.project)
        except PeerDeskError as error:
            self.show_error(error)
            self.store.changed.emit()
        else:
            self.banner.hide()
            self.store.set(project)

    def show_error(self, error: PeerDeskError) -> None:
        self.banner.report("error", str(error))

    def choose_files(self) -> None:
        if paths := files.ask_to_open(self._window):
            self.open_files(paths)

    def open_files(self, paths: Sequence[Path]) -> None:
        # Files dropped while others are still being read join them.
        self._opening = [*self._opening * self.reading_task.busy, *paths]
        self._import(partial(importing.open_files, self.project, self._opening), "Data")

    def remove_file(self, path: str) -> None:
        self._import(partial(importing.remove_file, self.project, path), "Data")

    def open_demo(self) -> None:
        self._import(importing.open_demo, "Assign")

    def start_afresh(self) -> None:
        self.reading_task.cancel()
        self._accept(self.project, "Start", Project())

    def dismiss_problems(self) -> None:
        self.import_problems = ()
        self.store.changed.emit()

    def save_template(self) -> None:
        self.export("Save a blank workbook", "workshop", files.WORKBOOK, lambda path, _: write_template(path))

    def export(
        self, title: str, stem: str, kinds: dict[str, str], write: Callable[[Path, Monitor], object]
    ) -> None:
        """Ask where, then write in the background."""
        if self.writing_task.busy:
            self.banner.report("caution", "Another file is still being saved. Wait for it, or cancel it.")
        elif path := self.ask_to_save(title, stem, kinds):
            self.writing_task.start(
                lambda monitor: write(path, monitor.part(0, 1, f"Saving {path.name}")),
                lambda _: self.report_saved(path),
                self.show_error,
            )

    def ask_to_save(self, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
        path = files.ask_to_save(self._window, title, stem, kinds)
        if path and str(path.resolve()) in {table.sheet.path for table in self.project.reading.tables}:
            self.banner.report("error", f"{path.name} is one of the files you opened. Choose another name.")
            return None
        return path

    def report_saved(self, path: Path) -> None:
        self.banner.report("info", f"Saved {path}")

    def _import(self, work: Callable[[Monitor], Project], step: str) -> None:
        self.reading_task.start(work, partial(self._accept, self.project, step), self._refuse)

    def _accept(self, before: Project, step: str, project: Project) -> None:
        if self.project.settings != before.settings:
            project = replace(project, settings=self.project.settings)
        self.import_problems = ()
        self.banner.hide()
        self.store.set(project)
        self.go_to(step)

    def _refuse(self, error: PeerDeskError) -> None:
        self.import_problems = error.problems if isinstance(error, InputError) else (Problem(str(error)),)
        self.store.changed.emit()
        self.go_to("Data")
