"""Asks where a file should go, writes it, and says how that went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from peerdesk.gui.dialogs import files
from peerdesk.gui.workspace.own_files import Saved, as_saved, remember
from peerdesk.gui.workspace.workspace import Workspace
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.blank_workbook import write_blank_workbook
from peerdesk.workflow.project import Export, Project
from peerdesk.workflow.stale_exports import with_export_noted
from peerdesk.workflow.storage.whole_workshop import export_whole_workshop

if TYPE_CHECKING:
    from peerdesk.gui.plots.figure import Figure


class Exporter:
    def __init__(self, desk: Workspace) -> None:
        self._desk = desk

    def save_file(
        self,
        title: str,
        stem: str,
        kinds: dict[str, str],
        write: Callable[[Path, Monitor], object],
        remark: str = "",
        export: Export | None = None,
    ) -> None:
        """Ask where, then write in the background. `remark` follows the news that it is saved."""
        done = partial(self._finish, self._desk.project, remark, export)
        if self._is_free() and (path := self._ask_to_save(title, stem, kinds)):

            def work(monitor: Monitor) -> Saved:
                write(path, monitor.part(0, 1, f"Saving {path.name}"))
                return as_saved(path)

            self._desk.writing_task.start(work, done, self._desk.show_error)

    def save_folder(
        self,
        title: str,
        write: Callable[[Path, Monitor], Path],
        remark: str = "",
        then: Callable[[], object] | None = None,
    ) -> None:
        """Ask where, then write a new folder there in the background."""

        def done(saved: Saved) -> None:
            self._report_saved(saved, remark)
            if then:
                then()

        if self._is_free() and (parent := files.ask_for_folder(self._desk.window, title)):
            self._desk.writing_task.start(
                lambda monitor: as_saved(write(parent, monitor.part(0, 1, "Writing"))),
                done,
                self._desk.show_error,
            )

    def _finish(self, made_from: Project, remark: str, export: Export | None, saved: Saved) -> None:
        # Another project may have been opened meanwhile.
        if export and self._desk.project.reading is made_from.reading:
            self._desk.store.amend(with_export_noted(self._desk.project, export, made_from))
        self._report_saved(saved, remark)

    def save_figure(self, figure: "Figure") -> None:
        """Only the window's thread may paint."""
        if path := self._ask_to_save("Save the figure", figure.name.lower(), files.FIGURES):
            try:
                figure.save_as(path)
            except InputError as error:
                self._desk.show_error(error)
            else:
                self._report_saved(as_saved(path))

    def save_blank_workbook(self) -> None:
        self.save_file(
            "Save a blank workbook", "workshop", files.WORKBOOK, lambda path, _: write_blank_workbook(path)
        )

    def save_whole_workshop(self) -> None:
        self._desk.editing_task.finish()
        self.save_file(
            "Export the whole workshop",
            "whole workshop (chairs only)",
            files.WORKBOOK,
            partial(export_whole_workshop, self._desk.project),
            "It names the reviewers and has their confidential remarks, so keep it among the chairs.",
        )

    def _is_free(self) -> bool:
        if self._desk.writing_task.busy:
            self._desk.banner.report(
                "caution", "Another file is still being saved. Wait for it, or cancel it."
            )
        return not self._desk.writing_task.busy

    def _ask_to_save(self, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
        path = files.ask_to_save(self._desk.window, title, stem, kinds)
        if path and str(path.resolve()) in {table.sheet.path for table in self._desk.project.reading.tables}:
            self._desk.banner.report(
                "error", f"{path.name} is one of the files you opened. Choose another name."
            )
            return None
        return path

    def _report_saved(self, saved: Saved, remark: str = "") -> None:
        remember(saved)
        path = saved.path
        folder = QUrl.fromLocalFile(path if path.is_dir() else path.parent)
        self._desk.banner.report(
            "info",
            f"Saved {path}\n{remark}".strip(),
            [("Show the folder", partial(QDesktopServices.openUrl, folder))],
        )
