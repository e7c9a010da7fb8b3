"""The meeting: one paper at a time, fit for a projector."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QPlainTextEdit, QStackedLayout, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.pages.decisions.places import PlacesTable
from peerdesk.gui.pages.paper_pdf import pdf_button
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, check_box, search_choice_box, take_the_only_match_on_enter
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, row
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.wording import as_sentence, listed
from peerdesk.workflow.decisions.agenda import Case
from peerdesk.workflow.decisions.deciding import decide, decision_on, set_meta_review, set_note
from peerdesk.workflow.decisions.meeting import (
    about_the_paper,
    grades_to_show,
    ranks_to_show,
    reviews_to_show,
)
from peerdesk.workflow.decisions.places import running_counts
from peerdesk.workflow.decisions.view import DecisionsView

_TEXT_SCALE = 1.45
_ZOOM_STEP = 1.15
_KEYS = "123456789"
_TYPING_PAUSE_MS = 1500


class MeetingDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, task: Task, view: DecisionsView, cases: Sequence[Case]
    ) -> None:
        super().__init__(parent, "The meeting")
        assert view.ranking is not None
        self._desk, self._task, self._ranking, self._cases, self._number = (
            desk,
            task,
            view.ranking,
            list(cases),
            0,
        )
        self._leaving, self._all_cases = view.leaving, {case.paper: case for case in view.cases}
        self.finished.connect(task.cancel)
        self.position, self.title = label(role="muted"), label(role="title", wrap=True)
        self.absent, self.situation = label(role="heading", wrap=True), label(role="lead", wrap=True)
        self.counts, self.grades, self.ranks = PlacesTable("lead"), row(spacing=6), row(spacing=6)
        # In the order of the files, since the room must not see the ranking.
        self.jump = search_choice_box([(each.label, each.id) for each in desk.project.workshop.papers])
        self.jump.setMinimumContentsLength(28)
        take_the_only_match_on_enter(self.jump)
        self.jump.currentIndexChanged.connect(self._jump, Qt.ConnectionType.QueuedConnection)
        self.about, self.reviews = (
            ProsePane("About the paper", _TEXT_SCALE),
            ProsePane("Its reviews", _TEXT_SCALE),
        )
        self.names, self.confidential = (
            check_box("Show names (F2)"),
            check_box("Show what is confidential (F3)"),
        )
        self.meta_review, self.note = _text_box(), _text_box()
        self._open_note = button("Open the private note", self._write_note)
        self._stray_typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.note.setAccessibleName("Private note")
        self.curtain = label(role="title", wrap=True)
        self.curtain.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._previous = button("← Previous", partial(self._step, -1))
        self._next = button("Next →", partial(self._step, 1))
        self._lift = button("They have left: show the paper", self._lift_curtain, primary=True)
        self._decisions = {
            name: button("", partial(self._decide, name))
            for name in (*desk.project.round.settings.labels, "")
        }
        self._views = QStackedLayout()
        self._views.addWidget(
            boxed(column(STRETCH, self.curtain, 20, row(STRETCH, self._lift, STRETCH), STRETCH))
        )
        self._views.addWidget(self._paper_view())
        top = row(
            self.position,
            12,
            Hint("The arrow keys change the paper, and + and − the size of the text."),
            STRETCH,
            label("Go to paper", buddy=self.jump),
            self.jump,
            self._previous,
            self._next,
            button("End the meeting", self.accept),
        )
        self.set_body(column(top, self._views, grow=self._views), (1900, 1060))
        self._add_keys()
        for box in (self.names, self.confidential):
            box.toggled.connect(self._show_paper)
        self.confidential.toggled.connect(self._show_note)
        self.meta_review.textChanged.connect(partial(self._type, "meta-review"))
        self.note.textChanged.connect(partial(self._type, "note"))
        undecided = (number for number, case in enumerate(cases) if not case.decision.label)
        self._step(next(undecided, 0))

    @property
    def paper(self) -> str:
        return self._cases[self._number].paper

    @property
    def is_behind_the_curtain(self) -> bool:
        return self._views.currentIndex() == 0

    def _paper_view(self) -> QWidget:
        panes = row(self.about, self.reviews, spacing=12)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        texts = QGridLayout()
        texts.addWidget(label("Meta-review: the authors will read this", buddy=self.meta_review), 0, 0)
        texts.addWidget(self.meta_review, 1, 0)
        texts.addWidget(label("Private note: the authors never see this", buddy=self.note), 0, 1)
        texts.addWidget(self.note, 1, 1)
        texts.addWidget(self._open_note, 1, 1, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        texts.addLayout(row(*self._decisions.values(), STRETCH), 2, 0, 1, 2)
        texts.addWidget(self.counts, 0, 2, 3, 1, Qt.AlignmentFlag.AlignBottom)
        for side in (0, 1):
            texts.setColumnStretch(side, 1)
        for each in self._decisions.values():
            each.setProperty("bigness", "large")
        tools = pdf_button(self._desk, lambda: self.paper), self.names, self.confidential
        beside = column(self.situation, self.absent, spacing=2)
        figures = row(self.grades, 12, self.ranks, 12, beside, grow=beside)
        return boxed(column(row(self.title, *tools, grow=self.title), figures, panes, texts, grow=panes))

    def _add_keys(self) -> None:
        """A box that is being typed in takes its keys first."""
        actions = {
            "Left": partial(self._step, -1),
            "Right": partial(self._step, 1),
            "F2": partial(self._toggle, self.names),
            "F3": partial(self._toggle, self.confidential),
            "+": partial(self._zoom, _ZOOM_STEP),
            "=": partial(self._zoom, _ZOOM_STEP),
            "-": partial(self._zoom, 1 / _ZOOM_STEP),
            "0": partial(self._decide_by_key, ""),
        }
        labels = self._desk.project.round.settings.labels
        actions |= {key: partial(self._decide_by_key, name) for key, name in zip(_KEYS, labels, strict=False)}
        for key, action in actions.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha():
            self._stray_typing.start()
        super().keyPressEvent(event)

    def _toggle(self, box: QCheckBox) -> None:
        """Behind the curtain, the chair would not see what the room is about to be shown."""
        if not self.is_behind_the_curtain:
            box.toggle()

    def _decide_by_key(self, name: str) -> None:
        """A digit in a sentence that was meant for a text box is no decision."""
        if not self._stray_typing.isActive():
            self._decide(name)

    def reject(self) -> None:
        """Escape leaves a text box. It never ends the meeting, which would put the ranking on the wall."""
        self.reviews.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.accept()
        event.accept()

    def _step(self, by: int) -> None:
        if not 0 <= self._number + by < len(self._cases):
            return
        was_absent = [] if self.is_behind_the_curtain else self._leaving[self.paper]
        self._number += by
        self.position.setText(f"Item {self._number + 1} of {len(self._cases)}")
        allow_unless("" if self._number > 0 else "This is the first paper.", self._previous)
        allow_unless("" if self._number < len(self._cases) - 1 else "This is the last paper.", self._next)
        leaving = self._leaving[self.paper]
        returning = [name for name in was_absent if name not in leaving]
        if leaving:
            back = f"\n\n{listed(returning, 99)} can come back." if returning else ""
            self.curtain.setText(f"Please leave the room for the next paper:\n\n{listed(leaving, 99)}{back}")
            self._views.setCurrentIndex(0)
            self._lift.setFocus()
        self._arrive(returning)
        if not leaving:
            self._lift_curtain()

    def _jump(self) -> None:
        """A paper that is not on the agenda comes next, so that the agenda goes on after it."""
        case = self._all_cases.get(self.jump.currentData())
        with QSignalBlocker(self.jump):
            self.jump.setCurrentIndex(-1)
        if case:
            if case not in self._cases:
                self._cases.insert(self._number + 1, case)
            self._step(self._cases.index(case) - self._number)

    def _arrive(self, returning: list[str]) -> None:
        """What was asked for about one paper is hidden again for the next."""
        project, leaving = self._desk.project, self._leaving[self.paper]
        self.title.setText(project.workshop.paper_label(self.paper))
        case = self._cases[self._number]
        self.situation.setText(as_sentence(case.situation))
        _show_figures(self.grades, grades_to_show(self._ranking, case), "card")
        _show_figures(self.ranks, ranks_to_show(self._ranking, case), "info")
        back = f" {listed(returning, 99)} can come back." if returning else ""
        self.absent.setText(
            f"Out of the room: {listed(leaving, 99)}" if leaving else f"Nobody has to leave.{back}"
        )
        for box in (self.names, self.confidential):
            with QSignalBlocker(box):
                box.setChecked(False)
        decision = decision_on(project, self.paper)
        for editor, text in ((self.meta_review, decision.meta_review), (self.note, decision.note)):
            with QSignalBlocker(editor):
                editor.setPlainText(text)
        reason = f"Only {case.in_charge} can enter this, in their project." if case.in_charge else ""
        allow_unless(reason, self.meta_review, self.note, *self._decisions.values())
        self._show_note(False)
        self._show_paper()

    def _show_note(self, is_shown: bool) -> None:
        self.note.setVisible(is_shown)
        self._open_note.setVisible(not is_shown)

    def _write_note(self) -> None:
        self._show_note(True)
        self.note.moveCursor(QTextCursor.MoveOperation.End)
        self.note.setFocus()

    def _lift_curtain(self) -> None:
        self._views.setCurrentIndex(1)
        self.reviews.setFocus()

    def _show_paper(self) -> None:
        project, case = self._desk.project, self._cases[self._number]
        with_names, with_confidential = self.names.isChecked(), self.confidential.isChecked()
        self.about.show_parts(about_the_paper(project, self._ranking, case))
        # What the room must no longer see goes at once, and not when the worker is done.
        self.reviews.show_parts([])
        self._task.start(
            lambda _: reviews_to_show(
                project, case.paper, with_names=with_names, with_confidential=with_confidential
            ),
            self.reviews.show_parts,
            self._desk.show_error,
        )
        self._show_decision()

    def _show_decision(self) -> None:
        project = self._desk.project
        made, keys = (
            decision_on(project, self.paper).label,
            dict(zip(project.round.settings.labels, _KEYS, strict=False)),
        )
        for name, each in self._decisions.items():
            key = f" (key {keys.get(name, '0')})" if name in keys or not name else ""
            each.setText(f"{'✓ ' if name == made else ''}{name or 'Undecided'}{key}".replace("&", "&&"))
            each.setProperty("role", "primary" if name and name == made else "")
            each.style().polish(each)
        self.counts.show_counts(running_counts(project, self._ranking.places))

    def _decide(self, name: str) -> None:
        if not (self.is_behind_the_curtain or self._cases[self._number].in_charge):
            self._desk.change("Set decision", partial(decide, papers=[self.paper], label=name))
            self._show_decision()
            self.reviews.setFocus()

    def _type(self, what: str) -> None:
        edit = partial(set_note, paper=self.paper, note=self.note.toPlainText())
        if what == "meta-review":
            edit = partial(set_meta_review, paper=self.paper, text=self.meta_review.toPlainText())
        self._desk.change(f"Edit {what}", edit, (id(self), self.paper, what))

    def _zoom(self, factor: float) -> None:
        for pane in (self.about, self.reviews):
            pane.scale = min(max(pane.scale * factor, 0.8), 4)
        self._show_paper()


def _show_figures(layout: QLayout, figures: Sequence[tuple[str, str]], role: str) -> None:
    clear(layout)
    for number, words in figures:
        lines = label(number, "title"), label(words, "muted")
        card = QFrame()
        card.setProperty("role", role)
        card.setLayout(inside := column(*lines, spacing=0))
        inside.setContentsMargins(10, 2, 10, 4)
        for each in lines:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(card)


def _text_box() -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.zoomIn(3)
    box.setFixedHeight(box.fontMetrics().height() * 2 + 14)
    return box
