"""Buttons, number boxes and drop-down lists."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QDoubleSpinBox,
    QPushButton,
    QSpinBox,
    QToolTip,
)

from peerdesk.gui.keyboard import is_enter


class Button(QPushButton):
    def event(self, event: QEvent) -> bool:
        # Somebody who clicks a button that is off wants to know why, and may not wait for its tooltip.
        if event.type() == QEvent.Type.MouseButtonRelease and not self.isEnabled():
            QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Outside a dialog, Qt's buttons answer only to Space.
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = Button(text)
    widget.setProperty("role", "primary" if primary else "")
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def _claims_undo(event: QEvent) -> bool:
    """A number box would keep Undo for its own text, though its number is already an edit of the project."""
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


class DecimalBox(QDoubleSpinBox):
    def event(self, event: QEvent) -> bool:
        return not _claims_undo(event) and super().event(event)


class ShareBox(DecimalBox):
    """A number from 0 to 1, which may also be typed as a percentage: 50% is 0.5."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        number = self._typed(text)
        if number is not None and text.rstrip().endswith("%") and self.minimum() <= number <= self.maximum():
            return QValidator.State.Acceptable, text, position
        # "50" is too large, but may be on its way to "50%".
        if number is not None and self.maximum() < number <= 100:
            return QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> float:
        return self._typed(text) or 0.0

    def _typed(self, text: str) -> float | None:
        digits, percent_sign, _ = text.partition("%")
        number, is_number = self.locale().toDouble(digits.strip())
        if not is_number:
            return None
        return number / 100 if percent_sign else number


class CountBox(QSpinBox):
    def event(self, event: QEvent) -> bool:
        return not _claims_undo(event) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt refuses a digit that is typed into words such as "no limit".
        if event.text().isdecimal() and self.text() == self.specialValueText():
            self.selectAll()
        super().keyPressEvent(event)


def count_box(low: int, high: int, lowest_means: str = "") -> QSpinBox:
    """A whole number, announced only once it is fully typed."""
    box = CountBox(minimum=low, maximum=high)
    box.setKeyboardTracking(False)
    box.setSpecialValueText(lowest_means)
    return box


class NumberBox(DecimalBox):
    """Shows 3 as "3", and not as "3.00". A number is announced only once it is fully typed."""

    DECIMALS = 2

    def __init__(self, lowest: float = -9999) -> None:
        super().__init__(minimum=lowest, maximum=9999, decimals=self.DECIMALS)
        self.setKeyboardTracking(False)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").removesuffix(self.locale().decimalPoint())


def share_box() -> QDoubleSpinBox:
    box = ShareBox(maximum=1, singleStep=0.05)
    box.setKeyboardTracking(False)
    return box


def check_box(text: str, checked: bool = False) -> QCheckBox:
    # Qt would take the "&" in a name or a title for a shortcut.
    box = QCheckBox(text.replace("&", "&&"))
    box.setChecked(checked)
    return box


def show_number(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    """Without announcing a change, and without wiping what the chair is typing."""
    if box.value() != value:
        with QSignalBlocker(box):
            box.setValue(value)


def fill_choices(box: QComboBox, choices: Sequence[tuple[str, object]], current: object) -> None:
    """Show these (text, value) choices without announcing a change."""
    with QSignalBlocker(box):
        if [(box.itemText(i), box.itemData(i)) for i in range(box.count())] != list(choices):
            box.clear()
            for text, value in choices:
                box.addItem(text, value)
        box.setCurrentIndex(next((i for i, (_, value) in enumerate(choices) if value == current), -1))


def choice_box(choices: Sequence[tuple[str, object]] = (), current: object = None) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    fill_choices(box, choices, current)
    return box


def search_choice_box(choices: Sequence[tuple[str, object]]) -> QComboBox:
    """For long lists. Typing any part narrows them, and nothing is chosen to begin with."""
    box = QComboBox(editable=True, minimumContentsLength=50, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    fill_choices(box, choices, None)
    completer, editor = box.completer(), box.lineEdit()
    assert completer is not None
    assert editor is not None
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    editor.setPlaceholderText("Type to search")
    # Otherwise a long choice shows only its end. Qt sets the text after the signal.
    box.activated.connect(lambda: editor.setCursorPosition(0), Qt.ConnectionType.QueuedConnection)
    return box


def take_the_only_match_on_enter(box: QComboBox) -> None:
    """For a `search_choice_box` where a wrong guess does no harm."""

    def take() -> None:
        flags = Qt.MatchFlag.MatchContains
        found = box.model().match(
            box.model().index(0, 0), Qt.ItemDataRole.DisplayRole, box.currentText(), 2, flags
        )
        # "8" means paper 8, although 18 has an 8 too.
        row = found[0].row() if len(found) == 1 else box.findData(box.currentText().strip())
        if row >= 0:
            box.setCurrentIndex(row)
            box.setEditText(box.itemText(row))

    editor = box.lineEdit()
    assert editor is not None
    editor.returnPressed.connect(take)


def typed_choice(box: QComboBox) -> Any:
    """What a `search_choice_box` shows: a whole choice, its id, or a name or title that only one has.

    None for half-typed text, since a guess could put a conflict on the wrong person.
    """
    text = box.currentText().strip()
    choices = {box.itemData(number): box.itemText(number) for number in range(box.count())}
    for id_, shown in choices.items():
        if text == shown:
            return id_
    if text in choices:
        return text
    named = [
        id_
        for id_, shown in choices.items()
        if shown.casefold() in (f"{text} ({id_})".casefold(), f"{id_}: {text}".casefold())
    ]
    return named[0] if len(named) == 1 else None
