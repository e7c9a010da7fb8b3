"""Sets all that a mapping can say about the selected columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout, QGridLayout, QLineEdit, QToolButton, QWidget

from peerdesk.files.mapping import PROSE_ROLES, ROLE_OF_CELLS, ROLES, ColumnMapping, GradeKind, TableMapping
from peerdesk.files.propose.editing import with_roles
from peerdesk.files.propose.grouping import named_after
from peerdesk.files.read.table import Table as ReadTable
from peerdesk.files.sheet import Sheet
from peerdesk.files.words import role_name
from peerdesk.gui.widgets.inputs import NumberBox, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, clear, column
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.model.problems import column_letters
from peerdesk.model.reviews import Ends
from peerdesk.model.wording import listed, quoted, shortened
from peerdesk.workflow.data.labels import (
    SCALE_ROLES,
    Label,
    in_this_order,
    labels_of,
    scale_in_use,
    with_reading,
    with_scale,
)

_OWNERS = (
    ("the whole row", ""),
    ("one reviewer:", "reviewer"),
    ("one paper:", "paper"),
    ("one group of columns:", "group"),
)
_SEPARATORS = (("not split", ""), *((sign, sign) for sign in ";,|/"), ("spaces", " "), ("line breaks", "\n"))
_GRADE_KINDS = (
    ("the overall grade", "overall"),
    ("a total of the criteria", "total"),
    ("one criterion", "criterion"),
)
_NAMED_ROLES = ("criterion", "grade_prediction", "comments", "text")
_PREDICTIONS = ("prediction", "grade_prediction")
_GROUP_TIP = (
    "A row can hold several reviews or bids. The columns of one reviewer, "
    "one paper or one group go together, "
    "with the columns that belong to the whole row."
)


def _narrow_box() -> QComboBox:
    box = QComboBox(minimumContentsLength=8, maxVisibleItems=30)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setPlaceholderText("Choose…")
    box.view().setMinimumWidth(box.fontMetrics().height() * 16)
    return box


def _title_for(table: ReadTable, numbers: Sequence[int]) -> str:
    if not table.kind:
        return 'First say what this table is, beside "Read as".'
    if not numbers:
        return "Click a column to change it. With Ctrl or Shift you can select several."
    if len(numbers) > 1:
        return f"Columns {listed(map(column_letters, numbers), most=4)}."
    mapped = table.mapping.columns[numbers[0]]
    header = f", {quoted(mapped.name, 200)}" if mapped.name else ""
    return f"Column {column_letters(numbers[0])}{header}. {mapped.reason}"


class ColumnEditor(QWidget):
    def __init__(self, change: Callable[[str, TableMapping], object]) -> None:
        """`change` takes the name under which it can be undone, and the new mapping."""
        super().__init__()
        self._change, self._table, self._numbers = (
            change,
            ReadTable(Sheet("", "", ()), TableMapping()),
            list[int](),
        )
        self._labels: list[Label] = []
        self._title = label(role="muted", wrap=True)
        self.role, self.owner, self.separator, self.grade_kind = (_narrow_box() for _ in range(4))
        self.owner_name, self.name = QLineEdit(), QLineEdit()
        self.worst, self.best = NumberBox(), NumberBox()
        self.label_boxes: dict[str, QComboBox] = {}
        self.up_buttons: dict[str, QToolButton] = {}
        self._label_grid, self._label_title = QGridLayout(), label(role="muted", wrap=True)
        self._label_grid.setColumnStretch(0, 1)
        self._worst_title, self._best_title = label("Worst", buddy=self.worst), label("Best", buddy=self.best)
        self._form = QFormLayout()
        for title, field in (
            ("It holds", self.role),
            ("It is about", self.owner),
            ("", self.owner_name),
            ("Its name", self.name),
            ("It is", self.grade_kind),
            (self._worst_title, self.worst),
            (self._best_title, self.best),
            ("Split it at", self.separator),
        ):
            self._form.addRow(label(title, buddy=field) if isinstance(title, str) else title, field)
        self.owner_name.setAccessibleName("The name or number")
        self.owner.setToolTip(tooltip(_GROUP_TIP))
        self.separator.setToolTip(tooltip("For cells that hold several names, topics or grades."))
        self.setLayout(
            column(self._title, self._form, self._label_title, self._label_grid, STRETCH, spacing=6)
        )
        self.role.activated.connect(self._choose_role)
        self.owner.activated.connect(lambda: self._choose_owner(""))
        self.owner_name.editingFinished.connect(self._name_owner)
        self.name.editingFinished.connect(self._rename)
        self.separator.activated.connect(
            lambda: self._set("Split cells", separator=self.separator.currentData())
        )
        self.grade_kind.activated.connect(
            lambda: self._set("Change kind of grade", grade_kind=GradeKind(self.grade_kind.currentData()))
        )
        for box in (self.worst, self.best):
            box.valueChanged.connect(self._choose_scale)

    def show_columns(self, table: ReadTable, numbers: Sequence[int]) -> None:
        self._table, self._numbers = table, list(numbers)
        columns = [table.mapping.columns[n] for n in numbers] if table.kind else []
        first = columns[0] if columns else ColumnMapping()
        role = first.role if all(each.role == first.role for each in columns) else None
        self._title.setText(_title_for(table, numbers))
        roles = ("", *ROLES.get(table.kind, ()))
        fill_choices(self.role, [(role_name(each), each) for each in roles], role)
        owner = next((key for _, key in _OWNERS if key and getattr(first, key)), "")
        fill_choices(self.owner, _OWNERS, owner)
        fill_choices(self.separator, _SEPARATORS, first.separator)
        fill_choices(self.grade_kind, _GRADE_KINDS, first.grade_kind.value)
        names = {getattr(each, owner) for each in columns if owner}
        self.owner_name.setText(names.pop() if len(names) == 1 else "")
        self.owner_name.setPlaceholderText("each has its own")
        self.name.setText(first.name)
        self._labels = labels_of(table, numbers) if role else []
        has_scale = role in (*SCALE_ROLES, *_PREDICTIONS) and not any(each.is_a_step for each in self._labels)
        shown = {
            self.role: bool(columns),
            self.owner: bool(role) and table.kind in ROLE_OF_CELLS,
            self.owner_name: bool(role and owner),
            self.name: role in _NAMED_ROLES,
            self.grade_kind: role == "grade" and "criterion" in table.columns,
            self.worst: has_scale,
            self.best: has_scale,
            self.separator: bool(role) and role not in (*PROSE_ROLES, "time", "abstract"),
        }
        for field, is_shown in shown.items():
            self._form.setRowVisible(field, is_shown)
        if has_scale:
            self._show_scale(scale_in_use(table, numbers[0]), role in _PREDICTIONS)
        self._show_labels()

    def _show_scale(self, ends: Ends, is_a_prediction: bool) -> None:
        self._worst_title.setText("0% is" if is_a_prediction else "Worst")
        self._best_title.setText("100% is" if is_a_prediction else "Best")
        for box, end in ((self.worst, ends.worst), (self.best, ends.best)):
            with QSignalBlocker(box):
                box.setValue(end)

    def _show_labels(self) -> None:
        steps = [each.text for each in self._labels if each.is_a_step]
        title = "Its answers, from the best down:" if steps else "Its answers are read as:"
        self._label_title.setText(title if self._labels else "")
        # Boxes that stay keep the keyboard's focus.
        if ([each.text for each in self._labels], steps) != (list(self.label_boxes), list(self.up_buttons)):
            clear(self._label_grid)
            self.label_boxes, self.up_buttons = {}, {}
            for line, each in enumerate(self._labels):
                self._add_label(line, each)
        for each in self._labels:
            choices = list(each.choices)
            if each.reading is not None and each.reading not in dict(choices).values():
                choices.insert(0, (each.reading, each.reading))
            fill_choices(self.label_boxes[each.text], choices, each.reading)

    def _add_label(self, line: int, each: Label) -> None:
        box = self.label_boxes[each.text] = _narrow_box()
        box.setAccessibleName(f"The meaning of {each.text}")
        box.activated.connect(partial(self._choose_reading, each.text))
        self._label_grid.addWidget(label(shortened(" ".join(each.text.split()), 120), wrap=True), line, 0)
        self._label_grid.addWidget(box, line, 1)
        if each.is_a_step:
            for place, (sign, words, by) in enumerate((("▲", "up", -1), ("▼", "down", 1)), 2):
                arrow = QToolButton()
                arrow.setText(sign)
                arrow.setAccessibleName(f"Move {each.text} {words}")
                arrow.clicked.connect(partial(self._move, each.text, by))
                self._label_grid.addWidget(arrow, line, place)
                self.up_buttons.setdefault(each.text, arrow)

    def _apply(self, name: str, mapping: TableMapping) -> None:
        if mapping != self._table.mapping:
            self._change(name, mapping)

    def _set(self, name: str, **fields: Any) -> None:
        mapping = self._table.mapping
        self._apply(
            name, mapping.with_columns({n: replace(mapping.columns[n], **fields) for n in self._numbers})
        )

    def _choose_role(self) -> None:
        self._apply(
            "Change column's role", with_roles(self._table.mapping, self._numbers, self.role.currentData())
        )

    def _choose_owner(self, name: str) -> None:
        """Without a name, each column is named after its header, or gets the next number."""
        mapping, owner, changed = self._table.mapping, self.owner.currentData(), {}
        for count, n in enumerate(self._numbers, 1):
            each = named_after(mapping.columns[n], "paper", "")
            usual = str(count) if owner == "group" else each.above or each.header or column_letters(n)
            if owner == "group":
                each = replace(each, group=name or usual)
            changed[n] = named_after(each, owner, name or usual) if owner in ("paper", "reviewer") else each
        self._apply("Change column's group", mapping.with_columns(changed))

    def _name_owner(self) -> None:
        if self.owner_name.isModified() and (name := self.owner_name.text().strip()):
            self._choose_owner(name)

    def _rename(self) -> None:
        if self.name.isModified():
            self._set("Name column", label=self.name.text().strip())

    def _choose_scale(self) -> None:
        # On the way from "1 to 5" to "5 to 1", both ends are alike for a moment.
        if self.worst.value() != self.best.value():
            scale = Ends(self.worst.value(), self.best.value()).scale
            self._apply("Change scale", with_scale(self._table.mapping, self._numbers, scale))

    def _choose_reading(self, text: str, _index: int) -> None:
        mapping = with_reading(self._table, self._numbers, text, self.label_boxes[text].currentData())
        self._apply("Change meaning of an answer", mapping)

    def _move(self, text: str, by: int, _is_checked: bool = False) -> None:
        steps = [each.text for each in self._labels if each.is_a_step]
        place = steps.index(text)
        steps.insert(max(place + by, 0), steps.pop(place))
        self._apply("Put answers in order", in_this_order(self._table.mapping, self._numbers, steps))
