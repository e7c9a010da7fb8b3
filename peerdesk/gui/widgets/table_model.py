"""One model for every table: columns are functions of a row number. It sorts and searches by itself,
because Qt's proxy model takes seconds on thousands of rows."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from peerdesk.gui.theme import Colours, colours
from peerdesk.gui.widgets.text import tooltip
from peerdesk.model.wording import natural_key

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ANSWERED_ROLES = {
    int(role)
    for role in (
        Role.DisplayRole,
        Role.EditRole,
        Role.ToolTipRole,
        Role.TextAlignmentRole,
        Role.ForegroundRole,
        Role.FontRole,
        Role.BackgroundRole,
    )
}
# Qt asks for these thousands of times in one painting, and Python combines flags slowly.
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_SEARCHED_COLUMNS = 30
_LONGEST_SHOWN, _LONGEST_WRAPPED = 600, 2000


class Emphasis(Enum):
    STRONG = auto()
    ALERT = auto()
    MUTED = auto()
    GOOD = auto()
    FAIR = auto()


@dataclass(frozen=True)
class Column:
    title: str
    value: Callable[[int], Any]
    """What the column sorts by. None is an empty cell, and sorts last."""
    show: Callable[[Any], str] = str
    numeric: bool = False
    edit: Callable[[int, str], object] | None = None
    placeholder: str = ""
    hint: str = ""
    tip: Callable[[int], str] | None = None
    emphasis: Callable[[int], Emphasis | None] | None = None
    stretch: bool = False
    words: Callable[[int], str] | None = None
    """The cell's text, where that takes more than its value."""
    is_whole: bool = False
    """Cut short it could be misread, as "no answer" for "no", so the table scrolls instead."""
    below: Callable[[int], str] | None = None
    """A second, muted line. It is neither copied nor searched."""
    wraps: bool = False
    """A long text goes on in a second line."""
    also_searched: Callable[[int], str] | None = None
    """A text that the table does not show."""

    def has(self, row: int, sought: str) -> bool:
        hidden = self.also_searched(row) if self.also_searched else ""
        return sought in self.text(row).casefold() or sought in hidden.casefold()

    def text(self, row: int) -> str:
        if self.words:
            return self.words(row)
        value = self.value(row)
        return "" if value is None else self.show(value)

    def shown(self, row: int) -> str:
        return self.text(row)[:_LONGEST_SHOWN].replace("\n", " ") or self.placeholder

    def shown_in_full(self, row: int) -> str:
        """In a table whose rows grow, a text keeps its line breaks."""
        return self.text(row)[:_LONGEST_WRAPPED] or self.placeholder


def _sort_key(value: Any) -> Any:
    return natural_key(value) if isinstance(value, str) else value


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: list[int] = []
        """The source row at each position on screen."""
        self.rows_are_headed_by_id = False
        self.keys: Sequence[Hashable] = ()
        """What each source row is about. The selection follows these, wherever a row moves."""
        self._search = ""
        self._sorted_by: tuple[int, bool] | None = None

    @property
    def is_searched(self) -> bool:
        return bool(self._search and self.keys)

    def fill(self, columns: Sequence[Column], keys: Sequence[Hashable]) -> bool:
        """Show new contents, a row for each key. True if the table's shape changed."""
        same_titles = [each.title for each in columns] == [each.title for each in self.columns]
        is_reshaped = not same_titles or len(keys) != len(self.keys)
        if not same_titles:
            self._sorted_by = None
        self._show(columns, _distinct(keys), has_new_columns=not same_titles)
        return is_reshaped

    def key_at(self, place: int) -> Hashable:
        return self.keys[self.rows[place]]

    def places(self) -> dict[Hashable, int]:
        """Where each key is on screen."""
        return {self.keys[row]: place for place, row in enumerate(self.rows)}

    def search(self, text: str) -> None:
        self._search = text.casefold().strip()
        self._show(self.columns, self.keys)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        is_column = 0 <= column < len(self.columns)
        self._sorted_by = (column, order == Qt.SortOrder.DescendingOrder) if is_column else None
        self._show(self.columns, self.keys)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != Role.DisplayRole or not 0 <= section < len(self.rows):
                return None
            row = self.rows[section]
            return self.columns[0].text(row)[:24] if self.rows_are_headed_by_id else str(row + 1)
        if not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.TextAlignmentRole:
            return alignment_of(column)
        return {Role.DisplayRole: column.title, Role.ToolTipRole: tooltip(column.hint)}.get(Role(role))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ANSWERED_ROLES or not index.isValid():
            return None
        column, row = self.columns[index.column()], self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                # Qt paints only the tables whose rows grow.
                return column.shown_in_full(row)
            case Role.EditRole:
                return column.text(row)
            case Role.ToolTipRole:
                text = column.tip(row) if column.tip else column.text(row)
                return tooltip(text if column.tip or len(text) > 14 else column.hint)
            case Role.TextAlignmentRole:
                return alignment_of(column)
            case Role.ForegroundRole | Role.FontRole | Role.BackgroundRole:
                return _styling(look_of(column, row), role)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.columns[index.column()].edit else _READ_ONLY

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole:
            return False
        column, row = self.columns[index.column()], self.rows[index.row()]
        if column.edit is None or str(value) == column.text(row):
            return False
        column.edit(row, str(value))
        return True

    def _arranged(self, columns: Sequence[Column], count: int) -> list[int]:
        rows = list(range(count))
        if self._search:
            searched = columns[:_SEARCHED_COLUMNS]
            rows = [row for row in rows if any(each.has(row, self._search) for each in searched)]
        if self._sorted_by:
            value, descending = columns[self._sorted_by[0]].value, self._sorted_by[1]
            filled = [row for row in rows if value(row) is not None]
            filled.sort(key=lambda row: _sort_key(value(row)), reverse=descending)
            rows = filled + [row for row in rows if value(row) is None]
        return rows

    def _show(
        self, columns: Sequence[Column], keys: Sequence[Hashable], has_new_columns: bool = False
    ) -> None:
        rows = self._arranged(columns, len(keys))
        places = {keys[row]: place for place, row in enumerate(rows)}
        if has_new_columns or places.keys() != self.places().keys():
            self.beginResetModel()
            self.columns, self.keys, self.rows = columns, keys, rows
            self.endResetModel()
            return
        # The same rows in another order: Qt moves the selection, and any cell that is being typed in.
        self.layoutAboutToBeChanged.emit()
        before = self.persistentIndexList()
        after = [self.createIndex(places[self.key_at(index.row())], index.column()) for index in before]
        self.columns, self.keys, self.rows = columns, keys, rows
        self.changePersistentIndexList(before, after)
        self.layoutChanged.emit()


def _distinct(keys: Sequence[Hashable]) -> list[Hashable]:
    """A key that repeats, such as a paper's for its unsigned reviews, is numbered from its second use."""
    if len(set(keys)) == len(keys):
        return list(keys)
    seen: Counter[Hashable] = Counter()
    distinct = []
    for key in keys:
        distinct.append((key, seen[key]) if seen[key] else key)
        seen[key] += 1
    return distinct


def alignment_of(column: Column) -> Qt.AlignmentFlag:
    return _RIGHT if column.numeric else _LEFT


@dataclass(frozen=True)
class Look:
    is_bold: bool = False
    ink: str = ""
    ground: str = ""


_PLAIN = Look()


def look_of(column: Column, row: int) -> Look:
    emphasis = column.emphasis(row) if column.emphasis else None
    if column.placeholder and not column.text(row):
        emphasis = Emphasis.MUTED
    return _PLAIN if emphasis is None else _look(emphasis, colours())


@cache
def _look(emphasis: Emphasis, theme: Colours) -> Look:
    return {
        Emphasis.STRONG: Look(is_bold=True),
        Emphasis.ALERT: Look(True, theme.alert, theme.alert_tint),
        Emphasis.MUTED: Look(ink=theme.muted),
        Emphasis.GOOD: Look(True, ground=theme.scale[1]),
        Emphasis.FAIR: Look(ground=theme.caution_tint),
    }[emphasis]


def _styling(look: Look, role: int) -> QColor | QFont | None:
    if role != Role.FontRole:
        colour = look.ink if role == Role.ForegroundRole else look.ground
        return QColor(colour) if colour else None
    if not look.is_bold:
        return None
    font = QFont()
    font.setBold(True)
    return font


Contents = tuple[list[Column], Sequence[Hashable]]
"""A table's columns, and a key for each of its rows."""
