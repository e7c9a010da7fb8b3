"""Brings files, projects and the demo into the window, in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QLineEdit

from peerdesk.files.choices import Choices
from peerdesk.files.containers.archive import is_project
from peerdesk.gui.dialogs import files
from peerdesk.gui.dialogs.download import DownloadDialog
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.co_chairs import CoChairs
from peerdesk.gui.workspace.own_files import own_files
from peerdesk.gui.workspace.recovery import UnsavedCopy, abandoned_copies
from peerdesk.gui.workspace.workspace import Workspace
from peerdesk.model.errors import InputError, PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.workflow.data import importing
from peerdesk.workflow.data.changes import Update, is_an_update, update_between
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step
from peerdesk.workflow.storage.next_year import next_year

T = TypeVar("T")
_ABOUT_NEXT_YEAR = (
    "The new project has this one's chairs, committee, settings and message texts, and it knows how to read "
    "your forms. It has no papers, bids, reviews or deadlines. This year's project stays in its own file."
)


class Opener:
    def __init__(self, desk: Workspace) -> None:
        self._desk = desk
        self.co_chairs = CoChairs(desk)
        self.problems: tuple[Problem, ...] = ()
        """Why the last files could not be opened at all."""
        self._opening: list[Path] = []
        self._answering: Choices | None = None
        self._step_for_reviews = Step.RANKING

    def choose_files(self) -> None:
        if paths := files.ask_to_open(self._desk.window):
            self.open_files(paths)

    def choose_reviews(self) -> None:
        if paths := files.ask_to_open(self._desk.window):
            self.open_files(paths, "reviews")

    def open_files(
        self, paths: Sequence[Path], numbers_are: str | None = None, step_for_reviews: Step = Step.RANKING
    ) -> None:
        self._step_for_reviews = step_for_reviews
        if projects := [path for path in paths if is_project(path)]:
            if len(paths) > 1:
                self._desk.banner.report(
                    "caution", "Open a project by itself, and then add other files to it."
                )
            else:
                self.open_project(projects[0])
            return
        # Files dropped while others are still being read join them.
        if self._opening and self._desk.reading_task.busy:
            self._desk.reading_task.cancel()
            paths = [*self._opening, *paths]
        if self.reread(
            "Open files",
            partial(
                importing.open_files,
                self._desk.project,
                paths,
                numbers_are=numbers_are,
                own_files=own_files(),
            ),
        ):
            self._opening = list(paths)

    def choose_folder(self) -> None:
        if folder := files.ask_for_folder(self._desk.window, "Open every table in a folder"):
            self.open_files([folder])

    def paste_cells(self) -> None:
        if text := QApplication.clipboard().text().strip("\r\n"):
            self.reread("Paste cells", partial(importing.paste_cells, self._desk.project, text))
        else:
            self._desk.banner.report(
                "caution", "Copy some cells in your spreadsheet first, with their headers."
            )

    def reload_files(self) -> None:
        project = self._desk.project
        refused = self._opening if self.problems else []
        if not (refused or project.reading.tables):
            self._desk.banner.report("caution", "No file is open yet.")
        elif self.reread(
            "Reload files",
            partial(importing.reload_files, project, refused=refused, own_files=own_files()),
            Step.DATA,
        ):
            self._opening = refused

    def answer(self, name: str, given: Choices) -> None:
        """An answer that comes while another is being applied joins it."""
        if self._answering and self._desk.reading_task.busy:
            self._desk.reading_task.cancel()
            given = self._answering.plus_all(given)
        work = partial(importing.answer, self._desk.project, given, own_files=own_files())
        accept = partial(self._accept, name, self._desk.project, Step.DATA)
        if self._read(work, accept, self._refuse_answer):
            self._answering = given

    def _refuse_answer(self, error: PeerDeskError) -> None:
        self._desk.show_error(error)
        self._desk.store.changed.emit()

    def remove_file(self, path: str) -> None:
        self.reread("Remove file", partial(importing.remove_file, self._desk.project, path), Step.DATA)

    def open_demo(self, step: Step = Step.ASSIGN) -> None:
        self._replace_project(_read_demo, partial(self._begin, step, None))

    def open_project(self, path: Path) -> None:
        def begin(project: Project) -> None:
            if project.chairs.sender is not None:
                self.co_chairs.receive(project, partial(self._begin, Step.START))
                return
            if not self.co_chairs.may_open(project):
                return
            self._begin(Step.START, path, project)
            copies = [copy for copy in abandoned_copies() if copy.home and copy.home.path == path.resolve()]
            if copies:
                self._offer(copies[0])

        self._replace_project(partial(_read_project, path), begin)

    def recover(self, copy: UnsavedCopy) -> None:
        def begin(project: Project) -> None:
            self.problems = ()
            self._desk.banner.hide()
            self._desk.document.recover(project, copy)
            self._desk.go_to(Step.START)

        self._replace_project(partial(_read_copy, copy), begin)

    def _offer(self, copy: UnsavedCopy) -> None:
        def discard() -> None:
            copy.discard()
            self._desk.banner.hide()

        self._desk.banner.report(
            "caution",
            f"{copy.description} You are looking at the project as it was last saved.",
            [("Recover the changes", partial(self.recover, copy)), ("Discard them", discard)],
        )

    def _begin(self, step: Step, path: Path | None, project: Project) -> None:
        self.problems = ()
        self._desk.banner.hide()
        # Otherwise the step that is open would show the new project first, for nothing.
        self._desk.go_to(Step.START)
        self._desk.document.begin(project, path)
        self._desk.go_to(step)

    def start_afresh(self) -> None:
        if self._desk.document.may_leave():
            self._desk.reading_task.cancel()
            self._begin(Step.START, None, Project())

    def ask_to_start_next_year(self) -> None:
        name = QLineEdit(placeholderText=f"It was {self._desk.project.round.settings.workshop}.")

        def begin(project: Project) -> None:
            self._begin(Step.DATA, None, project)
            self._desk.document.mark_modified()

        def start() -> None:
            self._replace_project(partial(next_year, self._desk.project, name.text().strip()), begin)

        fields = [("", label(_ABOUT_NEXT_YEAR, wrap=True)), ("Name of the new workshop", name)]
        FormDialog(self._desk.window, "Start next year's workshop", fields, start, "Start it").open()

    def dismiss_problems(self) -> None:
        self.problems = ()
        self._desk.store.changed.emit()

    def reread(self, name: str, work: Callable[[Monitor], Project], step: Step | None = None) -> bool:
        """Replace the project by one read in the background, then show `step` or the one that suits.

        What a later download changes is shown first.
        """
        before = self._desk.project

        def read(monitor: Monitor) -> tuple[Project, Update | None]:
            project = work(monitor)
            return project, update_between(before, project) if is_an_update(before, project) else None

        def arrive(found: tuple[Project, Update | None]) -> None:
            project, update = found
            accept = partial(self._accept, name, before, step)
            if update and (update.questions or update.changes):
                DownloadDialog(self._desk, update, accept).open()
                return
            accept(project)
            if update:
                self._desk.banner.report("info", update.sentence)

        return self._read(read, arrive, self._refuse)

    def _read(
        self,
        work: Callable[[Monitor], T],
        done: Callable[[T], object],
        failed: Callable[[PeerDeskError], object],
    ) -> bool:
        if self._desk.reading_task.busy:
            self._desk.banner.report(
                "caution", "Other files are still being read. Wait for them, or cancel that, and try again."
            )
            return False
        self._opening, self._answering = [], None
        self._desk.reading_task.start(work, done, failed)
        return True

    def _replace_project(
        self, work: Callable[[Monitor], Project], begin: Callable[[Project], object]
    ) -> None:
        def arrive(project: Project) -> None:
            if self._desk.store.revision == let_go or self._desk.document.may_leave():
                begin(project)

        if self._desk.document.may_leave():
            let_go = self._desk.store.revision
            self._read(work, arrive, self._desk.show_error)

    def _accept(self, name: str, before: Project, step: Step | None, project: Project) -> None:
        if before.is_demo != project.is_demo and self._desk.document.path:
            # The chair's files replace a saved demo, and must not be saved over it.
            self._desk.document.detach()

        def take(current: Project) -> Project:
            # The chair may have gone on working while the files were read.
            has_worked = current is not before and before.is_demo == project.is_demo
            return importing.with_files_of(current, project) if has_worked else project

        self.problems = ()
        self._desk.editing_task.finish()
        self._desk.change(name, take)
        # A file in an open folder brings the whole folder in again.
        old_sheets = {(sheet.file, sheet.packed_rows) for sheet in before.reading.sheets}
        sheets = ((table, table.whole or table.as_in_file) for table in project.reading.tables)
        new_tables = [table for table, sheet in sheets if (sheet.file, sheet.packed_rows) not in old_sheets]
        is_only_reviews = {table.kind for table in new_tables} - {""} == {"reviews"}
        if is_only_reviews and not (step or project.reading.questions or project.reading.unconfirmed):
            step = self._step_for_reviews
        self._desk.go_to(step or Step.DATA)

    def _refuse(self, error: PeerDeskError) -> None:
        self.problems = error.problems if isinstance(error, InputError) else (Problem(str(error)),)
        self._desk.store.changed.emit()
        self._desk.go_to(Step.DATA)


def _read_demo(monitor: Monitor) -> Project:
    from peerdesk.workflow.data.demo import open_demo

    return open_demo(monitor)


def _read_project(path: Path, _monitor: Monitor) -> Project:
    from peerdesk.workflow.storage.saving import open_project

    return open_project(path)


def _read_copy(copy: UnsavedCopy, monitor: Monitor) -> Project:
    from peerdesk.workflow.mail.sent_log import log_beside, with_log

    project = _read_project(copy.path, monitor)
    return with_log(project, log_beside(project, home.path)) if (home := copy.home) else project
