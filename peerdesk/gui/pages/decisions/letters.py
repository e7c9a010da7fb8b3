"""The way to the letters: what the authors see, the check, and the templates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.round_settings import NamesReminder
from peerdesk.gui.dialogs.template_editor import HOW_TO_SEND, NOTHING_IS_SENT, TemplateEditor
from peerdesk.gui.pages.decisions.letter_check import CheckTab
from peerdesk.gui.pages.decisions.letter_columns import ColumnsTab
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import Hint, flagged
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InputError, PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.decisions.audiences import unconfirmed_columns
from peerdesk.workflow.decisions.letter_check import (
    Matter,
    open_matters,
    why_no_letters,
    write_letters,
)
from peerdesk.workflow.decisions.letters import Letter, letters, redrafted
from peerdesk.workflow.decisions.places import Count
from peerdesk.workflow.project import Export, Project
from peerdesk.workflow.reviews.templates import letter_kind
from peerdesk.workflow.stale_exports import about_earlier_letters

_COLUMNS, _CHECK, _TEMPLATES = range(3)
_TITLES = "1. What the authors see", "2. Check", "3. Templates and preview"


@dataclass(frozen=True)
class _Checked:
    project: Project
    letters: list[Letter]
    matters: list[Matter]
    has_unconfirmed_columns: bool
    why_not: str
    about_earlier_letters: str


def _checked(project: Project, monitor: Monitor) -> _Checked:
    try:
        found, why_not = letters(project, monitor.part(0, 1, "Checking the letters")), ""
    except InputError as error:
        # A half-typed field must not take the preview's letters away.
        found = letters(replace(project, round=replace(project.round, templates={})), monitor)
        why_not = str(error)
    matters, columns = open_matters(project, found), unconfirmed_columns(project)
    why_not = why_not or why_no_letters(project, found, matters)
    return _Checked(project, found, matters, bool(columns), why_not, about_earlier_letters(project))


class LettersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, task: Task, overfull: Sequence[Count] = ()) -> None:
        super().__init__(parent, "Letters to the authors")
        self._desk, self._task = desk, task
        self._letters: list[Letter] = []
        self._goes_on, self._about_earlier_letters = True, ""
        self._labels = {letter_kind(label): label for label in desk.project.round.settings.labels}
        self.columns, self.check = ColumnsTab(desk, self._go_on), CheckTab(desk)
        self.editor = TemplateEditor(
            desk, [(label, kind) for kind, label in self._labels.items()], self._drafts
        )
        self.tabs, self.state = QTabWidget(), Hint()
        for tab, title in zip((self.columns, self.check, self.editor), _TITLES, strict=True):
            self.tabs.addTab(boxed(column(tab), 10), title)
        self.banner = Banner()
        if overfull:
            counts = " ".join(
                f'"{each.name}" has {counted(each.used, "paper")}, but the limit is {each.places or 0}.'
                for each in overfull
            )
            self.banner.say("caution", f"You have accepted too many papers. {counts}")
        self._write = button("Write the letters…", self._write_letters, primary=True)
        allow_unless("PeerDesk is still checking the letters.", self._write)
        bottom = row(self.state, STRETCH, ProgressStrip(task), button("Close", self.accept), self._write)
        reminder = NamesReminder(desk, ("workshop", "chair"))
        self.set_body(column(self.banner, reminder, self.tabs, bottom, grow=self.tabs), (1100, 620))
        reminder.watch()
        reminder.answered.connect(self.editor.show_drafts)
        desk.store.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self.editor.refresh)
        self.finished.connect(self._stop)
        self._refresh()

    def _stop(self) -> None:
        self._desk.store.changed.disconnect(self._refresh)
        self._task.cancel()

    def _drafts(self, kind: str) -> list[Draft]:
        return [
            redrafted(self._desk.project, each) for each in self._letters if each.label == self._labels[kind]
        ]

    def _refresh(self) -> None:
        """Writing checks everything again by itself, so its button need not wait for this."""
        self._task.start(partial(_checked, self._desk.project), self._show, self._show_error)

    def _show(self, checked: _Checked) -> None:
        is_new = [each.fields for each in checked.letters] != [each.fields for each in self._letters]
        self._letters, self._about_earlier_letters = checked.letters, checked.about_earlier_letters
        self.check.show_matters(checked.project, checked.matters)
        titles = (
            flagged(_TITLES[_COLUMNS], checked.has_unconfirmed_columns),
            flagged(f"{_TITLES[_CHECK]} ({len(checked.matters):,})", bool(checked.matters)),
        )
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, title)
        self.state.setText(checked.why_not or NOTHING_IS_SENT)
        self._write.setText(f"Write {counted(len(checked.letters), 'letter')}…")
        allow_unless(checked.why_not, self._write)
        if is_new:
            self.editor.show_drafts()
        if self._goes_on:
            self._goes_on = False
            self.tabs.setCurrentIndex(
                _COLUMNS if checked.has_unconfirmed_columns else _CHECK if checked.matters else _TEMPLATES
            )

    def _show_error(self, error: PeerDeskError) -> None:
        self.state.setText(str(error))

    def _go_on(self) -> None:
        """To the first tab that needs the chair, once the check has answered."""
        self._goes_on = True

    def _write_letters(self) -> None:
        write, title = partial(write_letters, self._desk.project), "Choose where the folder of letters goes"
        remark = f"{self._about_earlier_letters} {HOW_TO_SEND}".strip()
        if self._desk.exporter.save_folder(title, write, remark, Export.LETTERS):
            self.accept()
