"""A card's questions, one at a time, each with its cells beside it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from peerdesk.files.choices import Choices
from peerdesk.files.notices import Item, Notice, NoticeKind, Option, value_answer
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.gui.cards.cells import Answer, CellsView
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, clear, column, keep_room_when_hidden, row, scrolling
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.workflow.data.answering import all_options, stakes_of
from peerdesk.workflow.project import Project

_WIDTH, _WIDTH_FOR_TITLES = 380, 560
_MOST_OTHERS = 300


class QuestionsView(QWidget):
    def __init__(
        self, project: Callable[[], Project], tables: Callable[[], Sequence[ReadTable]], answer: Answer
    ) -> None:
        """`tables` gives those that the question on show may be about."""
        super().__init__()
        self._project, self._tables, self._answer, self._number = project, tables, answer, 0
        self._questions: Sequence[Notice] = ()
        self.boxes: dict[str, QComboBox] = {}
        """By the word or name that each settles."""
        self._options: dict[str, list[Option]] = {}
        self._title, self._where = label(role="heading"), label(role="muted", wrap=True)
        self.text, self._stakes = label(wrap=True), label(role="muted", wrap=True)
        self._previous = button("Previous", partial(self._step, -1))
        self._next = button("Next", partial(self._step, 1))
        self.accept_button = button("Use this answer", self._accept, primary=True)
        self._items = column(spacing=4)
        self.view = CellsView(answer, tables)
        body = scrolling(boxed(column(self._where, self.text, 4, boxed(self._items), STRETCH), 2))
        card = self._card = boxed(
            column(
                row(self._title, STRETCH, self._previous, self._next),
                body,
                self._stakes,
                row(STRETCH, self.accept_button),
                grow=body,
            )
        )
        keep_room_when_hidden(self.view)
        layout = row(card, self.view, grow=self.view, spacing=16)
        layout.setContentsMargins(10, 8, 8, 8)
        self.setLayout(layout)

    @property
    def question(self) -> Notice:
        return self._questions[self._number]

    def show_questions(self, questions: Sequence[Notice]) -> None:
        """The place in the list stays, so an answered question makes way for the next."""
        self._questions, self._number = questions, max(min(self._number, len(questions) - 1), 0)
        if questions:
            self._show()

    def _step(self, by: int) -> None:
        self._number += by
        self._show()

    def _show(self) -> None:
        question, count = self.question, len(self._questions)
        self._title.setText(f"Question {self._number + 1} of {count}")
        allow_unless("" if self._number > 0 else "This is the first question.", self._previous)
        allow_unless("" if self._number < count - 1 else "This is the last question.", self._next)
        self._where.setText(str(question.place or ""))
        self.text.setText(question.text)
        self._stakes.setText(stakes_of(question))
        self.accept_button.setText("Use these answers" if len(question.items) > 1 else "Use this answer")
        self._card.setFixedWidth(_WIDTH_FOR_TITLES if question.stops_download else _WIDTH)
        clear(self._items)
        self.boxes, self._options = {}, {}
        for item in question.items:
            self._add_item(item)
        self._check_answers()
        self._show_cells([place for item in question.items for place in item.places])

    def _add_item(self, item: Item) -> None:
        options = self._options[item.key] = all_options(item, self._project(), _MOST_OTHERS)
        box = self.boxes[item.key] = QComboBox(minimumContentsLength=12, maxVisibleItems=16)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setPlaceholderText("Choose…")
        box.addItems([option.label for option in options])
        box.setCurrentIndex(0 if item.is_proposed else -1)
        box.view().setMinimumWidth(_WIDTH)
        if self.question.kind is NoticeKind.VALUE and item.role:
            box.setEditable(True)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setToolTip(tooltip("Choose an answer, or type the right value."))
            box.setCurrentIndex(0 if item.is_proposed else -1)
            if line_edit := box.lineEdit():
                line_edit.setPlaceholderText(box.placeholderText())
        words = f"{quoted(item.text, 120)} is" if item.text else "Answer"
        title = label(f"{item.about}: {words}" if item.about else words, wrap=True)
        title.setToolTip(tooltip(item.text))
        box.setAccessibleName(title.text())
        box.currentTextChanged.connect(self._check_answers)
        box.highlighted.connect(lambda: self._show_cells(item.places))
        self._items.addWidget(title)
        self._items.addWidget(box)
        if item.remark:
            remark = label(item.remark, "muted", wrap=True)
            remark.setContentsMargins(0, 0, 0, 10)
            self._items.addWidget(remark)

    def _show_cells(self, places: Sequence[Place]) -> None:
        place = places[0] if places else self.question.place
        table = self._table_at(place)
        self.view.setVisible(table is not None and len(table.sheet) > 0)
        if table and place:
            self.view.show_table(table, places or [place])
            self.view.cells.horizontalScrollBar().setValue(0)
            self.view.go_to(place)
            self.view.cells.clearSelection()

    def _table_at(self, place: Place | None) -> ReadTable | None:
        return next((each for each in self._tables() if place and place.is_on(each.sheet.place())), None)

    def _check_answers(self) -> None:
        """A name that is left open stays a question; the others need not wait for it."""
        has_an_answer = any(map(_is_answered, self.boxes.values()))
        allow_unless("" if has_an_answer else "First choose an answer from the list.", self.accept_button)

    def _accept(self) -> None:
        given = Choices()
        for item in self.question.items:
            box, options = self.boxes[item.key], self._options[item.key]
            if not _is_answered(box):
                continue
            if box.currentIndex() >= 0 and box.currentText() == options[box.currentIndex()].label:
                given = given.plus_all(options[box.currentIndex()].answer)
            elif table := self._table_at(item.places[0]):
                given = given.plus_all(value_answer(table, item.role, item.text, box.currentText().strip()))
        self._answer("Answer question", given)


def _is_answered(box: QComboBox) -> bool:
    return box.currentIndex() >= 0 or (box.isEditable() and bool(box.currentText().strip()))
